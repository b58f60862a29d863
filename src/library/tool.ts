import type * as z from "zod";
import type { Hazard, Plan } from "../engine/msg.ts";

export interface Tool<Input extends z.ZodObject = z.ZodObject, Result = unknown> {
  name: string;
  description: string;
  /** The most that it does. A `read` tool's plan can send no change. */
  hazard: Hazard;
  input: Input;
  /** It should return plain JSON, since its result is journaled. */
  plan(args: z.output<Input>): Plan<Result>;
  /** What an agent reads. */
  text(result: Result): string;
  /** For a result that is bad news. It fails a plan's step. */
  failed?(result: Result): boolean;
}

export function defineTool<Input extends z.ZodObject, Result>(tool: Tool<Input, Result>): Tool<Input, Result> {
  return tool;
}
