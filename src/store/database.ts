export type SqlValue = string | number | null;

export interface Statement {
  run(...values: SqlValue[]): { changes: number | bigint };
  all(...values: SqlValue[]): unknown[];
}

/** What libsql and node:sqlite have in common. */
export interface Database {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

export type OpenDatabase = (file: string) => Database;

/** libsql, or Node's own SQLite where libsql has no build, as on Windows for Arm. */
export async function loadSqlite(): Promise<OpenDatabase> {
  try {
    const { default: Libsql } = await import("libsql");
    return (file) => new Libsql(file);
  } catch (cause) {
    const builtIn: { DatabaseSync: new (file: string) => Database } | undefined = await import(
      ["node", "sqlite"].join(":")
    ).catch(() => undefined);
    if (builtIn === undefined)
      throw new Error("libsql did not load, and only Node 22.13 or newer can do without it", { cause });
    return (file) => new builtIn.DatabaseSync(file);
  }
}

export function isBusy(error: unknown): boolean {
  return error instanceof Error && /database is locked/.test(error.message);
}

/** Takes the write lock first, so that a transaction never fails half way for another process's sake. */
export function transaction<T>(database: Database, work: () => T): T {
  database.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } catch (error) {
    try {
      database.exec("ROLLBACK");
    } catch {
      // SQLite has rolled back by itself, as it does on a full disk.
    }
    throw error;
  }
}
