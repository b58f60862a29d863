import { escapeControls, markLineBreaks, messageText } from "../common/control-characters.ts";
import type { FileDiff } from "../common/effects.ts";
import { isRecord } from "../common/json.ts";
import { likeRuns } from "../common/like-runs.ts";
import { someLines } from "../common/more-lines.ts";
import { listBudget } from "../common/text-budget.ts";
import { type PreviewedCall, previewCall } from "./control.ts";
import type { Plan } from "./msg.ts";
import type { ToolCall } from "./tool.ts";

/** The result of a dry run, of one call as of a whole plan. */
export interface DryRun {
  dryRun: true;
  steps: PreviewedStep[];
}

interface PreviewedStep extends PreviewedCall {
  id?: string;
  /** It was checked without some of the changes that the steps before it would make. */
  asThingsStand?: true;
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
  const steps = dryRun.steps.map((step, index) => ({ ...step, number: index + 1 }));
  const runs = likeRuns(steps, likenessOf);
  // Each gets an equal share, so that one long diff can't hide the steps after it.
  const limits = { budget: Math.max(60, listBudget / runs.length), lineLength: 400, indent: "  ", noun: "line" };
  const blocks = runs.flatMap(([first, ...others]) => {
    const { number, id, tool, verdict, asThingsStand } = first;
    const name = `${tool}${id && id !== `${number}` ? ` (${id})` : ""}`;
    const heading = `${steps.length > 1 ? `${number}. ` : ""}${name}: ${verdict}${asThingsStand ? " *" : ""}`;
    const notes = notesOf(first);
    if (notes.length === 0 && steps.length === 1 && !("result" in first)) notes.push("No change is foreseen.");
    const own = [heading, ...someLines(notes, limits)].join("\n");
    if (others.length === 0) return own;
    const mark = others.some((step) => step.asThingsStand) ? " *" : "";
    const folded = `${number + 1}..${number + others.length}. ${tool}: ${others.length} more like it${mark}`;
    const changes = others.flatMap((step) => step.changes);
    return [own, [folded, ...someLines(changes, { ...limits, limit: 3 })].join("\n")];
  });
  const note = "* Checked against the project as it is now, without all that the earlier steps would change.";
  return [
    `Dry run; nothing was changed.${wouldFail(dryRun) ? " It would fail." : ""}`,
    ...someLines(blocks, { budget: listBudget + 400, noun: "step" }),
    ...(steps.some(({ asThingsStand }) => asThingsStand) ? [note] : []),
  ].join("\n");
}

function notesOf({ problem, notRevertible, kept, unchecked, changes, diffs = [] }: PreviewedStep): string[] {
  return [
    ...(problem ? [`would fail: ${problem.code}: ${messageText(problem)}`] : []),
    ...(problem?.candidates?.slice(0, 5).map((candidate) => `  ${candidate}`) ?? []),
    ...(problem ? [`next: ${problem.next}`] : []),
    ...(kept?.map((line) => `would keep ${line}`) ?? (notRevertible ? [`can't be reverted: ${notRevertible}`] : [])),
    ...(unchecked ? [`unchecked: ${unchecked}`] : []),
    ...changes,
    ...diffs.flatMap((diff) => diffLines(diff, changes)),
  ];
}

/** Steps that fail, delete, warn or write text are never folded, since each of those is worth reading. */
function likenessOf({
  tool,
  verdict,
  problem,
  notRevertible,
  unchecked,
  changes,
  diffs = [],
}: PreviewedStep): string | undefined {
  const isPlain = changes.every((line) => /^(Set|Add|Create|Duplicate|Move) /.test(line));
  if (problem || !isPlain || diffs.some(({ byObject }) => !byObject)) return undefined;
  return JSON.stringify([tool, verdict, notRevertible, unchecked, changes.length]);
}

/** Only what would change, for a person who is asked to approve it. Undefined if the dry run could tell nothing. */
export function changesText(dryRun: DryRun): string | undefined {
  const { steps } = markLineBreaks(dryRun);
  if (steps.every(({ changes, diffs = [] }) => changes.length + diffs.length === 0)) return undefined;
  const lines = steps.flatMap(({ tool, problem, unchecked, changes, diffs = [] }) => [
    ...(problem ? [`${tool} would fail: ${messageText(problem)}`] : []),
    ...(unchecked ? [`${tool} is not shown in full: ${unchecked}`] : []),
    ...changes,
    ...diffs.flatMap((diff) => diffLines(diff, changes)),
  ]);
  return escapeControls(someLines(lines, { lineLength: 400, noun: "line" }).join("\n"));
}

function diffLines({ path, diff, byObject, deleted }: FileDiff, changes: readonly string[]): string[] {
  if (deleted) return changes.some((line) => line.includes(path)) ? [] : [`Remove ${path}`];
  return [`${path}:`, ...(byObject ?? diff).trimEnd().split("\n")];
}
