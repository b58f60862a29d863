import { join } from "node:path";
import { isRecord } from "../common/json.ts";
import { type Database, loadSqlite, type SqlValue, type Statement, transaction } from "./database.ts";
import { prepareStore } from "./migrations.ts";
import { Owners } from "./owners.ts";
import { type OperationRecord, type OperationStatus, operationFromRow, toJsonColumn, toTextColumn } from "./records.ts";

const day = 24 * 60 * 60 * 1000;
const mebibyte = 1024 * 1024;

/** Reads have their own allowance, so that no number of them can push out a change and its requestId. */
const retention = [
  { reads: 1, ageMs: 7 * day, count: 5000, bytes: 32 * mebibyte },
  { reads: 0, ageMs: 30 * day, count: 100_000, bytes: 256 * mebibyte },
];

const summaryColumns = `id, tool, hazard, entrance, client, request_id AS requestId, status, progress, error, owner,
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
  readonly #statements = new Map<string, Statement>();

  private constructor(
    readonly database: Database,
    readonly owners: Owners,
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
    return new Store(database, new Owners(join(folder, "owners"), open));
  }

  save(operations: Iterable<OperationRecord>): void {
    transaction(this.database, () => {
      for (const operation of operations) this.#write(operation);
    });
  }

  /** Saves a new operation, unless another has its requestId: then that one is returned. */
  claim(operation: OperationRecord): OperationRecord | undefined {
    return transaction(this.database, () => {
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
    const rows = this.#all(
      `SELECT ${summaryColumns} FROM operations
       WHERE status = coalesce(?, status) AND tool = coalesce(?, tool) AND (NOT ? OR hazard <> 'read')
         AND (? IS NULL OR (started_at, rowid) < (SELECT started_at, rowid FROM operations WHERE id = ?))
       ORDER BY started_at DESC, rowid DESC LIMIT ?`,
      [status ?? null, toTextColumn(tool), Number(changesOnly), toTextColumn(before), toTextColumn(before), limit],
    );
    return rows.map((row) => operationFromRow(row, []));
  }

  /** Makes this process the owner of an operation whose server is gone. Of several that try, one succeeds. */
  adopt({ id, owner }: OperationRecord): boolean {
    if (owner !== undefined && this.owners.isAlive(owner)) return false;
    const sql = "UPDATE operations SET owner = ? WHERE id = ? AND status = 'running' AND owner IS ?";
    return this.#run(sql, [this.owners.self, id, owner ?? null]) > 0;
  }

  requestCancel(id: string): void {
    this.#run("UPDATE operations SET cancel_requested = 1 WHERE id = ? AND status = 'running'", [id]);
  }

  isCancelRequested(id: string): boolean {
    const [row] = this.#all("SELECT cancel_requested FROM operations WHERE id = ?", [id]);
    return isRecord(row) && row.cancel_requested === 1;
  }

  /** Drops operations past their age, and the oldest finished ones past the count or the size. */
  prune(now: number): void {
    for (const { reads, ageMs, count, bytes } of retention) {
      this.#run(
        `DELETE FROM operations WHERE rowid IN (
           SELECT row FROM (
             SELECT rowid AS row, status, started_at, row_number() OVER newest AS rank, sum(bytes) OVER newest AS total
             FROM operations WHERE (hazard = 'read') = ? WINDOW newest AS (ORDER BY started_at DESC, rowid DESC))
           WHERE started_at < ? OR (status <> 'running' AND rank > 1 AND (rank > ? OR total > ?)))`,
        [reads, now - ageMs, count, bytes],
      );
    }
    this.owners.forgetDead();
  }

  close(): void {
    this.owners.close();
    this.database.close();
  }

  #find(column: "id" | "request_id", value: string | undefined): OperationRecord | undefined {
    const [row] = this.#all(`SELECT ${summaryColumns}, args, result FROM operations WHERE ${column} = ?`, [
      toTextColumn(value),
    ]);
    if (!isRecord(row)) return undefined;
    const steps = this.#all(
      `SELECT command, hazard, target, args, status, sent, result, error, started_at AS startedAt, finished_at AS finishedAt
       FROM steps WHERE operation = ? ORDER BY position`,
      [String(row.id)],
    );
    return operationFromRow(row, steps);
  }

  #write(operation: OperationRecord): void {
    const args = JSON.stringify(operation.args ?? null);
    const result = toJsonColumn(operation.result);
    this.#run(
      `INSERT INTO operations (id, tool, hazard, args, entrance, client, request_id, status, progress, result, error,
         owner, started_at, finished_at, bytes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT (id) DO UPDATE SET request_id = excluded.request_id, status = excluded.status,
         progress = excluded.progress, result = excluded.result, error = excluded.error, owner = excluded.owner,
         finished_at = excluded.finished_at, bytes = excluded.bytes`,
      [
        operation.id,
        toTextColumn(operation.tool),
        operation.hazard,
        args,
        operation.entrance,
        toTextColumn(operation.client),
        toTextColumn(operation.requestId),
        operation.status,
        toTextColumn(operation.progress),
        result,
        toJsonColumn(operation.error),
        operation.status === "running" ? this.owners.self : null,
        operation.startedAt,
        operation.finishedAt ?? null,
        args.length + (result?.length ?? 0),
      ],
    );
    for (const [position, step] of operation.steps.entries()) {
      this.#run(
        `INSERT OR REPLACE INTO steps (operation, position, command, hazard, target, args, status, sent, result, error,
           started_at, finished_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        [
          operation.id,
          position,
          toTextColumn(step.command),
          step.hazard,
          toTextColumn(step.target),
          toJsonColumn(step.args),
          step.status,
          toJsonColumn(step.sent),
          toJsonColumn(step.result),
          toJsonColumn(step.error),
          step.startedAt,
          step.finishedAt ?? null,
        ],
      );
    }
  }

  #all(sql: string, values: SqlValue[]): unknown[] {
    return this.#statement(sql).all(...values);
  }

  #run(sql: string, values: SqlValue[]): number {
    return Number(this.#statement(sql).run(...values).changes);
  }

  #statement(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
