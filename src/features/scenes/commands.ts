import { defineChange, type ProjectContext } from "../../backends/context.ts";
import type { ChangeCommand } from "../../engine/command.ts";
import { type ChangedScenes, prepareSceneChange, type SceneChange, type SceneVerb } from "./scene-changes.ts";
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
