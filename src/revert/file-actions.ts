import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { chmod, open, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isMeta } from "../common/asset-path.ts";
import { isTemporaryName, retryIfLocked, writeAtomically } from "../common/atomic-write.ts";
import { isDiskFull, isShortOfRoom } from "../common/disk-space.ts";
import { sha256 } from "../common/hashes.ts";
import { realPathOf } from "../project/files/confine.ts";
import { hashOfFile, isSmall, permissionsOf, statOf } from "../project/files/disk.ts";
import type { DiskEffect, FileDecision } from "./file-decisions.ts";
import type { ProjectRun } from "./project-run.ts";

/**
 * Removals come first, deepest first, and then restores, outermost first. An asset comes before its .meta. The
 * decisions of one round don't depend on each other.
 */
export function inWritingRounds(decisions: readonly FileDecision[]): FileDecision[][] {
  const rounds = new Map<number, FileDecision[]>();
  for (const decision of decisions) {
    const depth = decision.path.split("/").length;
    const rank = 2 * (decision.action.startsWith("remove") ? -depth : depth) + Number(isMeta(decision.path));
    const round = rounds.get(rank) ?? [];
    round.push(decision);
    rounds.set(rank, round);
  }
  return [...rounds].sort(([a], [b]) => a - b).map(([, round]) => round);
}

/** A file is copied for recovery first, and is replaced or removed only if it still is as it was when decided. */
export async function applyDecision(decision: FileDecision, run: ProjectRun): Promise<void> {
  const { path, action, current, target, mode } = decision;
  const file = join(run.root, path);
  if (action === "removeFolder") return retryIfLocked(() => rmdir(file));
  if (action === "makeFolder") {
    mkdirSync(file, { recursive: true });
    // Its owner must be able to put the files back into it.
    if (mode !== undefined) await chmod(file, mode | 0o700);
    return;
  }
  async function checkUnchanged(): Promise<void> {
    const isUnitysMeta = target === null && isMeta(path);
    if (!isUnitysMeta && (await hashOfFile(file)) !== current) throw new Error("it has just been changed");
  }
  await keepForRecovery(decision, run);
  if (target === null) {
    await checkUnchanged();
    return retryIfLocked(async () => rmSync(file, { force: true }));
  }
  if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true });
  await restore(decision, target, run, checkUnchanged).catch(async (error) => {
    if (!isDiskFull(error) || !(await fitsInPlace(decision, target, run))) throw error;
    await checkUnchanged();
    await overwrite(file, run.snapshots.fileOf(target), mode);
  });
}

/** On a disk that is nearly full, a sound snapshot of the same bytes stands in for the copy. */
async function keepForRecovery({ path, current }: FileDecision, run: ProjectRun): Promise<void> {
  const stats = statOf(join(run.root, path));
  if (!stats?.isFile()) return;
  const hasSnapshot = async (): Promise<boolean> => current !== null && run.snapshots.isSound(current);
  if (isShortOfRoom(run.context.folders.state, stats.size) && (await hasSnapshot())) return;
  try {
    await run.recovery.keep(path);
    run.hasRecoveryCopies = true;
  } catch (error) {
    if (!isDiskFull(error) || !(await hasSnapshot())) throw error;
  }
}

async function restore(
  { path, current, mode }: FileDecision,
  target: string,
  { root, snapshots }: ProjectRun,
  checkUnchanged: () => Promise<void>,
): Promise<void> {
  const source = snapshots.fileOf(target);
  const stats = statSync(source);
  const bytes = isSmall(stats) ? readFileSync(source) : undefined;
  await writeAtomically(join(root, path), bytes ?? { copyOf: source }, {
    // An effect that was stored with no mode gives a deleted file that of its snapshot.
    mode: mode ?? (current === null ? permissionsOf(stats) : undefined),
    async beforeRename(copy) {
      if ((bytes ? sha256(bytes) : await hashOfFile(copy)) !== target) throw new Error("its snapshot is damaged");
      await checkUnchanged();
    },
  });
}

/** Writing over a file is not atomic, so it is done only if it needs no more room and both versions are safe. */
async function fitsInPlace({ path, current }: FileDecision, target: string, run: ProjectRun): Promise<boolean> {
  const { snapshots } = run;
  if (current === null || !(await snapshots.isSound(current)) || !(await snapshots.isSound(target))) return false;
  return statSync(snapshots.fileOf(target)).size <= statSync(join(run.root, path)).size;
}

async function overwrite(file: string, source: string, mode: number | undefined): Promise<void> {
  const bytes = readFileSync(source);
  const handle = await open(file, "r+");
  try {
    await handle.writeFile(bytes);
    await handle.truncate(bytes.length);
    if (mode !== undefined) await handle.chmod(mode);
    await handle.sync();
  } finally {
    await handle.close();
  }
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
