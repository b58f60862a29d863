import { listBudget, plural, takeWithinBudget } from "./text-budget.ts";

export interface MoreWording {
  /** What was left out, in the singular, such as "failure". */
  noun?: string;
  /** How to get the rest, such as "get_console_logs lists them". */
  next?: string;
  /** Put before the line. */
  indent?: string;
}

/** The line that ends a list that was cut: "3 more steps not shown" or "3 more: NEXT". None if nothing was left out. */
export function moreLine(count: number, { noun, next, indent = "" }: MoreWording = {}): string[] {
  if (count <= 0) return [];
  return [`${indent}${noun ? plural(count, `more ${noun}`) : `${count} more`}${next ? `: ${next}` : " not shown"}`];
}

export interface ListLimits extends MoreWording {
  /** In tokens. */
  budget?: number;
  /** In lines. */
  limit?: number;
  /** The length of the whole list, if `lines` is only its start. */
  total?: number;
}

/** The first lines that fit the limits, then how many more there are and how to get them. */
export function someLines(lines: readonly string[], limits: ListLimits = {}): string[] {
  const { budget = listBudget, limit, total = lines.length } = limits;
  const shown = takeWithinBudget(lines.slice(0, limit), (line) => line, budget);
  return [...shown, ...moreLine(total - shown.length, limits)];
}

/** The same inside a sentence: "a, b and 3 more". */
export function someNames(names: readonly string[], limit: number): string {
  return names.slice(0, limit).join(", ") + (names.length > limit ? ` and ${names.length - limit} more` : "");
}
