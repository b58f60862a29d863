import { changedSide, listThree, mapThree, otherSide, sides, type Three } from "./conflict.ts";
import { changedPart, type Part, type Parts } from "./part.ts";

/**
 * Lines up the items of a list that has no keys. Each row is one item of the result, as the three versions have it.
 * Undefined unless there is only one sensible way to do so.
 */
export function alignItems(lists: Three<Part[]>): Parts[] | undefined {
  const rows = byPosition(lists) ?? betweenAnchors(lists);
  return rows && !losesOrDoubles(lists, rows) ? rows : undefined;
}

/** If both sides only appended to the list: its items, with both sides' additions. */
export function withBothAppended({ base, ours, theirs }: Three<Part[]>): Part[] | undefined {
  if (commonStart(base, ours) < base.length || commonStart(base, theirs) < base.length) return undefined;
  return [...ours, ...theirs.slice(commonStart(ours, theirs))];
}

function byPosition(lists: Three<Part[]>): Parts[] | undefined {
  const { base, ours, theirs } = lists;
  if (ours.length !== base.length || theirs.length !== base.length) return undefined;
  const rows = base.map((_, index) => mapThree(lists, (list) => list[index]));
  const clashes = rows.filter((row) => !changedPart(row));
  if (clashes.length === 0) return rows;
  // Two edits of one item are merged only if it is still the same item, which its first plain field tells.
  const label = (item: Part | undefined): string | undefined =>
    item?.children.find((field) => !field.isContainer)?.meaning;
  const isSameItem = (row: Parts): boolean => new Set(listThree(row).map(label)).size === 1;
  return clashes.every(isSameItem) && !isShifted(base, ours) && !isShifted(base, theirs) ? rows : undefined;
}

function isShifted(base: readonly Part[], side: readonly Part[]): boolean {
  const isChanged = (_: Part, index: number): boolean => base[index]?.meaning !== side[index]?.meaning;
  const replaced = new Set(base.filter(isChanged).map(({ meaning }) => meaning));
  return side.filter(isChanged).some(({ meaning }) => replaced.has(meaning));
}

/** An anchor is an item that each version has exactly once. The stretches between anchors are merged one by one. */
function betweenAnchors(lists: Three<Part[]>): Parts[] | undefined {
  const counts = mapThree(lists, countsOf);
  const isAnchor = ({ meaning }: Part): boolean => listThree(counts).every((count) => count.get(meaning) === 1);
  const anchors = mapThree(lists, (list) => list.flatMap((item, index) => (isAnchor(item) ? [index] : [])));
  const rows: Parts[][] = [];
  for (let number = 0; number <= anchors.base.length; number++) {
    const stretch = (version: keyof Parts): Part[] =>
      lists[version].slice((anchors[version][number - 1] ?? -1) + 1, anchors[version][number]);
    const anchor = (version: keyof Parts): Part | undefined => lists[version][anchors[version][number] ?? -1];
    const merged = mergeStretch({ base: stretch("base"), ours: stretch("ours"), theirs: stretch("theirs") });
    const row = { base: anchor("base"), ours: anchor("ours"), theirs: anchor("theirs") };
    if (!merged || row.ours?.meaning !== row.base?.meaning || row.theirs?.meaning !== row.base?.meaning)
      return undefined;
    rows.push(merged, row.base ? [row] : []);
  }
  return rows.flat();
}

function mergeStretch(lists: Three<Part[]>): Parts[] | undefined {
  const side = changedSide(mapThree(lists, (list) => list.map(({ meaning }) => meaning).join("\n")));
  if (side) return lists[side].map(taken);
  return byPosition(lists) ?? editsBesideResize(lists);
}

/** One side edited items in place, and the other added or removed items elsewhere. */
function editsBesideResize(lists: Three<Part[]>): Parts[] | undefined {
  const { base } = lists;
  const editor = sides.find((side) => lists[side].length === base.length);
  if (!editor || isShifted(base, lists[editor])) return undefined;
  const resized = lists[otherSide(editor)];
  if (resized.length === base.length) return undefined;
  const [start, end] = [commonStart(base, resized), commonStart(base.toReversed(), resized.toReversed())];
  // Among equal neighbours, nobody can tell which one was added or removed.
  const shorter = Math.min(base.length, resized.length);
  const [before, after] = [Math.min(start, shorter - end), Math.min(end, shorter - start)];
  const items = [...resized];
  for (const [index, item] of lists[editor].entries()) {
    if (item.meaning === base[index]?.meaning) continue;
    if (index < before) items[index] = item;
    else if (index >= base.length - after) items[index + resized.length - base.length] = item;
    else return undefined;
  }
  return items.map(taken);
}

/** Whether an item that one side moved and the other removed is kept, or one that both put in is there twice. */
function losesOrDoubles(lists: Three<Part[]>, rows: readonly Parts[]): boolean {
  const counts = mapThree(lists, countsOf);
  const merged = countsOf(rows.flatMap((row) => row[changedPart(row) ?? "ours"] ?? []));
  const isInPlace = lists.ours.length === lists.base.length && lists.theirs.length === lists.base.length;
  const edited = new Set(rows.flatMap((row) => (changedPart(row) ? [] : (row.ours?.meaning ?? []))));
  return [...merged].some(([meaning, count]) => {
    // Numbers repeat by chance.
    if (edited.has(meaning) || (isInPlace && /^"[-\d.e]*"$/.test(meaning))) return false;
    const { base, ours, theirs } = mapThree(counts, (version) => version.get(meaning) ?? 0);
    return (
      count > Math.max(ours, theirs) || (base > 0 && Math.min(ours, theirs) === 0 && Math.max(ours, theirs) <= base)
    );
  });
}

function taken(item: Part): Parts {
  return { base: item, ours: item, theirs: item };
}

function commonStart(a: readonly Part[], b: readonly Part[]): number {
  const index = a.findIndex((item, at) => item.meaning !== b[at]?.meaning);
  return index < 0 ? a.length : index;
}

function countsOf(items: readonly Part[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { meaning } of items) counts.set(meaning, (counts.get(meaning) ?? 0) + 1);
  return counts;
}
