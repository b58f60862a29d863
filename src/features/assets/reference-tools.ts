import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { nextPageLine, someLines } from "../../common/more-lines.ts";
import { pageArguments, pageOf, parseCursor, versionOf } from "../../common/paging.ts";
import { oneLine, plural } from "../../common/text-budget.ts";
import { defineTool, senderFor } from "../../engine/family.ts";
import type { Dependency, FileUses, ReferenceRow, ResolvedAsset, UseList } from "../../project/asset-results.ts";
import type * as commands from "./commands.ts";
import { referencesText, rowText } from "./references-text.ts";
import { unreadLine } from "./unread-line.ts";

const send = senderFor<typeof commands>();

const assetArgument = z.string().min(1).max(1000).describe("Path, name or GUID");
const defaultRows = 30;

const statusText = {
  builtIn: "built in",
  missing: "missing",
  unverified: "not on disk; may be in an absent package",
  ambiguous: "ambiguous",
};

function filesOf(rows: readonly ReferenceRow[], list: UseList): FileUses[] {
  const files: FileUses[] = [];
  for (const row of rows) {
    if (row.list !== list) continue;
    const last = files.at(-1);
    if (last?.path === row.item.path) last.uses.push(...row.item.uses);
    else files.push({ ...row.item, uses: [...row.item.uses] });
  }
  return files;
}

const subjects = ["asset", "method", "object", "field", "tag", "layer"] as const;

function checkSubject(query: Partial<Record<(typeof subjects)[number], string>>): void {
  const given = subjects.filter((name) => query[name] !== undefined);
  if (given.length === 1 || ["asset method", "asset field"].includes(given.join(" "))) return;
  throw new ScenewardError(
    "INVALID_ARGUMENT",
    `Give one of ${subjects.join(", ")}. A script as asset may go with method or field.`,
  );
}

export const findReferences = defineTool({
  name: "find_references",
  description:
    "What uses an asset, script, method, object, field, tag or layer: saved files, events, subclasses, code.",
  hazard: "read",
  example: "--asset Assets/Materials/Gold.mat",
  help: {
    tag: "Find the objects and text fields that have this tag",
    layer: "Find the objects and masks that use this layer",
  },
  listed: "always",
  input: () =>
    z.object({
      asset: assetArgument.optional(),
      method: z.string().min(1).max(300).optional().describe("List only its calls"),
      object: z.string().max(1000).optional().describe("GameObject id or path"),
      scene: z.string().max(1000).optional().describe("Holds object"),
      field: z.string().max(300).optional().describe("name or Class.name"),
      tag: z.string().max(300).optional(),
      layer: z.string().max(300).optional(),
      path: z.string().max(1000).optional().describe("Only in this folder; or one file, to list its every use"),
      ...pageArguments,
    }),
  async *plan({ limit, cursor: given, ...query }) {
    checkSubject(query);
    const cursor = parseCursor(given);
    const found = yield* send("find_references", {
      ...query,
      offset: cursor?.offset ?? 0,
      limit: limit ?? defaultRows,
    });
    const { rows, totalRows, version, ...totals } = found;
    const { shown, ...rest } = pageOf(rows, { cursor, limit, total: totalRows, version }, rowText);
    return {
      source: "files",
      ...totals,
      files: filesOf(shown, "files"),
      stringFiles: filesOf(shown, "stringFiles"),
      eventCalls: shown.flatMap((row) => (row.list === "eventCalls" ? row.item : [])),
      valueFiles: filesOf(shown, "valueFiles"),
      subclassFiles: filesOf(shown, "subclassFiles"),
      folderFiles: filesOf(shown, "folderFiles"),
      loadFiles: filesOf(shown, "loadFiles"),
      codeFiles: filesOf(shown, "codeFiles"),
      ...rest,
    };
  },
  text: referencesText,
});

function dependencyText({ guid, path, status, via, inString }: Dependency): string {
  const notes = [status !== "found" && statusText[status], inString && "in a string"].filter(Boolean);
  const user = via && status !== "builtIn" ? ` via ${oneLine(via.slice(via.lastIndexOf("/") + 1))}` : "";
  return oneLine(path ?? guid) + (notes.length > 0 ? ` (${notes.join(", ")})` : "") + user;
}

export const getDependencies = defineTool({
  name: "get_dependencies",
  description: "The assets that a saved asset or folder uses.",
  hazard: "read",
  example: "--asset Chest.prefab --recursive",
  help: { recursive: "Also what those assets use, at any depth" },
  input: () => z.object({ asset: assetArgument, recursive: z.boolean().optional(), ...pageArguments }),
  async *plan({ asset, recursive = false, limit, ...args }) {
    const cursor = parseCursor(args.cursor);
    const offset = cursor?.offset ?? 0;
    const found = yield* send("find_dependencies", { asset, recursive });
    const total = found.dependencies.length;
    const version = versionOf(found.dependencies, ({ guid }) => guid);
    const { shown, ...rest } = pageOf(
      found.dependencies.slice(offset),
      { cursor, limit, total, version },
      dependencyText,
    );
    return { source: "files", ...found, totalDependencies: total, dependencies: shown, ...rest };
  },
  text: (result) =>
    [
      `${oneLine(result.asset)} uses ${plural(result.totalDependencies, "asset")}. From files.`,
      ...result.dependencies.map(dependencyText),
      ...nextPageLine(result),
      ...unreadLine(result.unread),
    ].join("\n"),
});

function resolvedText({ input, status, path, guid, candidates, warning }: ResolvedAsset): string {
  if (status === "found")
    return `${guid ?? "(no GUID)"} ${oneLine(path ?? input)}${warning ? ` Warning: ${warning}` : ""}`;
  const others = candidates?.slice(0, 5).map((candidate) => oneLine(candidate));
  const lead = status === "ambiguous" ? ":" : "; near:";
  return `${oneLine(input)}: ${statusText[status]}${path ? ` (${oneLine(path)})` : ""}${others ? `${lead} ${others.join(", ")}` : ""}`;
}

export const resolveAssets = defineTool({
  name: "resolve_assets",
  description: "GUIDs to asset paths, and paths or names to GUIDs.",
  hazard: "read",
  example: "--assets Gold.mat --assets Pickup.cs",
  input: () => z.object({ assets: z.array(z.string().min(1).max(1000)).min(1).max(500).describe("At most 500") }),
  async *plan(args) {
    return { source: "files", assets: yield* send("resolve_assets", args.assets) };
  },
  text(result) {
    return someLines(result.assets.map(resolvedText), { next: "call again with the inputs after these" }).join("\n");
  },
});
