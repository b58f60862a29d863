import { lastAtOrBefore, type UnityDocument, type UnityFile } from "../../formats/yaml/index.ts";
import { pairByKey } from "./fields.ts";

export interface DocumentChanges {
  added: UnityDocument[];
  removed: UnityDocument[];
  /** Those whose text differs. */
  changed: [old: UnityDocument, fresh: UnityDocument][];
  /** How many stand at another place among the others. */
  reordered: number;
}

/** Pairs the documents of two versions by fileID and compares their text. Nothing is parsed. */
export function matchDocuments(before: UnityFile, after: UnityFile): DocumentChanges {
  const changes: DocumentChanges = { added: [], removed: [], changed: [], reordered: 0 };
  const [old, fresh] = [before.documents, after.documents];
  const pair = (a: UnityDocument | undefined, b: UnityDocument | undefined): void => {
    if (a && b && a.stripped === b.stripped) {
      if (a.classId !== b.classId || a.body !== b.body) changes.changed.push([a, b]);
      return;
    }
    if (a) changes.removed.push(a);
    if (b) changes.added.push(b);
  };

  // Most documents keep their order, so both lists are walked together, and only the others are looked up by fileID.
  const [oldRest, newRest]: [UnityDocument[], UnityDocument[]] = [[], []];
  let mayBeReordered = false;
  for (let i = 0, j = 0; i < old.length || j < fresh.length; ) {
    const [skipOld, skipNew] = nextInStep(old, i, fresh, j);
    oldRest.push(...old.slice(i, i + skipOld));
    newRest.push(...fresh.slice(j, j + skipNew));
    i += skipOld;
    j += skipNew;
    for (; old[i] && old[i]?.fileId === fresh[j]?.fileId; i++, j++) pair(old[i], fresh[j]);
  }
  for (const [, a, b] of pairByKey(oldRest, newRest, ({ fileId }) => fileId)) {
    pair(a, b);
    if (a && b) mayBeReordered = true;
  }
  if (mayBeReordered) changes.reordered = countReordered(before, after);
  return changes;
}

const lookAhead = 64;

/** How many documents to pass over in each list until they have the same one again. */
function nextInStep(
  old: readonly UnityDocument[],
  i: number,
  fresh: readonly UnityDocument[],
  j: number,
): [number, number] {
  const ahead = new Map(fresh.slice(j, j + lookAhead).map(({ fileId }, skip) => [fileId, skip]));
  for (const [skipOld, { fileId }] of old.slice(i, i + lookAhead).entries()) {
    const skipNew = ahead.get(fileId);
    if (skipNew !== undefined) return [skipOld, skipNew];
  }
  return [lookAhead, lookAhead];
}

function countReordered(before: UnityFile, after: UnityFile): number {
  const pairs = pairByKey(before.documents, after.documents, ({ fileId }) => fileId);
  return outOfOrder(pairs.flatMap(([, a, b]) => (a && b ? a.offset : []))).length;
}

/** The indexes of the fewest numbers that have to move for the rest to ascend. */
export function outOfOrder(numbers: readonly number[]): number[] {
  // `ends[n]` is the index of the lowest number that ends an ascending run of n + 1.
  const ends: number[] = [];
  const previous = numbers.map((number, index) => {
    const length = lastAtOrBefore(ends, number, (end) => numbers[end] ?? 0) + 1;
    ends[length] = index;
    return ends[length - 1];
  });
  const kept = new Set<number>();
  for (let index = ends.at(-1); index !== undefined; index = previous[index]) kept.add(index);
  return [...numbers.keys()].filter((index) => !kept.has(index));
}
