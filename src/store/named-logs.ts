import * as z from "zod";
import { ScenewardError } from "../common/errors.ts";
import { didYouMean } from "../common/nearest-name.ts";
import type { Database } from "./database.ts";

const mebibyte = 1024 * 1024;
/** A page is cut at this size, and a read of everything is refused past it. */
const readLimitBytes = 64 * mebibyte;

export interface LogSummary {
  name: string;
  totalEntries: number;
  bytes: number;
  updatedAt: string;
}

/** An entry's id is never used again, in any log, so a cursor stays good when its log is overwritten or deleted. */
export type LogRange = { after: number } | { before: number };

export interface LogPage {
  totalEntries: number;
  /** Oldest first. */
  rows: { id: number; entry: unknown }[];
  hasOlder: boolean;
  hasNewer: boolean;
}

const logRow = z.object({
  id: z.number(),
  name: z.string(),
  entries: z.number(),
  bytes: z.number(),
  updated_at: z.number(),
});
const sizeRow = z.object({ id: z.number(), bytes: z.number() });
const entryRow = z.object({ id: z.number(), entry: z.string() });
const sumRow = z.object({ bytes: z.number() });

/** Lists of JSON values, by name. Each change needs the caller's transaction. */
export class NamedLogs {
  constructor(readonly database: Database) {}

  /** Sorted by name. */
  list(after: string, limit: number): LogSummary[] {
    return this.database.all("SELECT * FROM logs WHERE name > ? ORDER BY name LIMIT ?", after, limit).map((row) => {
      const { name, entries, bytes, updated_at } = logRow.parse(row);
      return { name, totalEntries: entries, bytes, updatedAt: new Date(updated_at).toISOString() };
    });
  }

  /** Makes the log if there is none. Returns how many entries it now has. */
  append(name: string, entries: readonly unknown[]): number {
    const texts = entries.map((entry) => JSON.stringify(entry));
    const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
    this.database.run(
      `INSERT INTO logs (name, entries, bytes, updated_at) VALUES (?, ?, ?, ?) ON CONFLICT (name) DO UPDATE
       SET entries = entries + excluded.entries, bytes = bytes + excluded.bytes, updated_at = excluded.updated_at`,
      ...[name, texts.length, bytes, Date.now()],
    );
    const log = this.#get(name);
    // One statement for all of them: a call into SQLite costs more than a row does.
    this.database.run(
      `INSERT INTO log_entries (log, bytes, entry)
       SELECT ?, length(CAST(value AS BLOB)), value FROM json_each(?) ORDER BY key`,
      ...[log.id, JSON.stringify(texts)],
    );
    return log.entries;
  }

  overwrite(name: string, entries: readonly unknown[]): number {
    if (this.#find(name) !== undefined) this.delete(name);
    return this.append(name, entries);
  }

  /** Returns how many entries it had. */
  delete(name: string): number {
    const log = this.#get(name);
    this.database.run("DELETE FROM log_entries WHERE log = ?", log.id);
    this.database.run("DELETE FROM logs WHERE id = ?", log.id);
    return log.entries;
  }

  /** The `limit` entries next to the range's bound, or with no limit all of the range, as of one moment. */
  read(name: string, range: LogRange, limit: number | undefined): LogPage {
    return this.database.readTransaction(() => {
      const log = this.#get(name);
      const whole = { after: 0, before: Number.MAX_SAFE_INTEGER, ...range };
      if (limit === undefined) this.#refuseIfTooLarge(log.id, whole.after, whole.before);
      const { after, before } = limit === undefined ? whole : { ...whole, ...this.#pageEnd(log.id, range, limit) };
      const sql = "SELECT id, entry FROM log_entries WHERE log = ? AND id > ? AND id < ? ORDER BY id";
      const rows = this.database.all(sql, log.id, after, before).map((row) => {
        const { id, entry } = entryRow.parse(row);
        return { id, entry: JSON.parse(entry) };
      });
      const hasOlder =
        this.database.all("SELECT 1 FROM log_entries WHERE log = ? AND id <= ? LIMIT 1", log.id, after).length > 0;
      const hasNewer =
        this.database.all("SELECT 1 FROM log_entries WHERE log = ? AND id >= ? LIMIT 1", log.id, before).length > 0;
      return { totalEntries: log.entries, rows, hasOlder, hasNewer };
    });
  }

  /** The bound at which a page that starts at the range's bound ends. Undefined if the rest of the log fits. */
  #pageEnd(log: number, range: LogRange, limit: number): LogRange | undefined {
    const [side, order, bound] = "after" in range ? [">", "ASC", range.after] : ["<", "DESC", range.before];
    const sql = `SELECT id, bytes FROM log_entries WHERE log = ? AND id ${side} ? ORDER BY id ${order} LIMIT ?`;
    const sizes = this.database.all(sql, log, bound, limit + 1);
    let spent = 0;
    const firstLeftOut = sizes
      .map((row) => sizeRow.parse(row))
      .find(({ bytes }, index) => {
        spent += bytes;
        return index === limit || (index > 0 && spent > readLimitBytes);
      });
    return firstLeftOut && ("after" in range ? { before: firstLeftOut.id } : { after: firstLeftOut.id });
  }

  #refuseIfTooLarge(log: number, after: number, before: number): void {
    const sql = "SELECT total(bytes) AS bytes FROM log_entries WHERE log = ? AND id > ? AND id < ?";
    const { bytes } = sumRow.parse(this.database.all(sql, log, after, before)[0]);
    if (bytes <= readLimitBytes) return;
    const message = `Those entries take ${Math.ceil(bytes / mebibyte)} MiB, and one answer may hold ${readLimitBytes / mebibyte}.`;
    throw new ScenewardError("LIMIT_EXCEEDED", message, { next: "Read it in pages, with limit and cursor." });
  }

  #find(name: string): z.output<typeof logRow> | undefined {
    return logRow.optional().parse(this.database.all("SELECT * FROM logs WHERE name = ?", name)[0]);
  }

  #get(name: string): z.output<typeof logRow> {
    const log = this.#find(name);
    if (log !== undefined) return log;
    const names = this.list("", 1000).map((other) => other.name);
    const message = `There is no log ${JSON.stringify(name)}.${didYouMean(name, names)}`;
    throw new ScenewardError("LOG_NOT_FOUND", message);
  }
}
