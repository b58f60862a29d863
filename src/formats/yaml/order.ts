import { child, referenceOf, textOf } from "./nodes.ts";
import { gameObjectClass, prefabInstanceClass, type UnityDocument } from "./unity-document.ts";
import type { YamlValue } from "./values.ts";

/** As signed 64-bit numbers. */
export function compareFileIds(a: string, b: string): number {
  const isNegative = a.startsWith("-");
  if (isNegative !== b.startsWith("-")) return isNegative ? -1 : 1;
  return (a.length - b.length || compareText(a, b)) * (isNegative ? -1 : 1);
}

/**
 * The order in which Unity saves documents. In a scene or asset they ascend by fileID. In a prefab each GameObject is
 * followed by its components; then comes each instance, with its stripped documents and the components that it adds.
 */
export function inUnityOrder(documents: readonly UnityDocument[], isPrefab: boolean): UnityDocument[] {
  const ascending = documents.toSorted((a, b) => compareFileIds(a.fileId, b.fileId));
  if (!isPrefab) return ascending;
  const byFileId = new Map(ascending.map((document) => [document.fileId, document]));
  const held = new Map<string | undefined, UnityDocument[]>();
  for (const document of ascending) {
    const holder = document.localId(document.stripped ? "m_PrefabInstance" : "m_GameObject");
    held.set(holder, [...(held.get(holder) ?? []), document]);
  }
  const ordered = new Set<UnityDocument>();
  const place = (document: UnityDocument | undefined): void => {
    if (!document || ordered.has(document)) return;
    ordered.add(document);
    const listed =
      document.classId === gameObjectClass && !document.stripped
        ? document.localIds("m_Component")
        : document.stripped
          ? addedComponents(byFileId.get(document.localId("m_PrefabInstance") ?? ""))
          : [];
    const own = held.get(document.fileId) ?? [];
    for (const fileId of listed) place(own.find((one) => one.fileId === fileId));
    for (const inner of own) place(inner);
  };
  for (const classId of [gameObjectClass, prefabInstanceClass]) {
    for (const document of ascending) if (document.classId === classId && !document.stripped) place(document);
  }
  for (const document of ascending) place(document);
  return [...ordered];
}

function addedComponents(instance: UnityDocument | undefined): string[] {
  const list = instance?.field("m_AddedComponents", 2);
  return list?.kind === "list"
    ? list.items.flatMap((item) => referenceOf(child(item, "addedObject"))?.fileId ?? [])
    : [];
}

/** For items of `m_Modifications`: by target, then by the length of the property's path, then by its text. */
export function compareOverrides(a: YamlValue, b: YamlValue): number {
  const [one, other] = [a, b].map((item) => referenceOf(child(item, "target")));
  const [path = "", otherPath = ""] = [a, b].map((item) => textOf(child(item, "propertyPath")));
  return (
    compareText(one?.guid ?? "", other?.guid ?? "") ||
    compareFileIds(one?.fileId ?? "0", other?.fileId ?? "0") ||
    Buffer.byteLength(path) - Buffer.byteLength(otherPath) ||
    compareText(path, otherPath)
  );
}

/**
 * Where a new override goes. Older Editors sorted otherwise, so it stays with the others of its target if there are
 * any, whatever their order.
 */
export function placeOfOverride(items: readonly YamlValue[], added: YamlValue): number {
  const targetOf = (item: YamlValue): string | undefined => textOf(child(item, "target", "fileID"));
  const isSibling = (item: YamlValue): boolean => targetOf(item) === targetOf(added);
  const [first, last] = [items.findIndex(isSibling), items.findLastIndex(isSibling)];
  const [from, to] = first < 0 ? [0, items.length] : [first, last + 1];
  const next = items.findIndex((item, at) => at >= from && at < to && compareOverrides(item, added) > 0);
  return next < 0 ? to : next;
}

/** The same for any number of new overrides of one target. It passes over the list once. */
export function withOverrides(items: readonly YamlValue[], added: readonly YamlValue[]): YamlValue[] {
  const sorted = added.toSorted(compareOverrides);
  const [first] = sorted;
  if (!first) return [...items];
  const targetOf = (item: YamlValue | undefined): string | undefined => textOf(child(item, "target", "fileID"));
  let at = placeOfOverride(items, first);
  const merged = items.slice(0, at);
  for (const one of sorted) {
    for (
      let item = items[at];
      item && targetOf(item) === targetOf(one) && compareOverrides(item, one) <= 0;
      item = items[++at]
    ) {
      merged.push(item);
    }
    merged.push(one);
  }
  return merged.concat(items.slice(at));
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
