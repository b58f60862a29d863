import { join } from "node:path";
import { diskAdvice } from "../common/disk-advice.ts";
import { type Effect, effectSchema } from "../common/effects.ts";
import { Database } from "./database.ts";
import { LeaseQueue } from "./lease-queue.ts";
import { migrate, refuseIfNewer } from "./migrations.ts";
import { Owners } from "./owners.ts";
import { type ChangedSteps, RecordWriter } from "./record-writer.ts";
import {
  type ControlRequest,
  controlRequests,
  isUnfinished,
  type OperationRecord,
  type OperationStatus,
  operationFromRow,
  toTextColumn,
} from "./records.ts";
import { type Connect, isDamaged } from "./sqlite.ts";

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
  readonly database: Database;
  readonly owners: Owners;
  readonly leases: LeaseQueue;
  readonly #writer: RecordWriter;

  constructor(folder: string, connect: Connect) {
    this.database = new Database(connect, join(folder, "store.db"), { durable: true, check: refuseIfNewer });
    this.owners = new Owners(join(folder, "owners"), connect);
    this.leases = new LeaseQueue(new Database(connect, join(folder, "lease.db"), { durable: false }), this.owners);
    this.#writer = new RecordWriter(this.database, this.owners);
    try {
      this.owners.refuseIfLocksDontCross();
      migrate(this.database);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Whether one of its files was deleted, moved or replaced, so that other processes no longer see what it writes. */
  get isGone(): boolean {
    return this.database.isGone || this.owners.isGone || this.leases.database.isGone;
  }

  save(operations: readonly OperationRecord[], changed: ChangedSteps = "any"): void {
    const saves = this.database.transaction(() => operations.map((record) => this.#writer.write(record, changed)));
    for (const committed of saves) committed();
  }

  /** Saves every record that can be saved, and returns the others with the reason. A failure of the disk is thrown. */
  saveEach(operations: readonly OperationRecord[]): Map<OperationRecord, unknown> {
    try {
      this.save(operations);
      return new Map();
    } catch (error) {
      if (diskAdvice(error) !== undefined || isDamaged(error)) throw error;
      if (operations.length <= 1) return new Map(operations.map((record) => [record, error]));
      const half = Math.ceil(operations.length / 2);
      return new Map([...this.saveEach(operations.slice(0, half)), ...this.saveEach(operations.slice(half))]);
    }
  }

  /** Saves a new operation, unless another has its requestId: then that one is returned. */
  claim(operation: OperationRecord): OperationRecord | undefined {
    return this.database.transaction(() => {
      const first = this.#find("request_id", operation.requestId);
      if (first === undefined) this.#writer.write(operation);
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

  /** Whether an operation has recorded an effect, such as a file that it was about to write. */
  hasEffects(id: string): boolean {
    return this.database.all("SELECT 1 FROM steps WHERE operation = ? AND effects IS NOT NULL LIMIT 1", id).length > 0;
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

  /** The effects of other operations' steps that began at this time or later, oldest first. */
  effectsSince(time: number, except: string): { operation: string; tool: string; effects: Effect[] }[] {
    const rows = this.database.all(
      `SELECT id, operations.tool AS tool, effects FROM steps JOIN operations ON id = operation
       WHERE steps.started_at >= ? AND id <> ? AND effects IS NOT NULL ORDER BY steps.started_at`,
      time,
      except,
    );
    return rows.map((row) => ({
      operation: String(row.id),
      tool: String(row.tool),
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
    this.leases.database.close();
    this.owners.close();
    this.database.close();
  }

  #find(column: "id" | "request_id", value: string | undefined): OperationRecord | undefined {
    const [row] = this.database.all(
      `SELECT ${summaryColumns}, coalesce(json, args) AS args, result
       FROM operations LEFT JOIN large_arguments ON operation = id WHERE ${column} = ?`,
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
}
