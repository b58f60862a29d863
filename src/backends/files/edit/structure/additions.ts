/* The lists in which a prefab instance names what it adds to its source. */
import {
  blockMap,
  child,
  itemsOf,
  listValue,
  referenceOf,
  referenceValue,
  textOf,
  type YamlValue,
} from "../../../../formats/yaml/index.ts";
import type { Part } from "../../../../project/scene/parts.ts";
import { needsUnity } from "../../../../scene/refusals.ts";
import { sourceReferenceOf } from "../instances.ts";
import type { EditSite } from "../site.ts";
import { documentOf, localReference } from "./documents.ts";

export type AdditionList = "m_AddedGameObjects" | "m_AddedComponents";

/** Before Unity 2022.2 an instance has no such lists, and what it adds always comes last. */
export function listsAdditions(site: EditSite, { instance }: Part): boolean {
  return !!instance && documentOf(site, instance.document.fileId).field("m_AddedGameObjects", 2) !== undefined;
}

/**
 * Lists what is added to `host`, a transform or a GameObject of an instance. `members` are all its children or
 * components in order: the fileID of each added one, and undefined for each that comes from the source.
 */
export function writeAdditions(
  site: EditSite,
  host: Part,
  list: AdditionList,
  members: readonly (string | undefined)[],
): void {
  const { instance } = host;
  if (!instance || !listsAdditions(site, host)) return;
  const { fileId } = instance.document;
  const old = itemsOf(documentOf(site, fileId).field(list, 2));
  const hostOf = (item: YamlValue): Part | undefined =>
    instance.find(referenceOf(child(item, "targetCorrespondingSourceObject"))?.fileId ?? "0");
  const addedBy = (item: YamlValue): string | undefined => referenceOf(child(item, "addedObject"))?.fileId;
  const oldById = new Map(old.map((item) => [addedBy(item), item]));
  const lastInherited = members.lastIndexOf(undefined);
  const items = members.flatMap((added, index): YamlValue[] => {
    if (added === undefined) return [];
    const insertIndex = `${index > lastInherited ? -1 : index}`;
    const known = oldById.get(added);
    const isRight = known && [host, undefined].includes(hostOf(known));
    if (isRight && textOf(child(known, "insertIndex")) === insertIndex) return [known];
    const target = isRight ? child(known, "targetCorrespondingSourceObject") : undefined;
    return [
      blockMap({
        targetCorrespondingSourceObject: target ?? referenceValue(sourceReferenceOf(host)),
        insertIndex,
        addedObject: localReference(added),
      }),
    ];
  });
  // The hosts follow each other as they do in the hierarchy.
  const isReplaced = (item: YamlValue): boolean => hostOf(item) === host || members.includes(addedBy(item) ?? "0");
  const isLater = (item: YamlValue): boolean => (hostOf(item)?.owner?.index ?? -1) > (host.owner?.index ?? -1);
  const own = old.findIndex((item) => hostOf(item) === host);
  const next = own >= 0 ? own : old.findIndex(isLater);
  const at = next < 0 ? old.length : next;
  const others = (some: readonly YamlValue[]): YamlValue[] => some.filter((item) => !isReplaced(item));
  const merged = [...others(old.slice(0, at)), ...items, ...others(old.slice(at))];
  site.file.set(fileId, ["m_Modification", list], listValue(merged));
}

/** Takes the objects with these fileIDs off a list, whatever they were added to. */
export function forgetAdditions(site: EditSite, host: Part, list: AdditionList, gone: ReadonlySet<string>): void {
  if (!host.instance || !listsAdditions(site, host)) return;
  const { fileId } = host.instance.document;
  const old = itemsOf(documentOf(site, fileId).field(list, 2));
  const kept = old.filter((item) => !gone.has(referenceOf(child(item, "addedObject"))?.fileId ?? "0"));
  site.file.set(fileId, ["m_Modification", list], listValue(kept));
}

/** Call this before a part of an instance is named by its fileID in its source, which files may not settle. */
export function checkSourceIsKnown(site: EditSite, part: Part): void {
  const { owner } = part;
  if (owner?.unreadable && owner.unreadable !== "model") {
    throw needsUnity(`The prefab of ${owner.path} can't be read (${owner.unreadable}).`);
  }
  let original: Part | undefined = owner;
  while (original?.source) original = original.source;
  if (part.document?.source.origin === "model" && original?.owner?.parent) {
    site.warnings.add(`The fileID of ${owner?.path} in its model was worked out from its name. Check it in Unity.`);
  }
}
