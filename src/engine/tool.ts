import type { z } from "zod";
import type { Hazard, Plan } from "./msg.ts";

/** One declaration, from which come the MCP tool, the CLI subcommand, the REST call and the reference page. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Result = unknown> {
  name: string;
  description: string;
  hazard: Hazard;
  input: Input;
  /** Its own arguments bound how long it takes, so it never answers with its operation's id instead. */
  boundsOwnWait?: boolean;
  /** Returns plain JSON: what `--json` and REST give. */
  plan(args: z.output<Input>): Plan<Result>;
  /** What an agent reads: compact, under 4,000 tokens by default, and saying what it left out. */
  text(result: Result): string;
  /** For a result that is an answer and yet bad news, such as a failed compile: the CLI then exits with 1. */
  failed?(result: Result): boolean;
}

export function defineTool<Input extends z.ZodObject, Result>(tool: Tool<Input, Result>): Tool<Input, Result> {
  return tool;
}
