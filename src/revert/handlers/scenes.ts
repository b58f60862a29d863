import type { EffectOf, SceneSetup } from "../../common/effects.ts";
import { sceneName } from "../../scene/scene-listing.ts";
import type { EffectHandler } from "../handler.ts";
import type { OpenScene, ProjectRun } from "../project-run.ts";
import { restoreScenes } from "../unsaved-changes.ts";

const what = "which scenes are open";

/** Opens the scenes that were open before, and the prefab that was in Prefab Mode. */
export const scenesHandler: EffectHandler<EffectOf<"scenes">, ProjectRun> = {
  describe: () => what,
  async *prepareRevert(effects, run) {
    const setup = entriesOf(effects[0].before);
    const { presence, why, open } = await run.readEditor();
    if (presence === "unreachable") return run.keep(what, why, effects);
    // A new Editor may have started with the scenes from before the operation's first change of them.
    const first = run.pending().find((effect) => effect.kind === "scenes") ?? effects[0];
    const isBack = keyOf(open) === keyOf(entriesOf(first.before));
    const isAsLeft = keyOf(open) === keyOf(entriesOf((effects.at(-1) ?? effects[0]).after));
    if (presence === "absent" || keyOf(open) === keyOf(setup) || (isBack && !isAsLeft))
      return yield run.alreadyUndone(effects);
    if (!isAsLeft) return run.keep(what, "somebody has opened or closed others since", effects);
    const lines = [`Open again: ${setup.map(({ path }) => sceneName(path)).join(", ")}`];
    yield {
      preview() {
        const closed = open.map(({ path }) => path).filter((path) => !setup.some((scene) => scene.path === path));
        const clean = { dirty: false, persons: false, changes: [] };
        run.assumedInEditor.push((state) => ({
          open: setup.map((scene) => ({ ...clean, ...state.open.find(({ path }) => path === scene.path), ...scene })),
          held: state.held.filter(({ path }) => !closed.includes(path)),
        }));
        return run.markReverted(effects, lines);
      },
      async apply() {
        await restoreScenes(run, { setup });
        await run.markReverted(effects, lines);
      },
    };
  },
};

type SetupEntry = Pick<OpenScene, "path" | "active" | "loaded" | "prefabStage">;

function entriesOf({ scenes, prefabStage }: SceneSetup): SetupEntry[] {
  const prefab = prefabStage ? [{ path: prefabStage, active: false, loaded: true, prefabStage: true }] : [];
  return [...scenes.map((scene) => ({ ...scene, prefabStage: false })), ...prefab];
}

/** Two setups are the same if their keys are. */
function keyOf(entries: readonly SetupEntry[]): string {
  const scenes = entries.filter(({ prefabStage }) => !prefabStage);
  const prefab = entries.find(({ prefabStage }) => prefabStage)?.path ?? "";
  return JSON.stringify([scenes.map(({ path, active, loaded }) => [path, active, loaded]), prefab]);
}
