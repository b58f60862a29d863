import { type ChangeSlot, EditorPort } from "../backends/editor/editor-port.ts";
import { watchForStrayWrites } from "../backends/files/stray-writes.ts";
import type { Effect, Preview } from "../common/effects.ts";
import { asScenewardError, hasCode, messageOf, ScenewardError } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import { Delivery, NotRun } from "../link/delivery.ts";
import type { Link } from "../link/link.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import { readEditorEffects } from "../project/snapshots/editor-effects.ts";
import type { CommandContext, CommandDefinition } from "./command.ts";
import type { Gate, Subject } from "./gate/gate.ts";
import type { Journal } from "./journal.ts";
import type { Leases } from "./lease.ts";
import type { Hazard, Msg } from "./msg.ts";
import type { LiveOperation, OperationControl, StepRecord } from "./operation.ts";

export const defaultTimeoutMs = 5 * 60_000;

export interface BackEnds {
  folders: ProjectFolders;
  link: Link;
  assets(): Promise<AssetIndex>;
}

export type Definition = CommandDefinition<unknown, unknown>;

/** One Msg at its place in an operation. */
export interface Turn {
  operation: LiveOperation;
  step: StepRecord;
  position: number;
  msg: Msg;
}

export interface Machinery {
  backEnds: BackEnds;
  gate: Gate;
  journal: Journal;
  leases: Leases;
  /** `context` is that of the Msg that will use it. */
  controlFor(operation: LiveOperation, context: () => CommandContext): OperationControl;
}

/** Carries out one command, after the gate, the lease and the journal have each had their say. */
export class CommandRunner {
  constructor(private readonly parts: Machinery) {}

  async run(command: Definition, hazard: Hazard, turn: Turn): Promise<unknown> {
    const { operation, step, msg } = turn;
    const { gate, journal } = this.parts;
    if (hazard === "read") {
      step.verdict = await gate.admitMsg({ tool: step.tool, hazard }, operation);
      return command.run(msg.args, this.context(turn));
    }
    try {
      step.verdict = await gate.admitMsg({ tool: step.tool, hazard }, operation);
      if (operation.origin === "settled") throw neverSent();
      if (!command.ownRecordsOnly) await this.takeLease(turn, command.outsideEditor === true);
      // A change in the Editor is journaled a moment later, together with its ticket.
      if (command.outsideEditor) await journal.write(operation.record);
    } catch (error) {
      throw error instanceof NotRun ? error : new NotRun(asScenewardError(error));
    }
    return this.#change(command, turn);
  }

  /** Learns the outcome of a change that an earlier server had begun, and takes its result as `run` would have. */
  async settle(command: Definition, turn: Turn): Promise<unknown> {
    const { step } = turn;
    if (command.outsideEditor) {
      for (const ticket of step.sent ?? []) {
        // What is still queued in the Editor must not run behind our back; its result is of no use now.
        const errand = {
          correlationId: turn.operation.record.id,
          signal: turn.operation.signal,
          deadline: Date.now(),
          progress() {},
        };
        await new Delivery(this.parts.backEnds.link, errand).settle(ticket).catch(() => {});
        this.#takeEditorEffects(step, ticket.id);
      }
      if (command.opaque) addEffects(step, [{ kind: "unknown", command: command.name }]);
      throw new ScenewardError("OUTCOME_UNKNOWN", `Its server ended in the middle of ${step.command}.`);
    }
    if (!step.sent?.length) throw neverSent();
    // They are recorded again as the reply is read.
    step.effects = undefined;
    return this.#change(command, turn);
  }

  async preview(command: Definition, turn: Turn, onVerdict: (verdict: string) => void): Promise<Preview> {
    const admit = async (wish: Partial<Subject>): Promise<void> => {
      onVerdict(await this.parts.gate.check({ tool: turn.step.tool, hazard: "write", ...wish }, turn.operation));
    };
    const record = (): Promise<void> => Promise.reject(new ScenewardError("DENIED", "A dry run has no effects."));
    const preview = await command.preview?.(turn.msg.args, { ...this.context(turn), admit, record });
    return preview ?? { changes: [], unchecked: `${command.name} can't tell beforehand what it would do.` };
  }

  takeLease({ operation, msg }: Turn, exclusive: boolean): Promise<void> {
    return this.parts.leases.take(operation, exclusive || operation.resumable, deadlineOf(msg), operation.signal);
  }

  /** Only a step that is journaled as a change can make one in the Editor. */
  context(turn: Turn, { signal = turn.operation.signal, writesAhead = true } = {}): CommandContext {
    const { operation, step, msg } = turn;
    const { backEnds, gate, journal, controlFor } = this.parts;
    const { record } = operation;
    const changes = step.hazard !== "read";
    const progress = (message: string): void => {
      operation.progress(message);
      journal.writeSoon(record);
    };
    const errand = { correlationId: record.id, signal, deadline: deadlineOf(msg), progress };
    const context: CommandContext = {
      folders: backEnds.folders,
      assets: backEnds.assets,
      editor: new EditorPort(backEnds.link, errand, changes ? this.#slot(turn) : undefined),
      operations: controlFor(operation, () => context),
      signal,
      progress,
      store: (work) => journal.consult(work),
      admit: async ({ paths, hazard = step.hazard === "danger" ? "danger" : "write" }) => {
        step.verdict = await gate.admitMsg({ tool: step.tool, hazard, paths }, operation);
      },
      record: async (...effects) => {
        if (!changes) throw new ScenewardError("DENIED", `${step.command} is declared to only read.`);
        step.effects = [...(step.effects ?? []), ...effects];
        // The effects of a change in the Editor are past preventing, and its ledger can tell them again.
        if (writesAhead) await journal.write(record);
        else journal.writeSoon(record);
      },
    };
    return context;
  }

  async #change(command: Definition, turn: Turn): Promise<unknown> {
    const { step, msg } = turn;
    const strayWrites = command.writesAnywhere ? await watchForStrayWrites(this.parts.backEnds.assets) : undefined;
    try {
      return await command.run(msg.args, this.context(turn, { writesAhead: command.outsideEditor === true }));
    } catch (error) {
      if (hasCode(error, "OUTCOME_UNKNOWN")) addEffects(step, [{ kind: "unknown", command: command.name }]);
      throw error;
    } finally {
      if (step.sent?.length || command.outsideEditor)
        addEffects(step, (await strayWrites?.(step.command, step.effects ?? [])) ?? []);
    }
  }

  #slot({ operation, step, position }: Turn): ChangeSlot {
    const { record } = operation;
    let count = 0;
    return {
      next: () => {
        const index = count++;
        return { id: `${record.id}.${position}.${step.attempt ?? 0}.${index}`, sent: step.sent?.[index] };
      },
      remember: async (ticket) => {
        const { sent = [] } = step;
        step.sent = [...sent, ticket];
        await this.parts.journal.write(record).catch((error) => {
          step.sent = sent;
          throw error;
        });
      },
      ended: async (id) => {
        // One that was never sent leaves its place to the next.
        count = Math.min(count, step.sent?.length ?? 0);
        if (step.sent?.some((ticket) => ticket.id === id)) this.#takeEditorEffects(step, id);
      },
    };
  }

  #takeEditorEffects(step: StepRecord, changeId: string): void {
    try {
      const known = new Set(step.effects?.map((effect) => JSON.stringify({ ...effect, reverted: undefined })));
      const effects = readEditorEffects(this.parts.backEnds.folders.state, changeId);
      addEffects(
        step,
        effects.filter((effect) => !known.has(JSON.stringify(effect))),
      );
    } catch (error) {
      addEffects(step, [{ kind: "irreversible", what: `the files that ${step.command} wrote`, why: messageOf(error) }]);
    }
  }
}

function addEffects(step: StepRecord, effects: Effect[]): void {
  if (effects.length > 0) step.effects = [...(step.effects ?? []), ...effects];
}

function deadlineOf(msg: Msg): number {
  return Date.now() + (msg.options?.timeoutMs ?? defaultTimeoutMs);
}

function neverSent(): NotRun {
  return new NotRun(new ScenewardError("NOT_RUN", "Its server ended before this change was sent."));
}
