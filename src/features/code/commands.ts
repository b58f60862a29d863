import { defineChange, defineRead, type ProjectContext } from "../../backends/context.ts";
import { ScenewardError } from "../../common/errors.ts";
import { clip, plural } from "../../common/text-budget.ts";
import { within } from "../../common/waiting.ts";
import { parseQuery } from "../../compiler/query-parser.ts";
import { type PreparedSnippet, Snippets } from "../../compiler/snippets.ts";
import type { RunCodeReply, SnippetFailure } from "../../generated/sceneward/v1/code_pb.ts";
import { fromValue } from "../../link/values.ts";

const notRevertible = "C# can do anything; Unity's Undo takes back what the snippet recorded there";
const lookEveryMs = 500;
const logsInError = 5;

interface SnippetRun {
  code: string;
  prepared: PreparedSnippet;
  /** How long it may hold the Editor's main thread before the call stops waiting. */
  blockSeconds: number;
}

export interface SnippetResult {
  value: unknown;
  logs: { type: string; message: string }[];
  logsLeftOut?: number;
  ms: number;
  /** Somebody else's edit came while it awaited, so it is more than one step of Undo. */
  undoSplit?: true;
}

function compile(code: string, { folders, editor, signal }: ProjectContext): Promise<PreparedSnippet> {
  return Snippets.of(folders).prepare(code, (request) => editor.read("listAssemblies", request), signal);
}

/** Undefined once the snippet has held the main thread for that long. It goes on, for nothing can stop it. */
async function unlessBlocking(
  send: () => Promise<RunCodeReply>,
  seconds: number,
  { editor }: ProjectContext,
): Promise<RunCodeReply | undefined> {
  const isHeld = async (): Promise<boolean> => (await editor.status()).heldBy === "run_code";
  // While another's snippet holds it, ours is only queued, and the link withdraws it.
  let freeAt = (await isHeld()) ? Number.POSITIVE_INFINITY : Date.now();
  const running = send();
  for (;;) {
    const reply = await within(lookEveryMs, running);
    if (reply !== undefined) return reply;
    if (!(await isHeld())) freeAt = Date.now();
    else if (Date.now() - freeAt >= seconds * 1000) return undefined;
  }
}

function blocking(seconds: number): ScenewardError {
  const message = `The snippet has been blocking the Editor's main thread for ${seconds} s, and nothing can interrupt it.`;
  return new ScenewardError("EDITOR_BLOCKED", message, {
    next: "Don't repeat it. ping shows when it has ended. If it can't end, tell the user: only a restart frees the Editor.",
  });
}

function failed({ cancelled, line, message, frames }: SnippetFailure, reply: RunCodeReply): ScenewardError {
  const { logs, logsLeftOut, undoSplit } = reply;
  const what = cancelled ? "The snippet was cancelled at an await." : `${line > 0 ? `line ${line}: ` : ""}${message}`;
  const undone = undoSplit
    ? "What it recorded with Undo was taken back only as far as somebody else's edit."
    : "What it recorded with Undo was taken back.";
  const shown = logs.slice(-logsInError).map((log) => `  [${log.type}] ${clip(log.message, 200)}`);
  const logged = logs.length > 0 ? [`It logged ${plural(logs.length + logsLeftOut, "message")}:`, ...shown] : [];
  const lines = [what, ...frames.map((frame) => `  in ${frame}`), undone, ...logged];
  return new ScenewardError(cancelled ? "CANCELLED" : "CODE_FAILED", lines.join("\n"));
}

/** Returns null if nothing ran, because the Editor has reloaded since the snippet was compiled. */
async function run(
  { code, prepared, blockSeconds }: SnippetRun,
  context: ProjectContext,
): Promise<SnippetResult | null> {
  const snippets = Snippets.of(context.folders);
  const awaits = /\bawait\b/.test(code);
  const request = { snippet: prepared.snippet, binding: prepared.binding, awaits, ...snippets.bytesOf(prepared) };
  const reply = await unlessBlocking(() => context.editor.change("runCode", request), blockSeconds, context);
  if (reply !== undefined) snippets.note(code, prepared, !reply.stale);
  if (reply?.stale) return null;
  await context.record({ kind: "irreversible", what: "whatever the snippet changed", why: notRevertible });
  if (reply === undefined) throw blocking(blockSeconds);
  if (reply.failure !== undefined) throw failed(reply.failure, reply);
  return {
    value: fromValue(reply.value),
    logs: reply.logs.map(({ type, message }) => ({ type, message })),
    ...(reply.logsLeftOut > 0 && { logsLeftOut: reply.logsLeftOut }),
    ms: Number(reply.milliseconds.toFixed(2)),
    ...(reply.undoSplit && { undoSplit: true }),
  };
}

export const compileSnippet = defineRead({
  name: "compile_snippet",
  run: async ({ code, mayGuess }: { code: string; mayGuess: boolean }, context) =>
    (mayGuess && Snippets.of(context.folders).guess(code)) || compile(code, context),
});

export const runSnippet = defineChange({
  name: "run_snippet",
  hazard: "danger",
  durability: "ledger",
  writesAnywhere: true,
  prepare: async (snippet: SnippetRun, context) => ({
    async preview() {
      await compile(snippet.code, context);
      return { changes: ["Run the snippet, which compiles."], notRevertible, unchecked: "What the snippet would do." };
    },
    apply: () => run(snippet, context),
  }),
});

export const query = defineRead({
  name: "query",
  async run({ expression }: { expression: string }, { editor }): Promise<{ value: unknown } | { needsCode: string }> {
    const parsed = parseQuery(expression);
    if (parsed === undefined) return { needsCode: "it is more than members, literals, arithmetic and comparisons" };
    const { value, needsCode } = await editor.read("query", parsed);
    return needsCode === "" ? { value: fromValue(value) } : { needsCode };
  },
});
