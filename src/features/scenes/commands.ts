import { defineChange, type ProjectContext } from "../../backends/context.ts";
import type { ChangeCommand } from "../../engine/command.ts";
import { writeChoice } from "./file-scenes.ts";
import type { ChangedScenes, SceneChange, SceneVerb } from "./scene-change.ts";
import { prepareSceneChange } from "./scene-changes.ts";
import { hazardOfUnsaved } from "./unsaved.ts";

function sceneCommand<Name extends string>(
  name: Name,
  verb: SceneVerb,
): ChangeCommand<Name, SceneChange, ChangedScenes, ProjectContext> {
  return defineChange({
    name,
    durability: "ledger",
    traceable: true,
    prepare: (args: SceneChange, context) => prepareSceneChange(verb, args, context),
    hazardOf: (args) => hazardOfUnsaved(args),
    target: ({ path, scene }) => path ?? scene,
  });
}

export const newScene = sceneCommand("new_scene", "newScene");
export const openScene = sceneCommand("open_scene", "openScene");
export const closeScene = sceneCommand("close_scene", "closeScene");
export const setActiveScene = sceneCommand("set_active_scene", "setActiveScene");
export const saveScene = sceneCommand("save_scene", "saveScene");

/** Only a revert sends it, to take back what open_scene chose with no Editor. */
export const chooseScenes = defineChange({
  name: "choose_scenes",
  durability: "write-ahead",
  prepare: async ({ scenes }: { scenes: string[] }, context) => ({
    preview: async () => ({ changes: [] }),
    apply: () => writeChoice(context, scenes),
  }),
});
