import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { nextPageLine, someLines } from "../../common/more-lines.ts";
import { pageArguments, pageOf, parseCursor, versionOf } from "../../common/paging.ts";
import { quote } from "../../common/show-name.ts";
import { clip, oneLine, plural } from "../../common/text-budget.ts";
import { defineTool, senderFor } from "../../engine/family.ts";
import type {
  AssetUse,
  Dependency,
  EventUse,
  FileUses,
  ReferenceRow,
  ResolvedAsset,
} from "../../project/asset-results.ts";
import type * as commands from "./commands.ts";
import { unreadLine } from "./unread-line.ts";

const send = senderFor<typeof commands>();

const assetArgument = z.string().min(1).max(1000).describe("Path, name or GUID");
const defaultRows = 30;
const instancesHint =
  "Instances of these prefabs have it too: find_game_objects with components and everywhere lists them.";

const statusText = {
  builtIn: "built in",
  missing: "missing",
  unverified: "not on disk; may be in an absent package",
  ambiguous: "ambiguous",
};

function useText({ object, id, type, field, prefab, override, line }: AssetUse): string {
  const source = prefab?.slice(prefab.lastIndexOf("/") + 1);
  const isInstance = field === "m_SourcePrefab" || field === "m_ParentPrefab";
  const member = [type === "PrefabInstance" ? "" : type, field === "m_Script" || isInstance ? "" : field];
  const parts = [
    line && `line ${line}:`,
    !id && prefab && !isInstance && "in",
    object ? quote(clip(object, 300)) : !id && !isInstance && source,
    id && `#${id}`,
    oneLine(member.filter(Boolean).join("."), 200),
    isInstance && "(instance)",
    override && "(override)",
  ];
  return parts.filter(Boolean).join(" ");
}

function fileText({ path, count, uses }: FileUses): string {
  const lines = uses.map(useText).filter(Boolean);
  return [oneLine(path) + (count > 1 ? ` (${count} uses)` : ""), ...lines].join("\n  ");
}

function callText(call: EventUse, previous?: EventUse): string {
  const called = oneLine([call.target, call.method].filter(Boolean).join("."), 150);
  return `${previous?.path === call.path ? "" : `${oneLine(call.path)}\n`}  ${useText(call)} calls ${called}`;
}

function rowText(row: ReferenceRow): string {
  if (row.list === "eventCalls") return callText(row.item);
  // The uses of one file that was asked for share its path.
  return row.item.uses[0]?.line ? row.item.uses.map(useText).join("\n") : fileText(row.item);
}

function filesOf(rows: readonly ReferenceRow[], list: "files" | "strings"): FileUses[] {
  const files: FileUses[] = [];
  for (const row of rows) {
    if (row.list !== list) continue;
    const last = files.at(-1);
    if (last?.path === row.item.path) last.uses.push(...row.item.uses);
    else files.push({ ...row.item, uses: [...row.item.uses] });
  }
  return files;
}

export const findReferences = defineTool({
  name: "find_references",
  description: "Which saved files, objects and fields use an asset or script, and which UnityEvents call it.",
  hazard: "read",
  example: "--asset Assets/Materials/Gold.mat",
  listed: "always",
  input: () =>
    z.object({
      asset: assetArgument.optional(),
      method: z.string().min(1).max(300).optional().describe("List only UnityEvent calls of this method"),
      path: z.string().max(1000).optional().describe("Only in this folder; or one file, to list its every use"),
      ...pageArguments,
    }),
  async *plan({ asset, method, path, limit, ...args }) {
    if (asset === undefined && method === undefined) {
      throw new ScenewardError("INVALID_ARGUMENT", "Give asset, or method, or both.");
    }
    const cursor = parseCursor(args.cursor);
    const offset = cursor?.offset ?? 0;
    const found = yield* send("find_references", { asset, method, path, offset, limit: limit ?? defaultRows });
    const { rows, totalRows, version, ...totals } = found;
    const { shown, ...rest } = pageOf(rows, { cursor, limit, total: totalRows, version }, rowText);
    return {
      source: "files",
      ...totals,
      files: filesOf(shown, "files"),
      stringFiles: filesOf(shown, "strings"),
      eventCalls: shown.flatMap((row) => (row.list === "eventCalls" ? row.item : [])),
      ...rest,
    };
  },
  text(result) {
    const { asset, guid, totalFiles, totalStringFiles, totalEventCalls, files, stringFiles, eventCalls } = result;
    const split = Object.entries(result.byExtension).map(([extension, count]) => `${count} ${oneLine(extension, 20)}`);
    const methods = result.methods.slice(0, 8).map(({ name, count }) => `${oneLine(name, 60)} ${count}`);
    const users = `${plural(totalFiles, "file uses", "files use")} ${asset ? oneLine(asset) : `${guid} (not on disk)`}`;
    const hasHiddenUses = files.some(({ count, uses }) => count > uses.length && !uses[0]?.line);
    return [
      guid ? `${users}${totalFiles > 1 ? ` (${split.slice(0, 8).join(", ")})` : ""}. From files.` : "From files.",
      ...files.map(fileText),
      ...(totalStringFiles > 0 ? [`Its GUID is in a string in ${plural(totalStringFiles, "file")}:`] : []),
      ...stringFiles.map(fileText),
      ...(totalEventCalls > 0 ? [`${plural(totalEventCalls, "UnityEvent call")} (${methods.join(", ")}):`] : []),
      ...(totalEventCalls === 0 && files.length === 0 ? ["No UnityEvent calls it."] : []),
      ...eventCalls.map((call, index) => callText(call, eventCalls[index - 1])),
      ...(hasHiddenUses ? ["For all uses in a file, give it as path."] : []),
      ...(asset?.endsWith(".cs") && result.byExtension[".prefab"] ? [instancesHint] : []),
      ...nextPageLine(result),
      ...unreadLine(result.unread),
    ].join("\n");
  },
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

function resolvedText({ input, status, path, guid, candidates }: ResolvedAsset): string {
  if (status === "found") return `${guid ?? "(no GUID)"} ${oneLine(path ?? input)}`;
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
