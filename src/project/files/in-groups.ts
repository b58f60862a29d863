import { setImmediate as nextTurn } from "node:timers/promises";

const usualGroupSize = 200;

/**
 * Works on many files, a group at a time, and returns the results in order. A disk flushes a group of files in about
 * the time that it takes for one. After a failure, it throws once the rest of that group has ended.
 */
export async function inGroups<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
  groupSize = usualGroupSize,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += groupSize) {
    // Small files are read without waiting, so other calls get their turn here.
    if (start > 0) await nextTurn();
    for (const outcome of await Promise.allSettled(items.slice(start, start + groupSize).map(work))) {
      if (outcome.status === "rejected") throw outcome.reason;
      results.push(outcome.value);
    }
  }
  return results;
}
