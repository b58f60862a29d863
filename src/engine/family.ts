import type * as z from "zod";
import { type AnyCommand, ask, asPlan, type PreparedChange } from "./command.ts";
import type { MsgOptions, Plan } from "./msg.ts";
import type { Tool } from "./tool.ts";
import type { Toolbox } from "./toolbox.ts";

/** Tools that belong together, and the commands behind them. */
export interface Family {
  /** `toolbox` is for the tools that are about other tools. */
  tools(toolbox: Toolbox): Tool[];
  /** Loads the module that exports the commands. It is called when one of the tools first sends a Msg. */
  commands?(): Promise<Record<string, AnyCommand>>;
}

export function defineTool<Input extends z.ZodObject, Result>(
  tool: Tool<Input, Result> & { example: string },
): Tool<Input, Result> {
  return tool;
}

type Named<Module, Name> = Extract<Module[keyof Module], { name: Name }>;

type ArgsOf<Command> = Command extends
  | { run(args: infer Args, context: never): unknown }
  | { prepare(args: infer Args, context: never): unknown }
  ? Args
  : never;

export type ResultOf<Command> = Command extends
  | { run(args: never, context: never): Promise<infer Result> }
  | { prepare(args: never, context: never): Promise<PreparedChange<infer Result>> }
  ? Result
  : never;

/** Yields a Msg for one of a module's commands, and returns its result. */
export type Send<Module> = <Name extends Extract<Module[keyof Module], { name: string }>["name"]>(
  command: Name,
  args: ArgsOf<Named<Module, Name>>,
  options?: MsgOptions,
) => Plan<ResultOf<Named<Module, Name>>>;

/** Takes only the type of a family's commands, so that a tool's declaration loads none of their code. */
export function senderFor<Module>(): Send<Module> {
  return (command, args, options) => asPlan(ask({ command, args, options }));
}
