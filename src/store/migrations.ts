import { setTimeout as sleep } from "node:timers/promises";
import { ScenewardError } from "../common/errors.ts";
import { type Database, isBusy } from "./database.ts";

/** Entry n takes the store from version n to n + 1. A released entry never changes. */
const migrations = [
  `CREATE TABLE operations (
     id TEXT PRIMARY KEY,
     tool TEXT NOT NULL,
     hazard TEXT NOT NULL,
     verdict TEXT,
     approved TEXT,
     args TEXT NOT NULL,
     entrance TEXT NOT NULL,
     client TEXT NOT NULL,
     request_id TEXT,
     status TEXT NOT NULL,
     progress TEXT,
     result TEXT,
     error TEXT,
     owner TEXT,
     request TEXT,
     started_at INTEGER NOT NULL,
     finished_at INTEGER,
     bytes INTEGER NOT NULL
   );
   CREATE UNIQUE INDEX operations_by_request ON operations (request_id) WHERE request_id IS NOT NULL;
   CREATE INDEX operations_by_start ON operations (started_at);
   CREATE INDEX operations_unfinished ON operations (status) WHERE status IN ('running', 'paused');
   CREATE TABLE rate_uses (rule TEXT NOT NULL, expires_at INTEGER NOT NULL);
   -- With a rowid: otherwise each look-up reads whole rows, and one may hold megabytes.
   CREATE TABLE steps (
     operation TEXT NOT NULL REFERENCES operations (id) ON DELETE CASCADE,
     position INTEGER NOT NULL,
     command TEXT NOT NULL,
     tool TEXT NOT NULL,
     run TEXT,
     hazard TEXT NOT NULL,
     verdict TEXT,
     target TEXT,
     args TEXT,
     status TEXT NOT NULL,
     attempt INTEGER,
     sent TEXT,
     effects TEXT,
     result TEXT,
     error TEXT,
     started_at INTEGER NOT NULL,
     finished_at INTEGER,
     PRIMARY KEY (operation, position)
   );
   CREATE TABLE logs (
     id INTEGER PRIMARY KEY,
     name TEXT NOT NULL UNIQUE,
     entries INTEGER NOT NULL,
     bytes INTEGER NOT NULL,
     updated_at INTEGER NOT NULL
   );
   CREATE TABLE log_entries (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     log INTEGER NOT NULL,
     bytes INTEGER NOT NULL,
     entry TEXT NOT NULL
   );
   CREATE INDEX log_entries_by_log ON log_entries (log, id, bytes);
   CREATE TABLE spool_files (name TEXT PRIMARY KEY, taken INTEGER NOT NULL) WITHOUT ROWID;`,
  `ALTER TABLE steps ADD COLUMN durability TEXT;
   CREATE TABLE maintenance (task TEXT PRIMARY KEY, done_at INTEGER NOT NULL) WITHOUT ROWID;`,
];

export const storeVersion = migrations.length;
const busyTimeoutMs = 5000;

export async function prepareStore(database: Database): Promise<void> {
  database.exec(`PRAGMA busy_timeout = ${busyTimeoutMs}`);
  const found = versionOf(database);
  if (found > storeVersion) {
    const message = `The store has format ${found}, from a newer Sceneward; this one knows ${storeVersion}.`;
    throw new ScenewardError("STORE_FAILED", message, { next: "Update Sceneward. The store was left as it is." });
  }
  await useWriteAheadLog(database);
  database.exec("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
  if (found === storeVersion) return;
  database.transaction(() => {
    for (const migration of migrations.slice(versionOf(database))) database.exec(migration);
    database.exec(`PRAGMA user_version = ${storeVersion}`);
  });
}

function versionOf(database: Database): number {
  const [row] = database.all("PRAGMA user_version");
  return Number(row?.user_version ?? 0);
}

// SQLite doesn't apply the busy time-out to this switch, and two servers may make a new store at once.
async function useWriteAheadLog(database: Database): Promise<void> {
  for (const deadline = Date.now() + busyTimeoutMs; ; await sleep(10)) {
    try {
      return database.exec("PRAGMA journal_mode = WAL");
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
  }
}
