import type { Effect } from "../common/effects.ts";
import { sceneName } from "../scene/scene-listing.ts";
import type { EffectHandler, RevertSteps } from "./handler.ts";
import type { EditorState, OpenScene, ProjectRun } from "./project-run.ts";
import { claimSpentChanges } from "./spent-changes.ts";

/**
 * Reloads the scenes whose unsaved changes are all being reverted. Unlike the inverses of edits this is exact: it
 * brings deleted objects back, and leaves the scene clean.
 */
export async function* reloadOwnScenes(run: ProjectRun): RevertSteps {
  if (run.ownChanges.size === 0) return;
  const editor = await run.readEditor();
  await claimSpentChanges(editor, run);
  const reload = reloadableScenes(editor, run);
  if (reload.length === 0) return;
  yield {
    preview() {
      run.assumedInEditor.push(({ open, held }) => ({
        open: open.map((scene) => (reload.includes(scene.path) ? { ...scene, dirty: false, changes: [] } : scene)),
        held: held.filter(({ path }) => !reload.includes(path)),
      }));
      const lines = reload.map((path) => `Reload ${path} from its file`);
      return run.markReverted([], lines);
    },
    apply: () => restoreScenes(run, { reload }),
  };
}

/** For a handler that knows nothing of Unity. The step that left its effect may also have made a scene dirty. */
export function afterReloadingScenes<One extends Effect>(
  handler: EffectHandler<One, ProjectRun>,
): EffectHandler<One, ProjectRun> {
  return {
    ...handler,
    async *prepareRevert(effects, run) {
      yield* reloadOwnScenes(run);
      yield* handler.prepareRevert(effects, run);
    },
  };
}

/** The Editor refuses if this would drop any unsaved change but the operation's own, of which it keeps a copy. */
export async function restoreScenes(
  run: ProjectRun,
  wanted: { reload?: string[]; setup?: Partial<OpenScene>[] },
): Promise<void> {
  const request = { ...wanted, changes: [...run.ownChanges], operation: run.job.operation };
  const { dropped } = await run.context.editor.change("restoreScenes", request);
  if (dropped.length > 0) run.hasRecoveryCopies = true;
  const lines = dropped.map(({ path }) => `Dropped this operation's unsaved changes of ${sceneName(path)}`);
  await run.markReverted([], lines);
}

function reloadableScenes({ open, playing }: EditorState, run: ProjectRun): string[] {
  if (playing || open.some(({ prefabStage }) => prefabStage)) return [];
  const isOwn = ({ path, dirty, persons, changes }: OpenScene): boolean =>
    path !== "" && dirty && !persons && changes.length > 0 && changes.every((id) => run.ownChanges.has(id));
  const shared = open.filter((scene) => scene.dirty && !isOwn(scene)).map(({ path }) => path);
  // An edit of a shared scene may have moved an object there from this one, so that edit's inverse has to come first.
  const waiting = run
    .pending()
    .filter((effect) => effect.kind === "edit" && shared.includes(effect.scene))
    .flatMap((edit) => run.stepOf(edit)?.sent ?? []);
  return open
    .filter((scene) => isOwn(scene) && !waiting.some(({ id }) => scene.changes.includes(id)))
    .map(({ path }) => path);
}
