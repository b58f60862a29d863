import type { AnyCommand } from "./command.ts";
import type { Tool } from "./tool.ts";
import type { Toolbox } from "./toolbox.ts";

/** Tools that belong together, and the commands behind them. */
export interface Family {
  /** `toolbox` is for the tools that are about other tools. */
  tools(toolbox: Toolbox): Tool[];
  /** Loads the module that exports the commands. It is called when one of the tools first sends a Msg. */
  commands?(): Promise<Record<string, AnyCommand>>;
}
