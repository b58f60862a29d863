import type * as z from "zod";
import type { Hazard, Plan } from "./msg.ts";

export interface ToolCall {
  tool: string;
  args?: unknown;
}

export interface Batching<Args> {
  /** It takes `{edits}`, stops at the first that fails, and returns `{results, failure}`. */
  command: string;
  /** The arguments that may hold the id of something that an earlier edit of the batch makes. */
  references: readonly string[];
  editOf(args: Args): unknown;
}

/** One declaration, from which come the MCP tool, the CLI subcommand, the REST call and the reference page. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Result = unknown> {
  name: string;
  description: string;
  hazard: Hazard;
  /** In place of `hazard`, for these arguments, so that a plan can ask for approval before it starts. */
  hazardOf?(args: z.output<Input>): Hazard;
  input: Input;
  /** The flags of a typical call, for its help and its reference entry. A test runs them all, in the tools' order. */
  example?: string;
  /** Whether clients see it by default. One with a rank gives way to the project's own tools, the highest rank first. */
  listed?: "always" | { rank: number };
  /** It is one of the project's own, so it may change at any time. */
  custom?: boolean;
  /** Its own arguments bound how long it takes, so it never answers with its operation's id instead. */
  boundsOwnWait?: boolean;
  /** It changes nothing but through other tools, which the gate judges as if they had been called. */
  delegates?: boolean;
  /** It has checkpoints, and the same results make it send the same Msgs, so another server can take it up. */
  resumable?: boolean;
  /** It is only another way to make this call, which the engine makes in its place. */
  forward?(args: z.output<Input>): ToolCall;
  /** It is one edit of a command that takes many, so a plan can send it together with its neighbours. */
  batch?: Batching<z.output<Input>>;
  /** Returns plain JSON: what `--json` and REST give. */
  plan(args: z.output<Input>): Plan<Result>;
  /** What an agent reads: compact, under 4,000 tokens by default, and saying what it left out. */
  text(result: Result): string;
  /** Base64 data that MCP shows as a picture beside the text. */
  image?(result: Result): { data: string; mimeType: string } | undefined;
  /** For a result that is an answer and yet bad news, such as a failed test. It fails a plan's step. */
  failed?(result: Result): boolean;
}

export function defineTool<Input extends z.ZodObject, Result>(
  tool: Tool<Input, Result> & { example: string },
): Tool<Input, Result> {
  return tool;
}
