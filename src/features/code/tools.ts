import * as z from "zod";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import { isRecord } from "../../common/json.ts";
import { someLines } from "../../common/more-lines.ts";
import { clip, estimateTokens } from "../../common/text-budget.ts";
import { callTool } from "../../engine/control.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const longestCode = 100_000;
const mostAttempts = 4;
const defaultBlockSeconds = 30;
const valueBudget = 2400;
const logBudget = 800;

function valueText(value: unknown): string {
  const json = JSON.stringify(value ?? null);
  let length = Math.min(json.length, valueBudget * 8);
  while (estimateTokens(json.slice(0, length)) > valueBudget) length = Math.floor(length * 0.85);
  return length === json.length ? json : `${clip(json, length)}\nReturn a part of it to see the rest.`;
}

const executeCode = defineTool({
  name: "execute_code",
  description:
    "Run C# 9 in the Editor, with no reload: statements or an expression; using and await work. Returns its value and logs. Record edits with Undo.",
  hazard: "danger",
  risk: "It runs this C# with your rights, and can't be reverted.",
  example: `--code 'GameObject.Find("Player").name.ToUpper()' --allow execute_code`,
  help: { code: "C# statements, which may end in an expression" },
  input: () =>
    z.object({
      code: z.string().min(1).max(longestCode),
      blockSeconds: z.number().min(1).max(86_400).optional().describe("How long it may block the Editor; default 30"),
    }),
  async *plan({ code: given, blockSeconds = defaultBlockSeconds }) {
    const code = given.replace(/^\ufeff/, "");
    for (let attempt = 0; attempt < mostAttempts; attempt++) {
      const prepared = yield* send("compile_snippet", { code, mayGuess: attempt === 0 });
      const result = yield* send("run_snippet", { code, prepared, blockSeconds });
      if (result !== null) return result;
    }
    throw new ScenewardError("NOT_RUN", "The Editor reloaded its scripts each time that the snippet was compiled.");
  },
  text({ value, logs, logsLeftOut = 0, ms, undoSplit }) {
    const lines = logs.map(({ type, message }) => `[${type}] ${clip(message, 300)}`);
    const total = lines.length + logsLeftOut;
    return [
      valueText(value),
      ...someLines(lines, { budget: logBudget, total, noun: "message", next: "get_console_logs lists them" }),
      `Ran in ${Math.round(ms)} ms.${undoSplit ? " Another edit came while it awaited, so it is several Undo steps." : ""}`,
    ].join("\n");
  },
});

const query = defineTool({
  name: "query",
  description:
    'Read a value by a C# expression, such as GameObject.Find("Player").transform.position.y > 0. One that could have effects needs approval.',
  hazard: "write",
  example: "--expression Camera.main.transform.position",
  help: { expression: "C# that starts with a type, such as Time.timeScale" },
  listed: { rank: 4 },
  delegates: true,
  input: () => z.object({ expression: z.string().min(1).max(longestCode) }),
  async *plan({ expression: given }) {
    const expression = given.trimEnd().replace(/;$/, "");
    const read = yield* send("query", { expression });
    if ("value" in read) return read;
    try {
      const { result } = yield* callTool(executeCode.name, { code: expression }, "query_with_code");
      return { value: isRecord(result) ? result.value : null };
    } catch (error) {
      if (!hasCode(error, "APPROVAL_REQUIRED", "READ_ONLY", "DENIED")) throw error;
      error.message += ` This expression has to run as C#, as ${read.needsCode}.`;
      throw error;
    }
  },
  text: ({ value }) => valueText(value),
});

export const code: Family = { tools: () => [executeCode, query], commands: () => import("./commands.ts") };
