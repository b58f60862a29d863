import type { EffectOf } from "../../common/effects.ts";
import { revertEdits } from "../edits/revert-edits.ts";
import { type EditorView, type Reversal, sceneName } from "./reversal.ts";
import { reloadOwnScenes } from "./scenes.ts";
import { locator } from "./whereabouts.ts";

export async function revertSceneEdits(effects: readonly EffectOf<"edit">[], reversal: Reversal): Promise<void> {
  await reloadOwnScenes(reversal);
  const view = await reversal.look();
  const locate = locator(view, reversal);
  const places = new Map(effects.map((effect) => [effect, locate(effect, effect.scene)]));
  const gone = effects.filter((effect) => places.get(effect) === "gone").toReversed();
  await reversal.done(
    gone.map(({ summary }) => summary),
    gone,
  );
  const rest = effects.filter((effect) => places.get(effect) !== "gone").toReversed();
  if (rest.length === 0) return;
  if (view.presence !== "there") {
    for (const effect of rest) reversal.leave(effect.summary, needsEditor(view, effect), [effect]);
    return;
  }

  const outcomes = await revertEdits(
    rest.map(({ inverse }) => inverse),
    reversal.context,
  );
  // The inverse of a saved edit is work to keep: dropping it would bring the edit back from the file.
  if (rest.every((effect) => places.get(effect) === "memory")) await claimNewChanges(view, reversal);
  const undone = rest.filter((effect, index) => {
    const outcome = outcomes[index];
    if (outcome === undefined || outcome.status === "conflict")
      reversal.leave(effect.summary, outcome?.why ?? "the Editor did not get to it", [effect]);
    return reversal.isPending(effect);
  });
  const lineOf = (effect: EffectOf<"edit">): string =>
    places.get(effect) === "file"
      ? `${effect.summary} (in the Editor; it was saved since, so save ${sceneName(effect.scene)} again)`
      : effect.summary;
  await reversal.done(undone.map(lineOf), undone);
  await reloadOwnScenes(reversal);
}

export function needsEditor({ presence, why }: EditorView, { scene }: EffectOf<"edit">): string {
  return presence === "absent"
    ? `it has been saved since, so revert again with ${sceneName(scene)} open in Unity`
    : why;
}

/** Nobody else may change anything during a revert, so any id that is new since `earlier` is the revert's own. */
async function claimNewChanges(earlier: EditorView, reversal: Reversal): Promise<void> {
  const known = new Set(["*", ...earlier.open.flatMap(({ changes }) => changes)]);
  for (const id of (await reversal.look()).open.flatMap(({ changes }) => changes))
    if (!known.has(id)) reversal.changes.add(id);
}
