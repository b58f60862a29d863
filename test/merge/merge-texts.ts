import { mergeFile } from "../../src/scene/merge/merge-file.ts";

export function mergeTexts(base, ours, theirs, choices) {
  const files = { base: Buffer.from(base), ours: Buffer.from(ours), theirs: Buffer.from(theirs) };
  const result = mergeFile("Assets/Test.unity", files, choices);
  return { ...result, text: result.bytes.toString() };
}

/** Settles every conflict, also those that a choice brings up. */
export function mergeChoosing(base, ours, theirs, choose) {
  const choices = {};
  for (;;) {
    const result = mergeTexts(base, ours, theirs, choices);
    const open = result.conflicts.filter(({ id }) => !(id in choices));
    if (open.length === 0) return result;
    for (const conflict of open) choices[conflict.id] = typeof choose === "function" ? choose(conflict) : choose;
  }
}

/** Whole numbers below a limit, the same for the same seed. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}
