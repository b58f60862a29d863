import { z } from "zod";
import { clip, takeWithinBudget } from "../common/text-budget.ts";
import { answerText } from "../engine/answer-text.ts";
import { operations } from "../engine/commands/operations.ts";
import type { OperationRecord } from "../engine/operation.ts";
import { defineTool, type Tool } from "../engine/tool.ts";

const defaultLimit = 20;
const cancelWaitMs = 3000;
const operationId = z.string().max(100);

function summaryOf({ id, tool, status, client, progress, error, startedAt, finishedAt }: OperationRecord) {
  const ms = (finishedAt ?? Date.now()) - startedAt;
  return { operation: id, tool, status, client, progress, error, startedAt: new Date(startedAt).toISOString(), ms };
}

type Summary = ReturnType<typeof summaryOf>;

function summaryLine({ operation, tool, status, client, progress, error, startedAt, ms }: Summary): string {
  const time = `${startedAt.slice(0, 19)}Z`;
  return `${operation} ${tool} ${error?.code ?? status}, ${client}, ${time}, ${ms} ms${progress ? `: ${clip(progress, 200)}` : ""}`;
}

/** `findTool` gives the tool whose text form a stored result is shown in. */
export function operationTools(findTool: (name: string) => Tool | undefined): Tool[] {
  const getResult = defineTool({
    name: "get_result",
    description: "An operation's result, or its progress while it runs. Works after a server restart.",
    hazard: "read",
    boundsOwnWait: true,
    input: z.object({
      operation: operationId,
      waitSeconds: z.number().min(0).max(40).optional().describe("Wait up to 40 s for its end"),
    }),
    async *plan({ operation, waitSeconds = 0 }) {
      const record = yield* operations.follow({ id: operation, waitMs: waitSeconds * 1000 });
      const steps = record.steps.map(({ command, status, result }) => ({ command, status, result }));
      return { ...summaryOf(record), result: record.result, steps };
    },
    text(answer) {
      if (answer.status !== "running")
        return `${answer.tool}: ${answer.status}\n${answerText(answer, findTool(answer.tool))}`;
      const steps = answer.steps.map(
        ({ command, status, result }) =>
          `  ${command}: ${status}${result === undefined ? "" : ` ${clip(JSON.stringify(result), 300)}`}`,
      );
      const newest = takeWithinBudget(steps.toReversed(), (line) => line).toReversed();
      return [summaryLine(answer), ...newest, "Next: call get_result again with waitSeconds."].join("\n");
    },
    failed: ({ tool, status, result }) =>
      status === "success" ? findTool(tool)?.failed?.(result) === true : status !== "running",
  });

  const listOperations = defineTool({
    name: "list_operations",
    description: "Recent and running calls of every client, newest first.",
    hazard: "read",
    input: z.object({
      status: z.enum(["running", "success", "error", "cancelled"]).optional(),
      tool: z.string().max(100).optional(),
      changesOnly: z.boolean().optional(),
      limit: z.int().min(1).max(1000).optional().describe("Default 20"),
      cursor: operationId.optional(),
    }),
    async *plan({ status, tool, changesOnly = false, limit = defaultLimit, cursor }) {
      const records = yield* operations.list({ status, tool, changesOnly, before: cursor, limit: limit + 1 });
      const shown = records.slice(0, limit).map(summaryOf);
      return { operations: shown, cursor: records.length > limit ? shown.at(-1)?.operation : undefined };
    },
    text: ({ operations: listed, cursor }) =>
      [...listed.map(summaryLine), ...(cursor ? [`Older ones: cursor ${cursor}`] : [])].join("\n") || "No operations.",
  });

  const cancelOperation = defineTool({
    name: "cancel_operation",
    description: "Cancel an operation. What the Editor has not started never runs; what it has started finishes.",
    hazard: "write",
    boundsOwnWait: true,
    input: z.object({ operation: operationId }),
    async *plan({ operation }) {
      yield* operations.cancel({ id: operation });
      return summaryOf(yield* operations.follow({ id: operation, waitMs: cancelWaitMs }));
    },
    text({ operation, tool, status, error }) {
      if (status === "cancelled") return `Cancelled ${tool}. ${error?.message ?? ""}`;
      if (status === "running")
        return `${tool} may have started, so it is not cancelled yet. get_result ${operation} will tell.`;
      return `Not cancelled: ${tool} ended with ${error?.code ?? status}.`;
    },
  });

  const setClientName = defineTool({
    name: "set_client_name",
    description: "Name this client, for the Editor and the journal.",
    hazard: "read",
    input: z.object({
      name: z
        .string()
        .min(1)
        .max(80)
        .regex(/^[^\r\n]*$/, "expected one line"),
    }),
    async *plan({ name }) {
      yield* operations.nameCaller({ name });
      return { name };
    },
    text: ({ name }) => `This client is now ${name}.`,
  });

  return [getResult, listOperations, cancelOperation, setClientName];
}
