import type { z } from "zod";
import type { Hazard, Plan } from "./msg.ts";

export interface ToolCall {
  tool: string;
  args?: unknown;
}

/** One declaration, from which come the MCP tool, the CLI subcommand, the REST call and the reference page. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Result = unknown> {
  name: string;
  description: string;
  hazard: Hazard;
  /** In place of `hazard`, for these arguments, so that a plan can ask for approval before it starts. */
  hazardOf?(args: z.output<Input>): Hazard;
  input: Input;
  /** It is one of the project's own, so any compile may change it. */
  custom?: boolean;
  /** Its own arguments bound how long it takes, so it never answers with its operation's id instead. */
  boundsOwnWait?: boolean;
  /** It changes nothing but through other tools, which the gate judges as if they had been called. */
  delegates?: boolean;
  /** It has checkpoints, and the same results make it send the same Msgs, so another server can take it up. */
  resumable?: boolean;
  /** It is only another way to make this call, which the engine makes in its place. */
  forward?(args: z.output<Input>): ToolCall;
  /**
   * It is this one edit of `edit_objects`, with that edit's result, so a plan can send it together with its
   * neighbours. `references` names the arguments that may hold the id of an object that a neighbour makes.
   */
  sceneEdit?: { references: readonly string[]; of(args: z.output<Input>): unknown };
  /** Returns plain JSON: what `--json` and REST give. */
  plan(args: z.output<Input>): Plan<Result>;
  /** What an agent reads: compact, under 4,000 tokens by default, and saying what it left out. */
  text(result: Result): string;
  /** Base64 data that MCP shows as a picture beside the text. */
  image?(result: Result): { data: string; mimeType: string } | undefined;
  /** For a result that is an answer and yet bad news, such as a failed compile. It fails a plan's step. */
  failed?(result: Result): boolean;
}

export function defineTool<Input extends z.ZodObject, Result>(tool: Tool<Input, Result>): Tool<Input, Result> {
  return tool;
}
