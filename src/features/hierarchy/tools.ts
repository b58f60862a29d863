import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { checkCursor, parseCursor } from "../../common/paging.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type * as commands from "./commands.ts";
import { inspectionPage, inspectionText } from "./inspection-page.ts";
import { defaultCount, matchesOf, matchesText } from "./matches.ts";
import { outline, outlineText } from "./outline.ts";

const send = senderFor<typeof commands>();

const scene = () => z.string().optional().describe("Scene or prefab path, GUID or name; default: what is open");
const limit = () => z.number().int().min(1).optional();
const cursor = () => z.string().optional();

export const getHierarchy = defineTool({
  name: "get_hierarchy",
  description: "Outline a scene or prefab: names, ids, components. Works without the Editor.",
  hazard: "read",
  example: "--scene Main --max-depth 1",
  listed: "always",
  input: () =>
    z.object({
      scene: scene(),
      root: z.string().optional().describe("Id or path to start from"),
      maxDepth: z.number().int().min(0).optional().describe("0 is the roots; default: what fits"),
      includeInactive: z.boolean().optional().describe("Default true"),
      limit: limit(),
      cursor: cursor(),
    }),
  async *plan({ scene, root, ...page }) {
    return outline(yield* send("list_scenes", { scene, root }), page);
  },
  text: outlineText,
});

export const findGameObjects = defineTool({
  name: "find_game_objects",
  description: "Find GameObjects that pass all given filters. Works without the Editor.",
  hazard: "read",
  example: "--components Pickup --everywhere",
  help: {
    name: "The object's name, compared as match says",
    tag: "Only objects with this tag",
    folder: "Search the saved scenes and prefabs in this folder, at any depth",
  },
  listed: "always",
  input: () =>
    z.object({
      name: z.string().optional(),
      match: z.enum(["contains", "exact", "regex", "path"]).optional().describe("For name; default contains"),
      components: z.array(z.string()).optional().describe("Types or their bases; must have all"),
      where: z.array(z.string().max(1000)).max(20).optional().describe('Such as "mass>1"'),
      properties: z.array(z.string().max(1000)).max(20).optional().describe("Paths to return"),
      tag: z.string().optional(),
      layer: z.string().optional().describe("Name or number"),
      active: z.boolean().optional().describe("In the hierarchy; default: both"),
      selected: z.boolean().optional().describe("Only the Editor's selection"),
      scene: scene(),
      everywhere: z.boolean().optional().describe("Every saved scene and prefab"),
      folder: z.string().min(1).optional(),
      limit: limit(),
      cursor: cursor(),
    }),
  async *plan({ match = "contains", limit, cursor, ...filter }) {
    if ((filter.everywhere || filter.folder) && (filter.scene || filter.selected)) {
      const reads = filter.folder ? "folder reads its saved files" : "everywhere reads all files";
      throw new ScenewardError("INVALID_ARGUMENT", `${reads}, so it takes neither scene nor selected.`);
    }
    const from = parseCursor(cursor);
    const offset = from?.offset ?? 0;
    const found = yield* send("find_game_objects", { ...filter, match, offset, count: limit ?? defaultCount });
    checkCursor(from, found.version);
    return matchesOf(found, offset, limit);
  },
  text: matchesText,
});

export const inspect = defineTool({
  name: "inspect",
  description: "Serialized properties of a GameObject, asset or project setting. Works without the Editor.",
  hazard: "read",
  example: "--target Player --component Rigidbody",
  listed: "always",
  input: () =>
    z.object({
      target: z.string().min(1).describe("GameObject id or path, or asset path or GUID"),
      scene: z.string().optional().describe("Scene or prefab that holds the GameObject"),
      component: z.string().optional().describe("Only this type"),
      property: z.string().optional().describe("Only this path, such as m_Materials[0]"),
      fileId: z
        .string()
        .regex(/^-?\d{1,20}$/)
        .optional()
        .describe("One object of the target's file"),
      cursor: cursor(),
    }),
  async *plan({ cursor, ...args }) {
    return inspectionPage(yield* send("inspect", args), Boolean(args.property?.trim()), cursor);
  },
  text: inspectionText,
});

export const hierarchy: Family = {
  tools: () => [getHierarchy, findGameObjects, inspect],
  commands: () => import("./commands.ts"),
};
