import * as z from "zod";
import { showPath } from "../../common/show-name.ts";
import { plural } from "../../common/text-budget.ts";
import { defineTool, type Family } from "../../engine/family.ts";
import { deletePlan, maySpanFiles } from "./delete-plan.ts";
import { batchedEdit } from "./edit-one.ts";
import { checkTargets, type Several, severalText, targetedEdit, targets } from "./edit-targets.ts";
import { component, listed, path, reference, sceneOrPrefab, showValue, warningLines, whereabouts } from "./shared.ts";

const largestFloat = 3.4e38;
const vector = z
  .array(z.number().refine((value) => Math.abs(value) <= largestFloat, "too large for a float"))
  .length(3, "expected three numbers, [x, y, z]");
const name = z.string().max(1000).optional();
const target = reference.optional().describe("Id or hierarchy path");
const properties = z.record(z.string(), z.unknown());

function valueLines(values: Record<string, unknown>): string {
  return listed(Object.entries(values).map(([key, value]) => `${key}: ${showValue(value)}`));
}

function objectCount({ results }: Several<unknown>): string {
  return plural(results.length, "object");
}

function pathAndId({ path, id }: { path: string; id: string }): string {
  return `${showPath(path)} #${id}`;
}

const createGameObject = defineTool({
  name: "create_game_object",
  description: "Create a GameObject: empty, a primitive, a prefab instance or UI.",
  hazard: "write",
  example: "--name Crate --primitive Cube --position 0,1,0",
  help: { name: "The new object's name", primitive: "Make it this built-in shape", scale: "Local [x,y,z]" },
  additive: true,
  listed: "always",
  input: () =>
    z.object({
      name,
      parent: z.string().max(4000).optional().describe("Id or hierarchy path"),
      scene: sceneOrPrefab,
      primitive: z.enum(["Cube", "Sphere", "Capsule", "Cylinder", "Plane", "Quad"]).optional(),
      prefab: z.string().max(1000).optional().describe("Path, name or GUID"),
      ui: z
        .enum(["Canvas", "Panel", "Image", "Text", "Button", "Toggle", "Slider", "InputField"])
        .optional()
        .describe("As in Unity's menu"),
      text: z.string().min(0).max(16_000).optional().describe("Label of the ui"),
      components: z
        .record(z.string(), z.unknown())
        .pipe(z.record(path, properties))
        .optional()
        .describe('To add or set: {"Light":{"range":5}}'),
      position: vector.optional().describe("Local [x,y,z]"),
      rotation: vector.optional().describe("Euler degrees"),
      scale: vector.optional(),
    }),
  ...batchedEdit("create", ["parent", "components"]),
  text({ path, id, position, alsoCreated, values = {}, ...made }) {
    const also = alsoCreated ? `, and the ${alsoCreated.map((one) => showPath(one)).join(" and ")} that it needs,` : "";
    return `Created ${JSON.stringify(path)} #${id} at (${position.join(", ")})${also} ${whereabouts(made)}${valueLines(values)}`;
  },
});

const addComponent = defineTool({
  name: "add_component",
  description: "Add a component to a GameObject and return its id.",
  hazard: "write",
  example: "--target Crate --type Rigidbody",
  additive: true,
  listed: "always",
  input: () =>
    z
      .object({
        target,
        targets,
        type: path.describe("Short or full type name"),
        properties: properties.optional().describe("As in set_properties"),
        scene: sceneOrPrefab,
      })
      .superRefine(checkTargets),
  ...targetedEdit("add", ["target", "properties"]),
  text(added) {
    if ("results" in added)
      return severalText(
        `Added ${added.results[0]?.type} to ${objectCount(added)}`,
        added,
        (one) => `${showPath(one.owner)} #${one.id}`,
      );
    const also = added.alsoAdded.length > 0 ? `, with the ${added.alsoAdded.join(", ")} that it requires,` : "";
    return `Added ${added.type} #${added.id}${also} to ${showPath(added.owner)} ${whereabouts(added)}${valueLines(added.values)}`;
  },
});

const setProperties = defineTool({
  name: "set_properties",
  description: "Set serialized fields of a GameObject, component, asset or project setting; all or none.",
  hazard: "write",
  example: `--target Crate --component Rigidbody --properties '{"mass": 5}'`,
  listed: "always",
  input: () =>
    z
      .object({
        target: reference.optional().describe("Id, hierarchy path or asset path"),
        targets,
        component: component.describe('Type, Type[1] for the second, or "importer"'),
        fileId: z
          .string()
          .regex(/^-?\d{1,20}$/)
          .optional()
          .describe("One object of the target file"),
        properties: properties
          .refine((values) => Object.keys(values).length > 0, "expected at least one property")
          .describe(
            '{"mass":2,"a.b[0]":[1,2,3],"list[+]":4}. Reference: id, path, "Door::Light", "Assets/a.png::Sprite0". Event: [{target,method,argument}]',
          ),
        scene: sceneOrPrefab,
      })
      .superRefine(checkTargets),
  ...targetedEdit("set", ["target", "properties"]),
  text(result) {
    if ("results" in result)
      return severalText(
        `Set ${objectCount(result)}`,
        result,
        (one) => `${showPath(one.path)} ${showValue(one.values)}`,
      );
    const { id, type, path, scene, values, ...outcome } = result;
    const end =
      scene === undefined
        ? `and saved it.${warningLines(outcome.warnings)}`
        : `#${id} ${whereabouts({ ...outcome, scene })}`;
    return `Set ${type === "GameObject" ? "" : `${type} of `}${showPath(path)} ${end}${valueLines(values)}`;
  },
});

const moveObject = defineTool({
  name: "move_object",
  description: "Give a GameObject another parent, place among its siblings, or scene. set_properties sets a position.",
  hazard: "write",
  example: "--target Crate --parent Pickups",
  input: () =>
    z
      .object({
        target,
        targets,
        parent: reference.optional().describe('Id or hierarchy path; "/" for the top level'),
        index: z.number().int().min(0).max(1e9).optional().describe("Among its siblings"),
        toScene: path.optional().describe("Another open scene"),
        keepLocal: z
          .boolean()
          .optional()
          .describe("Keep its local position, rotation and scale, not those in the world"),
        scene: sceneOrPrefab,
      })
      .superRefine(checkTargets)
      .refine((args) => !args.targets || args.index === undefined, "index is for one target"),
  ...targetedEdit("move", ["target", "parent"]),
  text: (moved) =>
    "results" in moved
      ? severalText(`Moved ${objectCount(moved)}`, moved, pathAndId)
      : `Moved to ${showPath(moved.path)} #${moved.id}, index ${moved.index}, at (${moved.position.join(", ")}) ${whereabouts(moved)}`,
});

const duplicateObject = defineTool({
  name: "duplicate_object",
  description: "Copy a GameObject, with its children and its links to prefabs, under the same parent.",
  hazard: "write",
  example: "--target Crate --name Spare",
  help: { name: "The copy's name" },
  additive: true,
  input: () => z.object({ target, targets, name, scene: sceneOrPrefab }).superRefine(checkTargets),
  ...targetedEdit("duplicate", ["target"]),
  text: (copy) =>
    "results" in copy
      ? severalText(`Copied ${objectCount(copy)}`, copy, pathAndId)
      : `Made the copy ${showPath(copy.path)} #${copy.id} ${whereabouts(copy)}`,
});

const deleteObjects = defineTool({
  name: "delete_objects",
  description: "Delete GameObjects or components; all or none.",
  hazard: "write",
  example: "--targets Spare",
  listed: { rank: 5 },
  input: () =>
    z.object({
      targets: z.array(reference).min(1).max(1000).describe('Ids, hierarchy paths, or "Door::Light"'),
      scene: sceneOrPrefab,
    }),
  batch: { ...batchedEdit("delete", ["targets"]).batch, isSeveral: maySpanFiles },
  plan: deletePlan,
  text(result) {
    if (!("results" in result))
      return `Deleted ${result.deleted.length} ${whereabouts(result)}${listed(result.deleted)}`;
    const count = result.results.flatMap(({ deleted }) => deleted).length;
    return severalText(`Deleted ${count}`, result, ({ deleted }) => deleted.join(", "));
  },
});

export const objects: Family = {
  tools: () => [createGameObject, addComponent, setProperties, moveObject, duplicateObject, deleteObjects],
  commands: () => import("./commands.ts"),
};
