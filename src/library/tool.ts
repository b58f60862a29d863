import type * as z from "zod";
import type { BasicTool as Tool } from "../engine/tool.ts";

export type { Tool };

export function defineTool<Input extends z.ZodObject, Result>(tool: Tool<Input, Result>): Tool<Input, Result> {
  return tool;
}
