import * as z from "zod";
import { clip, takeWithinBudget } from "../../common/text-budget.ts";
import { answerText, isBadNews, revertText } from "../../engine/answer-text.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type { Plan } from "../../engine/msg.ts";
import { hasRevertibleEffects, type SeenOperation } from "../../engine/operation.ts";
import type { Tool } from "../../engine/tool.ts";
import type { Toolbox } from "../../engine/toolbox.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const defaultLimit = 20;
const controlWaitMs = 3000;
export const operationId = z.string().max(100);

function summaryOf({ id, tool, status, interrupted, client, progress, error, startedAt, finishedAt }: SeenOperation) {
  const ms = (finishedAt ?? Date.now()) - startedAt;
  return {
    operation: id,
    tool,
    status,
    interrupted,
    client,
    progress,
    error,
    startedAt: new Date(startedAt).toISOString(),
    ms,
  };
}

type Summary = ReturnType<typeof summaryOf>;

function summaryLine({
  operation,
  tool,
  status,
  interrupted,
  client,
  progress,
  error,
  startedAt,
  ms,
}: Summary): string {
  const state = interrupted ? "interrupted" : (error?.code ?? status);
  return `${operation} ${tool} ${state}, ${client}, ${startedAt.slice(0, 19)}Z, ${ms} ms${progress ? `: ${clip(progress, 200)}` : ""}`;
}

/** With its result, or what it has so far: each change that it has begun. */
function detailsOf(seen: SeenOperation) {
  const steps = seen.steps
    .filter(({ hazard }) => hazard !== "read")
    .map(({ command, tool, run, status, result }) => ({ command, tool, run, status, result }));
  return { ...summaryOf(seen), result: seen.result, revertible: hasRevertibleEffects(seen.steps), steps };
}

type Details = ReturnType<typeof detailsOf>;

/** `toolbox` gives the tool whose text form a stored result is shown in. */
function operationTools(toolbox: Toolbox): Tool[] {
  function detailsText(details: Details): string {
    const { tool, status, interrupted } = details;
    const answer = answerText(details, toolbox.find(tool)?.tool);
    if (status !== "running" && status !== "paused") return `${tool}: ${status}\n${answer}`;
    const steps = details.steps.map(
      ({ tool, run, status, result }) =>
        `  ${run ? `${run} ` : ""}${tool}: ${status}${result === undefined ? "" : ` ${clip(JSON.stringify(result), 200)}`}`,
    );
    const newest = takeWithinBudget(steps.toReversed(), (line) => line).toReversed();
    const paused = interrupted ? `Its server ended before it did. ${answer}` : answer;
    return [
      summaryLine(details),
      ...newest,
      status === "paused" ? paused : "Next: call get_result again with waitSeconds.",
    ].join("\n");
  }

  const badNews = ({ tool, status, result, error }: Details): boolean =>
    status === "error" ||
    error?.revert?.complete === false ||
    (status === "success" && isBadNews(result, toolbox.find(tool)?.tool));

  const getResult = defineTool({
    name: "get_result",
    description: "An operation's result, or its progress while it runs. Works after a server restart.",
    hazard: "read",
    example: '--operation "$OPERATION" --wait-seconds 30',
    listed: "always",
    boundsOwnWait: true,
    input: () =>
      z.object({
        operation: operationId,
        waitSeconds: z.number().min(0).max(40).optional().describe("Wait up to 40 s for its end"),
      }),
    async *plan({ operation, waitSeconds = 0 }) {
      return detailsOf(yield* send("follow_operation", { id: operation, waitMs: waitSeconds * 1000 }));
    },
    text: detailsText,
    image: ({ tool, status, result }) => (status === "success" ? toolbox.find(tool)?.tool.image?.(result) : undefined),
    failed: badNews,
  });

  const listOperations = defineTool({
    name: "list_operations",
    description: "Recent and running calls of every client, newest first.",
    hazard: "read",
    example: "--changes-only",
    help: {
      status: "Only operations in this state",
      tool: "Only calls of this tool",
      changesOnly: "Leave out the calls that only read",
    },
    input: () =>
      z.object({
        status: z.enum(["running", "paused", "success", "error", "cancelled"]).optional(),
        tool: z.string().max(100).optional(),
        changesOnly: z.boolean().optional(),
        limit: z.int().min(1).max(1000).optional().describe("Default 20"),
        cursor: operationId.optional(),
      }),
    async *plan({ status, tool, changesOnly = false, limit = defaultLimit, cursor }) {
      const records = yield* send("list_operations", { status, tool, changesOnly, before: cursor, limit: limit + 1 });
      const shown = records.slice(0, limit).map(summaryOf);
      return { operations: shown, nextCursor: records.length > limit ? shown.at(-1)?.operation : undefined };
    },
    text: ({ operations: listed, nextCursor }) =>
      [...listed.map(summaryLine), ...(nextCursor ? [`Older ones: cursor ${nextCursor}`] : [])].join("\n") ||
      "No operations.",
  });

  function controlTool(request: "pause" | "resume" | "stop" | "cancel", description: string, waitMs: number): Tool {
    return defineTool({
      name: `${request}_operation`,
      description,
      hazard: "write",
      example: '--operation "$OPERATION"',
      input: () => z.object({ operation: operationId }),
      async *plan({ operation }): Plan<Details> {
        yield* send("control_operation", { id: operation, request });
        return detailsOf(yield* send("follow_operation", { id: operation, waitMs }));
      },
      text: (details) =>
        (details.status === "running" ? "It has not got to a point where it can do that yet.\n" : "") +
        detailsText(details),
      failed: badNews,
    });
  }

  const revert = defineTool({
    name: "revert",
    description: "Take back a finished operation's changes. What anyone has changed since is left alone, and listed.",
    hazard: "write",
    example: '--operation "$OPERATION" --dry-run',
    listed: "always",
    input: () =>
      z.object({
        operation: operationId,
        discard: z.boolean().optional().describe("For snapshot_files: drop what has changed since"),
      }),
    plan: ({ operation, discard = false }) => send("revert_operation", { id: operation, discard }),
    text: revertText,
    failed: ({ complete }) => !complete,
    badNews: "not wholly reverted",
  });

  const setClientName = defineTool({
    name: "set_client_name",
    description: "Name this client, for the Editor and the journal.",
    hazard: "read",
    example: "--name level-designer",
    input: () =>
      z.object({
        name: z
          .string()
          .min(1)
          .max(80)
          .regex(/^[^\r\n]*$/, "expected one line")
          .describe("One line, up to 80 characters"),
      }),
    async *plan({ name }) {
      yield* send("set_client_name", { name });
      return { name };
    },
    text: ({ name }) => `This client is now ${name}.`,
  });

  // A process that takes a plan up, or reverts one, must outlive that work, so these two wait for its end.
  const untilItEnds = Number.MAX_SAFE_INTEGER;
  return [
    getResult,
    listOperations,
    controlTool(
      "cancel",
      "Abort an operation and revert its changes. A command that the Editor has started finishes first.",
      untilItEnds,
    ),
    controlTool("pause", "Pause a plan after its current step.", controlWaitMs),
    controlTool("resume", "Go on with a paused or interrupted plan. No finished step runs again.", untilItEnds),
    controlTool("stop", "End a plan after its current step, and keep its changes.", controlWaitMs),
    revert,
    setClientName,
  ];
}

export const operations: Family = { tools: operationTools, commands: () => import("./commands.ts") };
