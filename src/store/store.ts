import { join } from "node:path";
import { type Effect, effectSchema } from "../common/effects.ts";
import { type Database, loadSqlite } from "./database.ts";
import { LeaseQueue } from "./lease-queue.ts";
import { prepareStore } from "./migrations.ts";
import { Owners } from "./owners.ts";
import {
  type ControlRequest,
  controlRequests,
  isUnfinished,
  type OperationRecord,
  type OperationStatus,
  operationFromRow,
  type StepRecord,
  toTextColumn,
} from "./records.ts";
import { operationValues, revisionOf, saveOperation, saveStep, stepValues } from "./rows.ts";

const day = 24 * 60 * 60 * 1000;
const mebibyte = 1024 * 1024;

/** Reads have their own allowance, so that no number of them can push out a change and its requestId. */
const retention = [
  { reads: 1, ageMs: 7 * day, count: 5000, bytes: 32 * mebibyte },
  { reads: 0, ageMs: 30 * day, count: 100_000, bytes: 256 * mebibyte },
];

const unfinished = "status IN ('running', 'paused')";
const summaryColumns = `id, tool, hazard, verdict, approved, entrance, client, request_id AS requestId, status, progress, error, owner,
  started_at AS startedAt, finished_at AS finishedAt`;

export interface OperationFilter {
  status?: OperationStatus;
  tool?: string;
  changesOnly: boolean;
  /** The id of an operation; only older ones are listed. */
  before?: string;
  limit: number;
}

/** The journal of operations and their steps, shared by every server process of a project. */
export class Store {
  /** The revision of each step that was saved last. A step is written again only when it has changed. */
  readonly #written = new WeakMap<StepRecord, string>();

  private constructor(
    readonly database: Database,
    readonly owners: Owners,
    readonly leases: LeaseQueue,
  ) {}

  static async open(folder: string): Promise<Store> {
    const open = await loadSqlite();
    const database = open(join(folder, "store.db"));
    try {
      await prepareStore(database);
    } catch (error) {
      database.close();
      throw error;
    }
    const owners = new Owners(join(folder, "owners"), open);
    return new Store(database, owners, new LeaseQueue(() => open(join(folder, "lease.db")), owners));
  }

  save(operations: readonly OperationRecord[]): void {
    this.database.transaction(() => {
      for (const operation of operations) this.#write(operation);
    });
    for (const { steps } of operations) for (const step of steps) this.#written.set(step, revisionOf(step));
  }

  /** Saves a new operation, unless another has its requestId: then that one is returned. */
  claim(operation: OperationRecord): OperationRecord | undefined {
    return this.database.transaction(() => {
      const first = this.#find("request_id", operation.requestId);
      if (first === undefined) this.#write(operation);
      return first;
    });
  }

  find(id: string): OperationRecord | undefined {
    return this.#find("id", id);
  }

  /** Newest first, without arguments, results and steps. */
  list({ status, tool, changesOnly, before, limit }: OperationFilter): OperationRecord[] {
    const rows = this.database.all(
      `SELECT ${summaryColumns} FROM operations
       WHERE status = coalesce(?, status) AND tool = coalesce(?, tool) AND (NOT ? OR hazard <> 'read')
         AND (? IS NULL OR (started_at, rowid) < (SELECT started_at, rowid FROM operations WHERE id = ?))
       ORDER BY started_at DESC, rowid DESC LIMIT ?`,
      status ?? null,
      toTextColumn(tool),
      Number(changesOnly),
      toTextColumn(before),
      toTextColumn(before),
      limit,
    );
    return rows.map((row) => operationFromRow(row, []));
  }

  /** Makes this process the owner of an operation whose server is gone. Of several that try, one succeeds. */
  adopt(record: OperationRecord): boolean {
    if (!this.isOrphan(record)) return false;
    const sql = `UPDATE operations SET owner = ?, request = NULL WHERE id = ? AND ${unfinished} AND owner IS ?`;
    return this.database.run(sql, this.owners.self, record.id, record.owner ?? null) > 0;
  }

  /** A later request replaces an earlier one that was not taken yet, unless that one was to cancel. */
  request(id: string, request: ControlRequest): void {
    this.database.run(
      `UPDATE operations SET request = ? WHERE id = ? AND ${unfinished} AND request IS NOT 'cancel'`,
      request,
      id,
    );
  }

  takeRequest(id: string): ControlRequest | undefined {
    const [row] = this.database.all("SELECT request FROM operations WHERE id = ?", id);
    const request = controlRequests.find((known) => row?.request === known);
    if (request !== undefined)
      this.database.run("UPDATE operations SET request = NULL WHERE id = ? AND request = ?", id, request);
    return request;
  }

  /** Unfinished changes whose server is gone. */
  orphans(): OperationRecord[] {
    const rows = this.database.all(`SELECT ${summaryColumns} FROM operations WHERE ${unfinished} AND hazard <> 'read'`);
    return rows.map((row) => operationFromRow(row, [])).filter((record) => this.isOrphan(record));
  }

  isOrphan(record: OperationRecord): boolean {
    return isUnfinished(record) && (record.owner === undefined || !this.owners.isAlive(record.owner));
  }

  /** The effects of every step that wrote files, newest operation first. The snapshots that they name must be kept. */
  effectsKept(): { operation: string; unfinished: boolean; startedAt: number; effects: Effect[] }[] {
    const rows = this.database.all(
      `SELECT id, operations.${unfinished} AS open, operations.started_at AS startedAt, effects
       FROM steps JOIN operations ON id = operation WHERE effects LIKE '%"file"%' ORDER BY operations.started_at DESC`,
    );
    return rows.map((row) => ({
      operation: String(row.id),
      unfinished: row.open === 1,
      startedAt: Number(row.startedAt),
      effects: effectSchema.array().parse(JSON.parse(String(row.effects))),
    }));
  }

  /** Counts one use of a rate limit. If it is used up, returns the milliseconds until the next use is allowed. */
  spend(limit: string, calls: number, windowMs: number): number | undefined {
    return this.database.transaction(() => {
      const now = Date.now();
      this.database.run("DELETE FROM rate_uses WHERE expires_at <= ?", now);
      const [row] = this.database.all(
        "SELECT count(*) AS used, min(expires_at) AS first FROM rate_uses WHERE rule = ?",
        limit,
      );
      if (row && Number(row.used) >= calls) return Number(row.first) - now;
      this.database.run("INSERT INTO rate_uses (rule, expires_at) VALUES (?, ?)", limit, now + windowMs);
      return undefined;
    });
  }

  /** Drops operations past their age, and the oldest past the count or the size. An unfinished change stays. */
  prune(now: number): void {
    for (const { reads, ageMs, count, bytes } of retention) {
      this.database.run(
        `DELETE FROM operations WHERE rowid IN (
           SELECT row FROM (
             SELECT rowid AS row, status, started_at, row_number() OVER newest AS rank, sum(bytes) OVER newest AS total
             FROM operations WHERE (hazard = 'read') = ? WINDOW newest AS (ORDER BY started_at DESC, rowid DESC))
           WHERE (? OR NOT ${unfinished}) AND (started_at < ? OR (rank > 1 AND (rank > ? OR total > ?))))`,
        reads,
        reads,
        now - ageMs,
        count,
        bytes,
      );
    }
    this.database.run("INSERT OR REPLACE INTO maintenance (task, done_at) VALUES ('prune', ?)", now);
    this.owners.forgetDead();
  }

  /** When any server last pruned the store. */
  prunedAt(): number {
    const [row] = this.database.all("SELECT done_at FROM maintenance WHERE task = 'prune'");
    return Number(row?.done_at ?? 0);
  }

  close(): void {
    this.leases.close();
    this.owners.close();
    this.database.close();
  }

  #find(column: "id" | "request_id", value: string | undefined): OperationRecord | undefined {
    const [row] = this.database.all(
      `SELECT ${summaryColumns}, args, result FROM operations WHERE ${column} = ?`,
      toTextColumn(value),
    );
    if (!row) return undefined;
    const steps = this.database.all(
      `SELECT command, tool, run, hazard, verdict, target, args, status, attempt, durability, sent, effects, result,
         error, started_at AS startedAt, finished_at AS finishedAt
       FROM steps WHERE operation = ? ORDER BY position`,
      String(row.id),
    );
    return operationFromRow(row, steps);
  }

  #write(operation: OperationRecord): void {
    this.database.run(saveOperation, ...operationValues(operation, isUnfinished(operation) ? this.owners.self : null));
    for (const [position, step] of operation.steps.entries()) {
      if (this.#written.get(step) !== revisionOf(step))
        this.database.run(saveStep, ...stepValues(operation.id, position, step));
    }
  }
}
