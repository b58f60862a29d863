import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { temporaryFolder } from "../support/project.ts";

const read = (name) => readFileSync(new URL(`recorded/${name}`, import.meta.url));

export const recorded = (name) => JSON.parse(read(`${name}.json`));

/** Unpacks one of the recorded projects into a temporary folder. */
export function unpackProject(name) {
  const root = temporaryFolder();
  // With -m the files are dated now, so that none is pruned for its age.
  execFileSync("tar", ["-xzmf", "-"], { cwd: root, input: read(`${name}.tar.gz`) });
  return root;
}

/** A project with the release's store in it. Its times are moved up to a minute ago, since old operations are pruned. */
export function unpackStore(name) {
  const root = unpackProject(name);
  const database = new Database(join(root, "UserSettings/Sceneward/store.db"));
  database.exec(`
    CREATE TEMP TABLE shift AS SELECT ${Date.now() - 60_000} - max(started_at) AS ms FROM operations;
    UPDATE operations SET started_at = started_at + ms, finished_at = finished_at + ms FROM shift;
    UPDATE steps SET started_at = started_at + ms, finished_at = finished_at + ms FROM shift;`);
  database.close();
  return root;
}
