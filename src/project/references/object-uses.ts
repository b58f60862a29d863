import { ScenewardError } from "../../common/errors.ts";
import { showPath } from "../../common/show-name.ts";
import { locateObject, selectParts } from "../../scene/locate-object.ts";
import { asHierarchyPath, findEitherReading, parseObjectRef } from "../../scene/object-ref.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { type GameObject, type Part, targetKey } from "../scene/parts.ts";
import { filesInScope } from "../scene/scope.ts";
import type { ScannedFile } from "./reference-index.ts";
import { type FindInText, lineBefore } from "./text-search.ts";

export interface ObjectQuery {
  object: GameObject;
  /** The GameObject and its components, or only those that were named. */
  parts: Part[];
  label: string;
}

/** `scene` is a path, or empty for the scene that the id is in or that was open last. */
export function parseObjectQuery(index: AssetIndex, typed: string, scene: string): Promise<ObjectQuery> {
  return findEitherReading(asHierarchyPath(parseObjectRef(typed)), async (target) => {
    const located = locateObject(filesInScope(index, scene, [], target), target);
    const object = located.scene.objects[located.index];
    if (!object) throw new ScenewardError("INTERNAL", `${located.scene.path} has no object ${located.index}.`);
    const all = [object, ...object.attached].map((part) => ({ type: part.typeName, part }));
    const chosen = target.part ? selectParts(object.path, all, target.part) : all;
    const label = `${showPath(object.path)}${target.part ? `::${chosen[0]?.type}` : ""} in ${showPath(located.scene.path)}`;
    return { object, parts: chosen.map(({ part }) => part), label };
  });
}

/** The hierarchy's own links, and what ties an instance to its source. */
const structuralKeys = new Set(
  `m_GameObject m_Component m_Father m_Children m_Roots m_TransformParent m_CorrespondingSourceObject m_PrefabParentObject
  m_RootGameObject m_RemovedComponents m_RemovedGameObjects targetCorrespondingSourceObject addedObject`.split(/\s+/),
);
const reference = /\{fileID: (-?[1-9]\d{0,19})(?:,\s+guid: (\w{32}))?/g;
const strippedCopy = /&(-?\d+) stripped\s+\w+:\s+m_\w+: \{fileID: (-?\d{1,20}),\s+guid: (\w{32})/g;

/**
 * The fields that point at these parts: in their own file, in the prefabs that they come from, and for a prefab's
 * parts also in the files that use that prefab.
 */
export function objectUses({ object, parts }: ObjectQuery): {
  isRelevant(file: ScannedFile): boolean;
  find: FindInText;
} {
  const wanted = new Set(parts);
  for (const { source } of wanted) if (source) wanted.add(source);
  const localIds = new Map<string, string[]>();
  for (const file of new Set([...wanted].flatMap(({ owner }) => owner?.file ?? []))) {
    localIds.set(
      file.path,
      [...file.written].flatMap(([fileId, part]) => (wanted.has(part) ? fileId : [])),
    );
  }
  const keys = new Set(parts.map(({ key }) => targetKey(String(key))));
  const isInOwnFile = (fileId: string, guid: string | undefined): boolean =>
    guid === object.file.guid && keys.has(targetKey(fileId));

  function find(text: string, { entry }: ScannedFile): number[] {
    const ids = new Set(localIds.get(entry.path));
    for (const [, id = "", source = "", guid] of text.matchAll(strippedCopy))
      if (isInOwnFile(source, guid)) ids.add(id);
    const offsets: number[] = [];
    for (const { 1: fileId = "", 2: guid, index } of text.matchAll(reference)) {
      if ((guid ? isInOwnFile(fileId, guid) : ids.has(fileId)) && !isStructural(text, index)) offsets.push(index);
    }
    return offsets;
  }
  return { find, isRelevant: ({ entry, facts }) => localIds.has(entry.path) || object.file.guid in facts.references };
}

function isStructural(text: string, at: number): boolean {
  let line = lineBefore(text, at);
  if (/^ {4}- target: $/.test(line) && /^[^}]*\}\s+propertyPath:/.test(text.slice(at, at + 200))) return true;
  // An item of a list belongs to the key above the list.
  for (let end = at; /^ *- (?:(?:component|\d+): )?(?:\{|$)|^ +type: \d\}/.test(line); line = lineBefore(text, end)) {
    end -= line.length + 1;
  }
  return structuralKeys.has(/^ *(?:- )?(\w+):/.exec(line)?.[1] ?? "");
}
