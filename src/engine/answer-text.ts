import { escapeControls, markLineBreaks, messageText } from "../common/control-characters.ts";
import type { RevertReport } from "../common/effects.ts";
import type { ErrorReport } from "../common/errors.ts";
import { someLines } from "../common/more-lines.ts";
import { clip } from "../common/text-budget.ts";
import { dryRunText, isDryRun, wouldFail } from "./dry-run.ts";
import type { Answer } from "./operation.ts";
import type { Tool } from "./tool.ts";

function indented(lines: string[], budget: number): string[] {
  return someLines(lines, { budget, lineLength: 300, indent: "  " });
}

export function revertText({ complete, reverted, undone, notReverted, recovery }: RevertReport): string {
  if (complete && reverted.length === 0) return "There was no change to revert.";
  const changes = new Set(undone);
  return [
    complete ? "Everything was reverted:" : "Not reverted:",
    ...indented(
      notReverted.map(({ what, why }) => `${what}: ${why}`),
      900,
    ),
    ...(!complete && reverted.length > 0 ? ["Reverted:"] : []),
    ...indented(
      reverted.map((line) => (changes.has(line) ? `Undid "${line}"` : line)),
      300,
    ),
    ...(recovery ? [`What was discarded is kept in ${recovery}`] : []),
  ].join("\n");
}

export function errorText({ code, message, next, candidates = [], revert }: ErrorReport): string {
  return [
    `${code}: ${clip(messageText({ code, message }), 2500)}`,
    ...indented(candidates, 1000),
    ...(revert ? [revertText(revert)] : []),
    `Next: ${next}`,
  ].join("\n");
}

/** An answer as an agent or a person reads it. No name in it can steer a terminal or pass for a line of ours. */
export function answerText(answer: Answer, tool: Tool | undefined): string {
  const marked = markLineBreaks(answer);
  const text = unescapedText(marked, tool) + (marked.caveat ? `\n${marked.caveat}` : "");
  return tool?.verbatim && answer.status === "success" && !isDryRun(answer.result) ? text : escapeControls(text);
}

function unescapedText(
  { operation, status, result, error, progress, revertible }: Answer,
  tool: Tool | undefined,
): string {
  if (error !== undefined)
    return errorText(error) + (revertible || result !== undefined ? `\nOperation ${operation}` : "");
  const doing = progress === undefined ? "" : ` ${progress}`;
  if (status === "running")
    return `Still running as operation ${operation}.${doing}\nNext: call get_result with that id; don't repeat this call.`;
  if (status === "paused") {
    return `Operation ${operation} is paused.${doing}\nNext: resume_operation goes on, stop_operation keeps what is done, cancel_operation reverts it.`;
  }
  if (isDryRun(result)) return dryRunText(result);
  const text = tool === undefined ? clip(`Result: ${JSON.stringify(result)}`, 4000) : tool.text(result);
  // A revert of a custom tool's change still lists what it did, and restores what it can.
  return revertible || (tool?.custom && tool.hazard !== "read") ? `${text}\nOperation ${operation}` : text;
}

/** Whether a result is an answer and yet bad news. */
export function isBadNews(result: unknown, tool: Tool | undefined): boolean {
  return isDryRun(result) ? wouldFail(result) : tool?.failed?.(result) === true;
}
