import { admitPaths } from "../../backends/files/recording.ts";
import { isMeta, withoutMeta } from "../../common/asset-path.ts";
import type { EffectOf } from "../../common/effects.ts";
import { snapshotTree } from "../../project/files/tree.ts";
import type { DiskEffect } from "../file-decisions.ts";
import type { EffectHandler, RevertSteps } from "../handler.ts";
import type { ProjectRun } from "../project-run.ts";
import { prepareFiles } from "./file.ts";

type Snapshot = EffectOf<"snapshot">;

/** Nobody knows who has changed the files since a snapshot, so without `discard` the changes are only listed. */
export const snapshotHandler: EffectHandler<Snapshot, ProjectRun> = {
  oneAtATime: true,
  describe: ({ paths }) => `the snapshot of ${paths.join(", ")}`,
  prepareRevert: ([snapshot], run) => prepareRestore(snapshot, run),
};

async function* prepareRestore(snapshot: Snapshot, run: ProjectRun): RevertSteps {
  const what = snapshotHandler.describe(snapshot);
  const changes = await changesSince(snapshot, run);
  if (changes === undefined) return run.keep(what, "it is no longer kept", [snapshot]);
  const paths = new Set(changes.map(({ path }) => path));
  if (changes.length > 0 && run.job.discard) {
    await admitPaths(run.context, [...paths]);
    yield* prepareFiles(changes, run);
  } else if (changes.length > 0) {
    for (const change of changes) {
      if (!(isMeta(change.path) && paths.has(withoutMeta(change.path))))
        run.keep(change.path, `${verbFor(change)} since the snapshot`);
    }
    run.keep(what, "revert with discard: true gives up those changes; dryRun shows their diffs");
    yield { preview: () => showDiffs(changes, run), apply: async () => {} };
  }
  if (changes.every((change) => run.isReverted(change))) yield run.alreadyUndone([snapshot]);
  else run.keepUnlisted([snapshot]);
}

function showDiffs(changes: readonly DiskEffect[], run: ProjectRun): Promise<void> {
  for (const { path, before } of changes.filter((change) => change.kind === "file"))
    run.disk.addDiff(path, before === null ? null : { file: run.snapshots.fileOf(before) });
  return run.markReverted([], ["What has changed since the snapshot goes only with discard: true"]);
}

/** The differences from the snapshot, as the effects of one operation. Undefined if the snapshot is gone. */
async function changesSince(snapshot: Snapshot, run: ProjectRun): Promise<DiskEffect[] | undefined> {
  const listing = run.snapshots.listing(snapshot.file);
  if (listing === undefined) return undefined;
  const now = snapshotTree(run.root, snapshot.paths);
  const files = new Map(Object.entries(listing.files));
  const [folders, foldersNow] = [new Set(listing.folders), new Set(now.folders)];
  const changes: DiskEffect[] = [];
  for (const path of new Set([...files.keys(), ...now.files])) {
    const [before, after] = [files.get(path) ?? null, await run.disk.hashOf(path)];
    const isFirstImport =
      before === null && isMeta(path) && (files.has(withoutMeta(path)) || folders.has(withoutMeta(path)));
    if (before !== after && !isFirstImport)
      changes.push({ kind: "file", path, before, after, mode: listing.modes?.[path] });
  }
  for (const path of new Set([...folders, ...foldersNow])) {
    const exists = run.disk.isAssumed(path) ? run.disk.isFolder(path) : foldersNow.has(path);
    if (folders.has(path) !== exists) changes.push({ kind: "folder", path, created: exists });
  }
  return changes;
}

function verbFor(change: DiskEffect): string {
  if (change.kind === "folder") return change.created ? "made" : "deleted";
  return change.before === null ? "made" : change.after === null ? "deleted" : "changed";
}
