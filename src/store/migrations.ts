import { ScenewardError } from "../common/errors.ts";
import type { Database } from "./database.ts";

/** Entry n takes the store from version n to n + 1. What a released entry makes never changes. */
const migrations = [
  `CREATE TABLE file.operations (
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
   CREATE UNIQUE INDEX file.operations_by_request ON operations (request_id) WHERE request_id IS NOT NULL;
   CREATE INDEX file.operations_by_start ON operations (started_at);
   CREATE INDEX file.operations_unfinished ON operations (status) WHERE status IN ('running', 'paused');
   CREATE TABLE file.rate_uses (rule TEXT NOT NULL, expires_at INTEGER NOT NULL);
   -- With a rowid: otherwise each look-up reads whole rows, and one may hold megabytes.
   CREATE TABLE file.steps (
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
   CREATE TABLE file.logs (
     id INTEGER PRIMARY KEY,
     name TEXT NOT NULL UNIQUE,
     entries INTEGER NOT NULL,
     bytes INTEGER NOT NULL,
     updated_at INTEGER NOT NULL
   );
   CREATE TABLE file.log_entries (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     log INTEGER NOT NULL,
     bytes INTEGER NOT NULL,
     entry TEXT NOT NULL
   );
   CREATE INDEX file.log_entries_by_log ON log_entries (log, id, bytes);
   CREATE TABLE file.spool_files (name TEXT PRIMARY KEY, taken INTEGER NOT NULL) WITHOUT ROWID;`,
  `ALTER TABLE steps ADD COLUMN durability TEXT;
   CREATE TABLE file.maintenance (task TEXT PRIMARY KEY, done_at INTEGER NOT NULL) WITHOUT ROWID;
   -- SQLite writes a whole row again when one column changes, and a plan's row changes at each step.
   CREATE TABLE file.large_arguments (
     operation TEXT PRIMARY KEY REFERENCES operations (id) ON DELETE CASCADE,
     json TEXT NOT NULL
   );`,
];

export const storeVersion = migrations.length;

export function refuseIfNewer(database: Database): void {
  const found = versionOf(database);
  if (found <= storeVersion) return;
  const message = `The store has format ${found}, from a newer Sceneward; this one knows ${storeVersion}.`;
  throw new ScenewardError("STORE_FAILED", message, { next: "Update Sceneward. The store was left as it is." });
}

export function migrate(database: Database): void {
  if (versionOf(database) === storeVersion) return;
  database.transaction(() => {
    for (const migration of migrations.slice(versionOf(database))) database.exec(migration);
    database.exec(`PRAGMA file.user_version = ${storeVersion}`);
  });
}

function versionOf(database: Database): number {
  const [row] = database.all("PRAGMA file.user_version");
  return Number(row?.user_version ?? 0);
}
