import { type Command, defineCommand } from "../command.ts";
import type { Hazard } from "../msg.ts";

export type SceneVerb = "newScene" | "openScene" | "closeScene" | "setActiveScene" | "saveScene";

export interface SceneChange {
  path?: string;
  scene?: string;
  additive?: boolean;
  empty?: boolean;
  unsaved?: "save" | "discard";
}

export interface ChangedScenes {
  /** The path of the scene that it was about; "" for an untitled one. */
  scene: string;
  done: string[];
  saved: string[];
  open: { path: string; active: boolean; dirty: boolean }[];
}

export function hazardOfUnsaved({ unsaved }: SceneChange): Hazard {
  return unsaved === undefined ? "write" : "danger";
}

function sceneCommand(name: string, verb: SceneVerb): Command<SceneChange, ChangedScenes> {
  return defineCommand({
    name,
    hazard: "write",
    hazardOf: hazardOfUnsaved,
    target: ({ path, scene }: SceneChange) => path ?? scene,
    run: async (args, context) => (await import("../files/scene-changes.ts")).changeScenes(verb, args, context),
    preview: async (args, context) => (await import("../files/scene-changes.ts")).previewScenes(verb, args, context),
  });
}

export const sceneControl = {
  create: sceneCommand("new_scene", "newScene"),
  open: sceneCommand("open_scene", "openScene"),
  close: sceneCommand("close_scene", "closeScene"),
  setActive: sceneCommand("set_active_scene", "setActiveScene"),
  save: sceneCommand("save_scene", "saveScene"),
};
