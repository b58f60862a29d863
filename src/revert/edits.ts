import { join } from "node:path";
import type { EffectOf } from "../common/effects.ts";
import { isReadOnly } from "../project/files/disk.ts";
import { revertEdits } from "./edit-inverses.ts";
import { type EditorView, type Reversal, sceneName } from "./reversal.ts";
import { reloadOwnScenes } from "./scenes.ts";
import { locator } from "./whereabouts.ts";

type Edit = EffectOf<"edit">;

const stillInFile = "this operation's edits are taken back in the Editor, but are in the file until it is saved again";

export async function revertSceneEdits(effects: readonly Edit[], reversal: Reversal): Promise<void> {
  await reloadOwnScenes(reversal);
  const view = await reversal.look();
  const locate = locator(view, reversal);
  const placeOf = (effect: Edit): string => locate(effect, effect.scene);
  const gone = effects.filter((effect) => placeOf(effect) === "gone").toReversed();
  await reversal.done(summariesOf(gone), gone);
  // An inverse would make the scene dirty, and a dirty scene's file can't be restored once it is checked out.
  reversal.leaveUnsaid(effects.filter((effect) => placeOf(effect) === "file" && awaitsCheckout(effect, reversal)));
  const due = effects.filter((effect) => reversal.isPending(effect)).toReversed();
  if (due.length === 0) return;
  if (view.presence !== "there") {
    for (const effect of due) reversal.leave(effect.summary, needsEditor(view, effect), [effect]);
    return;
  }

  const saved = due.filter((effect) => placeOf(effect) === "file");
  // Somebody may have changed the file under a scene that is open and clean, and an inverse would then make it dirty.
  if (saved.length > 0) await reversal.context.editor.change("finishWrites", { paths: openAmong(saved, view) });
  // Older unsaved edits go along: this revert's own Undo step would keep Undo from bringing back what they deleted.
  const older = reversal
    .pending()
    .filter((effect) => effect.kind === "edit")
    .filter((effect) => saved.length === 0 && !effects.includes(effect) && placeOf(effect) === "memory");
  const sent = [...due, ...older.toReversed()];
  const outcomes = await revertEdits(
    sent.map(({ inverse }) => inverse),
    reversal.context,
  );
  // The inverse of a saved edit is work to keep: dropping it would bring the edit back from the file.
  const now = await reversal.look();
  if (saved.length === 0) claimNewChanges(view, now, reversal);
  const undone: Edit[] = [];
  for (const [index, effect] of sent.entries()) {
    const outcome = outcomes[index];
    if (outcome === undefined || outcome.status === "conflict") {
      if (index < due.length) reversal.leave(effect.summary, outcome?.why ?? "the Editor did not get to it", [effect]);
    } else if (!saved.includes(effect) || isClean(effect.scene, now)) undone.push(effect);
    else if (now.presence === "there") reversal.leave(sceneName(effect.scene), stillInFile, [effect]);
    else reversal.leave(sceneName(effect.scene), needsEditor(now, effect), [effect]);
  }
  await reversal.done(summariesOf(undone), undone);
  await reloadOwnScenes(reversal);
}

export function needsEditor({ presence, why }: EditorView, { scene }: Edit): string {
  return presence === "absent"
    ? `it has been saved since, so revert again with ${sceneName(scene)} open in Unity`
    : why;
}

function awaitsCheckout({ scene }: Edit, reversal: Reversal): boolean {
  const { root } = reversal.context.folders;
  return reversal
    .left()
    .some((save) => save.kind === "file" && save.unsaved?.scene === scene && isReadOnly(join(root, save.path)));
}

function summariesOf(edits: readonly Edit[]): string[] {
  return edits.map(({ summary }) => summary);
}

function openAmong(edits: readonly Edit[], { open }: EditorView): string[] {
  return open.map(({ path }) => path).filter((path) => path !== "" && edits.some(({ scene }) => scene === path));
}

/** Its file then holds what the Editor does. */
function isClean(scene: string, { presence, open }: EditorView): boolean {
  const named = open.filter(({ path }) => path === scene);
  return presence === "there" && (named.length > 0 ? named : open).every(({ dirty }) => !dirty);
}

/** Nobody else may change anything during a revert, so any id that is new since `earlier` is the revert's own. */
function claimNewChanges(earlier: EditorView, now: EditorView, reversal: Reversal): void {
  const known = new Set(["*", ...earlier.open.flatMap(({ changes }) => changes)]);
  for (const id of now.open.flatMap(({ changes }) => changes)) if (!known.has(id)) reversal.changes.add(id);
}
