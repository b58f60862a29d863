import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { foldCase } from "../../common/asset-path.ts";
import { retryIfLocked } from "../../common/atomic-write.ts";
import { ScenewardError } from "../../common/errors.ts";
import { realPathOrNothing } from "../../common/file-probes.ts";
import { readMeta } from "../index/meta-file.ts";
import { isThere } from "./confine.ts";
import { statOf } from "./disk.ts";

/** Renames an asset and its .meta. It skips one that has already gone, so it also finishes an interrupted move. */
export async function renameWithMeta(root: string, from: string, to: string): Promise<void> {
  const taken = overwrittenByMove(root, from, to);
  if (taken !== undefined) throw new ScenewardError("ALREADY_EXISTS", `${taken} already exists.`);
  await mkdir(dirname(join(root, to)), { recursive: true });
  for (const suffix of ["", ".meta"]) {
    const old = join(root, from + suffix);
    if (isThere(old)) await retryIfLocked(() => rename(old, join(root, to + suffix)));
  }
}

/** What renaming an asset and its .meta would replace, if anything. */
function overwrittenByMove(root: string, from: string, to: string): string | undefined {
  const suffix = ["", ".meta"].find((end) => isThere(join(root, from + end)) && isTaken(root, to + end, from + end));
  return suffix === undefined ? undefined : to + suffix;
}

/** Whether something is at `path` that is not the file `own`. Where letter case doesn't count, both may name one file. */
export function isTaken(root: string, path: string, own: string): boolean {
  if (!isThere(join(root, path))) return false;
  return foldCase(path) !== foldCase(own) || realPathOrNothing(join(root, path)) !== realPathOrNothing(join(root, own));
}

/** The GUID of the asset at this path of the project, read from the disk and not from the index. */
export function guidAt(root: string, path: string): string | undefined {
  return guidInMeta(join(root, `${path}.meta`));
}

export function guidInMeta(file: string): string | undefined {
  const stats = statOf(file);
  return stats && readMeta({ file, size: stats.size }).guid;
}
