import { isRecord } from "../common/json.ts";

export type SqlValue = string | number | null;

interface Statement {
  run(...values: SqlValue[]): { changes: number | bigint };
  all(...values: SqlValue[]): unknown[];
}

/** What libsql and node:sqlite have in common. */
interface Connection {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

/** A connection to SQLite that prepares each statement once. */
export class Database {
  readonly #statements = new Map<string, Statement>();

  constructor(private readonly connection: Connection) {}

  exec(sql: string): void {
    this.connection.exec(sql);
  }

  all(sql: string, ...values: SqlValue[]): Record<string, unknown>[] {
    return this.#statement(sql)
      .all(...values)
      .filter(isRecord);
  }

  /** Returns how many rows it changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.#statement(sql).run(...values).changes);
  }

  /** Takes the write lock first, so that another process's write can't make the transaction fail half way. */
  transaction<T>(work: () => T): T {
    this.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      try {
        this.exec("ROLLBACK");
      } catch {
        // SQLite has rolled back by itself, as it does on a full disk.
      }
      throw error;
    }
  }

  close(): void {
    this.connection.close();
  }

  #statement(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

export type OpenDatabase = (file: string) => Database;

/** libsql, or Node's own SQLite where libsql has no build, as on Windows for Arm. */
export async function loadSqlite(): Promise<OpenDatabase> {
  try {
    const { default: Libsql } = await import("libsql");
    return (file) => new Database(new Libsql(file));
  } catch (cause) {
    const builtIn: { DatabaseSync: new (file: string) => Connection } | undefined = await import(
      ["node", "sqlite"].join(":")
    ).catch(() => undefined);
    if (builtIn === undefined)
      throw new Error("libsql did not load, and only Node 22.13 or newer can do without it", { cause });
    return (file) => new Database(new builtIn.DatabaseSync(file));
  }
}

export function isBusy(error: unknown): boolean {
  return error instanceof Error && /database is locked/.test(error.message);
}
