import { z } from "zod";
import { ScenewardError } from "../common/errors.ts";
import { didYouMean } from "../common/nearest-name.ts";
import { clip } from "../common/text-budget.ts";
import { type InputSchema, jsonSchemaOf, parseArguments } from "./arguments.ts";
import type { Tool } from "./tool.ts";

const requestId = z
  .string()
  .min(1)
  .max(200)
  .optional()
  .describe("Your unique id for this change; a repeat returns the first outcome");

/** A tool with its arguments as callers see them: every change also takes a `requestId`. */
export class OfferedTool {
  readonly #input: z.ZodObject;
  #schema: InputSchema | undefined;

  constructor(readonly tool: Tool) {
    this.#input = tool.hazard === "read" ? tool.input : tool.input.safeExtend({ requestId });
  }

  get schema(): InputSchema {
    this.#schema ??= jsonSchemaOf(this.#input);
    return this.#schema;
  }

  parse(given: unknown): { args: Record<string, unknown>; requestId: string | undefined } {
    const { requestId, ...args } = parseArguments(this.#input, this.schema, given);
    return { args, requestId: typeof requestId === "string" ? requestId : undefined };
  }
}

/** The tools that exist. Any other name is denied. */
export class Toolbox {
  readonly #offered: Map<string, OfferedTool>;

  constructor(tools: readonly Tool[]) {
    this.#offered = new Map(tools.map((tool) => [tool.name, new OfferedTool(tool)]));
  }

  all(): OfferedTool[] {
    return [...this.#offered.values()];
  }

  find(name: string): OfferedTool | undefined {
    return this.#offered.get(name);
  }

  get(name: string): OfferedTool {
    const offered = this.find(name);
    if (offered !== undefined) return offered;
    throw new ScenewardError(
      "UNKNOWN_TOOL",
      `There is no tool ${clip(name, 80)}.${didYouMean(name, this.#offered.keys())}`,
    );
  }
}
