import {
  child,
  detached,
  entriesOf,
  gameObjectClass,
  itemsOf,
  prefabInstanceClass,
  referenceOf,
  textOf,
  type UnityDocument,
  type UnityFile,
  type YamlNode,
  type YamlSource,
} from "../../formats/yaml/index.ts";
import { EventCollector, type Override, type SavedEvent } from "./event-collector.ts";

/** What a file says of its objects, as far as it must agree with scripts, settings and other files. */
export interface FileObjects {
  fileIds: Set<string>;
  /** By the fileID of each MonoBehaviour, its script's GUID. */
  scripts: Map<string, string>;
  instances: SavedInstance[];
  /** One for each script and set of keys, from the first object that has them. */
  values: { script: string; holder: string; keys: KeyList }[];
  events: SavedEvent[];
  /** The first use of each tag. */
  tags: Map<string, { holder: string; line: number }>;
}

export interface SavedInstance {
  fileId: string;
  source: string;
  /** The objects of the source that it overrides, and which of their properties, with the line of each. */
  overridden: { target: string; keys: KeyList; lines: number[] }[];
}

/** Property paths, one a line, in the file's order. Every index of a list is 0. */
export type KeyList = string;

export interface AnimationEvent {
  method: string;
  line: number;
}

const keyDepthLimit = 6;
const sharedListLimit = 50_000;
/** Most objects of a class have the same keys, so a large project keeps each list once. */
const sharedLists = new Map<KeyList, KeyList>();

function keyListOf(keys: Iterable<string>): KeyList {
  const list = [...keys].join("\n");
  const shared = sharedLists.get(list);
  if (shared !== undefined) return shared;
  if (sharedLists.size >= sharedListLimit) sharedLists.clear();
  const own = detached(list);
  sharedLists.set(own, own);
  return own;
}

export class ObjectCollector {
  readonly objects: FileObjects;
  readonly #events: EventCollector;
  readonly #listsByScript = new Map<string, Set<KeyList>>();

  constructor(
    readonly file: UnityFile,
    fileIds: Set<string>,
  ) {
    this.#events = new EventCollector(file);
    const { events } = this.#events;
    this.objects = { fileIds, scripts: new Map(), instances: [], values: [], events, tags: new Map() };
  }

  addDocument(document: UnityDocument, fields: YamlNode): void {
    const holder = detached(document.fileId);
    if (document.classId === gameObjectClass) this.#addTag(child(fields, "m_TagString"), holder);
    else if (document.classId === prefabInstanceClass) this.#addInstance(fields, holder);
    else if (document.typeName === "MonoBehaviour") this.#addBehaviour(fields, holder);
  }

  #addTag(node: YamlNode | undefined, holder: string): void {
    const tag = textOf(node);
    if (!node || !tag || tag === "Untagged" || this.objects.tags.has(tag)) return;
    this.objects.tags.set(detached(tag), { holder, line: this.file.source.lineAt(node.offset) });
  }

  #addBehaviour(fields: YamlNode, holder: string): void {
    this.#events.addWritten(fields, holder);
    const guid = referenceOf(child(fields, "m_Script"))?.guid;
    if (!guid) return;
    const script = detached(guid);
    this.objects.scripts.set(holder, script);
    const keys = keyListOf(addKeys(fields, "", new Set(), 0));
    const seen = this.#listsByScript.get(script) ?? new Set();
    if (!seen.has(keys)) this.objects.values.push({ script, holder, keys });
    this.#listsByScript.set(script, seen.add(keys));
  }

  #addInstance(fields: YamlNode, holder: string): void {
    const source = referenceOf(child(fields, "m_SourcePrefab") ?? child(fields, "m_ParentPrefab"))?.guid;
    if (!source) return;
    const removed = new Set(
      ["m_RemovedComponents", "m_RemovedGameObjects"]
        .flatMap((list) => itemsOf(child(fields, "m_Modification", list)))
        .map((item) => referenceOf(item)?.fileId),
    );
    const byTarget = new Map<string, Override[]>();
    for (const node of itemsOf(child(fields, "m_Modification", "m_Modifications"))) {
      const target = referenceOf(child(node, "target"));
      if (!target?.guid || target.fileId === "0" || removed.has(target.fileId)) continue;
      const overrides = byTarget.get(target.fileId) ?? [];
      overrides.push(overrideOf(node));
      byTarget.set(target.fileId, overrides);
    }
    const overridden = [...byTarget].map(([fileId, overrides]) => {
      const target = detached(fileId);
      this.#addTag(overrides.find(({ path }) => path === "m_TagString")?.value, holder);
      this.#events.addOverridden(overrides, holder, { fileId: target, guid: detached(source) });
      const offsets = new Map(overrides.map(({ path, offset }) => [path.replace(/\[\d+\]/g, "[0]"), offset]));
      const lines = Array.from(offsets.values(), (offset) => this.file.source.lineAt(offset));
      return { target, keys: keyListOf(offsets.keys()), lines };
    });
    this.objects.instances.push({ fileId: holder, source: detached(source), overridden });
  }
}

function overrideOf(node: YamlNode): Override {
  return {
    path: textOf(child(node, "propertyPath")) ?? "",
    offset: node.offset,
    value: child(node, "value"),
    reference: referenceOf(child(node, "objectReference")),
  };
}

/** It stops at what Unity's own types hold. All items of a list have the same keys, so the first stands for them. */
function addKeys(node: YamlNode | undefined, prefix: string, keys: Set<string>, depth: number): Set<string> {
  if (node?.kind !== "map" || node.flow || depth > keyDepthLimit) return keys;
  for (const { key, value } of node.entries) {
    if (key === "m_PersistentCalls" || (depth === 0 && key === "references")) continue;
    keys.add(prefix + key);
    if (value.kind === "list") addKeys(value.items[0], `${prefix}${key}.Array.data[0].`, keys, depth + 1);
    else addKeys(value, `${prefix}${key}.`, keys, depth + 1);
  }
  return keys;
}

/** The events of a clip, or of the clips in a model's import settings. One that needs no receiver is left out. */
export function animationEventsIn(source: YamlSource, node: YamlNode | undefined): AnimationEvent[] {
  const name = child(node, "functionName");
  if (!name) {
    const inside = [...itemsOf(node), ...entriesOf(node).map(({ value }) => value)];
    return inside.flatMap((inner) => (inner.kind === "scalar" ? [] : animationEventsIn(source, inner)));
  }
  const method = textOf(name);
  const needsReceiver = textOf(child(node, "messageOptions")) !== "1";
  return method && needsReceiver ? [{ method: detached(method), line: source.lineAt(name.offset) }] : [];
}
