import { escapeControls, markLineBreaks, messageText } from "../common/control-characters.ts";
import type { FileDiff } from "../common/effects.ts";
import { isRecord } from "../common/json.ts";
import { someLines } from "../common/more-lines.ts";
import { listBudget } from "../common/text-budget.ts";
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
      ...(problem ? [`would fail: ${problem.code}: ${messageText(problem)}`] : []),
      ...(problem?.candidates?.slice(0, 5).map((candidate) => `  ${candidate}`) ?? []),
      ...(problem ? [`next: ${problem.next}`] : []),
      ...(notRevertible ? [`can't be reverted: ${notRevertible}`] : []),
      ...(unchecked ? [`unchecked: ${unchecked}`] : []),
      ...changes,
      ...diffs.flatMap(diffLines),
    ];
    return [
      `${steps.length > 1 ? `${index + 1}. ` : ""}${tool}${id ? ` (${id})` : ""}: ${verdict}`,
      ...someLines(notes, { budget: share, lineLength: 400, indent: "  ", noun: "line" }),
    ].join("\n");
  });
  const shown = someLines(blocks, { budget: listBudget + 400, noun: "step" });
  return [`Dry run; nothing was changed.${wouldFail(dryRun) ? " It would fail." : ""}`, ...shown].join("\n");
}

/** Only what would change, for a person who is asked to approve it. Undefined if the dry run could tell nothing. */
export function changesText(dryRun: DryRun): string | undefined {
  const { steps } = markLineBreaks(dryRun);
  if (steps.every(({ changes, diffs = [] }) => changes.length + diffs.length === 0)) return undefined;
  const lines = steps.flatMap(({ tool, problem, unchecked, changes, diffs = [] }) => [
    ...(problem ? [`${tool} would fail: ${messageText(problem)}`] : []),
    ...(unchecked ? [`${tool} is not shown in full: ${unchecked}`] : []),
    ...changes,
    ...diffs.flatMap(diffLines),
  ]);
  return escapeControls(someLines(lines, { lineLength: 400, noun: "line" }).join("\n"));
}

function diffLines({ path, diff, byObject }: FileDiff): string[] {
  return [`${path}:`, ...(byObject ?? diff).trimEnd().split("\n")];
}
