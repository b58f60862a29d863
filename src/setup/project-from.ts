import { dirname, resolve } from "node:path";
import { orUndefined } from "../common/errors.ts";
import { findProjectRoot, projectAround } from "../project/find-root.ts";

/** The project of the first folder that lies in a project. If none does, the last folder, so that the error names it. */
export function firstProject(folders: string[]): string | undefined {
  for (const folder of folders) {
    const root = orUndefined(() => findProjectRoot(folder === "." ? undefined : folder));
    if (root !== undefined) return root;
  }
  return folders.at(-1);
}

/** The project that a file lies in, or would. */
export function projectHolding(file: string): string | undefined {
  return projectAround(dirname(resolve(file)));
}
