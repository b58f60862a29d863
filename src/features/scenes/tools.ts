import * as z from "zod";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";
import type { ChangedScenes } from "./scene-change.ts";
import { hazardOfUnsaved, unsavedRisk } from "./unsaved.ts";

const send = senderFor<typeof commands>();

const path = z.string().min(1).max(1000);
const scene = path.describe("Path or name of an open scene");
const additive = z.boolean().optional().describe("Keep the open scenes");
const unsaved = z.enum(["save", "discard"]).optional().describe("For a person's unsaved changes; needs approval");

function withOpenScenes({ done, open }: ChangedScenes): string {
  const scenes = open.map(
    ({ path, active, dirty }) => `${path || "untitled"}${active ? " (active)" : ""}${dirty ? " (unsaved)" : ""}`,
  );
  return [...done, `Now open: ${scenes.join(", ")}`].join("\n");
}

const newScene = defineTool({
  name: "new_scene",
  description:
    "Make a scene and open it as the active one. What agents left unsaved in the scenes it replaces is saved.",
  hazard: "write",
  example: "--path Assets/Scenes/Cellar.unity --additive",
  hazardOf: hazardOfUnsaved,
  risk: unsavedRisk,
  input: () =>
    z.object({
      path: path.optional().describe("Assets/….unity; default: untitled"),
      additive,
      empty: z.boolean().optional().describe("No camera and light"),
      unsaved,
    }),
  plan: (args) => send("new_scene", args),
  text: withOpenScenes,
});

const openScene = defineTool({
  name: "open_scene",
  description: "Open a scene. What agents left unsaved in the scenes it replaces is saved.",
  hazard: "write",
  example: "--path Menu --additive",
  hazardOf: hazardOfUnsaved,
  risk: unsavedRisk,
  input: () => z.object({ path: path.describe("Path, name or GUID"), additive, unsaved }),
  plan: (args) => send("open_scene", args),
  text: withOpenScenes,
});

const closeScene = defineTool({
  name: "close_scene",
  description: "Close one of several open scenes. What agents left unsaved in it is saved.",
  hazard: "write",
  example: "--scene Menu",
  hazardOf: hazardOfUnsaved,
  risk: unsavedRisk,
  input: () => z.object({ scene, unsaved }),
  plan: (args) => send("close_scene", args),
  text: withOpenScenes,
});

const setActiveScene = defineTool({
  name: "set_active_scene",
  description: "Choose the open scene that gets new objects and gives the lighting.",
  hazard: "write",
  example: "--scene Main",
  input: () => z.object({ scene }),
  plan: (args) => send("set_active_scene", args),
  text: withOpenScenes,
});

const saveScene = defineTool({
  name: "save_scene",
  description: "Save an open scene.",
  hazard: "write",
  example: "",
  listed: "always",
  hazardOf: hazardOfUnsaved,
  risk: unsavedRisk,
  input: () =>
    z.object({
      scene: path.optional().describe("Default: the active one"),
      path: path.optional().describe("Save as"),
      unsaved: z.enum(["save"]).optional().describe("Also a person's changes; needs approval"),
    }),
  plan: (args) => send("save_scene", args),
  text: ({ done }) => done.join("\n"),
});

export const scenes: Family = {
  tools: () => [newScene, openScene, closeScene, setActiveScene, saveScene],
  commands: () => import("./commands.ts"),
};
