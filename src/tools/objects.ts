import { z } from "zod";
import { ScenewardError } from "../common/errors.ts";
import { objects } from "../engine/commands/objects.ts";
import { defineTool, type Tool } from "../engine/tool.ts";

const largestFloat = 3.4e38;
const vector = z
  .array(z.number().refine((value) => Math.abs(value) <= largestFloat, "too large for a float"))
  .length(3, "expected three numbers, [x, y, z]");

const createGameObject = defineTool({
  name: "create_game_object",
  description: "Create a GameObject in an open scene: empty, a primitive or a prefab instance. One Undo step.",
  hazard: "write",
  input: z.object({
    name: z.string().max(1000).optional(),
    parent: z.string().max(4000).optional().describe("Id or hierarchy path"),
    scene: z.string().max(1000).optional().describe("Default: the active one"),
    primitive: z.enum(["Cube", "Sphere", "Capsule", "Cylinder", "Plane", "Quad"]).optional(),
    prefab: z.string().max(1000).optional().describe("Asset path"),
    position: vector.optional().describe("Local [x,y,z]"),
    rotation: vector.optional().describe("Euler degrees"),
    scale: vector.optional(),
  }),
  async *plan(args) {
    if (args.primitive && args.prefab)
      throw new ScenewardError("INVALID_ARGUMENT", "Give primitive or prefab, not both.");
    return yield* objects.create(args);
  },
  text: ({ id, path, scene, position, temporary }) =>
    `Created ${JSON.stringify(path)} #${id} at (${position.join(", ")}) in ${scene || "the untitled scene"}. ` +
    (temporary ? "It is temporary: play mode's end removes it." : "The scene is not saved yet."),
});

export const objectTools: Tool[] = [createGameObject];
