import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { clip, estimateTokens, listBudget, plural, takeWithinBudget } from "../../common/text-budget.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";
import type { ConsoleEntry, ConsoleRange } from "./read-console.ts";

const send = senderFor<typeof commands>();

const defaultLimit = 50;
/** One entry alone gets more room, so that a long message can be read by asking for just that one. */
const room = { shared: { message: 400, stack: 800 }, alone: { message: 1200, stack: 2400 } };

interface FoldedEntry extends Omit<ConsoleEntry, "position" | "length"> {
  /** How often it was logged. */
  count: number;
  /** Of the whole message, when `message` is only its start. */
  length?: number;
}

type Fold = FoldedEntry & { position: number };

function parseCursor(cursor: string): ConsoleRange {
  const [, stream, after, before] = /^(c[0-9a-f]{6})\.(\d{1,15})(?:\.(\d{1,15}))?$/.exec(cursor) ?? [];
  if (stream === undefined) throw new ScenewardError("INVALID_ARGUMENT", "That cursor is not one of get_console_logs.");
  return { stream, after: Number(after), before: before === undefined ? undefined : Number(before) };
}

/** Newest first, each at the place of its newest repeat. */
function fold(entries: ConsoleEntry[]): Fold[] {
  const folds = new Map<string, Fold>();
  for (const { length, ...entry } of entries.toReversed()) {
    const key = `${entry.type} ${entry.file} ${entry.line} ${length} ${entry.message} ${entry.stackTrace}`;
    const seen = folds.get(key);
    if (seen) seen.count++;
    else folds.set(key, { ...entry, length: length > entry.message.length ? length : undefined, count: 1 });
  }
  return [...folds.values()];
}

/** The last line of a long message is kept too, since in the Editor's log file other lines can stand before a message. */
function clipMessage(message: string, room: number, wholeLength: number | undefined): string {
  const lastLine = message.lastIndexOf("\n");
  if (message.length <= room || lastLine < 0 || wholeLength !== undefined) return clip(message, room, wholeLength);
  const end = clip(message.slice(lastLine), room / 2);
  return clip(message.slice(0, lastLine), room - end.length) + end;
}

function entryText(
  { type, message, length, count, stackTrace, file, line }: FoldedEntry,
  limits = room.shared,
): string {
  const place =
    file && !message.includes(file) && type !== "log" ? ` (${clip(file, 200)}${line ? `:${line}` : ""})` : "";
  const words = clipMessage(message.trimEnd(), limits.message, length);
  const stack = stackTrace ? `\n${clip(stackTrace.trimEnd(), limits.stack)}` : "";
  // Indented, so that no message can pass for several entries.
  return `${type}${count > 1 ? ` x${count}` : ""}: ${words}${place}${stack}`.replace(/\r\n?|\n/g, "\n  ");
}

function entryTexts(entries: FoldedEntry[]): string[] {
  const roomy = entries.length === 1 ? entries.map((entry) => entryText(entry, room.alone)) : undefined;
  return roomy && estimateTokens(roomy.join("")) <= listBudget ? roomy : entries.map((entry) => entryText(entry));
}

const getConsoleLogs = defineTool({
  name: "get_console_logs",
  description:
    "Read the Console's newest entries, repeats folded. With no Editor or in Safe Mode, reads the Editor's log file.",
  hazard: "read",
  example: "--types error --stack-traces",
  help: {
    types: "Only these kinds of entry",
    regex: "Only messages that match this",
    stackTraces: "Also show each entry's stack trace",
  },
  listed: "always",
  input: () =>
    z.object({
      types: z.array(z.enum(["log", "warning", "error"])).optional(),
      text: z.string().max(1000).optional().describe("Message contains this"),
      regex: z.string().optional(),
      limit: z.int().min(1).max(10_000).optional().describe("Default 50"),
      cursor: z.string().optional().describe("From an earlier answer: its newer or its older entries"),
      stackTraces: z.boolean().optional(),
      waitSeconds: z.number().min(0).max(30).optional().describe("Wait up to 30 s for a match"),
    }),
  async *plan({ types, text, regex, limit, cursor, stackTraces = false, waitSeconds = 0 }) {
    const range = cursor === undefined ? undefined : parseCursor(cursor);
    const enough = limit ?? defaultLimit;
    const waitMs = waitSeconds * 1000;
    const found = yield* send("read_console", { types, text, regex, range, stackTraces, enough, waitMs });
    const folds = fold(found.entries);
    const newest = folds.slice(0, enough);
    const shown = limit === undefined ? takeWithinBudget(newest, (entry) => entryText(entry)) : newest;
    const next = folds[shown.length];
    const olderThan = next === undefined ? found.unsearchedBefore : next.position + 1;
    const { stream, after, before } = found.range;
    return {
      source: found.source,
      note: found.note,
      totalEntries: found.entries.length,
      /** False when there are older entries, which are in no count. */
      complete: found.unsearchedBefore === undefined,
      entries: shown.toReversed().map(({ position, ...entry }): FoldedEntry => entry),
      omitted: folds.length - shown.length,
      // After an older page, the stream's end would skip what was logged since the first page.
      newerCursor: `${stream}.${before === undefined ? found.last : before - 1}`,
      olderCursor: olderThan === undefined ? undefined : `${stream}.${after}.${olderThan}`,
    };
  },
  text({ source, note, totalEntries, complete, entries, omitted, newerCursor, olderCursor }) {
    const origin = source === "editor" ? "the editor" : `files (the Editor's log). ${note}`;
    const older = `${complete ? `${omitted} older` : "Older ones"} not shown: cursor ${olderCursor}`;
    return [
      `${complete ? "" : "The newest "}${plural(totalEntries, "entry")} from ${origin}`,
      ...(olderCursor ? [older] : []),
      ...entryTexts(entries),
      `For newer entries: cursor ${newerCursor}`,
    ].join("\n");
  },
});

const clearConsole = defineTool({
  name: "clear_console",
  description: "Clear the Editor's Console. Compile errors stay until fixed.",
  hazard: "write",
  example: "",
  input: () => z.object({}),
  plan: () => send("clear_console", undefined),
  text: ({ cleared }) => `Cleared ${plural(cleared, "entry")}.`,
});

export const editorConsole: Family = {
  tools: () => [getConsoleLogs, clearConsole],
  commands: () => import("./commands.ts"),
};
