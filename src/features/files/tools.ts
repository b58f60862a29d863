import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { someLines } from "../../common/more-lines.ts";
import { plural } from "../../common/text-budget.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import { warningLines } from "../objects/shared.ts";
import type * as commands from "./commands.ts";
import { hazardOfPaths, mentionLines, pathRisk, resourcesWarning } from "./path-risks.ts";
import { readFile, shownHash } from "./read-file-tool.ts";

const send = senderFor<typeof commands>();

const path = z.string().min(1).max(1000);
const paths = z.array(path).max(1000).describe("Paths, names or GUIDs");

function listed(lines: string[]): string[] {
  return someLines(lines, { budget: 1200, lineLength: 300, indent: "  " });
}

function withNotes(
  lines: string[],
  { needsCompile, notImported }: { needsCompile?: boolean; notImported?: string },
): string {
  return [
    ...lines,
    ...(needsCompile ? ["Call compile to load it."] : []),
    ...(notImported ? [`Unity has not imported it: ${notImported}`] : []),
  ].join("\n");
}

const writeFile = defineTool({
  name: "write_file",
  description: "Create or replace a text file, keeping its line ends and BOM. Needs no Editor, and does not compile.",
  hazard: "write",
  example: '--path Assets/Credits.txt --content "Thank you for playing."',
  help: { path: "From the project's root, such as Assets/Scripts/Door.cs", content: "The file's whole text" },
  listed: "always",
  hazardOf: (args) => hazardOfPaths(args.path),
  risk: pathRisk,
  input: () =>
    z.object({
      path,
      content: z
        .string()
        .max(16 * 2 ** 20)
        .refine((text) => !/\p{Surrogate}/u.test(text), "holds half of a surrogate pair"),
      expectedHash: z
        .string()
        .refine((hash) => /^[0-9a-f]{8,64}$/i.test(hash), "expected 8 to 64 hex digits")
        .optional()
        .describe("Its SHA-256's start, as read_file gives"),
      encoding: z.string().optional().describe("Such as shift_jis"),
    }),
  plan: (args) => send("write_file", args),
  text: (file) =>
    withNotes(
      [
        `${file.created ? "Created" : file.changed ? "Wrote" : "No change to"} ${file.path} (${plural(file.bytes, "byte")}, hash ${file.hash.slice(0, shownHash)}).`,
      ],
      file,
    ),
});

const createFolder = defineTool({
  name: "create_folder",
  description: "Create a folder, and any above it. Needs no Editor.",
  hazard: "write",
  example: "--path Assets/Text",
  help: { path: "Missing parents are made too" },
  additive: true,
  input: () => z.object({ path }),
  plan: (args) => send("create_folder", args),
  text: (folder) => withNotes([folder.created ? `Created ${folder.path}.` : `${folder.path} already exists.`], folder),
});

const createAsset = defineTool({
  name: "create_asset",
  description: "Create a material (.mat) or a ScriptableObject (.asset). Needs no Editor.",
  hazard: "write",
  example: "--path Assets/Settings/Hard.asset --type GameSettings",
  help: { path: "Ends in .mat for a material, and in .asset for a ScriptableObject" },
  additive: true,
  input: () =>
    z.object({
      path,
      type: path.optional().describe("A ScriptableObject's class; not needed for a material"),
      shader: path.optional().describe("A material's; default: the render pipeline's"),
      properties: z.record(z.string(), z.unknown()).optional().describe("As in set_properties"),
    }),
  async *plan({ type, ...args }) {
    if (type === undefined && !args.path.endsWith(".mat")) {
      throw new ScenewardError("INVALID_ARGUMENT", "type is required, unless path ends in .mat.");
    }
    return yield* send("create_asset", { ...args, type: type ?? "Material" });
  },
  text: (asset) => `Created the ${asset.type} ${asset.path} (GUID ${asset.guid}).${warningLines(asset.warnings)}`,
});

const importAssets = defineTool({
  name: "import_assets",
  description:
    "Import files or folders again or, with no paths, all that has changed on disk. It waits for no compile.",
  hazard: "write",
  example: "",
  input: () => z.object({ paths: paths.optional() }),
  plan: (args) => send("import_assets", { paths: args.paths ?? [] }),
  text: ({ imported, reopened, compiling }) =>
    [
      imported.length > 0 ? `Imported ${plural(imported.length, "asset")}.` : "Refreshed.",
      ...(reopened.length > 0 ? [`Reopened, as they had changed on disk: ${reopened.join(", ")}`] : []),
      ...(compiling ? ["Unity is compiling; compile gives the outcome."] : []),
    ].join("\n"),
});

const moveAsset = defineTool({
  name: "move_asset",
  description: "Move or rename a file or folder. Its .meta goes along, so references hold. Needs no Editor.",
  hazard: "write",
  example: "--from Assets/Credits.txt --to Assets/Text/Credits.txt",
  hazardOf: ({ from, to }) => hazardOfPaths(from, to),
  risk: pathRisk,
  input: () => z.object({ from: path.describe("Path, name or GUID"), to: path.describe("The whole new path") }),
  plan: (args) => send("move_asset", args),
  text: (moved) =>
    withNotes(
      [
        `Moved ${moved.from} to ${moved.to}.`,
        ...(moved.mended ?? []).map((what) => `Set ${what}.`),
        ...resourcesWarning(moved),
        ...(moved.warnings ?? []),
        ...mentionLines(moved),
      ],
      moved,
    ),
});

const deleteAssets = defineTool({
  name: "delete_assets",
  description: "Delete files or folders with their .meta files, and list what still refers to them. Needs no Editor.",
  hazard: "write",
  example: "--paths Assets/Text --dry-run",
  hazardOf: (args) => hazardOfPaths(...args.paths),
  risk: pathRisk,
  input: () => z.object({ paths: paths.min(1) }),
  plan: (args) => send("delete_assets", args),
  text(result) {
    const { deleted, totalFiles, stillUsedBy, unreadFiles } = result;
    return withNotes(
      [
        `Deleted ${plural(totalFiles, "file")}:`,
        ...listed(deleted),
        stillUsedBy.length > 0
          ? `Now broken, in ${plural(stillUsedBy.length, "file")}; revert brings them back:`
          : "No saved file refers to them.",
        ...listed(stillUsedBy.map((user) => `${user.path} → ${user.assets.join(", ")}`)),
        ...(unreadFiles > 0 ? [`${plural(unreadFiles, "file")} could not be searched.`] : []),
      ],
      result,
    );
  },
});

const snapshotFiles = defineTool({
  name: "snapshot_files",
  description:
    "Record files or folders before you change them with other tools. revert of this operation restores them.",
  hazard: "write",
  example: "--paths Assets/Scripts",
  additive: true,
  input: () => z.object({ paths: paths.min(1) }),
  plan: (args) => send("snapshot_files", args),
  text: ({ totalFiles, bytes, skippedLinks }) =>
    [
      `Recorded ${plural(totalFiles, "file")} (${plural(bytes, "byte")}).`,
      ...(skippedLinks.length > 0 ? ["Links are not recorded:", ...listed(skippedLinks)] : []),
    ].join("\n"),
});

export const files: Family = {
  tools: () => [readFile, writeFile, createFolder, createAsset, importAssets, moveAsset, deleteAssets, snapshotFiles],
  commands: () => import("./commands.ts"),
};
