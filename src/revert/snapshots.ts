import { join } from "node:path";
import { admitPaths } from "../backends/files/recording.ts";
import { isMeta, withoutMeta } from "../common/asset-path.ts";
import type { EffectOf } from "../common/effects.ts";
import { hashOfFile } from "../project/files/disk.ts";
import { snapshotTree } from "../project/files/tree.ts";
import { revertFiles } from "./files.ts";
import type { DiskEffect } from "./judge-files.ts";
import { describe, type Reversal } from "./reversal.ts";

export const snapshotGone = "it is no longer kept";

/** Nobody knows who has changed the files since, so it first only says what would go. */
export async function revertSnapshot(effect: EffectOf<"snapshot">, reversal: Reversal): Promise<void> {
  const changes = await changesSince(effect, reversal);
  if (changes === undefined) return reversal.leave(describe(effect), snapshotGone, [effect]);
  if (changes.length > 0 && !reversal.job.discard) {
    const paths = new Set(changes.map(({ path }) => path));
    for (const change of changes) {
      if (!(isMeta(change.path) && paths.has(withoutMeta(change.path))))
        reversal.leave(change.path, `${wordsFor(change)} since the snapshot`);
    }
    return reversal.leave(
      describe(effect),
      "revert with discard: true gives up those changes; dryRun shows their diffs",
      [effect],
    );
  }
  if (changes.length > 0) {
    await admitPaths(
      reversal.context,
      changes.map(({ path }) => path),
    );
    await revertFiles(changes, reversal);
  }
  if (changes.every(({ reverted }) => reverted)) await reversal.done([], [effect]);
  else reversal.leaveUnsaid([effect]);
}

/** How the files differ from the snapshot, as if one operation had made them so. Undefined if that is gone. */
export async function changesSince(
  { paths, file }: EffectOf<"snapshot">,
  { store, context }: Reversal,
): Promise<DiskEffect[] | undefined> {
  const listing = store.listing(file);
  if (listing === undefined) return undefined;
  const { root } = context.folders;
  const now = snapshotTree(root, paths);
  const [files, folders, foldersNow] = [
    new Map(Object.entries(listing.files)),
    new Set(listing.folders),
    new Set(now.folders),
  ];
  const changes: DiskEffect[] = [];
  for (const path of new Set([...files.keys(), ...now.files])) {
    const [before, after] = [files.get(path) ?? null, await hashOfFile(join(root, path))];
    const isFirstImport =
      before === null && isMeta(path) && (files.has(withoutMeta(path)) || folders.has(withoutMeta(path)));
    if (before !== after && !isFirstImport) changes.push({ kind: "file", path, before, after });
  }
  for (const path of new Set([...folders, ...foldersNow])) {
    if (folders.has(path) !== foldersNow.has(path))
      changes.push({ kind: "folder", path, created: foldersNow.has(path) });
  }
  return changes;
}

function wordsFor(change: DiskEffect): string {
  if (change.kind === "folder") return change.created ? "made" : "deleted";
  return change.before === null ? "made" : change.after === null ? "deleted" : "changed";
}
