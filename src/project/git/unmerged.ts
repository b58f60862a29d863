import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Three } from "../../scene/merge/conflict.ts";
import { GitRepository } from "./repository.ts";
import { ProjectPaths } from "./revision.ts";

/** A file that Git's index holds in several versions. */
export interface UnmergedFile {
  /** As Unity writes it. */
  path: string;
  /** Its place on disk. */
  file: string;
  blobs: Three<string | undefined>;
}

export interface Unmerged {
  repository: GitRepository;
  files: UnmergedFile[];
  /** From the repository's root: those that are outside the project, links or submodules. */
  others: string[];
}

export type GitOperation = "merge" | "rebase" | "cherry-pick" | "revert";

const stages = ["base", "ours", "theirs"] as const;

/** A rebase picks commits and may merge, so it comes first. */
const operationMarks: [name: string, operation: GitOperation][] = [
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["MERGE_HEAD", "merge"],
];

/** It needs no Git, so a project that is in no repository costs no process. */
export function isInRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

/** Undefined if the project is in no repository. It throws if there is one and Git can't read it. */
export async function findUnmerged(projectRoot: string, signal?: AbortSignal): Promise<Unmerged | undefined> {
  if (!isInRepository(projectRoot)) return undefined;
  const repository = await GitRepository.open(projectRoot, signal);
  const listing = (await repository.run(["ls-files", "--unmerged", "-z"])).toString();
  const files = new Map<string, UnmergedFile>();
  const others = new Set<string>();
  let paths: ProjectPaths | undefined;
  for (const [, mode = "", blob, stage, name = ""] of listing.matchAll(/(\d+) (\w+) ([123])\t([^\0]+)\0/g)) {
    paths ??= new ProjectPaths(repository, projectRoot);
    const path = paths.toUnity(name);
    if (!path || !mode.startsWith("100")) {
      others.add(name);
      continue;
    }
    const blobs = files.get(name)?.blobs ?? { base: undefined, ours: undefined, theirs: undefined };
    blobs[stages[Number(stage) - 1] ?? "base"] = blob;
    files.set(name, { path, file: join(repository.root, name), blobs });
  }
  return {
    repository,
    files: [...files].flatMap(([name, file]) => (others.has(name) ? [] : file)),
    others: [...others],
  };
}

/** Undefined after a command that leaves no mark, such as `git stash pop`. */
export async function operationInProgress(repository: GitRepository): Promise<GitOperation | undefined> {
  const folder = (await repository.run(["rev-parse", "--absolute-git-dir"])).toString().replace(/\n$/, "");
  return operationMarks.find(([name]) => existsSync(join(folder, name)))?.[1];
}
