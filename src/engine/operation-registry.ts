import type { Preview, RevertReport } from "../common/effects.ts";
import { ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import { clip } from "../common/text-budget.ts";
import { Notifier } from "../common/waiting.ts";
import { type ControlRequest, isUnfinished } from "../store/records.ts";
import type { OperationFilter } from "../store/store.ts";
import type { CommandContext } from "./command.ts";
import { type Caller, LiveOperation, type OperationRecord, type Origin, type SeenOperation } from "./operation.ts";
import { PlanRun } from "./plan-run.ts";
import { prepareRevertOfSteps } from "./revert-steps.ts";
import type { EngineServices } from "./services.ts";
import type { Supervisor, Waiting } from "./supervisor.ts";

/** How often the store is asked about another server's operation. */
const pollMs = 100;
/** What a caller who doesn't want to wait still gives a ledger to tell the outcome of a dead server's change. */
const settlingGraceMs = 1500;
const requestGraceMs = 3000;
/** `ping` names interrupted operations, and must stay quick. */
const interruptedHoldsMs = 1000;

/** Answers for any operation of the project: this process's own, another server's, or one whose server is gone. */
export class OperationRegistry {
  #interrupted: { until: number; operations: SeenOperation[] } | undefined;

  constructor(
    private readonly supervisor: Supervisor,
    private readonly services: EngineServices,
  ) {}

  /** A single call whose server is gone is settled on the way. A plan is only reported: nothing goes on unasked. */
  async follow(id: string, waiting: Waiting): Promise<SeenOperation> {
    const pause = new Notifier();
    for (let { deadline } = waiting; ; await pause.wait(pollMs, waiting.signal)) {
      const seen = await this.#find(id);
      if (seen.interrupted && !this.#isPlan(seen) && (await this.#takeOver(seen, "settled"))) {
        deadline = Math.max(deadline, Date.now() + settlingGraceMs);
      }
      const live = this.supervisor.find(id);
      if (live !== undefined) return this.supervisor.wait(live, { ...waiting, deadline });
      const settling = seen.interrupted && !this.#isPlan(seen);
      if (!settling && (seen.status !== "running" || Date.now() >= deadline || waiting.signal?.aborted)) return seen;
    }
  }

  async list(filter: OperationFilter): Promise<SeenOperation[]> {
    const { journal } = this.services;
    for (const { record } of this.supervisor.all()) journal.writeSoon(record);
    return journal.consult((store) => store.list(filter).map((record) => this.#seen(record, store.isOrphan(record))));
  }

  async interrupted(): Promise<SeenOperation[]> {
    if (this.#interrupted === undefined || Date.now() > this.#interrupted.until) {
      const orphans = await this.services.journal
        .use((store) => store.orphans().filter((record) => this.#isPlan(record) || store.hasEffects(record.id)))
        .catch(() => []);
      const operations = orphans.map((record) => this.#seen(record, true));
      this.#interrupted = { until: Date.now() + interruptedHoldsMs, operations };
    }
    return this.#interrupted.operations;
  }

  /** Returns once the operation's server has heard the request, or has had time to. */
  async request(id: string, request: ControlRequest): Promise<void> {
    const seen = await this.#find(id);
    if (!isUnfinished(seen)) return;
    if (seen.interrupted) {
      if (request === "pause") return;
      const known = this.services.toolbox.find(seen.tool) !== undefined;
      if (request === "resume" && !known) {
        throw new ScenewardError(
          "UNSUPPORTED",
          "That plan was a program's own, so only that program could go on with it.",
          {
            next: "Take its changes back with revert, or keep them with stop_operation.",
          },
        );
      }
      await this.#takeOver(seen, this.#isPlan(seen) && request === "resume" ? "resumed" : "settled", request);
    }
    const live = this.supervisor.find(id);
    if (live !== undefined) return live.on(request);
    await this.services.journal.consult((store) => store.request(id, request));
    const pause = new Notifier();
    const deadline = Date.now() + requestGraceMs;
    while (request !== "pause" && Date.now() < deadline && (await this.#find(id)).status === "paused")
      await pause.wait(pollMs);
  }

  /** For the Msg of another operation, which holds the lease. */
  async revert(id: string, discard: boolean, context: CommandContext): Promise<RevertReport> {
    const record = await this.#finished(id);
    const uncancellable = { ...context, signal: new AbortController().signal };
    return (await prepareRevertOfSteps(record, record.steps, uncancellable, this.services, { discard })).apply();
  }

  async previewRevert(id: string, discard: boolean, context: CommandContext): Promise<Preview> {
    const record = await this.#find(id);
    return (await prepareRevertOfSteps(record, record.steps, context, this.services, { discard })).preview();
  }

  /** An interrupted operation is ended first, with no further step, so that all that it did is known. */
  async #finished(id: string): Promise<OperationRecord> {
    const seen = await this.#find(id);
    if (seen.interrupted) await this.#takeOver(seen, "settled");
    const live = this.supervisor.find(id);
    const record =
      live?.origin === "settled"
        ? await this.supervisor.wait(live, { deadline: Number.POSITIVE_INFINITY })
        : await this.#find(id);
    if (!isUnfinished(record)) return record;
    throw new ScenewardError("PROJECT_BUSY", `Operation ${id} has not ended.`, {
      next: "cancel_operation ends it and reverts it.",
    });
  }

  async #find(id: string): Promise<SeenOperation> {
    const seen =
      this.supervisor.find(id)?.record ??
      (await this.services.journal.consult((store) => {
        const record = store.find(id);
        return record && this.#seen(record, store.isOrphan(record));
      }));
    if (seen === undefined) throw new ScenewardError("OPERATION_NOT_FOUND", `There is no operation ${clip(id, 80)}.`);
    return seen;
  }

  #seen(record: OperationRecord, orphan: boolean): SeenOperation {
    if (!orphan) return record;
    return { ...record, status: this.#isPlan(record) ? "paused" : record.status, interrupted: true };
  }

  /** A tool that this process doesn't know is some program's own plan. */
  #isPlan({ tool, hazard }: OperationRecord): boolean {
    const known = this.services.toolbox.find(tool)?.tool;
    return hazard !== "read" && (known === undefined || known.resumable === true);
  }

  async #takeOver(seen: SeenOperation, origin: Origin, request?: ControlRequest): Promise<boolean> {
    // Read again once it is ours: its server may have recorded more before it ended.
    const record = await this.services.journal.consult((store) =>
      store.adopt(seen) ? store.find(seen.id) : undefined,
    );
    if (record === undefined) return false;
    this.#interrupted = undefined;
    record.status = "running";
    const caller: Caller = { entrance: "cli", name: record.client };
    const isPlan = this.#isPlan(record);
    const operation = new LiveOperation(record, caller, origin, isPlan);
    if (request !== undefined) operation.on(request);
    const run = new PlanRun(operation, this.services);
    const tool = this.services.toolbox.find(record.tool)?.tool;
    void this.supervisor.start(operation, async () => {
      if (record.hazard === "read") throw new ScenewardError("INTERRUPTED", "Its server ended before it did.");
      if (tool === undefined || (isPlan && origin === "settled")) return run.end(request === "cancel");
      return run.run(tool, tool.plan(isRecord(record.args) ? record.args : {}));
    });
    return true;
  }
}
