import { posix } from "node:path";
import { checkWrites, withEditorGuard } from "../../backends/files/editor-guard.ts";
import { foldCase, isWithin } from "../../common/asset-path.ts";
import type { EffectOf } from "../../common/effects.ts";
import { realPathOf } from "../../project/files/confine.ts";
import { renameWithMeta } from "../../project/files/meta.ts";
import { isCode, treeOf } from "../../project/files/tree.ts";
import { describeDiskChange, keepMoveIfNeeded } from "../dependents.ts";
import { compileRestoredCode, editorObjection, reportImportProblem } from "../editor-files.ts";
import { fileInTheWay, leadsOutside } from "../file-decisions.ts";
import type { EffectHandler, RevertSteps } from "../handler.ts";
import type { ProjectRun } from "../project-run.ts";
import { reloadOwnScenes } from "../unsaved-changes.ts";

type Move = EffectOf<"move">;

/** Moves a file or folder back, with whatever has been changed in it since. */
export const moveHandler: EffectHandler<Move, ProjectRun> = {
  oneAtATime: true,
  describe: describeDiskChange,
  prepareRevert: ([move], run) => prepareMoveBack(move, run),
};

async function* prepareMoveBack(move: Move, run: ProjectRun): RevertSteps {
  const { from, to } = move;
  keepMoveIfNeeded(move, run);
  if (!run.isPending(move)) return;
  yield* reloadOwnScenes(run);
  const editor = await run.readEditor();
  const paths = treeOf(run.root, [to]).files;
  const conflict = conflictOf(move, run) ?? (await laterInTheWay(move, run));
  if (conflict !== undefined)
    return run.keep(describeDiskChange(move), (await run.laterOperations()).explain(conflict, from, to), [move]);
  const isBack = ["", ".meta"].every((suffix) => !isAtNewPath(move, suffix, run));
  if (isBack && run.shouldBeThere(move)) return run.markUndoneByOthers([move], [`${to} was already back at ${from}`]);
  const why = paths.map(editorObjection(editor, run)).find(Boolean);
  if (why !== undefined) return run.keep(describeDiskChange(move), why, [move]);
  const takesPart = editor.presence === "connected";
  yield {
    async preview() {
      if (!takesPart) await checkWrites(run.context, false, paths);
      for (const suffix of ["", ".meta"]) run.disk.assumeMoved(to + suffix, from + suffix);
      const oldPath = (path: string): string => (isWithin(path, to) ? from + path.slice(to.length) : path);
      run.assumedInEditor.push(({ open }) => ({ open: open.map((one) => ({ ...one, path: oldPath(one.path) })) }));
      await run.markReverted([move], isBack ? [] : [`Move ${to} back to ${from}`]);
    },
    async apply() {
      const writes = { paths, afterwards: "refresh", moved: { from: to, to: from } } as const;
      const problem = await withEditorGuard(run.context, takesPart, writes, async () => {
        await run.job.starting([move]);
        await renameWithMeta(run.root, to, from);
      });
      await reportImportProblem(`${from} is`, problem, run);
      await run.markReverted([move], isBack ? [] : [`Moved ${to} back to ${from}`]);
      if (takesPart && problem === undefined && paths.some(isCode)) await compileRestoredCode(run, []);
    },
  };
}

/** Where letter case doesn't count, a file exists under both of its spellings, and its real path tells which it has. */
function isAtNewPath({ from, to }: Move, suffix: string, { root, disk }: ProjectRun): boolean {
  return disk.exists(to + suffix) && (disk.isAssumed(to + suffix) || realPathOf(root, to + suffix) !== from + suffix);
}

/** Says why the move has to wait for the revert of a later operation, which it would otherwise make impossible. */
async function laterInTheWay({ from, to }: Move, run: ProjectRun): Promise<string | undefined> {
  const later = await run.laterOperations();
  if (run.disk.exists(to) && (await later.changedWithin(to, run.disk))) return `${to} has been changed since`;
  return later.whyFolderIsGone(from, run.disk);
}

/** It is no conflict if the move, or its revert, was interrupted between the asset and its .meta. */
function conflictOf({ from, to, guid }: Move, { root, disk }: ProjectRun): string | undefined {
  if ([from, to].some((path) => realPathOf(root, path) === undefined)) return leadsOutside;
  if (!disk.exists(from) && !disk.exists(to)) return `${to} has been moved or deleted since`;
  const isOneFile = foldCase(from) === foldCase(to) && realPathOf(root, from) === realPathOf(root, to);
  const taken = ["", ".meta"].find((suffix) => disk.exists(from + suffix) && disk.exists(to + suffix));
  if (taken !== undefined && !isOneFile) return `there is another ${from}${taken} now`;
  const obstacle = disk.fileAtOrAbove(posix.dirname(from));
  if (obstacle !== undefined) return fileInTheWay(obstacle);
  const found = disk.guidOf(to) ?? disk.guidOf(from);
  return guid !== undefined && found !== guid ? "it has been replaced by another asset since" : undefined;
}
