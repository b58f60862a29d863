import { isRecord } from "../common/json.ts";
import { clip, listBudget, takeWithinBudget } from "../common/text-budget.ts";
import { type PreviewedCall, previewCall } from "./control.ts";
import type { Plan } from "./msg.ts";
import type { ToolCall } from "./tool.ts";

/** The result of a dry run, of one call as of a whole plan. */
export interface DryRun {
  dryRun: true;
  steps: (PreviewedCall & { id?: string })[];
}

export async function* dryRunOf(call: ToolCall): Plan<DryRun> {
  return { dryRun: true, steps: [yield* previewCall(call)] };
}

export function isDryRun(result: unknown): result is DryRun {
  return isRecord(result) && result.dryRun === true && Array.isArray(result.steps);
}

export function wouldFail({ steps }: DryRun): boolean {
  return steps.some(({ problem }) => problem !== undefined);
}

export function dryRunText(dryRun: DryRun): string {
  const { steps } = dryRun;
  // Each step gets an equal share, so that one long diff can't hide the steps after it.
  const share = Math.max(60, listBudget / steps.length);
  const blocks = steps.map(({ id, tool, verdict, problem, changes, diffs = [], notRevertible, unchecked }, index) => {
    const notes = [
      ...(problem ? [`would fail: ${problem.code}: ${problem.message}`] : []),
      ...(problem?.candidates?.slice(0, 5).map((candidate) => `  ${candidate}`) ?? []),
      ...(problem ? [`next: ${problem.next}`] : []),
      ...(notRevertible ? [`can't be reverted: ${notRevertible}`] : []),
      ...(unchecked ? [`unchecked: ${unchecked}`] : []),
      ...changes,
      ...diffs.flatMap(({ path, diff }) => [`${path}:`, ...diff.trimEnd().split("\n")]),
    ].map((line) => `  ${clip(line, 400)}`);
    const shown = takeWithinBudget(notes, (line) => line, share);
    const rest = notes.length > shown.length ? [`  (${notes.length - shown.length} more lines)`] : [];
    return [
      `${steps.length > 1 ? `${index + 1}. ` : ""}${tool}${id ? ` (${id})` : ""}: ${verdict}`,
      ...shown,
      ...rest,
    ].join("\n");
  });
  const shown = takeWithinBudget(blocks, (block) => block, listBudget + 400);
  const rest = blocks.length > shown.length ? [`${blocks.length - shown.length} more steps not shown.`] : [];
  return [`Dry run; nothing was changed.${wouldFail(dryRun) ? " It would fail." : ""}`, ...shown, ...rest].join("\n");
}
