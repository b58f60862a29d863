import { setTimeout as sleep } from "node:timers/promises";
import type { Sourced } from "../../backends/choose.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { ScenewardError } from "../../common/errors.ts";
import { filterByRegex } from "../../common/guarded-regex.ts";
import { sha256 } from "../../common/hashes.ts";
import { LogKind } from "../../generated/sceneward/v1/console_pb.ts";
import { readEditorLog } from "../../link/editor-log.ts";
import { isStateError } from "../../link/status.ts";

export type EntryType = "log" | "warning" | "error";

/** Entries are numbered within a stream: one run of the Editor, or one log file. Both bounds are exclusive. */
export interface ConsoleRange {
  stream: string;
  after: number;
  before?: number;
}

export interface ConsoleQuery {
  types?: EntryType[];
  text?: string;
  regex?: string;
  range?: ConsoleRange;
  stackTraces: boolean;
  /** The search may stop once it has more than this many different messages. */
  enough?: number;
  /** With no match, how long to wait for one. */
  waitMs: number;
}

export interface ConsoleEntry {
  position: number;
  type: EntryType;
  message: string;
  /** Of the whole message, which `message` may be the start of. */
  length: number;
  stackTrace?: string;
  file?: string;
  line?: number;
}

export interface ConsoleMatches {
  /** Oldest first. */
  entries: ConsoleEntry[];
  /** The range that was searched, and the newest position in its stream. */
  range: ConsoleRange;
  last: number;
  /** Older entries exist that were not searched. */
  unsearchedBefore?: number;
}

const kinds = { log: LogKind.LOG, warning: LogKind.WARNING, error: LogKind.ERROR } as const;
/** Reading a row takes the Editor's main thread, and most calls want only the newest. */
const firstPageSize = 2000;
const pageSize = 20_000;
/** One call keeps this much of what matches; a cursor leads on to the rest. */
const keptEntries = 200_000;
const keptCharacters = 32 * 1024 * 1024;
/** The Console also gains lines that raise no event, such as those logged while a domain loads. */
const recheckMs = 1000;
const settleMs = 100;

export async function readConsole(query: ConsoleQuery, context: ProjectContext): Promise<Sourced<ConsoleMatches>> {
  try {
    for (const deadline = Date.now() + query.waitMs; ; ) {
      const matches = await fromEditor(query, context);
      const left = deadline - Date.now();
      if (matches.entries.length > 0 || left <= 0) return { ...matches, source: "editor" };
      await context.editor.nextLog(Math.min(left, recheckMs));
      await sleep(settleMs, undefined, { signal: context.signal });
    }
  } catch (error) {
    if (!isStateError(error)) throw error;
    return { ...(await fromLogFile(query, context.folders, error)), source: "files", note: error.message };
  }
}

async function fromEditor(query: ConsoleQuery, context: ProjectContext): Promise<ConsoleMatches> {
  const { range, types = [], stackTraces, enough = keptEntries } = query;
  const pages: ConsoleEntry[][] = [];
  const different = new Set<string>();
  let newest: { stream: string; last: number } | undefined;
  let characters = 0;
  for (let before = range?.before ?? 0, count = 0; ; ) {
    const page = await context.editor.read("readConsole", {
      after: BigInt(range?.after ?? 0),
      before: BigInt(before),
      kinds: types.map((type) => kinds[type]),
      stackTraces,
      limit: newest === undefined ? firstPageSize : pageSize,
    });
    newest ??= { stream: streamName(page.runId), last: Number(page.lastSequence) };
    // A cursor from another run means that all of this one is new.
    if (range !== undefined && range.stream !== newest.stream)
      return fromEditor({ ...query, range: undefined }, context);
    const entries = page.entries.map(
      ({ sequence, kind, message, messageLength, stackTrace, file, line }): ConsoleEntry => ({
        position: Number(sequence),
        type: kind === LogKind.ERROR ? "error" : kind === LogKind.WARNING ? "warning" : "log",
        message,
        length: Math.max(messageLength, message.length),
        stackTrace: stackTrace || undefined,
        file: file || undefined,
        line: file ? line : undefined,
      }),
    );
    const matches = matching(entries, query);
    pages.unshift(matches);
    count += matches.length;
    for (const { message, stackTrace = "" } of matches) {
      characters += message.length + stackTrace.length;
      different.add(message);
    }
    before = entries[0]?.position ?? 0;
    const full = different.size > enough || count >= keptEntries || characters >= keptCharacters;
    if (page.more && before > 0 && !full) continue;
    const searched = range ?? { stream: newest.stream, after: 0 };
    return {
      entries: pages.flat(),
      range: searched,
      last: newest.last,
      unsearchedBefore: page.more ? before : undefined,
    };
  }
}

async function fromLogFile(
  query: ConsoleQuery,
  { root, editorRoot }: ProjectContext["folders"],
  absence: ScenewardError,
): Promise<ConsoleMatches> {
  const log = await readEditorLog(root, editorRoot);
  if (log === undefined) {
    throw new ScenewardError(absence.code, `${absence.message} No Editor log of this project was found.`, {
      next: absence.next,
    });
  }
  const stream = streamName(log.path);
  const last = (log.entries.at(-1)?.offset ?? -1) + 1;
  // A cursor past the end is of an earlier log of the same name.
  const range = query.range?.stream === stream && query.range.after <= last ? query.range : { stream, after: 0 };
  const entries = log.entries
    .filter(({ kind, offset }) => (!query.types?.length || query.types.includes(kind)) && offset >= range.after)
    .filter(({ offset }) => range.before === undefined || offset + 1 < range.before)
    .map(
      ({ offset, kind, message, stackTrace, file, line }): ConsoleEntry => ({
        position: offset + 1,
        type: kind,
        message,
        length: message.length,
        stackTrace: (query.stackTraces && stackTrace) || undefined,
        file,
        line,
      }),
    );
  return { entries: matching(entries, query), range, last };
}

function matching(entries: ConsoleEntry[], { text, regex }: ConsoleQuery): ConsoleEntry[] {
  const wanted = text?.toLowerCase();
  const containing = wanted ? entries.filter(({ message }) => message.toLowerCase().includes(wanted)) : entries;
  return regex === undefined ? containing : filterByRegex(regex, containing, ({ message }) => message);
}

function streamName(identity: string): string {
  return `c${sha256(identity).slice(0, 6)}`;
}
