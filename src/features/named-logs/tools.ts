import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { isRecord } from "../../common/json.ts";
import { moreLine } from "../../common/more-lines.ts";
import { clip, plural, takeWithinBudget } from "../../common/text-budget.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type { LogRange } from "../../store/named-logs.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const defaultLimit = 50;
const logsInPage = 1000;
const deepestEntry = 64;
/** One entry alone gets more room, so that a long one can be read by asking for just that one. */
const room = { shared: 500, alone: 4000 };
/** Tokens, when a limit was asked for. Clients cut or refuse a longer answer. */
const longestText = 20_000;

const name = z
  .string()
  .min(1)
  .max(200)
  .refine((text) => !/\p{Cc}|\p{Surrogate}/u.test(text), "expected text with no control characters");

function isStorable(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "number" || Number.isFinite(value);
  return depth <= deepestEntry && Object.values(value).every((part) => isStorable(part, depth + 1));
}

const entries = z
  .array(z.unknown())
  .refine((list) => isStorable(list, 0), `expected JSON at most ${deepestEntry} levels deep, with finite numbers`)
  .describe("Any JSON values");

function parseCursor(cursor: string): LogRange {
  const [, direction, id] = /^([ab])(\d{1,15})$/.exec(cursor) ?? [];
  if (id === undefined) throw new ScenewardError("INVALID_ARGUMENT", "That cursor is not one of get_log_by_name.");
  return direction === "a" ? { after: Number(id) } : { before: Number(id) };
}

/** One line, so that no entry can pass for several. AILogger's entries get a shorter form. */
function entryText(entry: unknown, length: number): string {
  const { time, message, ...rest } = isRecord(entry) ? entry : {};
  const isPlain =
    typeof time === "string" &&
    /^[\dT:.Z-]+$/.test(time) &&
    typeof message === "string" &&
    Object.keys(rest).length === 0;
  return clip(isPlain ? `${time} ${JSON.stringify(message)}` : JSON.stringify(entry), length);
}

const getLogs = defineTool({
  name: "get_logs",
  description: 'List the named logs. Scripts write to one with Sceneward.AILogger.Log("name", value).',
  hazard: "read",
  example: "",
  input: () => z.object({ cursor: name.optional().describe("List the names after this one") }),
  async *plan({ cursor = "" }) {
    const { logs, note } = yield* send("list_logs", { after: cursor, limit: logsInPage + 1 });
    return { logs: logs.slice(0, logsInPage), nextCursor: logs[logsInPage] && logs[logsInPage - 1]?.name, note };
  },
  text({ logs, nextCursor, note }) {
    const lineOf = (log: (typeof logs)[number]): string =>
      `${log.name}: ${plural(log.totalEntries, "entry")}, last ${log.updatedAt.slice(0, 19)}Z`;
    const shown = takeWithinBudget(logs, lineOf);
    const next = shown.length < logs.length ? shown.at(-1)?.name : nextCursor;
    const lines = shown.length > 0 ? shown.map(lineOf) : ["No named logs. For Unity's Console, use get_console_logs."];
    return [...lines, next && `More: repeat the call with cursor ${next}`, note].filter(Boolean).join("\n");
  },
});

const getLogByName = defineTool({
  name: "get_log_by_name",
  description: "Read a named log's newest entries, or page through it.",
  hazard: "read",
  example: "--name playtest --limit 10",
  help: { name: "The log's name", from: "Which end to read from" },
  input: () =>
    z.object({
      name,
      limit: z.int().min(0).max(100_000).optional().describe("Default 50; 0 for all"),
      from: z.enum(["end", "start"]).optional(),
      cursor: z.string().optional().describe("From an earlier answer: its newer or its older entries"),
    }),
  async *plan({ name, limit, from = "end", cursor }) {
    const edge = from === "start" ? { after: 0 } : { before: Number.MAX_SAFE_INTEGER };
    const range = cursor === undefined ? edge : parseCursor(cursor);
    const page = yield* send("read_log", { name, range, limit: limit === 0 ? undefined : (limit ?? defaultLimit) });
    const forward = "after" in range;
    const fitting = (rows: typeof page.rows) => takeWithinBudget(rows, ({ entry }) => entryText(entry, room.shared));
    let { rows } = page;
    if (limit === undefined) rows = forward ? fitting(rows) : fitting(rows.toReversed()).reverse();
    const cut = rows.length < page.rows.length;
    const last = rows.at(-1)?.id ?? ("after" in range ? range.after : 0);
    return {
      name,
      totalEntries: page.totalEntries,
      entries: rows.map(({ entry }) => entry),
      newerCursor: `a${last}`,
      hasNewer: page.hasNewer || (cut && forward),
      olderCursor: page.hasOlder || (cut && !forward) ? `b${rows[0]?.id ?? last + 1}` : undefined,
      note: page.note,
    };
  },
  text({ name, totalEntries, entries, newerCursor, hasNewer, olderCursor, note }) {
    const lineOf = (entry: unknown): string => entryText(entry, entries.length === 1 ? room.alone : room.shared);
    const lines = takeWithinBudget(entries, lineOf, longestText).map(lineOf);
    const newer = `${hasNewer ? "Newer ones not shown" : "For newer entries"}: cursor ${newerCursor}`;
    return [
      `${name}: ${lines.length} of ${plural(totalEntries, "entry")}`,
      note,
      olderCursor && `Older ones: cursor ${olderCursor}`,
      ...lines,
      moreLine(entries.length - lines.length, { next: "they don't fit, so use a smaller limit" })[0] ?? newer,
    ]
      .filter(Boolean)
      .join("\n");
  },
});

const appendLog = defineTool({
  name: "append_log",
  description: "Add entries to a named log, making it if needed.",
  hazard: "write",
  example: `--name playtest --entries '{"level": 2}'`,
  help: { name: "The log's name" },
  additive: true,
  input: () => z.object({ name, entries }),
  async *plan(args) {
    return { name: args.name, totalEntries: yield* send("append_log", args) };
  },
  text: ({ name, totalEntries }) => `${name} now has ${plural(totalEntries, "entry")}.`,
});

const overwriteLog = defineTool({
  name: "overwrite_log",
  description: "Replace a named log's entries, making it if needed. The old ones can't be brought back.",
  hazard: "write",
  example: "--name playtest --entries '[]'",
  help: { name: "The log's name" },
  input: () => z.object({ name, entries }),
  async *plan(args) {
    return { name: args.name, totalEntries: yield* send("overwrite_log", args) };
  },
  text: ({ name, totalEntries }) => `${name} now has ${plural(totalEntries, "entry")}.`,
});

const deleteLog = defineTool({
  name: "delete_log",
  description: "Delete a named log. It can't be brought back.",
  hazard: "write",
  example: "--name playtest",
  help: { name: "The log's name" },
  input: () => z.object({ name }),
  async *plan({ name }) {
    return { name, deletedEntries: yield* send("delete_log", { name }) };
  },
  text: ({ name, deletedEntries }) => `Deleted ${name} and its ${plural(deletedEntries, "entry")}.`,
});

export const namedLogs: Family = {
  tools: () => [getLogs, getLogByName, appendLog, overwriteLog, deleteLog],
  commands: () => import("./commands.ts"),
};
