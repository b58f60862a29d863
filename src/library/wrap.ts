import { AsyncLocalStorage } from "node:async_hooks";
import * as z from "zod";
import type { Preview } from "../common/effects.ts";
import { ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import type { Hazard } from "../engine/msg.ts";
import { defineCommand } from "./command.ts";
import type { Engine } from "./engine.ts";
import { defineTool } from "./tool.ts";

export interface WrapOptions<Args, Result> {
  /** Its name in rules and in the journal. */
  name: string;
  /** By default `danger`, since nothing is known of it. */
  hazard?: Hazard;
  /** Takes a successful call back, for `revert`. */
  undo?(args: Args, result: Result): unknown;
  preview?(args: Args): Preview | Promise<Preview>;
}

type TextResult = { content: { type: "text"; text: string }[]; isError?: boolean };

/** What the caller's own code gave and got, which must pass the engine untouched. */
interface Passage<Result> {
  invoke(): Result | Promise<Result>;
  outcome?: { result: Result } | { thrown: unknown };
}

/** The MCP SDK's context, of version 2 or 1: the only parameter of a tool that has no arguments. */
function requestOf(value: unknown): Record<string, unknown> | undefined {
  if (!isRecord(value)) return undefined;
  return isRecord(value.mcpReq) ? value.mcpReq : value.signal instanceof AbortSignal ? value : undefined;
}

/**
 * Puts an MCP tool's handler behind the gate and the journal, and returns one to register in its place. Its callers
 * get the same results and exceptions as before, unless the gate refuses. A call whose `_meta` has
 * `"sceneward/dryRun": true` is only previewed.
 */
export function wrapAsMsgTool<Params extends unknown[], Result>(
  engine: Engine,
  { name, hazard = "danger", undo, preview }: WrapOptions<Params[0], Result>,
  handler: (...params: Params) => Result | Promise<Result>,
): (...params: Params) => Promise<Result | TextResult> {
  const passages = new AsyncLocalStorage<Passage<Result>>();
  const command = defineCommand<Params[0], Result>({
    name,
    hazard,
    undo,
    preview,
    async run() {
      const passage = passages.getStore();
      if (passage === undefined)
        throw new ScenewardError("DENIED", `${name} runs only when its own server's clients call it.`);
      try {
        passage.outcome = { result: await passage.invoke() };
      } catch (thrown) {
        passage.outcome = { thrown };
        throw thrown;
      }
      const { result } = passage.outcome;
      if (isRecord(result) && result.isError === true) throw new Error(`it answered ${JSON.stringify(result.content)}`);
      return result;
    },
  });
  const wrapped = defineTool({
    name,
    description: "A wrapped MCP tool.",
    hazard,
    input: z.object({ arguments: z.unknown() }),
    async *plan(given) {
      return yield* command(given.arguments);
    },
    text: (result) => JSON.stringify(result) ?? "Done.",
  });
  engine.add({ tools: [wrapped], commands: [command] });

  return async (...params) => {
    const request = requestOf(params.at(-1));
    const args = params.length === 1 && request ? {} : params[0];
    const dryRun = hazard !== "read" && isRecord(request?._meta) && request._meta["sceneward/dryRun"] === true;
    const signal = request?.signal instanceof AbortSignal ? request.signal : undefined;
    const passage: Passage<Result> = { invoke: () => handler(...params) };
    const { text, error } = await passages.run(passage, () =>
      engine.call(name, { arguments: args, ...(dryRun && { dryRun }) }, { signal }),
    );
    if (passage.outcome === undefined) return { content: [{ type: "text", text }], isError: error !== undefined };
    if ("thrown" in passage.outcome) throw passage.outcome.thrown;
    return passage.outcome.result;
  };
}
