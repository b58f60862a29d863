import { orUndefined } from "../common/errors.ts";
import { findProjectRoot } from "../project/find-root.ts";

/** The project of the first folder that lies in a project. If none does, the last folder, so that the error names it. */
export function firstProject(folders: string[]): string | undefined {
  for (const folder of folders) {
    const root = orUndefined(() => findProjectRoot(folder === "." ? undefined : folder));
    if (root !== undefined) return root;
  }
  return folders.at(-1);
}
