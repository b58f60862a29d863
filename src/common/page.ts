import * as z from "zod";
import { type Cursor, checkCursor, formatCursor } from "./paging.ts";
import { clip, takeWithinBudget } from "./text-budget.ts";

/** Less than a list's usual share, since these answers have longer headings and footers. */
const pageBudget = 2900;

export const pageArguments = {
  limit: z.int().min(1).max(10_000).optional(),
  cursor: z.string().max(100).optional(),
};

interface Page {
  omitted: number;
  nextCursor?: string;
}

/** `items` start at the cursor. Without a limit of the caller's, a page is what fits a default answer. */
export function pageOf<T>(
  items: readonly T[],
  list: { cursor: Cursor | undefined; limit: number | undefined; total: number; version: string },
  lineOf: (item: T) => string,
): Page & { shown: T[] } {
  const { cursor, limit, total, version } = list;
  checkCursor(cursor, version);
  const shown = limit === undefined ? takeWithinBudget(items, lineOf, pageBudget) : items.slice(0, limit);
  const offset = (cursor?.offset ?? 0) + shown.length;
  const omitted = Math.max(0, total - offset);
  return { shown, omitted, nextCursor: omitted > 0 ? formatCursor({ offset, version }) : undefined };
}

/** Users' names can hold line breaks, and be of any length. */
export function oneLine(text: string, length = 300): string {
  return clip(text, length).replace(/\r?\n|\r/g, "\\n");
}
