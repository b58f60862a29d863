import type { GitOperation } from "../../project/git/unmerged.ts";
import type { Conflict } from "../../scene/merge/conflict.ts";

export interface FileStatus {
  path: string;
  /** How many of its conflicts have a choice. */
  settled: number;
  /** Those that have none. */
  conflicts: Conflict[];
  /** `written`: it is the merge with the choices so far. `edited`: it has changes of its own. `unwritten`: neither. */
  onDisk: "written" | "edited" | "unwritten";
  /** The fault that a merge with the choices so far would have. */
  unsound?: string;
}

export interface MergeStatus {
  isRepository: boolean;
  operation?: GitOperation;
  files: FileStatus[];
  /** Unmerged paths of the repository that are not files of the project. */
  others: string[];
}
