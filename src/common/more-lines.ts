import { clip, listBudget, plural, takeWithinBudget } from "./text-budget.ts";

export interface MoreWording {
  /** What was left out, in the singular, such as "failure". */
  noun?: string;
  /** How to get the rest, such as "get_console_logs lists them". */
  next?: string;
}

/** The line that ends a list that was cut: "3 more steps not shown" or "3 more: NEXT". None if nothing was left out. */
export function moreLine(count: number, { noun, next }: MoreWording = {}): string[] {
  if (count <= 0) return [];
  return [`${noun ? plural(count, `more ${noun}`) : `${count} more`}${next ? `: ${next}` : " not shown"}`];
}

/** The same for a page of a list. There is no line after the last page, which has no cursor. */
export function nextPageLine(page: { omitted: number; nextCursor?: string }, hint = ""): string[] {
  return page.nextCursor
    ? moreLine(page.omitted, { next: `repeat the call with cursor ${page.nextCursor}${hint}` })
    : [];
}

export interface ListLimits extends MoreWording {
  /** In tokens. */
  budget?: number;
  /** In lines. */
  limit?: number;
  /** In characters. A longer line is clipped. */
  lineLength?: number;
  /** Put before every line. */
  indent?: string;
  /** The length of the whole list, if `lines` is only its start. */
  total?: number;
}

/** The first lines that fit the limits, then how many more there are and how to get them. */
export function someLines(lines: readonly string[], limits: ListLimits = {}): string[] {
  const {
    budget = listBudget,
    limit,
    lineLength = Number.POSITIVE_INFINITY,
    indent = "",
    total = lines.length,
  } = limits;
  const clipped = lines.slice(0, limit).map((line) => indent + clip(line, lineLength));
  const shown = takeWithinBudget(clipped, (line) => line, budget);
  return [...shown, ...moreLine(total - shown.length, limits).map((line) => indent + line)];
}

/** A list inside a sentence: "a, b and 3 more". */
export function someNames(names: readonly string[], limit: number): string {
  return names.slice(0, limit).join(", ") + (names.length > limit ? ` and ${names.length - limit} more` : "");
}
