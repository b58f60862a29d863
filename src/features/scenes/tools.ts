import { z } from "zod";
import { defineTool, type Tool } from "../../engine/tool.ts";
import { type ChangedScenes, hazardOfUnsaved, sceneControl } from "./commands.ts";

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
  hazardOf: hazardOfUnsaved,
  input: z.object({
    path: path.optional().describe("Assets/….unity; default: untitled"),
    additive,
    empty: z.boolean().optional().describe("No camera and light"),
    unsaved,
  }),
  async *plan(args) {
    return yield* sceneControl.create(args);
  },
  text: withOpenScenes,
});

const openScene = defineTool({
  name: "open_scene",
  description: "Open a scene. What agents left unsaved in the scenes it replaces is saved.",
  hazard: "write",
  hazardOf: hazardOfUnsaved,
  input: z.object({ path: path.describe("Path, name or GUID"), additive, unsaved }),
  async *plan(args) {
    return yield* sceneControl.open(args);
  },
  text: withOpenScenes,
});

const closeScene = defineTool({
  name: "close_scene",
  description: "Close one of several open scenes. What agents left unsaved in it is saved.",
  hazard: "write",
  hazardOf: hazardOfUnsaved,
  input: z.object({ scene, unsaved }),
  async *plan(args) {
    return yield* sceneControl.close(args);
  },
  text: withOpenScenes,
});

const setActiveScene = defineTool({
  name: "set_active_scene",
  description: "Choose the open scene that gets new objects and gives the lighting.",
  hazard: "write",
  input: z.object({ scene }),
  async *plan(args) {
    return yield* sceneControl.setActive(args);
  },
  text: withOpenScenes,
});

const saveScene = defineTool({
  name: "save_scene",
  description: "Save an open scene.",
  hazard: "write",
  hazardOf: hazardOfUnsaved,
  input: z.object({
    scene: path.optional().describe("Default: the active one"),
    path: path.optional().describe("Save as"),
    unsaved: z.enum(["save"]).optional().describe("Also a person's changes; needs approval"),
  }),
  async *plan(args) {
    return yield* sceneControl.save(args);
  },
  text: ({ done }) => done.join("\n"),
});

export const sceneControlTools: Tool[] = [newScene, openScene, closeScene, setActiveScene, saveScene];
