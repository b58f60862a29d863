import { isRecord } from "../../common/json.ts";
import { likeRuns } from "../../common/like-runs.ts";
import { someLines } from "../../common/more-lines.ts";
import { showName } from "../../common/show-name.ts";
import { listBudget, plural } from "../../common/text-budget.ts";
import type { Toolbox } from "../../engine/toolbox.ts";
import type { PlanResult, StepOutcome } from "./steps.ts";

interface StepText extends StepOutcome {
  lines: string[];
  /** Equal for steps whose texts only confirm the same kind of change. */
  likeness?: string;
}

export function planText(result: PlanResult, toolbox: Toolbox): string {
  const outcomes = [...result.steps, ...result.finally];
  // Only the last change to code asks for a compile, and only if the plan has none after it.
  const lastWord = outcomes.findLast(({ tool, result: own }) => tool === "compile" || needsCompile(own));
  const texts = outcomes.map((outcome) =>
    stepText(
      outcome !== lastWord && needsCompile(outcome.result)
        ? { ...outcome, result: { ...outcome.result, needsCompile: false } }
        : outcome,
      toolbox,
    ),
  );
  const runs = likeRuns(texts, ({ likeness }) => likeness);
  const share = Math.max(30, listBudget / runs.length);
  const blocks = runs.flatMap(([first, ...others]) => {
    const lines = someLines(first.lines, { budget: share, lineLength: 400, noun: "line" });
    return [`${first.id} ${first.tool}: ${lines.join("\n  ")}`, ...foldedText(first, others)];
  });
  const shown = someLines(blocks, { budget: listBudget + 300, noun: "step" });
  return [`${plural(outcomes.length, "step")} succeeded.`, ...shown].join("\n");
}

function needsCompile(result: unknown): result is Record<string, unknown> {
  return isRecord(result) && result.needsCompile === true;
}

function stepText(outcome: StepOutcome, toolbox: Toolbox): StepText {
  const { status, result } = outcome;
  if (status === "kept") return { ...outcome, lines: ["kept from the earlier try"], likeness: `kept ${outcome.tool}` };
  const tool = toolbox.find(outcome.tool)?.tool;
  const lines = (tool?.text(result) ?? JSON.stringify(result) ?? "done").split("\n");
  const { source, temporary, scene, changed, created }: Record<string, unknown> = isRecord(result) ? result : {};
  // An edit's further lines repeat its values. Those of another change are news.
  const confirms = tool?.batch !== undefined || (tool?.hazard === "write" && !tool.custom && lines.length === 1);
  const kind = [outcome.tool, source, temporary, changed, created, /\.prefab$/i.test(String(scene))];
  const isOneChange = isRecord(result) && !("results" in result) && ("path" in result || "scene" in result);
  return { ...outcome, lines, likeness: confirms && isOneChange ? JSON.stringify(kind) : undefined };
}

/** It keeps what the first step's text can't stand for: other warnings, and the ids of new objects. */
function foldedText(first: StepText, others: StepText[]): string[] {
  const last = others.at(-1);
  if (last === undefined) return [];
  const made = others.flatMap(({ result }) =>
    isRecord(result) && typeof result.name === "string" && typeof result.id === "string"
      ? `${showName(result.name)} #${result.id}`
      : [],
  );
  const warnings = new Set(others.flatMap(({ lines }) => lines.filter((line) => line.startsWith("Warning: "))));
  for (const line of first.lines) warnings.delete(line);
  const ids = someLines(made, { budget: 600 }).join(", ");
  const heading = `${others[0]?.id}..${last.id} ${last.tool}: ${others.length} more like it${ids ? `: ${ids}` : "."}`;
  return [[heading, ...someLines([...warnings], { budget: 400, indent: "  ", noun: "warning" })].join("\n")];
}
