import type { ProjectFolders } from "../common/folders.ts";
import type { CommandContext } from "./command.ts";
import type { CommandRegistry } from "./command-registry.ts";
import type { Gate } from "./gate/gate.ts";
import type { Host } from "./host.ts";
import type { Journal } from "./journal.ts";
import type { Leases } from "./lease.ts";
import type { Msg } from "./msg.ts";
import type { LiveOperation, OperationAccess, StepRecord } from "./operation.ts";
import type { Toolbox } from "./toolbox.ts";

/** The parts of one engine. */
export interface EngineServices {
  host: Host;
  folders: ProjectFolders;
  gate: Gate;
  journal: Journal;
  leases: Leases;
  toolbox: Toolbox;
  commands: CommandRegistry;
  /** `context` is that of the Msg that will use it. */
  operationsFor(operation: LiveOperation, context: () => CommandContext): OperationAccess;
}

/** One Msg at its place in an operation. */
export interface StepContext {
  operation: LiveOperation;
  step: StepRecord;
  position: number;
  msg: Msg;
}
