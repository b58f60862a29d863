import { readdirSync } from "node:fs";
import { mkdir, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { withEditorGuard } from "../backends/files/editor-guard.ts";
import { isMeta, withoutMeta } from "../common/asset-path.ts";
import { isTemporaryName, retryIfLocked, writeAtomically } from "../common/atomic-write.ts";
import { hasCode, messageOf } from "../common/errors.ts";
import { readCompileReply } from "../link/compile-result.ts";
import { realPathOf, unityPathOf } from "../project/files/confine.ts";
import { hashOfFile, isReadOnly, statOf } from "../project/files/disk.ts";
import { isCode } from "../project/files/tree.ts";
import { leaveBehindMoves, neededByEdits } from "./dependents.ts";
import { type DiskEffect, judgeFiles, type Verdict } from "./judge-files.ts";
import { type EditorView, type Reversal, sceneName } from "./reversal.ts";
import { reloadOwnScenes } from "./scenes.ts";

const doings = {
  restore: "Restored",
  remove: "Removed",
  makeFolder: "Restored the folder",
  removeFolder: "Removed the folder",
};

/** `locked` are the read-only files that a first try could not check out. */
export async function revertFiles(
  all: readonly DiskEffect[],
  reversal: Reversal,
  locked: readonly string[] = [],
): Promise<void> {
  const { context } = reversal;
  const { root } = context.folders;
  const effects = leaveBehindMoves(all, reversal);
  await reloadOwnScenes(reversal);
  const view = await reversal.look([...new Set(effects.map(({ path }) => unityPathOf(root, path)))]);
  await removeDrafts(root, effects);
  const [held, needed] = [holding(view, reversal), neededByEdits(reversal)];
  const verdicts = await judgeFiles(effects, reversal, (path) =>
    locked.includes(path) ? "it is read-only, and could not be checked out" : (held(path) ?? needed(path)),
  );
  const acting = verdicts.filter(({ action }) => action !== "none");
  const paths = acting.map(({ path }) => path);
  const failed = new Map<Verdict, string>();
  // Also with nothing left to write: an earlier attempt may have ended before the refresh.
  const undone = verdicts.filter((verdict) => verdict.undone.length > 0).map(({ path }) => path);
  const takesPart = view.presence === "there" && undone.length > 0;
  let problem: string | undefined;
  try {
    problem = await withEditorGuard(context, takesPart, { paths, afterwards: "refresh" }, async () => {
      for (const verdict of inOrder(acting)) {
        const asset = [...failed.keys()].find(({ path }) => `${path}.meta` === verdict.path);
        if (asset) failed.set(verdict, `it stays with ${asset.path}`);
        else await carryOut(verdict, reversal).catch((error) => failed.set(verdict, messageOf(error)));
      }
    });
  } catch (error) {
    const readOnly = paths.filter((path) => isReadOnly(join(root, path)) && !locked.includes(path));
    if (!hasCode(error, "WRITE_FAILED") || readOnly.length === 0) throw error;
    return revertFiles(effects, reversal, [...locked, ...readOnly]);
  }
  const isOpen = ({ path }: Verdict): boolean => view.open.some((scene) => scene.path === unityPathOf(root, path));
  for (const scene of acting.filter((verdict) => isOpen(verdict) && !failed.has(verdict))) {
    const why = await yieldToPerson(scene, problem !== undefined, reversal);
    if (why === undefined) continue;
    failed.set(scene, why);
    if (problem !== undefined)
      problem = (await context.editor.change("finishWrites", { refresh: true })).problem || undefined;
  }

  for (const [{ path, undone }, why] of failed) reversal.leave(path, why, undone);
  for (const { path, left, why } of verdicts) {
    if (why === undefined) reversal.leaveUnsaid(left);
    else reversal.leave(path, why, left);
  }
  const succeeded = acting.filter((verdict) => !failed.has(verdict));
  for (const lost of succeeded.flatMap((verdict) => lostWith(verdict, reversal))) {
    reversal.leave(
      lost,
      "they were saved by this operation, and went when the file was put back; the recovery copy has them",
    );
  }
  await reversal.notImported("the files are", problem);
  await reversal.done(
    linesOf(succeeded, doings),
    verdicts.flatMap((verdict) => (failed.has(verdict) ? [] : verdict.undone)),
  );
  if (takesPart && problem === undefined && undone.some(isCode))
    await loadCode(
      reversal,
      undone.map((path) => unityPathOf(root, path)),
    );
}

/**
 * A person can edit or save an open scene between our writing its file and the Editor reading it. Their scene has the
 * operation's edits then, and Unity would ask which to keep, so the file becomes what it was. Says why, if so.
 */
async function yieldToPerson(scene: Verdict, notImported: boolean, reversal: Reversal): Promise<string | undefined> {
  const { root } = reversal.context.folders;
  if ((await hashOfFile(join(root, scene.path))) !== scene.target) return "it has been changed since";
  const [held] = notImported ? (await reversal.look([unityPathOf(root, scene.path)])).held : [];
  if (held === undefined || scene.current === null || !reversal.store.has(scene.current)) return undefined;
  await carryOut({ ...scene, current: scene.target, target: scene.current }, reversal);
  return held.why;
}

/** Says why a file must not change under this Editor. */
export function holding(view: EditorView, { context, job }: Reversal): (path: string) => string | undefined {
  const held = new Map(view.held.map(({ path, why }) => [path, why]));
  // Its memory may need the files, as a component needs its script.
  const hasEdits = job.effects.some((effect) => effect.kind === "edit" && !effect.reverted);
  return (path) =>
    view.presence === "unreachable" && (hasEdits || path.endsWith(".unity"))
      ? `the Editor may be using it, and can't be reached: ${view.why}`
      : held.get(unityPathOf(context.folders.root, path));
}

/** A line for each action. A .meta that goes the way of its asset needs none. */
export function linesOf(verdicts: readonly Verdict[], words: typeof doings): string[] {
  const paths = new Set(verdicts.map(({ path }) => path));
  return verdicts.flatMap(({ path, action, current, target }) =>
    action === "none" || (isMeta(path) && paths.has(withoutMeta(path))) || (action === "remove" && current === target)
      ? []
      : `${words[action]} ${path}`,
  );
}

/** Changes from before the operation, which one of its saves took into the file. */
export function lostWith({ undone }: Verdict, { changes }: Reversal): string[] {
  const scenes = undone.flatMap((effect) =>
    effect.kind === "file" && effect.unsaved?.changes.some((id) => !changes.has(id)) ? effect.unsaved.scene : [],
  );
  return [...new Set(scenes)].map(
    (scene) => `the unsaved changes that other operations had made in ${sceneName(scene)}`,
  );
}

/** Waits out the compile and the reload. `paths` are the files that came back with the code. */
export async function loadCode(reversal: Reversal, paths: readonly string[]): Promise<void> {
  const { editor } = reversal.context;
  const { success, outcome } = readCompileReply(await editor.change("compile", {}));
  if (!success) {
    const line =
      outcome === "failed"
        ? "The scripts are back, and have compile errors"
        : "The scripts are back; Unity has put off loading them";
    return reversal.done([line], []);
  }
  // The newer code read these, and dropped the values of fields that only the older code has.
  const { open, playing } = await reversal.look();
  const reload = open
    .filter(({ path, loaded, dirty }) => loaded && !dirty && paths.includes(path))
    .map(({ path }) => path);
  if (reload.length > 0 && !playing && !open.some(({ prefabStage }) => prefabStage))
    await editor.change("restoreScenes", { reload });
}

/** What goes makes room first, from the inside out; then what comes back, from the outside in. An asset leads its .meta. */
function inOrder(verdicts: readonly Verdict[]): Verdict[] {
  const depth = ({ path }: Verdict): number => path.split("/").length;
  const rank = (verdict: Verdict): number => (verdict.action.startsWith("remove") ? -1 : 1) * depth(verdict);
  return verdicts.toSorted((a, b) => rank(a) - rank(b) || Number(isMeta(a.path)) - Number(isMeta(b.path)));
}

async function carryOut({ path, action, current, target }: Verdict, reversal: Reversal): Promise<void> {
  const { store, context, job } = reversal;
  const file = join(context.folders.root, path);
  if (action === "makeFolder") return void (await mkdir(file, { recursive: true }));
  if (action === "removeFolder") return retryIfLocked(() => rmdir(file));
  async function checkUnchanged(): Promise<void> {
    const isUnitysMeta = target === null && isMeta(path);
    if (!isUnitysMeta && (await hashOfFile(file)) !== current) throw new Error("it has just been changed");
  }
  if (statOf(file)?.isFile()) {
    await store.keepForRecovery(job.operation, path);
    reversal.keptCopy();
  }
  if (target === null) {
    await checkUnchanged();
    return retryIfLocked(() => rm(file, { force: true }));
  }
  await mkdir(dirname(file), { recursive: true });
  await writeAtomically(
    file,
    { copyOf: store.fileOf(target) },
    {
      beforeRename: async (draft) => {
        if ((await hashOfFile(draft)) !== target) throw new Error("its snapshot is damaged");
        await checkUnchanged();
      },
    },
  );
}

/** Nothing else writes during a revert, so a draft beside one of its files was left by a server that was killed. */
async function removeDrafts(root: string, effects: readonly DiskEffect[]): Promise<void> {
  for (const folder of new Set(effects.map(({ path }) => dirname(path)))) {
    if (realPathOf(root, folder) === undefined || !statOf(join(root, folder))?.isDirectory()) continue;
    for (const name of readdirSync(join(root, folder)).filter(isTemporaryName))
      await rm(join(root, folder, name), { force: true });
  }
}
