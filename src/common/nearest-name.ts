import { distance } from "fastest-levenshtein";

/** The names that `typed` is most likely a typo of, nearest first. */
export function nearestNames(typed: string, names: Iterable<string>, count = 1): string[] {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
  const wanted = plain(typed.slice(0, 200));
  return [...names]
    .map((name) => ({ name, other: plain(name) }))
    .map(({ name, other }) => ({
      name,
      gap: distance(wanted, other),
      part: other.includes(wanted) || wanted.includes(other),
    }))
    .filter(({ gap, part }) => part || gap <= Math.max(2, wanted.length / 3))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, count)
    .map(({ name }) => name);
}

/** " Did you mean x?", or nothing. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const [nearest] = nearestNames(typed, names);
  return nearest === undefined ? "" : ` Did you mean ${nearest}?`;
}
