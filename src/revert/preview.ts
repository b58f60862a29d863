import { join } from "node:path";
import type { ProjectContext } from "../backends/context.ts";
import { isMeta } from "../common/asset-path.ts";
import type { Effect, FileDiff, Preview } from "../common/effects.ts";
import type { RevertJob } from "../engine/host.ts";
import { unityPathOf } from "../project/files/confine.ts";
import { diffOf } from "../project/snapshots/diff.ts";
import { previewRevertEdits } from "./edit-inverses.ts";
import { needsEditor } from "./edits.ts";
import { holding, linesOf, lostWith } from "./files.ts";
import { type DiskEffect, judgeFiles, type Verdict } from "./judge-files.ts";
import { outcomeUnknown } from "./leftovers.ts";
import { moveConflict } from "./moves.ts";
import { describe, type EditorView, Reversal, sceneName } from "./reversal.ts";
import { ownScenes, setupText } from "./scenes.ts";
import { changesSince, snapshotGone } from "./snapshots.ts";
import { locator } from "./whereabouts.ts";

const doings = {
  restore: "Restore",
  remove: "Remove",
  makeFolder: "Restore the folder",
  removeFolder: "Remove the folder",
};
const mostDiffs = 100;

/** What `revertEffects` would restore, discard and leave. */
export async function previewRevert(job: RevertJob, context: ProjectContext): Promise<Preview> {
  const reversal = new Reversal(job, context);
  const pending = reversal.pending();
  const { root } = context.folders;
  const changes: string[] = [];
  const onDisk = await diskEffects(pending, reversal, changes);

  const seen = await reversal.look([...new Set(onDisk.map(({ path }) => unityPathOf(root, path)))]);
  // The revert would first leave a play mode that the operation had entered, and reload the scenes that only it changed.
  const stops = pending.some((effect) => effect.kind === "play" && effect.before === "editing");
  const playing = seen.playing && !stops;
  const own = ownScenes({ ...seen, playing }, reversal);
  const view: EditorView = {
    ...seen,
    playing,
    open: seen.open.map((scene) => (own.includes(scene.path) ? { ...scene, dirty: false, changes: [] } : scene)),
    held: seen.held.filter(({ path, code }) => !own.includes(path) && !(stops && code === "NOT_IN_THIS_MODE")),
  };
  const verdicts = await judgeFiles(onDisk, reversal, holding(view, reversal));
  changes.push(...own.map((path) => `Reload ${path} from its file`), ...linesOf(verdicts, doings));
  for (const verdict of verdicts) {
    if (verdict.why !== undefined) reversal.leave(verdict.path, verdict.why);
    if (verdict.action !== "none")
      for (const lost of lostWith(verdict, reversal)) reversal.leave(lost, "they would go with the file");
  }
  changes.push(
    ...(await editLines(pending, view, verdicts, reversal)),
    ...pending.toReversed().flatMap((effect) => otherLine(effect, reversal)),
  );

  const { notReverted } = reversal.report();
  const moves = pending.some(({ kind }) => kind === "move") && pending.length > 1;
  return {
    changes,
    diffs: diffsOf(verdicts, reversal),
    notRevertible: notReverted.map(({ what, why }) => `${what}: ${why}`).join("; ") || undefined,
    unchecked: moves ? "Each file was judged where it is now, before any move is taken back." : undefined,
  };
}

async function diskEffects(pending: readonly Effect[], reversal: Reversal, changes: string[]): Promise<DiskEffect[]> {
  const own = pending.filter((effect) => effect.kind === "file" || effect.kind === "folder");
  const paths = new Set(own.map(({ path }) => path));
  let others: DiskEffect[] = [];
  for (const snapshot of pending.filter((effect) => effect.kind === "snapshot")) {
    const since = (await changesSince(snapshot, reversal))?.filter(({ path }) => !paths.has(path));
    if (since === undefined) reversal.leave(describe(snapshot), snapshotGone);
    others = others.concat(since ?? []);
    for (const { path } of since ?? []) paths.add(path);
  }
  if (others.length > 0) changes.push("What has changed since the snapshot goes only with discard: true");
  return [...others, ...own];
}

async function editLines(
  pending: readonly Effect[],
  view: EditorView,
  verdicts: readonly Verdict[],
  reversal: Reversal,
): Promise<string[]> {
  const undone = new Set<Effect>(verdicts.flatMap((verdict) => verdict.undone));
  const locate = locator(view, reversal, (write) => write.reverted === true || undone.has(write));
  const edits = pending.filter((effect) => effect.kind === "edit").toReversed();
  const rest = edits.filter((edit) => locate(edit, edit.scene) !== "gone");
  const outcomes =
    view.presence === "there" && rest.length > 0
      ? await previewRevertEdits(
          rest.map(({ inverse }) => inverse),
          reversal.context,
        )
      : [];
  for (const [index, edit] of rest.entries()) {
    const outcome = outcomes[index];
    if (outcome === undefined || outcome.status === "conflict")
      reversal.leave(edit.summary, outcome?.why ?? needsEditor(view, edit), [edit]);
    else if (outcome.status === "reverted" && locate(edit, edit.scene) === "file")
      reversal.leave(
        sceneName(edit.scene),
        "it was saved with this operation's edits in it, and would need saving again",
      );
  }
  return edits.filter((edit) => reversal.isPending(edit)).map(({ summary }) => `Take back: ${summary}`);
}

function otherLine(effect: Effect, reversal: Reversal): string[] {
  if (effect.kind === "scenes") return [`Open again: ${setupText(effect.before)}`];
  if (effect.kind === "play") return [`Play mode: ${effect.after} → ${effect.before}`];
  if (effect.kind === "command") return [`Take back: ${effect.summary}`];
  if (effect.kind === "unknown") reversal.leave(effect.command, outcomeUnknown);
  if (effect.kind === "irreversible") reversal.leave(effect.what, effect.why);
  if (effect.kind !== "move") return [];
  const why = moveConflict(reversal.context.folders.root, effect);
  if (why === undefined) return [`Move ${effect.to} back to ${effect.from}`];
  reversal.leave(describe(effect), why);
  return [];
}

function diffsOf(verdicts: readonly Verdict[], { store, context }: Reversal): FileDiff[] {
  return verdicts
    .filter(
      ({ path, action, current, target }) =>
        action !== "none" && current !== target && !(isMeta(path) && (current === null || target === null)),
    )
    .slice(0, mostDiffs)
    .map(({ path, current, target }) =>
      diffOf(
        path,
        current === null ? null : { file: join(context.folders.root, path) },
        target === null ? null : { file: store.fileOf(target) },
      ),
    );
}
