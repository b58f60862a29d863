import { asScenewardError, hasCode, messageOf, type ScenewardError } from "../common/errors.ts";
import type { Log } from "../common/log.ts";
import { isUnfinished } from "../store/records.ts";
import type { Journal } from "./journal.ts";
import type { Leases } from "./lease.ts";
import { type LiveOperation, mayHaveActed, type OperationRecord } from "./operation.ts";
import { PlanFailure } from "./plan-failure.ts";
import type { CallOptions } from "./tool.ts";

/** How often the store is asked for other servers' requests to our operations. */
const sweepMs = 250;
const longestTimerMs = 60_000;

export interface Waiting extends Pick<CallOptions, "signal" | "onProgress"> {
  /** In `Date.now()` time. */
  deadline: number;
}

type Outcome = { result: unknown } | { error: ScenewardError };

/** Looks after the operations that this process is running. */
export class Supervisor {
  readonly #live = new Map<string, LiveOperation>();
  #sweep: NodeJS.Timeout | undefined;

  constructor(
    private readonly journal: Journal,
    private readonly leases: Leases,
    private readonly log: Log,
  ) {
    // What is running stays revertible from its first step, and is not taken for the work of a dead server.
    journal.onReopen((store) => store.saveEach(this.all().map(({ record }) => record)));
  }

  find(id: string): LiveOperation | undefined {
    return this.#live.get(id);
  }

  all(): LiveOperation[] {
    return [...this.#live.values()];
  }

  async start(operation: LiveOperation, work: () => Promise<unknown>): Promise<void> {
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
    await this.leases.give(operation);
    this.#live.delete(record.id);
    operation.changed.notify();
  }

  /** Returns when the operation has ended or paused, or the deadline has come. */
  async wait(operation: LiveOperation, { deadline, signal, onProgress }: Waiting): Promise<OperationRecord> {
    const { record } = operation;
    if (onProgress) operation.progressListeners.add(onProgress);
    while (this.#live.has(record.id) && operation.state !== "paused" && Date.now() < deadline && !signal?.aborted) {
      await operation.changed.wait(Math.min(deadline - Date.now(), longestTimerMs), signal);
    }
    if (onProgress) operation.progressListeners.delete(onProgress);
    // The id that the caller is about to get must be known to every server.
    if (this.#live.has(record.id)) await this.#record(record);
    return record;
  }

  /** A plan is left where it is, for somebody to resume or revert. Of a single call, what has not started is withdrawn. */
  async windDown(): Promise<void> {
    const ending: Promise<unknown>[] = [];
    for (const operation of this.all()) {
      operation.suspended = operation.resumable;
      if (operation.suspended) this.journal.writeSoon(operation.record);
      else {
        operation.letGo();
        ending.push(this.wait(operation, { deadline: Date.now() + longestTimerMs }));
      }
    }
    await Promise.all(ending);
  }

  async finish(record: OperationRecord, outcome: Outcome): Promise<void> {
    const error = "error" in outcome ? outcome.error : undefined;
    record.status = error === undefined ? "success" : hasCode(error, "CANCELLED", "STOPPED") ? "cancelled" : "error";
    record.result =
      "result" in outcome ? outcome.result : outcome.error instanceof PlanFailure ? outcome.error.result : undefined;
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

  /** Shows other servers the operations that take a while, and obeys what they ask of them. */
  async #sweepLongOnes(): Promise<void> {
    for (const operation of this.all()) {
      const { record } = operation;
      if (Date.now() - record.startedAt < sweepMs || !isUnfinished(record)) continue;
      if (!operation.shown) this.journal.writeSoon(record);
      operation.shown = true;
      const request = await this.journal.consult((store) => store.takeRequest(record.id)).catch(() => undefined);
      if (request !== undefined) operation.on(request);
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
