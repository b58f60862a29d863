import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { unlessMissing } from "../common/file-probes.ts";
import { parseJson } from "../common/json.ts";
import { plural } from "../common/text-budget.ts";
import type { NamedLogs } from "./named-logs.ts";

/*
 * unity/Runtime/Spool.cs writes these files. Their names sort by age. A segment has one JSON line for each
 * entry. A tally holds one count of dropped entries, which only rises. The store records how much of each file
 * it has taken, in the transaction that takes it, so nothing is taken twice or skipped.
 */
const fileName = /^\d{19}-([0-9a-f]+)\.(jsonl|dropped)$/;
/** A writer never returns to a file that it has left alone for a minute. The rest allows for another machine's clock. */
const abandonedAfterMs = 15 * 60_000;
const fallbackLog = "default";

const logName = z
  .string()
  .transform((name) => name.slice(0, 200).replace(/\p{Cc}|\p{Surrogate}/gu, "\ufffd") || fallbackLog);
const segmentLine = z.object({ log: logName, time: z.string(), message: z.string() });
const tally = z.object({ log: logName, time: z.string(), dropped: z.int() });
const takenRow = z.object({ name: z.string(), taken: z.number() });

export interface SpoolFile {
  name: string;
  size: number;
  isTally: boolean;
  /** Its writer will add nothing more. */
  finished: boolean;
}

interface NewEntries {
  entries: { log: string; entry: object }[];
  taken: number;
}

function spoolFolder(root: string): string {
  return join(root, "UserSettings", "Sceneward", "spool");
}

/** Oldest first. */
export function listSpool(root: string): SpoolFile[] {
  const folder = spoolFolder(root);
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  const movedOn = new Set<string>();
  const files: SpoolFile[] = [];
  for (const name of names.sort().reverse()) {
    const [, writer, kind] = fileName.exec(name) ?? [];
    const stats = writer && statSync(join(folder, name), { throwIfNoEntry: false });
    if (!stats) continue;
    const finished = movedOn.has(writer) || Date.now() - stats.mtimeMs > abandonedAfterMs;
    files.push({ name, size: stats.size, isTally: kind === "dropped", finished });
    if (kind === "jsonl") movedOn.add(writer);
  }
  return files.reverse();
}

/** The files that hold something new, or are to be removed. It takes no write lock. */
export function pendingFiles(logs: NamedLogs, root: string): SpoolFile[] {
  const files = listSpool(root);
  const taken = files.length > 0 ? takenSoFar(logs) : undefined;
  return files.filter(({ name, size, isTally, finished }) => finished || isTally || size > (taken?.get(name) ?? 0));
}

/** Moves what is new in one file to the logs. Safe while its writer appends, and while other servers do the same. */
export function ingest(logs: NamedLogs, root: string, file: SpoolFile): void {
  const folder = spoolFolder(root);
  const bytes = unlessMissing(() => readFileSync(join(folder, file.name)));
  if (bytes === undefined) return;
  logs.database.transaction(() => {
    const known = takenSoFar(logs);
    const isGone = (name: string): boolean => statSync(join(folder, name), { throwIfNoEntry: false }) === undefined;
    // Another server has taken and removed it since, and may have forgotten it too.
    if (isGone(file.name)) return;
    const before = known.get(file.name) ?? 0;
    const { entries, taken } = file.isTally ? readTally(bytes, before) : readSegment(bytes, before);
    if (taken <= before) return;
    const byLog = new Map<string, object[]>();
    for (const { log, entry } of entries) {
      if (!byLog.has(log)) byLog.set(log, []);
      byLog.get(log)?.push(entry);
    }
    for (const [log, own] of byLog) logs.append(log, own);
    logs.database.run("INSERT OR REPLACE INTO spool_files (name, taken) VALUES (?, ?)", file.name, taken);
    for (const name of known.keys())
      if (isGone(name)) logs.database.run("DELETE FROM spool_files WHERE name = ?", name);
  });
  try {
    if (file.finished) rmSync(join(folder, file.name), { force: true });
  } catch {
    // The project is read-only, or Windows has the file locked. The store remembers that it was read.
  }
}

function takenSoFar(logs: NamedLogs): Map<string, number> {
  const rows = logs.database.all("SELECT name, taken FROM spool_files").map((row) => takenRow.parse(row));
  return new Map(rows.map(({ name, taken }) => [name, taken]));
}

function readSegment(bytes: Buffer, start: number): NewEntries {
  // A last line with no end is still being written, or its writer has counted it as dropped.
  const taken = bytes.lastIndexOf("\n") + 1;
  const lines = bytes.toString("utf8", start, taken).split("\n").slice(0, -1);
  const entries = lines.map((line) => {
    const { data } = segmentLine.safeParse(parseJson(line));
    if (data !== undefined) return { log: data.log, entry: { time: data.time, message: data.message } };
    const message = "1 entry was dropped: its line in the spool is damaged.";
    return { log: fallbackLog, entry: { time: new Date().toISOString(), message, dropped: 1 } };
  });
  return { entries, taken };
}

function readTally(bytes: Buffer, noted: number): NewEntries {
  const { data } = tally.safeParse(parseJson(bytes.toString("utf8")));
  if (data === undefined) return { entries: [], taken: noted };
  const dropped = data.dropped - noted;
  const message = `${plural(dropped, "entry was", "entries were")} dropped: the spool was full, or could not be written.`;
  return { entries: [{ log: data.log, entry: { time: data.time, message, dropped } }], taken: data.dropped };
}
