import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ScenewardError } from "../common/errors.ts";

/** The real path of the named folder, or else of the working folder. */
export function startFolder(named: string | undefined): string {
  const start = resolve(named ?? ".");
  if (!existsSync(start)) throw new ScenewardError("NOT_A_PROJECT", `There is no folder ${start}.`);
  return realpathSync.native(start);
}

/** The Unity project that is this folder, or holds it. */
export function projectAround(folder: string): string | undefined {
  if (existsSync(join(folder, "Assets")) && existsSync(join(folder, "ProjectSettings"))) return folder;
  return dirname(folder) === folder ? undefined : projectAround(dirname(folder));
}

/** The named project, or else the one that holds the working folder. */
export function findProjectRoot(named: string | undefined): string {
  const start = startFolder(named);
  const root = projectAround(start);
  if (root !== undefined && (named === undefined || root === start)) return root;
  const message = `${resolve(named ?? ".")} is no Unity project: one has the folders Assets and ProjectSettings.`;
  throw new ScenewardError("NOT_A_PROJECT", message);
}
