import { asScenewardError, ScenewardError } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import { NotRun } from "../editor/delivery.ts";
import type { Link } from "../editor/link.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import type { StepRecord } from "../store/records.ts";
import type { AnyCommand, CommandContext, CommandDefinition } from "./command.ts";
import { type ChangeSlot, EditorPort } from "./editor-port.ts";
import type { Gate } from "./gate.ts";
import type { Journal } from "./journal.ts";
import type { Msg } from "./msg.ts";
import type { LiveOperation, OperationControl } from "./operation.ts";
import type { Tool } from "./tool.ts";

const defaultTimeoutMs = 5 * 60_000;

export interface BackEnds {
  folders: ProjectFolders;
  link: Link;
  assets(): Promise<AssetIndex>;
}

type Definition = CommandDefinition<unknown, unknown>;

/** Drives a plan: each Msg is gated, journaled and carried out, and its result or failure goes back in. */
export class PlanRunner {
  readonly #commands: Map<string, Definition>;

  constructor(
    commands: readonly AnyCommand[],
    private readonly backEnds: BackEnds,
    private readonly gate: Gate,
    private readonly journal: Journal,
    private readonly controlFor: (operation: LiveOperation) => OperationControl,
  ) {
    this.#commands = new Map(commands.map(({ definition }) => [definition.name, definition]));
  }

  /** An adopted operation's plan runs from its start too. Its journaled changes are answered, never made again. */
  async run(tool: Tool, args: Record<string, unknown>, operation: LiveOperation): Promise<unknown> {
    const plan = tool.plan(args);
    let next = await plan.next();
    for (let position = 0; !next.done; position++) {
      next = await this.#step(tool, next.value, position, operation).then(
        (result) => plan.next(result),
        (error) => plan.throw(error),
      );
    }
    return next.value;
  }

  async #step(tool: Tool, msg: Msg, position: number, operation: LiveOperation): Promise<unknown> {
    const { steps } = operation.record;
    const command = this.#commands.get(msg.command);
    const hazard = command?.hazard ?? "danger";
    const earlier = steps[position];
    if (earlier !== undefined && earlier.hazard !== "read") {
      if (earlier.command !== msg.command) throw lostTrack(earlier);
      if (earlier.error !== undefined) throw ScenewardError.from(earlier.error);
      if (earlier.status === "success") return earlier.result;
    }
    const step: StepRecord =
      earlier !== undefined && earlier.hazard !== "read"
        ? earlier
        : { command: msg.command, hazard, target: msg.target, status: "running", startedAt: Date.now() };
    steps[position] = step;
    try {
      if (command === undefined) throw new NotRun(new ScenewardError("DENIED", `There is no command ${msg.command}.`));
      if (step !== earlier) await this.#begin(tool, command, msg, step, operation);
      // An Editor change that has no ticket was never sent. Of any other that was begun, nobody can know.
      else if (step.sent === undefined) throw command.outsideEditor ? lostTrack(step) : interrupted();
      const result = await command.run(msg.args, this.#context(msg, step, position, operation));
      step.status = "success";
      if (hazard !== "read") step.result = result;
      return result;
    } catch (thrown) {
      const error =
        operation.signal.aborted && !(thrown instanceof ScenewardError) ? cancelled() : asScenewardError(thrown);
      const unsent = hazard !== "read" && !command?.outsideEditor && step.sent === undefined;
      step.status = error instanceof NotRun || unsent ? "not_run" : "error";
      step.error = error.report();
      throw error;
    } finally {
      step.finishedAt = Date.now();
    }
  }

  async #begin(tool: Tool, command: Definition, msg: Msg, step: StepRecord, operation: LiveOperation): Promise<void> {
    try {
      this.gate.admitMsg(tool, command);
      if (operation.signal.aborted) throw cancelled();
      if (command.hazard === "read") return;
      if (operation.adopted) throw interrupted();
      step.args = msg.args;
      // A change in the Editor is journaled a moment later, together with its ticket.
      if (command.outsideEditor) await this.journal.write(operation.record);
    } catch (error) {
      throw command.hazard === "read" || error instanceof NotRun ? error : new NotRun(asScenewardError(error));
    }
  }

  #context(msg: Msg, step: StepRecord, position: number, operation: LiveOperation): CommandContext {
    const { record, signal } = operation;
    const progress = (message: string): void => {
      operation.progress(message);
      this.journal.writeSoon(record);
    };
    const slot: ChangeSlot = {
      id: `${record.id}.${position}`,
      sent: step.sent,
      remember: (ticket) => {
        step.sent = ticket;
        return this.journal.write(record);
      },
    };
    const deadline = Date.now() + (msg.options?.timeoutMs ?? defaultTimeoutMs);
    const errand = { correlationId: record.id, signal, deadline, progress };
    const { folders, link, assets } = this.backEnds;
    const editor = new EditorPort(link, errand, step.hazard === "read" ? undefined : slot);
    const store: CommandContext["store"] = (work) => this.journal.consult(work);
    return { folders, assets, editor, store, operations: this.controlFor(operation), signal, progress };
  }
}

function cancelled(): ScenewardError {
  return new ScenewardError("CANCELLED", "The call was cancelled.");
}

function interrupted(): NotRun {
  return new NotRun(new ScenewardError("NOT_RUN", "Its server ended before this change was sent."));
}

function lostTrack({ command }: StepRecord): ScenewardError {
  return new ScenewardError("OUTCOME_UNKNOWN", `Its server ended in the middle of ${command}.`);
}
