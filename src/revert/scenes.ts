import type { EffectOf, SceneSetup } from "../common/effects.ts";
import type { SceneEntry } from "../generated/sceneward/v1/scene_control_pb.ts";
import { type EditorView, type Reversal, sceneName } from "./reversal.ts";

/** The scenes whose unsaved changes are all being reverted, and that can be read again from their files. */
export function ownScenes({ open, playing }: EditorView, reversal: Reversal): string[] {
  if (playing || open.some(({ prefabStage }) => prefabStage)) return [];
  const isOwn = ({ path, dirty, persons, changes }: SceneEntry): boolean =>
    path !== "" && dirty && !persons && changes.every((id) => reversal.changes.has(id));
  const shared = open.filter((scene) => scene.dirty && !isOwn(scene)).map(({ path }) => path);
  // An edit of a shared scene may have moved an object there from this one, so its inverse comes first.
  const waiting = reversal
    .pending()
    .flatMap((effect) =>
      effect.kind === "edit" && shared.includes(effect.scene) ? (reversal.stepOf(effect)?.sent ?? []) : [],
    );
  return open
    .filter((scene) => isOwn(scene) && !waiting.some(({ id }) => scene.changes.includes(id)))
    .map(({ path }) => path);
}

/** This is exact where inverses are not: it brings deleted objects back, and leaves the scene clean. */
export async function reloadOwnScenes(reversal: Reversal): Promise<void> {
  if (reversal.changes.size === 0) return;
  const reload = ownScenes(await reversal.look(), reversal);
  if (reload.length > 0) await restore(reversal, { reload });
}

export async function revertScenes(effects: readonly EffectOf<"scenes">[], reversal: Reversal): Promise<void> {
  const [oldest, newest] = [effects[0], effects.at(-1)];
  if (oldest === undefined || newest === undefined) return;
  const view = await reversal.look();
  const why = setupConflict(view, oldest.before, newest.after);
  if (why !== undefined) return reversal.leave("which scenes are open", why, effects);
  if (view.presence === "absent" || isSame(setupOf(view.open), oldest.before)) return reversal.done([], effects);
  const { scenes, prefabStage } = oldest.before;
  await restore(reversal, {
    setup: [...scenes, ...(prefabStage ? [{ path: prefabStage, loaded: true, prefabStage: true }] : [])],
  });
  await reversal.done([`Open again: ${setupText(oldest.before)}`], effects);
}

export function setupConflict(
  { presence, why, open }: EditorView,
  before: SceneSetup,
  after: SceneSetup,
): string | undefined {
  if (presence !== "there") return presence === "absent" ? undefined : why;
  return [before, after].some((setup) => isSame(setupOf(open), setup))
    ? undefined
    : "somebody has opened or closed others since";
}

export function setupText({ scenes, prefabStage }: SceneSetup): string {
  return [...scenes.map(({ path }) => sceneName(path)), ...(prefabStage ? [prefabStage] : [])].join(", ");
}

async function restore(
  reversal: Reversal,
  wanted: { reload?: string[]; setup?: { path: string; loaded: boolean; active?: boolean; prefabStage?: boolean }[] },
): Promise<void> {
  const { context, changes, job } = reversal;
  const { dropped } = await context.editor.change("restoreScenes", {
    ...wanted,
    changes: [...changes],
    operation: job.operation,
  });
  if (dropped.length > 0) reversal.keptCopy();
  await reversal.done(
    dropped.map(({ path }) => `Dropped this operation's unsaved changes of ${sceneName(path)}`),
    [],
  );
}

function setupOf(open: readonly SceneEntry[]): SceneSetup {
  return {
    scenes: open.filter(({ prefabStage }) => !prefabStage),
    prefabStage: open.find(({ prefabStage }) => prefabStage)?.path,
  };
}

function isSame(one: SceneSetup, other: SceneSetup): boolean {
  const key = ({ scenes, prefabStage = "" }: SceneSetup): string =>
    JSON.stringify([scenes.map(({ path, active, loaded }) => [path, active, loaded]), prefabStage]);
  return key(one) === key(other);
}
