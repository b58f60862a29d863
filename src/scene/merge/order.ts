import { byText } from "../../common/asset-path.ts";
import { changedSide, mapThree, type Side, type Three } from "./conflict.ts";

export interface OrderRules {
  /** Asked when the sides have reordered the same keys differently. Without it, order has no meaning. */
  onClash?(): Side;
  /** The order in which Unity keeps this list, if it sorts it. */
  compare?(a: string, b: string): number;
  /** For a long list: the only keys that a version or the result may lack. `kept` need hold no others. */
  doubtful?: ReadonlySet<string>;
}

/** Puts the keys that a merge keeps in an order that has both sides' moves and insertions. */
export function mergeOrder(lists: Three<readonly string[]>, kept: ReadonlySet<string>, rules: OrderRules): string[] {
  const isDoubtful = (key: string): boolean => rules.doubtful?.has(key) ?? true;
  const isKept = (key: string): boolean => !isDoubtful(key) || kept.has(key);
  const [ours, theirs] = [lists.ours.filter(isKept), lists.theirs.filter(isKept)];
  const [inOurs, inTheirs] = [new Set(ours.filter(isDoubtful)), new Set(theirs.filter(isDoubtful))];
  const isShared = (key: string): boolean => !isDoubtful(key) || (inOurs.has(key) && inTheirs.has(key));
  const shared = sharedOrder(
    mapThree(lists, (list) => list.filter(isShared)),
    rules,
  );
  const [fromOurs, fromTheirs] = [insertions(ours, isShared), insertions(theirs, isShared)];
  const order: string[] = [];
  for (const place of [atStart, ...shared, atEnd]) {
    if (typeof place === "string") order.push(place);
    const [mine, other] = [fromOurs.get(place), fromTheirs.get(place)];
    if (mine || other) for (const key of joinRuns(mine ?? [], other ?? [], rules)) order.push(key);
  }
  return order;
}

const atStart = Symbol("start");
const atEnd = Symbol("end");

function sharedOrder(lists: Three<string[]>, { onClash }: OrderRules): string[] {
  const { base, ours, theirs } = lists;
  if (ours.every((key, index) => key === theirs[index])) return ours;
  const inBase = new Set(base);
  const side = changedSide(mapThree(lists, (list) => list.filter((key) => inBase.has(key)).join("\n")));
  // If the old keys are in the same order on both sides, then the two have put a new key in different places.
  const isClash = side === "ours" && ours.filter((key) => inBase.has(key)).every((key, index) => key === base[index]);
  if (side && !isClash) return lists[side];
  return separateMoves(lists) ?? lists[onClash?.() ?? "ours"];
}

/** Both sides' moves, if each stretch of the list that was reordered was reordered by one side only. */
function separateMoves(lists: Three<string[]>): string[] | undefined {
  if (lists.base.length !== lists.ours.length) return undefined;
  const positions = new Map(lists.base.map((key, index) => [key, index]));
  const order: string[] = [];
  let reach = 0;
  for (let index = 0; index < lists.base.length; index++) {
    for (const list of [lists.ours, lists.theirs]) reach = Math.max(reach, positions.get(list[index] ?? "") ?? 0);
    if (reach > index) continue;
    const stretch = mapThree(lists, (list) => list.slice(order.length, index + 1));
    const side = changedSide(mapThree(stretch, (keys) => keys.join("\n")));
    if (!side) return undefined;
    for (const key of stretch[side]) order.push(key);
  }
  return order;
}

/** The runs of keys that only this side has, by the shared key before them. What was appended stays last. */
function insertions(list: readonly string[], isShared: (key: string) => boolean): Map<string | symbol, string[]> {
  const runs = new Map<string | symbol, string[]>();
  let place: string | symbol = atStart;
  let run: string[] = [];
  for (const key of list) {
    if (!isShared(key)) {
      run.push(key);
      continue;
    }
    if (run.length > 0) {
      runs.set(place, run);
      run = [];
    }
    place = key;
  }
  return runs.set(atEnd, run);
}

/** The result doesn't depend on which side is called ours. */
function joinRuns(first: string[], second: string[], { compare }: OrderRules): string[] {
  if (!compare) return byText(first[0] ?? "", second[0] ?? "") <= 0 ? [...first, ...second] : [...second, ...first];
  const joined: string[] = [];
  let taken = 0;
  for (const key of first) {
    for (let next = second[taken]; next !== undefined && compare(next, key) < 0; next = second[++taken])
      joined.push(next);
    joined.push(key);
  }
  return joined.concat(second.slice(taken));
}
