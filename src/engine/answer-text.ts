import type { ErrorReport } from "../common/errors.ts";
import { clip, takeWithinBudget } from "../common/text-budget.ts";
import type { Answer } from "./operation.ts";
import type { Tool } from "./tool.ts";

export function errorText({ code, message, next, candidates = [] }: ErrorReport): string {
  const shown = takeWithinBudget(
    candidates.map((candidate) => `  ${clip(candidate, 300)}`),
    (line) => line,
    1500,
  );
  const more = candidates.length > shown.length ? [`  and ${candidates.length - shown.length} more`] : [];
  return [`${code}: ${clip(message, 1500)}`, ...shown, ...more, `Next: ${next}`].join("\n");
}

/** An answer as an agent or a person reads it. */
export function answerText({ operation, status, result, error, progress }: Answer, tool: Tool | undefined): string {
  if (error !== undefined) return errorText(error);
  if (status === "running") {
    const doing = progress === undefined ? "" : ` ${progress}`;
    return `Still running as operation ${operation}.${doing}\nNext: call get_result with that id; don't repeat this call.`;
  }
  return tool === undefined ? clip(`Result: ${JSON.stringify(result)}`, 4000) : tool.text(result);
}
