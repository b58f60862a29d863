import { UnreadableScript } from "./source.ts";

const bracketLimit = 200;

/** Each open `<` may begin type arguments or a comparison. The parser tries both, at a cost that is quadratic in memory. */
export function refuseDeepBrackets(code: string): void {
  let depth = 0;
  for (const [mark] of code.matchAll(/<<|[<([>)\];{}]/g)) {
    if ("<([".includes(mark)) depth++;
    else if (">)]".includes(mark)) depth = Math.max(0, depth - 1);
    else if (mark !== "<<") depth = 0;
    if (depth > bracketLimit) throw new UnreadableScript(`brackets nested over ${bracketLimit} deep`);
  }
}

const memoryLimit = 256 * 2 ** 20;

/**
 * Gives a test for whether parsing a file of this length has taken too much, as recovering from syntax errors can.
 * No sound script comes near the limits. It is cheap enough to call after every few steps of the parser.
 */
export function parseBudget(length: number): () => boolean {
  const budgetMs = 1000 + length / 1000;
  const start = performance.now();
  let baseline: { cpu: NodeJS.CpuUsage; memory: number } | undefined;
  return () => {
    if (performance.now() - start < 50) return false;
    baseline ??= { cpu: process.cpuUsage(), memory: process.memoryUsage.rss() };
    // The clock alone would refuse a sound script on a busy machine, and processor time alone counts other threads.
    const spentMs = Math.min(performance.now() - start, process.cpuUsage(baseline.cpu).user / 1000);
    return spentMs > budgetMs || process.memoryUsage.rss() - baseline.memory > memoryLimit;
  };
}
