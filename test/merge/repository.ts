import { readFileSync } from "node:fs";
import { join } from "node:path";
import { commitAll, git } from "../support/git.ts";
import { writeFiles } from "../support/project.ts";

export const chest = "Assets/Prefabs/Chest.prefab";

export const read = (project, path = chest) => readFileSync(join(project, path), "utf8");

/** Replaces the first place of each text in the chest, and commits. */
export function commitEdit(project, replacements, repository = project) {
  writeFiles(project, { [chest]: withEdits(read(project), replacements) });
  commitAll(repository);
}

export function withEdits(text, replacements) {
  return Object.entries(replacements).reduce((edited, [from, to]) => edited.replace(from, to), text);
}

/** The output of a Git command that must stop at a conflict. */
export function conflicting(folder, ...args) {
  try {
    git(folder, ...args);
  } catch (error) {
    return `${error.stdout}${error.stderr}`;
  }
  throw new Error(`git ${args.join(" ")} met no conflict.`);
}
