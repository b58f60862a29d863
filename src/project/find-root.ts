import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ScenewardError } from "../common/errors.ts";

function isProject(folder: string): boolean {
  return existsSync(join(folder, "Assets")) && existsSync(join(folder, "ProjectSettings"));
}

/** The named project, or else the one that holds the working folder. */
export function findProjectRoot(named: string | undefined): string {
  const start = resolve(named ?? ".");
  if (!existsSync(start)) throw new ScenewardError("NOT_A_PROJECT", `There is no folder ${start}.`);
  for (let folder = realpathSync.native(start); ; folder = dirname(folder)) {
    if (isProject(folder)) return folder;
    if (named !== undefined || dirname(folder) === folder) {
      throw new ScenewardError(
        "NOT_A_PROJECT",
        `${start} is no Unity project: one has the folders Assets and ProjectSettings.`,
      );
    }
  }
}
