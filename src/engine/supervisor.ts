import { asScenewardError, messageOf, ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import type { Log } from "../common/log.ts";
import { clip } from "../common/text-budget.ts";
import { Bell } from "../common/waiting.ts";
import type { OperationFilter } from "../store/store.ts";
import type { Journal } from "./journal.ts";
import { LiveOperation, mayHaveActed, type OperationRecord } from "./operation.ts";
import type { PlanRunner } from "./plan-runner.ts";
import type { Tool } from "./tool.ts";
import type { Toolbox } from "./toolbox.ts";

/** How often the store is asked about another server's operation, and for cancellations of ours. */
const pollMs = 100;
const sweepMs = 250;
/** What a caller who doesn't want to wait still gives the Editor to tell an adopted operation's outcome. */
const adoptionGraceMs = 1500;
const longestTimerMs = 60_000;

export interface Waiting {
  /** In `Date.now()` time. */
  deadline: number;
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

type Outcome = { result: unknown } | { error: ScenewardError };

/** Looks after running operations: this process's own, other servers', and those whose server is gone. */
export class Supervisor {
  readonly #live = new Map<string, LiveOperation>();
  #sweep: NodeJS.Timeout | undefined;

  constructor(
    private readonly toolbox: Toolbox,
    private readonly runner: PlanRunner,
    private readonly journal: Journal,
    private readonly log: Log,
  ) {}

  /** Starts an operation, and returns it when it has ended or the deadline has come. */
  async run(
    tool: Tool,
    args: Record<string, unknown>,
    operation: LiveOperation,
    waiting: Waiting,
  ): Promise<OperationRecord> {
    const cancel = (): void => operation.cancel();
    if (waiting.signal?.aborted) cancel();
    waiting.signal?.addEventListener("abort", cancel);
    void this.#drive(operation, () => this.runner.run(tool, args, operation));
    // A cancelled call is still waited for: only its end says whether it had acted.
    await this.#wait(operation, { ...waiting, signal: undefined });
    waiting.signal?.removeEventListener("abort", cancel);
    // The id that the caller is about to get must be known to every server.
    if (this.#live.has(operation.record.id)) await this.#record(operation.record);
    return operation.record;
  }

  /** Any server's operation, when it has ended or the deadline has come. */
  async follow(id: string, waiting: Waiting): Promise<OperationRecord> {
    const pause = new Bell();
    for (let { deadline } = waiting; ; await pause.wait(pollMs, waiting.signal)) {
      const stored = this.#live.get(id)?.record ?? (await this.journal.consult((store) => store.find(id)));
      if (stored === undefined)
        throw new ScenewardError("OPERATION_NOT_FOUND", `There is no operation ${clip(id, 80)}.`);
      if (await this.#adopt(stored)) deadline = Math.max(deadline, Date.now() + adoptionGraceMs);
      const live = this.#live.get(id);
      if (live !== undefined) return this.#wait(live, { ...waiting, deadline });
      if (stored.status !== "running" || Date.now() >= deadline || waiting.signal?.aborted) return stored;
    }
  }

  async list(filter: OperationFilter): Promise<OperationRecord[]> {
    for (const { record } of this.#live.values()) this.journal.writeSoon(record);
    return this.journal.consult((store) =>
      store.list(filter).map((record) => {
        const orphaned = record.status === "running" && !store.owners.isAlive(record.owner ?? "");
        return orphaned
          ? { ...record, progress: "Its server has ended; get_result finds out what became of it." }
          : record;
      }),
    );
  }

  /** False when the operation is not this process's. */
  cancel(id: string): boolean {
    this.#live.get(id)?.cancel();
    return this.#live.has(id);
  }

  async cancelAll(): Promise<void> {
    const operations = [...this.#live.values()];
    for (const operation of operations) operation.cancel();
    await Promise.all(operations.map((operation) => this.#wait(operation, { deadline: Date.now() + longestTimerMs })));
  }

  async finish(record: OperationRecord, outcome: Outcome): Promise<void> {
    const error = "error" in outcome ? outcome.error : undefined;
    record.status = error === undefined ? "success" : error.code === "CANCELLED" ? "cancelled" : "error";
    record.result = "result" in outcome ? outcome.result : undefined;
    record.error = error?.report();
    record.progress = undefined;
    record.finishedAt = Date.now();
    if (!mayHaveActed(record)) record.requestId = undefined;

    const level = error?.code === "INTERNAL" ? "error" : error || record.hazard !== "read" ? "info" : "debug";
    this.log.write(level, error?.message ?? "Finished", {
      operation: record.tool,
      correlationId: record.id,
      client: record.client,
      status: record.status,
      code: error?.code,
      ms: record.finishedAt - record.startedAt,
      stack: error?.code === "INTERNAL" && error.cause instanceof Error ? error.cause.stack : undefined,
    });
    if (record.hazard === "read") this.journal.writeSoon(record);
    else await this.#record(record);
  }

  async #drive(operation: LiveOperation, work: () => Promise<unknown>): Promise<void> {
    const { record } = operation;
    this.#live.set(record.id, operation);
    this.#sweep ??= setTimeout(() => void this.#sweepLongOnes(), sweepMs).unref();
    let outcome: Outcome;
    try {
      outcome = { result: await work() };
    } catch (error) {
      outcome = { error: asScenewardError(error) };
    }
    await this.finish(record, outcome);
    this.#live.delete(record.id);
    operation.ended.ring();
  }

  async #wait(operation: LiveOperation, { deadline, signal, onProgress }: Waiting): Promise<OperationRecord> {
    if (onProgress) operation.progressListeners.add(onProgress);
    while (this.#live.has(operation.record.id) && Date.now() < deadline && !signal?.aborted) {
      await operation.ended.wait(Math.min(deadline - Date.now(), longestTimerMs), signal);
    }
    if (onProgress) operation.progressListeners.delete(onProgress);
    return operation.record;
  }

  async #adopt(stored: OperationRecord): Promise<boolean> {
    if (stored.status !== "running" || this.#live.has(stored.id)) return false;
    return this.journal.consult((store) => {
      // Read again once it is ours: its server may have recorded more before it ended.
      const record = store.adopt(stored) ? store.find(stored.id) : undefined;
      if (record === undefined) return false;
      const operation = new LiveOperation(record, { entrance: "cli", name: record.client }, true);
      void this.#drive(operation, async () => {
        if (record.hazard === "read") throw new ScenewardError("INTERRUPTED", "Its server ended before it did.");
        return this.runner.run(this.toolbox.get(record.tool).tool, isRecord(record.args) ? record.args : {}, operation);
      });
      return true;
    });
  }

  /** Shows other servers the operations that take a while, and obeys their requests to cancel one. */
  async #sweepLongOnes(): Promise<void> {
    for (const operation of [...this.#live.values()]) {
      const { record } = operation;
      if (Date.now() - record.startedAt < sweepMs) continue;
      if (!operation.shown) this.journal.writeSoon(record);
      operation.shown = true;
      if (await this.journal.consult((store) => store.isCancelRequested(record.id)).catch(() => false))
        operation.cancel();
    }
    this.#sweep = this.#live.size > 0 ? setTimeout(() => void this.#sweepLongOnes(), sweepMs).unref() : undefined;
  }

  /** What has happened is reported even if it can't be recorded now. The journal keeps trying. */
  async #record(record: OperationRecord): Promise<void> {
    await this.journal.write(record).catch((error) => {
      this.journal.writeSoon(record);
      this.log.write("error", messageOf(error), { operation: "journal", correlationId: record.id });
    });
  }
}
