import { nextPageLine } from "../../common/more-lines.ts";
import { quote } from "../../common/show-name.ts";
import { clip, oneLine, plural } from "../../common/text-budget.ts";
import type {
  AssetUse,
  EventUse,
  FileUses,
  ReferenceRow,
  ReferenceTotals,
  UseList,
} from "../../project/asset-results.ts";
import { linesByFolder } from "./by-folder.ts";
import { unreadLine } from "./unread-line.ts";

export interface References extends ReferenceTotals, Record<UseList, FileUses[]> {
  eventCalls: EventUse[];
  omitted: number;
  nextCursor?: string;
}

const instancesHint =
  "Instances of these prefabs have it too: find_game_objects with components and everywhere lists them.";

const callKinds = { animation: "animation event", ultEvent: "UltEvent" };

function useText({ object, id, type, field, prefab, override, line, code }: AssetUse): string {
  if (code !== undefined) return `line ${line}: ${code}`;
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

function fileText({ path, count, uses }: FileUses, shortPath?: string): string {
  const lines = uses.map(useText).filter(Boolean);
  const name = oneLine(shortPath ?? path) + (count > 1 ? ` (${count} uses)` : "");
  return [name, ...lines].join(shortPath && lines.length === 1 ? ": " : "\n  ");
}

function fileLines(files: readonly FileUses[]): string[] {
  return linesByFolder(files, ({ path }) => path, fileText);
}

function callText(call: EventUse, previous?: EventUse): string {
  const called = oneLine([call.target, call.method].filter(Boolean).join("."), 150);
  return `${previous?.path === call.path ? "" : `${oneLine(call.path)}\n`}  ${useText(call)} calls ${called}${call.kind ? ` (${callKinds[call.kind]})` : ""}`;
}

export function rowText(row: ReferenceRow): string {
  if (row.list === "eventCalls") return callText(row.item);
  // The uses of one file that was asked for share its path.
  const [first] = row.item.uses;
  return first?.line && first.code === undefined ? row.item.uses.map(useText).join("\n") : fileText(row.item);
}

function headline(result: References): string {
  const { asset, guid, subject, totalFiles, totalValueFiles } = result;
  if (subject) return `${plural(totalValueFiles, "file uses", "files use")} ${subject}. From files.`;
  if (!guid) return "From files.";
  const split = Object.entries(result.byExtension).map(([extension, count]) => `${count} ${oneLine(extension, 20)}`);
  const users = `${plural(totalFiles, "file uses", "files use")} ${asset ? oneLine(asset) : `${guid} (not on disk)`}`;
  const isIndirect = totalFiles === 0 && indirectUses(result) > 0;
  const detail =
    totalFiles > 1 ? ` (${split.slice(0, 8).join(", ")})` : isIndirect ? " directly; see the other uses below" : "";
  return `${users}${detail}. From files.`;
}

function indirectUses(totals: ReferenceTotals): number {
  return totals.totalSubclasses + totals.totalFolderFiles + totals.totalLoadFiles + totals.totalCodeFiles;
}

function callLines({ totalEventCalls, eventCalls, methods, subject, files }: References): string[] {
  if (totalEventCalls === 0) return subject || files.length > 0 ? [] : ["No UnityEvent or animation event calls it."];
  const counts = methods.slice(0, 8).map(({ name, count }) => `${oneLine(name, 60)} ${count}`);
  const isMixed = eventCalls.some(({ kind }) => kind);
  return [
    `${plural(totalEventCalls, isMixed ? "event call" : "UnityEvent call")} (${counts.join(", ")}):`,
    ...eventCalls.map((call, index) => callText(call, eventCalls[index - 1])),
  ];
}

function subclassLines({ totalSubclasses, subclasses, totalSubclassFiles, subclassFiles }: References): string[] {
  if (totalSubclasses === 0) return [];
  const names = subclasses.slice(0, 12).map(({ name }) => oneLine(name.slice(name.lastIndexOf(".") + 1), 60));
  const listed = `${names.join(", ")}${totalSubclasses > names.length ? ", …" : ""}`;
  const heading = `${plural(totalSubclasses, "subclass", "subclasses")} (${listed}), used in ${plural(totalSubclassFiles, "file")}`;
  return section(totalSubclasses, heading, subclassFiles);
}

/** A list's total is given on every page, also where its files are on another. */
function section(total: number, heading: string, files: readonly FileUses[]): string[] {
  return total === 0 ? [] : [`${heading}${files.length > 0 ? ":" : "."}`, ...fileLines(files)];
}

export function referencesText(result: References): string {
  const { asset, files, valueFiles, totalStringFiles, totalFolderFiles, totalLoadFiles, totalCodeFiles } = result;
  const listed = [...files, ...valueFiles, ...result.subclassFiles];
  const hasHiddenUses = listed.some(({ count, uses }) => count > uses.length && !uses[0]?.line);
  const saysNone =
    result.totalFiles + result.totalValueFiles === 0 ||
    (files.length === 0 && result.totalEventCalls + valueFiles.length === 0);
  return [
    headline(result),
    ...fileLines([...files, ...valueFiles]),
    ...section(totalStringFiles, `Its GUID is in a string in ${plural(totalStringFiles, "file")}`, result.stringFiles),
    ...callLines(result),
    ...subclassLines(result),
    ...section(
      totalFolderFiles,
      `${plural(totalFolderFiles, "file takes", "files take")} in a folder that holds it`,
      result.folderFiles,
    ),
    ...section(totalLoadFiles, `Resources.Load can load it in ${plural(totalLoadFiles, "script")}`, result.loadFiles),
    ...section(totalCodeFiles, `The same name is in ${plural(totalCodeFiles, "script")}`, result.codeFiles),
    ...(hasHiddenUses ? ["For all uses in a file, give it as path."] : []),
    ...(asset?.endsWith(".cs") && result.byExtension[".prefab"] ? [instancesHint] : []),
    ...nextPageLine(result),
    ...(saysNone ? [`Not searched: ${oneLine(result.notSearched.join("; "), 600)}.`] : []),
    ...unreadLine(result.unread),
  ].join("\n");
}
