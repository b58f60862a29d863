import { findProjectRoot } from "../project/find-root.ts";

/** The project of the first folder that lies in a project. If none does, the last folder, so that the error names it. */
export function firstProject(folders: string[]): string | undefined {
  for (const folder of folders) {
    try {
      return findProjectRoot(folder === "." ? undefined : folder);
    } catch {
      // Try the next.
    }
  }
  return folders.at(-1);
}
