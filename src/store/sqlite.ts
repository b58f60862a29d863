export type SqlValue = string | number | null;

export interface Statement {
  run(...values: SqlValue[]): { changes: number | bigint };
  all(...values: SqlValue[]): unknown[];
}

/** What libsql and node:sqlite have in common. */
export interface Connection {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

export type Connect = (file: string) => Connection;

/** libsql, or Node's own SQLite where libsql has no build, as on Windows for Arm. */
export async function loadSqlite(): Promise<Connect> {
  try {
    const { default: Libsql } = await import("libsql");
    return (file) => new Libsql(file);
  } catch (cause) {
    const builtIn: { DatabaseSync: new (file: string) => Connection } | undefined = await import(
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

export function isDamaged(error: unknown): boolean {
  return error instanceof Error && /malformed|not a database/.test(error.message);
}
