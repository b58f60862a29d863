import type { CommandRunner } from "./command-runner.ts";
import type { Msg, Plan } from "./msg.ts";
import type { LiveOperation } from "./operation.ts";
import type { EngineServices } from "./services.ts";
import type { Tool } from "./tool.ts";

/** The tool that a Msg is sent by, as far as the gate cares. */
export type Sender = Pick<Tool, "name" | "hazard">;

/** A running plan, as the handlers of control Msgs use it. */
export interface Run {
  readonly operation: LiveOperation;
  readonly services: EngineServices;
  readonly runner: CommandRunner;
  /** The names of the open runs, outermost first. */
  readonly runs: string[];
  /** How deep tools are calling tools. */
  depth: number;
  send(sender: Sender, msg: Msg): Promise<unknown>;
  /** Sends each Msg of a plan, and returns the plan's result. */
  drive<Result>(sender: Sender, plan: Plan<Result>): Promise<Result>;
}
