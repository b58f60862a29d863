import { join } from "node:path";
import { hasMeta } from "../../common/asset-path.ts";
import type { Effect } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import { isPackageManifest, isThere } from "../../project/files/confine.ts";
import type { Tree } from "../../project/files/tree.ts";
import { bounds, prune, pruningIsDue } from "../../project/snapshots/prune.ts";
import { isUnfinished } from "../../store/records.ts";
import type { ProjectContext } from "../context.ts";

/**
 * Asks the gate about these writes. A change to a package manifest is dangerous, since Unity runs what it fetches. So
 * is one that takes a git repository along, which may hold the only copy of somebody's commits.
 */
export function admitPaths(context: ProjectContext, paths: readonly string[]): Promise<void> {
  const repository = paths.map((path) => /^(.*?)\/\.git(\/|$)/i.exec(path)?.[1]).find(Boolean);
  if (repository) return context.admit({ paths, hazard: "danger", reason: `${repository} is a git repository.` });
  return context.admit({ paths, hazard: paths.some(isPackageManifest) ? "danger" : undefined });
}

/** The effect for the .meta of a new file or folder, whoever writes it, so that a revert removes the two together. */
export function newMetaEffect(root: string, path: string): Effect[] {
  const meta = `${path}.meta`;
  return hasMeta(path) && !isThere(join(root, meta)) ? [{ kind: "file", path: meta, before: null, after: "any" }] : [];
}

export function newFolders(root: string, folders: readonly string[]): Effect[] {
  return folders.flatMap((path): Effect[] => [{ kind: "folder", path, created: true }, ...newMetaEffect(root, path)]);
}

export function refuseIfTooLarge({ bytes }: Pick<Tree, "bytes">): void {
  if (bytes <= bounds.bytesAtOnce) return;
  const megabytes = (count: number): number => Math.ceil(count / 2 ** 20);
  throw new ScenewardError(
    "LIMIT_EXCEEDED",
    `That is ${megabytes(bytes)} MB, and a snapshot may hold ${megabytes(bounds.bytesAtOnce)} MB.`,
  );
}

/** A failure here costs only disk space, so it never fails the change that came before it. */
export async function pruneIfDue({ folders, store }: ProjectContext): Promise<void> {
  await store((journal) => {
    if (!pruningIsDue(folders)) return;
    prune(folders, {
      kept: journal.effectsKept(),
      isUnfinished: (id) => isUnfinished(journal.find(id) ?? { status: "success" }),
    });
  }).catch(() => {});
}
