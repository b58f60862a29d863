import { cutPoints } from "../link/support/proxy.ts";

/** Marsaglia's xorshift, giving whole numbers below `bound`. */
function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * bound);
  };
}

/**
 * The fault that each change meets, if any: where its link is cut, and what happens while it is. The seed fixes this
 * list, though not how the processes interleave.
 */
export function scheduleFaults(seed, { changes, cuts = 0, reloads = 0, serverKills = 0, editorKills = 0 }) {
  const below = seeded(seed);
  const atEachPoint = (count, action) =>
    Array.from({ length: count }, (_, index) => ({ point: cutPoints[index % cutPoints.length], action }));
  const faults = [
    ...atEachPoint(cuts, "cut"),
    ...atEachPoint(Math.ceil(reloads / 2), "reload"),
    ...Array(Math.floor(reloads / 2)).fill({ action: "reload" }),
    ...atEachPoint(serverKills, "killServer"),
    ...atEachPoint(editorKills, "killEditor"),
  ];
  const schedule = Array.from({ length: changes }, (_, index) => faults[index]);
  for (let index = changes - 1; index > 0; index--) {
    const other = below(index + 1);
    [schedule[index], schedule[other]] = [schedule[other], schedule[index]];
  }
  return schedule;
}
