import * as z from "zod";
import { ScenewardError } from "./errors.ts";
import { takeWithinBudget } from "./text-budget.ts";

/** A short digest of a list, fed one key at a time. A cursor holds it, to tell when its list has changed. */
export class ListVersion {
  #state = 0x811c9dc5;

  add(key: string): void {
    for (let index = 0; index < key.length; index++) {
      this.#state = Math.imul(this.#state ^ key.charCodeAt(index), 0x01000193);
    }
    this.#state = Math.imul(this.#state ^ (this.#state >>> 15), 0x01000193);
  }

  toString(): string {
    return (this.#state >>> 0).toString(36);
  }
}

export function versionOf<T>(items: Iterable<T>, keyOf: (item: T) => string): string {
  const version = new ListVersion();
  for (const item of items) version.add(keyOf(item));
  return version.toString();
}

export interface Cursor {
  /** How many items earlier pages held. */
  offset: number;
  version: string;
  /** A number that the first page chose and later ones must keep, such as a depth. */
  setting?: number;
}

export function formatCursor({ offset, version, setting }: Cursor): string {
  return `c${offset}-${version}${setting === undefined ? "" : `-${setting}`}`;
}

export function parseCursor(text: string | undefined): Cursor | undefined {
  if (!text) return undefined;
  const [, offset, version, setting] = /^c(\d{1,9})-([\da-z]{1,7})(?:-(\d{1,9}))?$/.exec(text.trim()) ?? [];
  if (version) return { offset: Number(offset), version, setting: setting ? Number(setting) : undefined };
  throw new ScenewardError("INVALID_ARGUMENT", "cursor is not one that an earlier answer gave.", {
    next: "Pass a cursor exactly as it was given, or leave it out.",
  });
}

/** Refuses a cursor whose list has changed, since the next page would skip or repeat items. */
export function checkCursor(cursor: Cursor | undefined, version: string): void {
  if (!cursor || cursor.version === version) return;
  throw new ScenewardError("INVALID_ARGUMENT", "The list has changed since this cursor, or the other arguments have.", {
    next: "Call again without cursor.",
  });
}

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
