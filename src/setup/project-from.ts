import { findProjectRoot } from "../project/find-root.ts";

/** The project that holds the first of these folders to lie in one. Else the last folder, for the error to name. */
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
