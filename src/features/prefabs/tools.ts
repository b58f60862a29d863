import * as z from "zod";
import { showPath } from "../../common/show-name.ts";
import { plural } from "../../common/text-budget.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import { editOne } from "../objects/edit-one.ts";
import { checkTargets, severalText, targetedEdit, targets } from "../objects/edit-targets.ts";
import {
  component,
  listed,
  path,
  reference,
  sceneOrPrefab,
  showValue,
  warningLines,
  whereabouts,
} from "../objects/shared.ts";
import { hazardOfUnsaved, unsavedRisk } from "../scenes/unsaved.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const unsaved = z.enum(["save", "discard"]).optional().describe("For a person's unsaved changes in the open prefab");

const choice = {
  target: reference.describe("An instance, or an object in it: id or hierarchy path"),
  component: component.describe("Only this type"),
  property: path.optional().describe("Only this property"),
  scene: sceneOrPrefab,
};

const createPrefab = defineTool({
  name: "create_prefab",
  description:
    "Save a GameObject as a new prefab, and make it an instance. From an instance or a prefab it makes a variant.",
  hazard: "write",
  example: "--target Crate --path Assets/Prefabs/Crate.prefab",
  input: () =>
    z.object({
      target: reference.describe("Id or hierarchy path, or a prefab's path"),
      path: path.describe("Assets/….prefab"),
      scene: sceneOrPrefab,
    }),
  plan: (args) => editOne<"createPrefab">({ kind: "createPrefab", ...args }, "create_prefab"),
  text: ({ path, variantOf, id, scene, ...outcome }) =>
    `Created ${showPath(path)}${variantOf ? `, a variant of ${showPath(variantOf)}` : ""}.` +
    (scene === undefined ? "" : ` Its instance is now #${id} ${whereabouts({ ...outcome, scene })}`),
});

const openPrefab = defineTool({
  name: "open_prefab",
  description: "Open a prefab in Prefab Mode. To edit one without this, give it as an object tool's scene.",
  hazard: "write",
  example: "--path Assets/Prefabs/Crate.prefab",
  hazardOf: hazardOfUnsaved,
  risk: unsavedRisk,
  input: () => z.object({ path: path.describe("Path, name or GUID"), unsaved }),
  plan: (args) => send("open_prefab", args),
  text: ({ path, id, settled }) =>
    `${showPath(path)} is open, with the root #${id}. Until close_prefab, paths name its objects and each edit saves it.${listed(settled)}`,
});

const closePrefab = defineTool({
  name: "close_prefab",
  description: "Leave Prefab Mode.",
  hazard: "write",
  example: "",
  hazardOf: hazardOfUnsaved,
  risk: unsavedRisk,
  input: () => z.object({ unsaved }),
  plan: (args) => send("close_prefab", args),
  text: ({ path, settled }) => (path === null ? "No prefab was open." : `Closed ${showPath(path)}.${listed(settled)}`),
});

const listOverrides = defineTool({
  name: "list_overrides",
  description:
    "How a prefab instance differs from its prefab: properties, and added or removed objects and components.",
  hazard: "read",
  example: '--target "First Coin"',
  input: () => z.object({ ...choice, limit: z.number().int().min(1).max(1000).default(100) }),
  plan: (args) => send("list_overrides", args),
  text({ prefab, total, overrides, warnings }) {
    const lines = overrides.map(({ kind, target, property, value, prefabValue }) =>
      property
        ? `${target} ${property}: ${showValue(value)}, in the prefab ${showValue(prefabValue)}`
        : `${kind} ${target}`,
    );
    const list = listed(lines, total);
    const hint = list.endsWith(" more") ? "; name a child or a component to see them" : "";
    return `${total} ${total === 1 ? "override" : "overrides"} of ${showPath(prefab)}${list}${hint}${warningLines(warnings)}`;
  },
});

const applyOverrides = defineTool({
  name: "apply_overrides",
  description:
    "Write an instance's overrides into its outermost prefab: all, or those of one object, component or property.",
  hazard: "write",
  example: '--target "Treasure Chest"',
  input: () => z.object(choice),
  plan: (args) => editOne<"applyOverrides">({ kind: "applyOverrides", ...args }, "apply_overrides"),
  text: ({ prefab, applied, warnings }) =>
    applied.length === 0
      ? `There was nothing to apply.${warningLines(warnings)}`
      : `Applied to ${showPath(prefab)}, which is saved:${listed(applied)}${warningLines(warnings)}`,
});

const revertOverrides = defineTool({
  name: "revert_overrides",
  description: "Make an instance like its prefab again: wholly, or in one object, component or property.",
  hazard: "write",
  example: '--target "First Coin" --component Pickup',
  input: () => z.object({ ...choice, target: choice.target.optional(), targets }).superRefine(checkTargets),
  ...targetedEdit("revertOverrides", ["target"]),
  text(result) {
    if ("results" in result) {
      const count = plural(result.results.flatMap(({ reverted }) => reverted).length, "override");
      return severalText(
        `Reverted ${count}`,
        result,
        ({ path, reverted }) => `${reverted.length} of ${showPath(path)}`,
      );
    }
    return result.reverted.length === 0
      ? `There was nothing to revert.${warningLines(result.warnings)}`
      : `Reverted ${result.reverted.length} ${whereabouts(result)}${listed(result.reverted)}`;
  },
});

export const prefabs: Family = {
  tools: () => [createPrefab, openPrefab, closePrefab, listOverrides, applyOverrides, revertOverrides],
  commands: () => import("./commands.ts"),
};
