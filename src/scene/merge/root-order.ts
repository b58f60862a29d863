import { clip } from "../../common/text-budget.ts";
import { child, itemsOf, spliceText, type UnityDocument, type YamlScalar } from "../../formats/yaml/index.ts";
import { listThree, mapThree, type Side, sides, type Three } from "./conflict.ts";
import type { Decisions } from "./decisions.ts";
import { fullName } from "./names.ts";
import { mergeOrder } from "./order.ts";
import {
  documentFrom,
  fieldsOf,
  isInstance,
  isTransform,
  overrideOf,
  parentOf,
  textOfDocument,
  type Version,
} from "./version.ts";

/*
 * Before Unity 2022.2, each transform and instance stores its index among its siblings as m_RootOrder. When both sides
 * change one set of siblings, neither side's numbers fit, so the order is merged and the numbers follow from it.
 */

interface RootOrder {
  node: YamlScalar;
  /** For an instance: the root transform of its source. */
  target?: string;
}

/** Stands for the parent of the roots. */
const noParent = "0";

export function rootOrderOf(document: UnityDocument): RootOrder | undefined {
  if (document.stripped) return undefined;
  if (isTransform(document)) {
    const node = document.field("m_RootOrder");
    return node?.kind === "scalar" ? { node } : undefined;
  }
  if (!isInstance(document)) return undefined;
  const items = itemsOf(child(fieldsOf(document), "m_Modification", "m_Modifications"));
  const withPath = (path: string): typeof items => items.filter((item) => overrideOf(item)?.path === path);
  // Unity always overrides the root's rotation, which tells it from other objects that have an order.
  const rotated = new Set(withPath("m_LocalRotation.w").map((item) => overrideOf(item)?.target));
  const orders = withPath("m_RootOrder");
  const item = orders.find((order) => rotated.has(overrideOf(order)?.target)) ?? orders[0];
  const node = child(item, "value");
  return item && node?.kind === "scalar" ? { node, target: overrideOf(item)?.target } : undefined;
}

/** The documents of `merged` that need another number. `changed` are the fileIDs that differ between the versions. */
export function renumber(
  versions: Three<Version>,
  merged: Version,
  changed: readonly string[],
  decisions: Decisions,
  isPinned: boolean,
): UnityDocument[] {
  const [inOurs, inTheirs] = sides.map((side) => parentsChangedBy(versions, side, merged, changed)) as [
    Set<string>,
    Set<string>,
  ];
  const parents = [...new Set([...inOurs, ...inTheirs])].filter(
    (id) => isPinned || (inOurs.has(id) && inTheirs.has(id)),
  );
  const unlisted = new Set(parents.filter((id) => id === noParent || merged.get(id)?.stripped));
  const families = mapThree(versions, (version) => childrenByNumber(version, unlisted));
  const mergedFamilies = childrenByNumber(merged, unlisted);
  return parents.flatMap((parent) => {
    if (!unlisted.has(parent)) {
      const children = merged.get(parent)?.localIds("m_Children") ?? [];
      return children.flatMap((id, index) => withNumber(merged.placedAs(id), index));
    }
    const members = mergedFamilies.get(parent) ?? [];
    if (parent === noParent && !merged.isScene) return [];
    const lists = mapThree(families, (family) => family.get(parent) ?? []);
    const order = mergeOrder(lists, new Set(members), { onClash: () => askOrder(versions, lists, parent, decisions) });
    // An object that is added to an instance comes after the children that the prefab has.
    const firstNumbers = listThree(versions).map((version, index) =>
      numberOf(version.get(listThree(lists)[index]?.[0])),
    );
    const first = Math.min(...firstNumbers.flatMap((number) => number ?? []));
    return order.flatMap((id, index) => withNumber(merged.get(id), first + index));
  });
}

function parentsChangedBy(
  versions: Three<Version>,
  side: Side,
  merged: Version,
  changed: readonly string[],
): Set<string> {
  const parents = new Set<string>();
  for (const id of changed) {
    const documents = [versions.base.get(id), versions[side].get(id)];
    const [before, after] = documents.map((document) => {
      const number = numberOf(document);
      return document && number !== undefined ? { parent: parentOf(document) ?? noParent, number } : undefined;
    });
    if (before?.parent === after?.parent && before?.number === after?.number) continue;
    for (const place of [before, after]) if (place) parents.add(place.parent);
    // The other side may have moved it, and then its number is for other siblings.
    const result = merged.get(id);
    if (result) parents.add(parentOf(result) ?? noParent);
  }
  return parents;
}

/** For parents that have no list of children: a scene, and an object inside an instance. */
function childrenByNumber(version: Version, parents: ReadonlySet<string>): Map<string, string[]> {
  const found: { id: string; parent: string; number: number }[] = [];
  for (const document of parents.size > 0 ? version.documents.values() : []) {
    if (document.stripped || !(isTransform(document) || isInstance(document))) continue;
    const parent = parentOf(document) ?? noParent;
    const number = parents.has(parent) ? numberOf(document) : undefined;
    if (number !== undefined) found.push({ id: document.fileId, parent, number });
  }
  const families = new Map([...parents].map((parent): [string, string[]] => [parent, []]));
  for (const { id, parent } of found.sort((a, b) => a.number - b.number)) families.get(parent)?.push(id);
  return families;
}

function askOrder(versions: Three<Version>, lists: Three<string[]>, parent: string, decisions: Decisions): Side {
  const names = (name: keyof typeof lists): string =>
    clip(lists[name].map((id) => fullName(versions[name], id)).join(", "), 400);
  return decisions.askSide({
    kind: "order",
    fileId: parent === noParent ? undefined : parent,
    property: "m_RootOrder",
    reason: `Both sides changed the order of the ${parent === noParent ? "root objects" : "children"}.`,
    values: { base: names("base"), ours: names("ours"), theirs: names("theirs") },
  });
}

/** Some versions of Unity write a negative number where they keep no order. */
function numberOf(document: UnityDocument | undefined): number | undefined {
  const text = document && rootOrderOf(document)?.node.text;
  return text && /^\d+$/.test(text) ? Number(text) : undefined;
}

function withNumber(document: UnityDocument | undefined, number: number): UnityDocument[] {
  const node = document && rootOrderOf(document)?.node;
  if (!document || !node || (numberOf(document) ?? number) === number) return [];
  const splice = { start: node.offset - document.offset, end: node.end - document.offset, text: String(number) };
  return [documentFrom(document.source.path, spliceText(textOfDocument(document), [splice]))];
}
