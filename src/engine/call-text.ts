/* A call's arguments as a person reads them, in approvals and in the audit trail. */
import { isRecord } from "../common/json.ts";
import { someNames } from "../common/more-lines.ts";
import { oneLine, plural } from "../common/text-budget.ts";

/** An agent's text is indented this far, so that it can't pass for a line of ours. Markdown shows it as code. */
export function quoted(text: string): string {
  return text.trimEnd().replace(/^/gm, "    ");
}

/** A line for each argument. A text of several lines follows as it is, or is only counted if `foldsTexts` is set. */
export function argumentsText(args: unknown, { foldsTexts = false } = {}): string {
  if (!isRecord(args)) return quoted(JSON.stringify(args) ?? "");
  const lines = Object.entries(args).flatMap(([name, value]) => {
    if (value === undefined) return [];
    if (typeof value !== "string") return `${name}: ${JSON.stringify(value)}`;
    if (!value.includes("\n")) return `${name}: ${value}`;
    return foldsTexts
      ? `${name}: (${plural(value.trimEnd().split("\n").length, "line")})`
      : `${name}:\n${quoted(value)}`;
  });
  return quoted(lines.join("\n"));
}

/** Such as "write_file x3, compile". */
export function toolsText(tools: readonly string[], limit: number): string {
  const counts = new Map<string, number>();
  for (const tool of tools) counts.set(tool, (counts.get(tool) ?? 0) + 1);
  return someNames(
    [...counts].map(([tool, count]) => oneLine(tool, 60) + (count > 1 ? ` x${count}` : "")),
    limit,
  );
}

/** What a call is about. Tools declare that argument first, so it is the first text, list of texts or list of steps. */
export function targetOf(args: unknown): string | undefined {
  for (const value of isRecord(args) ? Object.values(args) : []) {
    if (typeof value === "string") return oneLine(value, 80);
    if (!Array.isArray(value) || value.length === 0) continue;
    if (value.every((item) => typeof item === "string")) return oneLine(someNames(value, 2), 120);
    const tools = value.flatMap((step) => (isRecord(step) && typeof step.tool === "string" ? step.tool : []));
    if (tools.length === value.length) return toolsText(tools, 4);
  }
  return undefined;
}
