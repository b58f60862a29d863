import { z } from "zod";
import type { UnreadFiles } from "../../common/asset-results.ts";
import { ScenewardError } from "../../common/errors.ts";
import { clip, plural, takeWithinBudget } from "../../common/text-budget.ts";

export const pageArguments = {
  limit: z.int().min(1).max(10_000).optional(),
  cursor: z.string().max(100).optional(),
};

export function offsetOf(cursor: string | undefined): number {
  if (cursor === undefined || cursor === "") return 0;
  if (!/^\d{1,9}$/.test(cursor)) throw new ScenewardError("INVALID_ARGUMENT", "That cursor is not one of this tool's.");
  return Number(cursor);
}

/** `items` start at `offset`. Without a limit of the caller's, a page is what fits a default answer. */
export function pageOf<T>(
  items: readonly T[],
  { offset, limit, total }: { offset: number; limit: number | undefined; total: number },
  lineOf: (item: T) => string,
): { shown: T[]; omitted: number; cursor?: string } {
  const shown = limit === undefined ? takeWithinBudget(items, lineOf, 2900) : items.slice(0, limit);
  const omitted = Math.max(0, total - offset - shown.length);
  return { shown, omitted, cursor: omitted > 0 ? String(offset + shown.length) : undefined };
}

export function moreLine({ omitted, cursor }: { omitted: number; cursor?: string }, hint = ""): string[] {
  return cursor === undefined ? [] : [`${omitted} more: cursor ${cursor}${hint}`];
}

export function unreadLine({ total, files }: UnreadFiles): string[] {
  const named = files.slice(0, 2).map(({ path, cause }) => `${oneLine(path, 120)} (${cause})`);
  return total === 0 ? [] : [`Not read, ${plural(total, "file")}: ${named.join(", ")}${total > 2 ? ", …" : ""}`];
}

/** Users' names can hold line breaks, and be of any length. */
export function oneLine(text: string, length = 300): string {
  return clip(text, length).replace(/\r?\n|\r/g, "\\n");
}
