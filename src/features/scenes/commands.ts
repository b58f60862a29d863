import { type Command, type CommandContext, defineCommand } from "../../engine/command.ts";
import type { Hazard } from "../../engine/msg.ts";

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

async function withScenePath(args: SceneChange, context: CommandContext): Promise<SceneChange> {
  if (args.scene === undefined) return args;
  const { scenePathOf } = await import("../../backends/asset-names.ts");
  // The Editor refuses what is not open, and names what is.
  return { ...args, scene: await scenePathOf(args.scene, context).catch(() => args.scene) };
}

function sceneCommand(name: string, verb: SceneVerb): Command<SceneChange, ChangedScenes> {
  return defineCommand({
    name,
    hazard: "write",
    hazardOf: hazardOfUnsaved,
    target: ({ path, scene }: SceneChange) => path ?? scene,
    run: async (args, context) =>
      (await import("./scene-changes.ts")).changeScenes(verb, await withScenePath(args, context), context),
    preview: async (args, context) =>
      (await import("./scene-changes.ts")).previewScenes(verb, await withScenePath(args, context), context),
  });
}

export const sceneControl = {
  create: sceneCommand("new_scene", "newScene"),
  open: sceneCommand("open_scene", "openScene"),
  close: sceneCommand("close_scene", "closeScene"),
  setActive: sceneCommand("set_active_scene", "setActiveScene"),
  save: sceneCommand("save_scene", "saveScene"),
};
