import { join } from "node:path";
import { withEditorGuard } from "../../backends/files/editor-guard.ts";
import { isMeta, withoutMeta } from "../../common/asset-path.ts";
import { hasCode, messageOf, systemCode } from "../../common/errors.ts";
import { unityPathOf } from "../../project/files/confine.ts";
import { hashOfFile, isReadOnly } from "../../project/files/disk.ts";
import { inGroups } from "../../project/files/in-groups.ts";
import { isCode } from "../../project/files/tree.ts";
import { sceneName } from "../../scene/scene-listing.ts";
import { describeDiskChange, keepWithKeptMoves, usedByKeptEdits } from "../dependents.ts";
import { compileRestoredCode, editorObjection, reportImportProblem } from "../editor-files.ts";
import { applyDecision, assumeDecision, inWritingRounds, removeTemporaryFiles } from "../file-actions.ts";
import { type DiskEffect, decideFiles, type FileDecision } from "../file-decisions.ts";
import type { EffectHandler, RevertSteps } from "../handler.ts";
import { usedByKeptFiles } from "../kept-uses.ts";
import type { EditorState, ProjectRun } from "../project-run.ts";
import { reloadOwnScenes } from "../unsaved-changes.ts";

const wouldDo = {
  restore: "Restore",
  remove: "Remove",
  makeFolder: "Restore the folder",
  removeFolder: "Remove the folder",
  lost: "they would go with the file",
};
const did: typeof wouldDo = {
  restore: "Restored",
  remove: "Removed",
  makeFolder: "Restored the folder",
  removeFolder: "Removed the folder",
  lost: "they were saved by this operation, and went when the file was put back; the recovery copy has them",
};

/** Files and folders share a handler, because a folder can be removed only with all that is in it. */
export const fileHandler: EffectHandler<DiskEffect, ProjectRun> = {
  describe: describeDiskChange,
  prepareRevert: prepareFiles,
};

/** `locked` are the read-only files that the Editor has already failed to check out. */
export async function* prepareFiles(all: readonly DiskEffect[], run: ProjectRun, locked: string[] = []): RevertSteps {
  keepWithKeptMoves(all, run);
  const effects = all.filter((effect) => run.isPending(effect));
  yield* reloadOwnScenes(run);
  const editor = await run.readEditor([
    ...new Set(effects.map(({ path }) => unityPathOf(run.root, withoutMeta(path)))),
  ]);
  const [objection, isUsed] = [editorObjection(editor, run), usedByKeptEdits(run)];
  const needsCheckout = (path: string): boolean => isReadOnly(join(run.root, path));
  function whyNot(path: string): string | undefined {
    const why = objection(path) ?? (isUsed(path) ? "an edit that stays uses it" : undefined);
    const isLocked = editor.presence === "connected" ? locked.includes(path) : needsCheckout(path);
    return why ?? (isLocked ? "it is read-only, and could not be checked out" : undefined);
  }
  const first = await decideFiles(effects, run, whyNot);
  const users = await usedByKeptFiles(first, run);
  const whyUsed = (path: string): string | undefined => users.get(path) ?? whyNot(path);
  const decisions = users.size === 0 ? first : await decideFiles(effects, run, whyUsed);
  const acting = decisions.filter(({ action }) => action !== "none");
  let newlyLocked: string[] = [];
  yield {
    preview() {
      for (const decision of inWritingRounds(acting).flat()) assumeDecision(decision, run);
      return reportDecisions(decisions, wouldDo, run);
    },
    async apply() {
      await removeTemporaryFiles(run.root, effects);
      await applyDecisions(decisions, editor, run).catch((error) => {
        newlyLocked = acting.map(({ path }) => path).filter((path) => needsCheckout(path) && !locked.includes(path));
        if (!hasCode(error, "WRITE_FAILED") || newlyLocked.length === 0) throw error;
      });
    },
  };
  if (newlyLocked.length > 0) yield* prepareFiles(effects, run, [...locked, ...newlyLocked]);
}

async function applyDecisions(decisions: FileDecision[], editor: EditorState, run: ProjectRun): Promise<void> {
  const acting = decisions.filter(({ action }) => action !== "none");
  const undone = decisions.filter((one) => one.undone.length > 0).map(({ path }) => path);
  // The Editor refreshes even if nothing is left to write, since an earlier attempt may have ended before it did.
  const takesPart = editor.presence === "connected" && undone.length > 0;
  const failed = new Map<FileDecision, string>();
  const writes = { paths: acting.map(({ path }) => path), afterwards: "refresh" } as const;
  let problem = await withEditorGuard(run.context, takesPart, writes, async () => {
    if (acting.length > 0) await run.job.starting(acting.flatMap((decision) => decision.undone));
    const failedPaths = new Set<string>();
    function fail(decision: FileDecision, why: string): void {
      failed.set(decision, why);
      failedPaths.add(decision.path);
    }
    for (const round of inWritingRounds(acting)) {
      await inGroups(round, async (decision) => {
        const asset = withoutMeta(decision.path);
        if (isMeta(decision.path) && failedPaths.has(asset)) fail(decision, `it stays with ${asset}`);
        else {
          await applyDecision(decision, run).catch((error) => {
            if (systemCode(error) !== undefined) run.unwritten.add(decision.path);
            fail(decision, messageOf(error));
          });
        }
      });
    }
  });
  const unityPath = (path: string): string => unityPathOf(run.root, path);
  const isOpen = ({ path }: FileDecision): boolean => editor.open.some((scene) => scene.path === unityPath(path));
  for (const scene of acting.filter((decision) => isOpen(decision) && !failed.has(decision))) {
    const why = await giveWayToPerson(scene, problem !== undefined, run);
    if (why === undefined) continue;
    failed.set(scene, why);
    if (problem !== undefined)
      problem = (await run.context.editor.change("finishWrites", { refresh: true })).problem || undefined;
  }
  await reportDecisions(decisions, did, run, failed, problem);
  if (takesPart && problem === undefined && undone.some(isCode)) await compileRestoredCode(run, undone.map(unityPath));
}

/**
 * A person can edit or save an open scene after its file is restored and before the Editor reads it. Their scene then
 * still has the operation's edits, and Unity would ask which version to keep, so the restore is undone. Returns why.
 */
async function giveWayToPerson(
  scene: FileDecision,
  notImported: boolean,
  run: ProjectRun,
): Promise<string | undefined> {
  if ((await hashOfFile(join(run.root, scene.path))) !== scene.target) return "it has been changed since";
  const [held] = notImported ? (await run.readEditor([unityPathOf(run.root, scene.path)])).held : [];
  if (held === undefined || scene.current === null || !run.snapshots.has(scene.current)) return undefined;
  await applyDecision({ ...scene, current: scene.target, target: scene.current, mode: undefined }, run);
  return held.why;
}

async function reportDecisions(
  decisions: readonly FileDecision[],
  words: typeof wouldDo,
  run: ProjectRun,
  failed: ReadonlyMap<FileDecision, string> = new Map(),
  importProblem?: string,
): Promise<void> {
  for (const [{ path, undone }, why] of failed) run.keep(path, why, undone);
  for (const { path, kept, why } of decisions) {
    if (why === undefined) run.keepUnlisted(kept);
    else run.keep(path, (await run.laterOperations()).explain(why, path), kept);
  }
  const succeeded = decisions.filter((decision) => !failed.has(decision));
  const acted = succeeded.filter(({ action }) => action !== "none");
  // A save by this operation may have taken other operations' unsaved changes into the file.
  for (const { unsaved } of acted.flatMap(({ undone }) => undone).filter((effect) => effect.kind === "file")) {
    if (unsaved?.changes.some((id) => !run.ownChanges.has(id)))
      run.keep(`the unsaved changes that other operations had made in ${sceneName(unsaved.scene)}`, words.lost);
  }
  await reportImportProblem("the files are", importProblem, run);
  const paths = new Set(acted.map(({ path }) => path));
  // A .meta that goes with its asset gets no line, nor does a file that was never there to remove.
  const lines = acted.flatMap(({ path, action, current }) =>
    action === "none" || (isMeta(path) && paths.has(withoutMeta(path))) || (action === "remove" && current === null)
      ? []
      : `${words[action]} ${path}`,
  );
  const byOthers = succeeded.filter((decision) => decision.byOthers);
  const alreadyBack = new Set(byOthers.map(({ path }) => path));
  run.markUndoneByOthers(
    byOthers.flatMap(({ undone }) => undone),
    [...alreadyBack]
      .filter((path) => !(isMeta(path) && alreadyBack.has(withoutMeta(path))))
      .map((path) => `${path} was already as it had been before`),
  );
  const undone = succeeded.flatMap((decision) => (decision.byOthers ? [] : decision.undone));
  await run.markReverted(undone, lines);
}
