import { relative } from "node:path";
import type { ProjectContext } from "../../backends/context.ts";
import { isWithin } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { showPath } from "../../common/show-name.ts";
import { findUnmerged, operationInProgress, type Unmerged, type UnmergedFile } from "../../project/git/unmerged.ts";
import type { Choices } from "../../scene/merge/conflict.ts";
import { type Attempt, PendingMerge } from "./pending-merge.ts";
import type { FileStatus, MergeStatus } from "./results.ts";

export async function listConflicts({ path }: { path?: string }, context: ProjectContext): Promise<MergeStatus> {
  const { folders, signal } = context;
  const unmerged = await findUnmerged(folders.root, signal);
  const files: FileStatus[] = [];
  for await (const merge of pendingMerges(unmerged, path, context)) {
    const onDisk = merge.isWritten ? "written" : merge.isEdited ? "edited" : "unwritten";
    files.push(statusOf(merge.unmerged, merge.current, merge.choices, onDisk));
  }
  return mergeStatus(unmerged, files, path);
}

/** Those at or below `path`, which may be as Unity writes it or as it is on disk. */
export async function* pendingMerges(
  unmerged: Unmerged | undefined,
  path: string | undefined,
  { folders, signal }: ProjectContext,
): AsyncGenerator<PendingMerge> {
  if (!unmerged) return;
  const scope = path?.replaceAll("\\", "/").replace(/^\.(\/|$)|\/+$/g, "");
  for (const file of unmerged.files) {
    signal.throwIfAborted();
    const spellings = [
      file.path,
      relative(folders.root, file.file),
      relative(unmerged.repository.root, file.file),
      file.file,
    ];
    if (!scope || spellings.some((spelling) => isWithin(spelling.replaceAll("\\", "/"), scope)))
      yield await PendingMerge.open(unmerged.repository, folders, file);
  }
}

export function statusOf(
  { path }: UnmergedFile,
  attempt: Attempt,
  choices: Choices,
  onDisk: FileStatus["onDisk"],
): FileStatus {
  const conflicts = attempt.conflicts.filter(({ id }) => choices[id] === undefined);
  return { path, settled: attempt.conflicts.length - conflicts.length, conflicts, onDisk, unsound: attempt.unsound };
}

/** It refuses a path with no unmerged file while others have one, since "none" would then mislead. */
export async function mergeStatus(
  unmerged: Unmerged | undefined,
  files: FileStatus[],
  path: string | undefined,
): Promise<MergeStatus> {
  if (!unmerged) return { isRepository: false, files, others: [] };
  if (path !== undefined && files.length === 0 && unmerged.files.length > 0) {
    throw new ScenewardError("INVALID_ARGUMENT", `No unmerged file is at ${showPath(path)}.`, {
      next: "Name one of the candidates, or leave path out.",
      candidates: unmerged.files.slice(0, 20).map((file) => file.path),
    });
  }
  return {
    isRepository: true,
    operation: await operationInProgress(unmerged.repository),
    files,
    others: unmerged.others,
  };
}
