import type { Effect } from "../common/effects.ts";
import { readSavedChanges } from "../project/snapshots/editor-effects.ts";
import { bounds } from "../project/snapshots/prune.ts";
import type { EditorView, Reversal } from "./reversal.ts";

/**
 * Where a change to the Editor's memory is now. It is "gone" when its scene was closed or reloaded unsaved, when the
 * Editor ended, or when the save that took it to a file was reverted.
 */
export type Whereabouts = "memory" | "file" | "gone";

/** `scene` is undefined when nobody knows which the change was in. `isUndone` tells the writes that were reverted. */
export function locator(
  view: EditorView,
  reversal: Reversal,
  isUndone = (write: Effect): boolean => write.reverted === true,
): (effect: Effect, scene?: string) => Whereabouts {
  const { context, job } = reversal;
  const saved = readSavedChanges(context.folders.state, job.operation);
  for (const write of job.effects) {
    if (write.kind !== "file" || !isUndone(write)) continue;
    for (const id of write.unsaved?.changes ?? []) saved.delete(`${id} ${write.unsaved?.scene}`);
  }
  return (effect, scene) => {
    const step = reversal.stepOf(effect);
    const ids = step?.sent?.map(({ id }) => id) ?? [];
    // Only scenes are followed, and only for as long as the notes of saves are kept.
    const isFollowed = scene === undefined || scene === "" || scene.endsWith(".unity");
    if (view.presence === "unreachable" || view.playing) return "memory";
    // A scene that is no longer open under its path may have been renamed.
    const named = view.open.filter(({ path }) => path === scene);
    const holders = named.length > 0 ? named : view.open;
    const isSaved = ids.some((id) =>
      scene === undefined ? [...saved].some((line) => line.startsWith(`${id} `)) : saved.has(`${id} ${scene}`),
    );
    if (isSaved) return "file";
    if (holders.some(({ changes }) => changes.some((id) => id === "*" || ids.includes(id)))) return "memory";
    return step === undefined || !isFollowed || Date.now() - step.startedAt > bounds.ageMs ? "file" : "gone";
  };
}
