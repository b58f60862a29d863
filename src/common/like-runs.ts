const fewestFolded = 5;

/**
 * Splits a list for a text that folds repetition. Five or more neighbours of one likeness form a run, and every other
 * item is a run of its own. An item whose likeness is undefined is like no other.
 */
export function likeRuns<T>(items: readonly T[], likenessOf: (item: T) => string | undefined): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  let previous: string | undefined;
  for (const item of items) {
    const likeness = likenessOf(item);
    if (likeness !== undefined && likeness === previous) runs.at(-1)?.push(item);
    else runs.push([item]);
    previous = likeness;
  }
  return runs.flatMap((run) => (run.length >= fewestFolded ? [run] : run.map((item): [T] => [item])));
}
