import { child, entriesOf, itemsOf, referenceOf, textOf, type YamlNode } from "../../formats/yaml/index.ts";
import { listThree, mapThree, otherSide, type Side, sides, type Three } from "./conflict.ts";
import type { ListKeys } from "./list-keys.ts";
import { meaningOf, type Part, type Parts } from "./part.ts";
import { visitNodes } from "./references.ts";
import { fieldsOf, localIdOf, type Version } from "./version.ts";

/*
 * A list of references, or of records that all differ, names things rather than positions. Like a list of children, it
 * can take both sides' additions and removals. That holds only while nothing suggests that positions matter, or that
 * the two sides have each written their own form of one item.
 */

export const wholeItems: ListKeys = { keyOf: (item) => meaningOf(item), isOrdered: true };

/** In Unity's own types an index usually has a meaning, as in m_Materials. These lists are exceptions. */
const builtInSets = new Set(["m_AlwaysIncludedShaders", "m_PreloadedShaders", "preloadedAssets", "m_SortingLayers"]);

type Items = Three<ReadonlyMap<string, Part>>;

export interface ListContext {
  versions: Three<Version>;
  fileId: string;
  typeName: string;
  /** The map that has the list as a field. */
  holder: Parts;
  name: string;
}

export function mergesAsSet(items: Items, context: ListContext): boolean {
  const all = listThree(items).flatMap((version) => [...version.values()]);
  if (context.typeName !== "MonoBehaviour" && !builtInSets.has(context.name)) return false;
  if (!all.every(({ node }) => namesSomething(node))) return false;
  const own = (side: Side): Part[] =>
    [...items[side]].flatMap(([key, item]) => (items.base.has(key) || items[otherSide(side)].has(key) ? [] : item));
  const added = { ours: own("ours"), theirs: own("theirs") };
  // An edited record looks like one that was removed and one that was added.
  const adders = sides.filter((side) => added[side].length > 0).length;
  const isGoneOnBoth = [...items.base.keys()].some((key) => !items.ours.has(key) && !items.theirs.has(key));
  if (isGoneOnBoth && adders > (all.every(({ node }) => isReference(node)) ? 1 : 0)) return false;
  return !haveTwins(items, added, context) && !positionsMatter(items, context);
}

function isReference(node: YamlNode): boolean {
  return referenceOf(node) !== undefined || ridOf(node) !== undefined;
}

function ridOf(node: YamlNode): string | undefined {
  return entriesOf(node).length === 1 ? textOf(child(node, "rid")) : undefined;
}

/** Not a bare value, nor a record of numbers alone, such as a point or a keyframe. */
function namesSomething(node: YamlNode): boolean {
  if (isReference(node)) return referenceOf(node)?.fileId !== "0" && !ridOf(node)?.startsWith("-");
  let hasName = false;
  visitNodes(node, (inner) => {
    hasName ||=
      inner.kind === "scalar"
        ? Number.isNaN(Number(inner.text))
        : inner !== node && isReference(inner) && namesSomething(inner);
  });
  return node.kind === "map" && hasName;
}

/** Whether the sides added items that agree in something that tells the items of each version apart. */
function haveTwins(items: Items, added: Record<Side, Part[]>, context: ListContext): boolean {
  const traits = (list: Iterable<Part>, side: Side): string[] =>
    [...list].flatMap(({ node }) => traitsOf(node, context.versions[side], context.fileId));
  const repeated = new Set<string>();
  for (const side of sides) {
    const seen = new Set<string>();
    for (const trait of traits(items[side].values(), side)) {
      if (seen.has(trait)) repeated.add(trait.slice(0, trait.indexOf("\n")));
      seen.add(trait);
    }
  }
  const [ours, theirs] = sides.map((side) => {
    const own = traits(added[side], side).filter((trait) => !repeated.has(trait.slice(0, trait.indexOf("\n"))));
    return {
      own: new Set(own),
      all: traits(
        [...items[side]].flatMap(([key, item]) => (items.base.has(key) ? [] : item)),
        side,
      ),
    };
  });
  return (
    !!ours &&
    !!theirs &&
    (theirs.all.some((trait) => ours.own.has(trait)) || ours.all.some((trait) => theirs.own.has(trait)))
  );
}

/** Each is a label, a line break and a value: a record's fields, or the class and name of what a reference points at. */
function traitsOf(node: YamlNode, version: Version, fileId: string): string[] {
  const rid = ridOf(node);
  const holder = version.get(fileId);
  if (rid && holder) {
    const entries = itemsOf(child(fieldsOf(holder), "references", "RefIds"));
    const type = child(
      entries.find((entry) => textOf(child(entry, "rid")) === rid),
      "type",
    );
    return type ? [`class\n${meaningOf(type)}`] : [];
  }
  if (!referenceOf(node)) return entriesOf(node).map(({ key, value }) => `${key}\n${meaningOf(value)}`);
  const target = version.get(localIdOf(node));
  if (!target || target.stripped) return [];
  const name = target.text("m_Name") || version.get(target.localId("m_GameObject"))?.text("m_Name");
  return [`object\n${target.typeName} ${target.reference("m_Script")?.guid} ${name}`];
}

/** Whether a field beside the list runs parallel to it, counts it or may be an index into it. */
function positionsMatter(items: Items, { holder, name }: ListContext): boolean {
  const sizes = mapThree(items, ({ size }) => size);
  const fields = mapThree(holder, (part) => new Map(part?.children.map((field) => [field.name, field.node])));
  return [...new Set([...fields.ours.keys(), ...fields.theirs.keys()])].some((key) => {
    const { base, ours, theirs } = mapThree(fields, (version) => version.get(key));
    const changed = sides.filter((side) => {
      const node = fields[side].get(key);
      return node && (!base || meaningOf(node) !== meaningOf(base));
    });
    if (key === name || changed.length === 0) return false;
    // Unity writes a list of whole numbers or of flags in hex, with 8 or 2 digits for each.
    const fits = (node: YamlNode | undefined, size: number): boolean =>
      node?.kind === "list"
        ? node.items.length === size
        : node?.kind === "scalar" &&
          /^[\da-f]*$/.test(node.text) &&
          [2, 8].some((digits) => node.text.length === size * digits);
    if (fits(ours, sizes.ours) && fits(theirs, sizes.theirs) && (!base || fits(base, sizes.base))) return true;
    return (
      /index|count|size|length|selected|current|default/i.test(key ?? "") &&
      changed.some((side) => {
        const text = textOf(fields[side].get(key)) ?? "";
        return /^\d+$/.test(text) && Number(text) <= sizes[side];
      })
    );
  });
}
