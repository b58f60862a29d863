/* The audit trail as a person reads it. */
import { escapeControls, markLineBreaks, messageText } from "../common/control-characters.ts";
import type { Effect, FileDiff } from "../common/effects.ts";
import { isRecord } from "../common/json.ts";
import { someLines } from "../common/more-lines.ts";
import { oneLine } from "../common/text-budget.ts";
import { isBadNews } from "../engine/answer-text.ts";
import { argumentsText, targetOf, toolsText } from "../engine/call-text.ts";
import { isControl } from "../engine/control-handlers.ts";
import { isRefusalCode } from "../engine/gate/gate.ts";
import type { OperationRecord, StepRecord } from "../engine/operation.ts";
import type { Tool } from "../engine/tool.ts";
import { verdictOf } from "./audit.ts";

/** What became of an operation in the end, in a few words. */
export function outcomeText(record: OperationRecord, tool: Tool | undefined): string {
  const { status, error, args, result } = record;
  if (error && isRefusalCode(error.code)) {
    const refusal = record.entrance === "approval" ? "declined" : `refused (${error.code})`;
    return [refusal, ...revertedText(record)].join(", ");
  }
  const end = (): string => {
    if (error) return status === "cancelled" ? error.code.toLowerCase() : `failed (${error.code})`;
    if (status !== "success") return status;
    if (isRecord(args) && args.dryRun === true) return "dry run";
    if (isRecord(result) && typeof result.repeatOf === "string") return `a repeat of ${result.repeatOf}`;
    if (!isBadNews(result, tool)) return "done";
    return tool?.badNews ?? "done, with problems";
  };
  return [...(verdictOf(record) === "approved" ? ["approved"] : []), end(), ...revertedText(record)].join(", ");
}

function revertedText({ steps, error }: OperationRecord): string[] {
  const effects = steps.flatMap((step) => step.effects ?? []);
  const reverted = effects.filter((effect) => effect.reverted).length;
  if (reverted === 0) return error && effects.length > 0 ? ["not reverted"] : [];
  return [`${error ? "" : "later "}${reverted < effects.length ? "partly reverted" : "reverted"}`];
}

export function operationLine(record: OperationRecord, tool: Tool | undefined): string {
  const { id, client, startedAt, finishedAt } = record;
  const time = new Date(startedAt).toISOString().slice(0, 19).replace("T", " ");
  const ms = finishedAt !== undefined && finishedAt > startedAt && `${finishedAt - startedAt} ms`;
  const call = [oneLine(record.tool), targetOf(record.args)].filter(Boolean).join(" ");
  return escapeControls([time, id, oneLine(client), call, outcomeText(record, tool), ms].filter(Boolean).join("  "));
}

/** One operation with its steps, their changes and the diffs of its files. */
export function operationText(record: OperationRecord, tool: Tool | undefined, diffs: FileDiff[]): string {
  const steps = stepsOf(record);
  const lines = [
    operationLine(record, tool),
    // A plan's arguments are its steps, which follow.
    ...(steps.length > 0
      ? steps.flatMap(stepLines)
      : [argumentsText(record.args, { foldsTexts: diffs.length > 0 }), ...effectLines(record.steps, "  ")]),
    ...(record.error ? [`${record.error.code}: ${messageText(record.error)}`] : []),
    ...markLineBreaks(diffs).map(({ path, diff, byObject }) => `\n${path}\n${(byObject ?? diff).trimEnd()}`),
  ];
  return escapeControls(lines.filter((line) => line.trim() !== "").join("\n"));
}

interface Step {
  name: string;
  msgs: StepRecord[];
}

/** The Msgs of each run, which is a plan's step or a batch of its edits. A single call has none. */
function stepsOf({ steps: msgs }: OperationRecord): Step[] {
  if (msgs.every(({ run }) => run === undefined)) return [];
  const steps = new Map<string, StepRecord[]>();
  for (const msg of msgs) {
    if (msg.run === undefined && (isControl(msg.command) || msg.hazard === "read")) continue;
    const name = msg.run ?? "";
    steps.get(name)?.push(msg) ?? steps.set(name, [msg]);
  }
  return [...steps].map(([name, own]) => ({ name, msgs: own }));
}

function stepLines({ name, msgs }: Step): string[] {
  const called = msgs.flatMap(({ command, target }) => (/^(call|admit_call)$/.test(command) && target) || []);
  const commands = msgs.filter(({ command }) => !isControl(command));
  const tools = toolsText(called.length > 0 ? called : commands.map(({ command }) => command), 6);
  const target = called.length === 1 ? commands.find((msg) => msg.target !== undefined)?.target : undefined;
  const error = msgs.find((msg) => msg.error)?.error;
  const outcome = error ? `failed (${error.code})` : msgs.some(({ status }) => status === "running") ? "running" : "";
  const approved = msgs.some(({ verdict }) => verdict === "approved") && "approved";
  const label = [oneLine(name), tools, target && oneLine(target, 120)].filter(Boolean).join(" ");
  return [`  ${[label, approved, outcome].filter(Boolean).join("  ")}`, ...effectLines(msgs, "    ")];
}

function effectLines(msgs: readonly StepRecord[], indent: string): string[] {
  const effects = msgs.flatMap((msg) => msg.effects ?? []);
  const lines = effects.map((effect) => oneLine(effectText(effect)) + (effect.reverted ? " (reverted)" : ""));
  return someLines(lines, { indent, noun: "change", next: "--json lists them" });
}

function effectText(effect: Effect): string {
  switch (effect.kind) {
    case "file":
      return `${effect.before === null ? "Created" : effect.after === null ? "Deleted" : "Wrote"} ${effect.path}`;
    case "folder":
      return `${effect.created ? "Created" : "Deleted"} the folder ${effect.path}`;
    case "move":
      return `Moved ${effect.from} to ${effect.to}`;
    case "snapshot":
      return `Took a snapshot of ${effect.paths.join(", ")}`;
    case "edit":
    case "command":
      return effect.summary;
    case "scenes":
      return "Changed which scenes are open";
    case "play":
      return `Changed play mode from ${effect.before} to ${effect.after}`;
    case "unknown":
      return `Nobody knows whether ${effect.command} ran`;
    case "irreversible":
      return `Can't be reverted: ${effect.what}`;
  }
}
