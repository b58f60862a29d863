import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { retryIfLocked } from "../../common/atomic-write.ts";
import { readMeta } from "../index/meta-file.ts";
import { isThere } from "./confine.ts";
import { statOf } from "./disk.ts";

/** Renames an asset and its .meta. It skips one that has already gone, so it also finishes an interrupted move. */
export async function renameWithMeta(root: string, from: string, to: string): Promise<void> {
  await mkdir(dirname(join(root, to)), { recursive: true });
  for (const suffix of ["", ".meta"]) {
    const old = join(root, from + suffix);
    if (isThere(old)) await retryIfLocked(() => rename(old, join(root, to + suffix)));
  }
}

/** The GUID of the asset at this path of the project, read from the disk and not from the index. */
export function guidAt(root: string, path: string): string | undefined {
  return guidInMeta(join(root, `${path}.meta`));
}

export function guidInMeta(file: string): string | undefined {
  const stats = statOf(file);
  return stats && readMeta({ file, size: stats.size }).guid;
}
