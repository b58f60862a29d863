import { NotRun, type RequestContext } from "../common/delivery.ts";
import { keepReserve, releaseReserveIfFull } from "../common/disk-space.ts";
import type { Effect, Preview } from "../common/effects.ts";
import type { ErrorReport } from "../common/errors.ts";
import { asScenewardError, hasCode, messageOf, ScenewardError } from "../common/errors.ts";
import type { DryRunStep } from "./command.ts";
import { type AnyChange, type AnyCommand, type CommandContext, isChange, type PreparedChange } from "./command.ts";
import type { Subject } from "./gate/gate.ts";
import type { ChangeSlot } from "./host.ts";
import type { Hazard, Msg } from "./msg.ts";
import { hasRevertibleEffects, type StepRecord } from "./operation.ts";
import type { EngineServices, StepContext } from "./services.ts";

const defaultTimeoutMs = 5 * 60_000;

/** Carries out one command, after the gate, the lease and the journal have each had their say. */
export class CommandRunner {
  /** How much of the journal this operation's steps that wrote files take. */
  #fileStepBytes = 0;

  readonly #dryRunMemories = new WeakMap<object, Map<unknown, unknown>>();

  constructor(private readonly services: EngineServices) {}

  async run(command: AnyCommand, hazard: Hazard, current: StepContext): Promise<unknown> {
    const { operation, step, msg } = current;
    const { gate, journal } = this.services;
    if (!isChange(command)) {
      step.verdict = await gate.admitMsg({ tool: step.tool, hazard }, operation);
      return command.run(msg.args, this.context(current));
    }
    await beforeAnyEffect(async () => {
      step.verdict = await gate.admitMsg({ tool: step.tool, hazard }, operation);
      if (operation.origin === "settled") throw neverSent();
    });
    if (command.usesReserve) releaseReserveIfFull(this.services.folders.state);
    const change = await this.#prepareUnderLease(command, current, command.durability === "write-ahead");
    step.durability = change.durability ?? command.durability;
    // A change that goes to a ledger is journaled a moment later, together with its ticket.
    if (step.durability === "write-ahead") await beforeAnyEffect(() => journal.write(operation.record, "running"));
    return this.#apply(command, change, current);
  }

  /** Learns the outcome of a change that an earlier server had begun, and takes its result as `run` would have. */
  async settle(command: AnyChange, current: StepContext): Promise<unknown> {
    const { step, msg } = current;
    if (!writesAhead(command, step)) {
      if (!step.sent?.length) throw neverSent();
      // They are recorded again as the reply is read.
      step.effects = undefined;
      const change = await command.prepare(msg.args, this.context(current));
      // Applied in any other way, the change might be made a second time.
      if ((change.durability ?? command.durability) === "ledger") return this.#apply(command, change, current);
    }
    for (const ticket of step.sent ?? []) {
      // What is still queued must not run behind our back; its result is of no use now.
      const request = { ...this.request(current), deadline: Date.now(), progress() {} };
      await this.services.host.ledger?.settle(ticket, request).catch(() => {});
      this.#takeLedgerEffects(step, ticket.id);
    }
    if (command.opaque || !writesAhead(command, step)) addEffects(step, [{ kind: "unknown", command: command.name }]);
    const next = hasRevertibleEffects([step])
      ? `It may be half done. Call revert with the operation ${current.operation.record.id} to take back what it changed.`
      : undefined;
    throw new ScenewardError("OUTCOME_UNKNOWN", `Its server ended in the middle of ${step.command}.`, { next });
  }

  async preview(
    command: AnyChange,
    current: StepContext,
    step: Omit<DryRunStep, "memory">,
    onVerdict: (verdict: string) => void,
  ): Promise<Preview & { problem?: ErrorReport }> {
    const admit = async (wish: Partial<Subject>): Promise<void> => {
      onVerdict(
        await this.services.gate.check({ tool: current.step.tool, hazard: "write", ...wish }, current.operation),
      );
    };
    const record = (): Promise<void> => Promise.reject(new ScenewardError("DENIED", "A dry run has no effects."));
    const memory = this.#dryRunMemories.get(current.operation) ?? new Map();
    this.#dryRunMemories.set(current.operation, memory);
    const context = { ...this.context(current), admit, record, dryRun: { ...step, memory } };
    const change = await command.prepare(current.msg.args, context);
    const preview = await change.preview();
    const needsLedger = (change.durability ?? command.durability) === "ledger" && !command.hasFallback;
    const problem = needsLedger ? await this.services.host.whyUnreachable?.() : undefined;
    return problem ? { ...preview, problem } : preview;
  }

  takeLease({ operation, msg }: StepContext, exclusive: boolean): Promise<void> {
    return this.services.leases.take(operation, exclusive || operation.resumable, deadlineOf(msg), operation.signal);
  }

  request({ operation, msg }: StepContext, signal = operation.signal): RequestContext {
    const progress = (message: string): void => {
      operation.progress(message);
      this.services.journal.writeSoon(operation.record);
    };
    return { correlationId: operation.record.id, signal, deadline: deadlineOf(msg), progress };
  }

  /** Only a step that is journaled as a change can record effects, or send a change to a ledger. */
  context(current: StepContext, signal = current.operation.signal): CommandContext {
    const { operation, step } = current;
    const { host, folders, gate, journal, operationsFor } = this.services;
    const changes = step.hazard !== "read";
    const request = this.request(current, signal);
    const own: CommandContext = {
      folders,
      operations: operationsFor(operation, () => context),
      signal,
      progress: request.progress,
      store: (work) => journal.consult(work),
      takeProject: async () => {},
      admit: async ({ hazard = step.hazard === "danger" ? "danger" : "write", ...wish }) => {
        const verdict = await gate.admitMsg({ ...wish, tool: step.tool, hazard }, operation);
        if (step.verdict !== "approved") step.verdict = verdict;
      },
      record: async (...effects) => {
        if (!changes) throw new ScenewardError("DENIED", `${step.command} is declared to only read.`);
        addEffects(step, effects);
        // The effects of a ledger's change are past preventing, and the ledger can tell them again.
        if (step.durability === "ledger") journal.writeSoon(operation.record);
        else await journal.write(operation.record, "running");
      },
    };
    const context = host.extendContext(own, request, changes ? this.#slot(current) : undefined);
    return context;
  }

  async #prepareUnderLease(command: AnyChange, current: StepContext, alone: boolean): Promise<PreparedChange<unknown>> {
    if (!command.ownRecordsOnly) await beforeAnyEffect(() => this.takeLease(current, alone));
    let isAlone = alone;
    const takeProject = async (): Promise<void> => {
      await beforeAnyEffect(async () => {
        await this.takeLease(current, true);
        // If the operation's earlier changes have been lost, it must not go on by other means.
        const { record } = current.operation;
        if (hasRevertibleEffects(record.steps)) await this.services.host.checkEffects?.(record);
      });
      isAlone = true;
    };
    const change = await command.prepare(current.msg.args, { ...this.context(current), takeProject });
    if (change.durability !== "write-ahead" || isAlone || current.operation.resumable) return change;
    // It needs the project to itself after all, and others may change it before that lease is ours.
    return this.#prepareUnderLease(command, current, true);
  }

  async #apply(command: AnyChange, change: PreparedChange<unknown>, { step }: StepContext): Promise<unknown> {
    const strayWrites = command.writesAnywhere ? await this.services.host.watchWrites?.() : undefined;
    try {
      const result = await change.apply();
      this.#keepRoomToRevert(step);
      return result;
    } catch (error) {
      if (hasCode(error, "OUTCOME_UNKNOWN")) addEffects(step, [{ kind: "unknown", command: command.name }]);
      throw error;
    } finally {
      if (step.sent?.length || writesAhead(command, step))
        addEffects(step, (await strayWrites?.(step.command, step.effects ?? [])) ?? []);
    }
  }

  #keepRoomToRevert({ args, effects }: StepRecord): void {
    if (!effects?.some(({ kind }) => kind === "file" || kind === "folder" || kind === "move")) return;
    this.#fileStepBytes += Buffer.byteLength(JSON.stringify([args, effects]));
    keepReserve(this.services.folders.state, this.#fileStepBytes);
  }

  #slot({ operation, step, position }: StepContext): ChangeSlot {
    const { record } = operation;
    let count = 0;
    return {
      next: () => {
        const index = count++;
        return { id: `${record.id}.${position}.${step.attempt ?? 0}.${index}`, sent: step.sent?.[index] };
      },
      hasSent: () => Boolean(step.sent?.length),
      remember: async (ticket) => {
        const { sent = [] } = step;
        step.sent = [...sent, ticket];
        await this.services.journal.write(record, "running").catch((error) => {
          step.sent = sent;
          throw error;
        });
      },
      ended: async (id) => {
        // One that was never sent leaves its place to the next.
        count = Math.min(count, step.sent?.length ?? 0);
        if (step.sent?.some((ticket) => ticket.id === id)) this.#takeLedgerEffects(step, id);
      },
    };
  }

  #takeLedgerEffects(step: StepRecord, changeId: string): void {
    try {
      const known = new Set(
        step.effects?.map((effect) => JSON.stringify({ ...effect, reverting: undefined, reverted: undefined })),
      );
      const effects = this.services.host.ledger?.effectsOf(changeId) ?? [];
      addEffects(
        step,
        effects.filter((effect) => !known.has(JSON.stringify(effect))),
      );
    } catch (error) {
      addEffects(step, [{ kind: "irreversible", what: `the files that ${step.command} wrote`, why: messageOf(error) }]);
    }
  }
}

/** A step that was cut before it was prepared, or that store format 1 holds, has its command's usual durability. */
export function writesAhead(command: AnyChange, step: StepRecord): boolean {
  return (step.durability ?? command.durability) === "write-ahead";
}

export function addEffects(step: StepRecord, effects: Effect[]): void {
  if (effects.length > 0) step.effects = [...(step.effects ?? []), ...effects];
}

/** Marks a failure of this work as one that certainly changed nothing. */
async function beforeAnyEffect(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    throw error instanceof NotRun ? error : new NotRun(asScenewardError(error));
  }
}

function deadlineOf(msg: Msg): number {
  return Date.now() + (msg.options?.timeoutMs ?? defaultTimeoutMs);
}

function neverSent(): NotRun {
  return new NotRun(new ScenewardError("NOT_RUN", "Its server ended before this change was sent."));
}
