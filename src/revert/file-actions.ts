import { readdirSync } from "node:fs";
import { mkdir, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isMeta } from "../common/asset-path.ts";
import { isTemporaryName, retryIfLocked, writeAtomically } from "../common/atomic-write.ts";
import { isThere, realPathOf } from "../project/files/confine.ts";
import { hashOfFile, statOf } from "../project/files/disk.ts";
import type { DiskEffect, FileDecision } from "./file-decisions.ts";
import type { ProjectRun } from "./project-run.ts";

/** Removals come first, deepest first, and then restores, outermost first. An asset comes before its .meta. */
export function inWritingOrder(decisions: readonly FileDecision[]): FileDecision[] {
  const rank = ({ path, action }: FileDecision): number =>
    (action.startsWith("remove") ? -1 : 1) * path.split("/").length;
  return decisions.toSorted((a, b) => rank(a) - rank(b) || Number(isMeta(a.path)) - Number(isMeta(b.path)));
}

/** A file is copied for recovery first, and is replaced or removed only if it still is as it was when decided. */
export async function applyDecision({ path, action, current, target }: FileDecision, run: ProjectRun): Promise<void> {
  const file = join(run.root, path);
  if (action === "makeFolder") return void (await mkdir(file, { recursive: true }));
  if (action === "removeFolder") return retryIfLocked(() => rmdir(file));
  async function checkUnchanged(): Promise<void> {
    const isUnitysMeta = target === null && isMeta(path);
    if (!isUnitysMeta && (await hashOfFile(file)) !== current) throw new Error("it has just been changed");
  }
  if (statOf(file)?.isFile()) {
    await run.snapshots.keepForRecovery(run.job.operation, path);
    run.hasRecoveryCopies = true;
  }
  if (target === null) {
    await checkUnchanged();
    if (isThere(file)) await retryIfLocked(() => rm(file, { force: true }));
    return;
  }
  await mkdir(dirname(file), { recursive: true });
  const beforeRename = async (copy: string): Promise<void> => {
    if ((await hashOfFile(copy)) !== target) throw new Error("its snapshot is damaged");
    await checkUnchanged();
  };
  await writeAtomically(file, { copyOf: run.snapshots.fileOf(target) }, { beforeRename });
}

/** Stands in for `applyDecision` in a dry run. */
export function assumeDecision({ path, action, target }: FileDecision, { disk, snapshots }: ProjectRun): void {
  const source = target === null ? null : { file: snapshots.fileOf(target) };
  if (action === "restore" || action === "remove") disk.addDiff(path, source);
  disk.assume(path, action === "makeFolder" ? "folder" : source);
}

/** Nothing else writes during a revert, so a temporary file beside its files was left by a killed server. */
export async function removeTemporaryFiles(root: string, effects: readonly DiskEffect[]): Promise<void> {
  for (const folder of new Set(effects.map(({ path }) => dirname(path)))) {
    if (realPathOf(root, folder) === undefined || !statOf(join(root, folder))?.isDirectory()) continue;
    for (const name of readdirSync(join(root, folder)).filter(isTemporaryName))
      await rm(join(root, folder, name), { force: true });
  }
}
