import { asGuid, extensionOf, isWithin, tidyPath, withoutMeta } from "../../common/asset-path.ts";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import { versionOf } from "../../common/paging.ts";
import { parseObjectRef } from "../../scene/object-ref.ts";
import type { TypeCatalog } from "../../scene/type-catalog.ts";
import type { ReferenceRow, ReferenceTotals, UnreadFiles, UseList } from "../asset-results.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { Pacer } from "../index/pacer.ts";
import { resolveScope } from "../index/path-scope.ts";
import { filesWithId } from "../scene/scope.ts";
import { ScriptIndex } from "../scripts/script-index.ts";
import { assetUses, isNamedInCode } from "./asset-uses.ts";
import { calledClass, type FoundCall, findCalls } from "./call-search.ts";
import { fullDescriber } from "./describe-in-full.ts";
import { describeUses } from "./describe-use.ts";
import type { FoundUses } from "./found-uses.ts";
import { ReferenceIndex, type ScannedFile } from "./reference-index.ts";
import { codeRows, type Describe, loadRows, matchRows, type PendingRow } from "./rows.ts";
import { unreadAmong } from "./unread-files.ts";
import { type ValueQuery, valueUses } from "./value-uses.ts";

export interface ReferenceQuery extends Omit<ValueQuery, "guid"> {
  asset?: string;
  method?: string;
  path?: string;
  offset: number;
  limit: number;
}

export interface FoundReferences extends ReferenceTotals {
  rows: ReferenceRow[];
  totalRows: number;
  /** Of the whole list of rows. */
  version: string;
}

/** This many strings and calls come before the files, so that a first page shows all three lists. */
const leadingRows = 4;
/** With more files than this, each shows only its first use. */
const fewFiles = 10;
const subclassesListed = 40;

export async function findReferences(
  index: AssetIndex,
  given: ReferenceQuery,
  signal: AbortSignal,
): Promise<FoundReferences> {
  const query = namesAnObject(index, given) ? { ...given, asset: undefined, object: given.asset } : given;
  const { method } = query;
  const { asset, guid } = query.asset === undefined ? {} : identify(index, query.asset);
  const scope = resolveScope(index, query.path);
  const { files, describe, inFull } = await filesInScope(index, scope, signal);
  const isValue = [query.object, query.field, query.tag, query.layer].some((value) => value !== undefined);
  const needsScripts = isValue || method !== undefined || (asset !== undefined && isNamedInCode(asset));
  const scripts = needsScripts ? await ScriptIndex.of(index, signal) : undefined;

  let found: FoundUses = { lists: {}, notSearched: [] };
  if (isValue) {
    const scene = query.scene
      ? index.resolve(query.scene, [".unity", ".prefab"])
      : /\.(unity|prefab)$/.test(scope ?? "")
        ? scope
        : "";
    found = await valueUses(index, files, { ...query, scene, guid }, signal);
  } else if (guid) found = assetUses(index, files, { asset, guid }, scripts);
  if (method !== undefined) found = forMethod(found, method);
  const calls = isValue ? [] : findCalls(files, { asset, guid, method, types: scripts?.types });

  const count = (list: UseList): number => found.lists[list]?.length ?? 0;
  function rowsOf(list: UseList): PendingRow[] {
    // An object's uses lie in few files, so each shows more of them.
    const usesEach =
      count(list === "stringFiles" ? "files" : list) > fewFiles ? 1 : query.object === undefined ? 3 : 12;
    return method === undefined
      ? matchRows(list, found.lists[list] ?? [], describe, inFull ? Number.POSITIVE_INFINITY : usesEach)
      : [];
  }
  const strings = rowsOf("stringFiles");
  const callRows = calls.map((call) => callRow(index, call, describe, scripts?.types));
  const loads = scripts ? loadRows(scripts, found.loads ?? [], scope) : [];
  const code = scripts && found.code ? codeRows(scripts, found.code, scope, scope?.endsWith(".cs") === true) : [];
  const all = [
    strings.slice(0, leadingRows),
    callRows.slice(0, leadingRows),
    rowsOf("files"),
    strings.slice(leadingRows),
    callRows.slice(leadingRows),
    rowsOf("valueFiles"),
    rowsOf("subclassFiles"),
    rowsOf("folderFiles"),
    loads,
    code,
  ].flat();

  const rows: ReferenceRow[] = [];
  const pacer = new Pacer(signal);
  for (const row of all.slice(query.offset, query.offset + query.limit)) {
    if (pacer.due) await pacer.rest();
    rows.push(row.read());
  }
  const subclasses = found.subclasses ?? [];
  return {
    asset,
    guid,
    subject: found.subject,
    totalFiles: count("files"),
    byExtension: Object.fromEntries(tally((found.lists.files ?? []).map(({ file }) => extensionOf(file.entry.path)))),
    totalStringFiles: count("stringFiles"),
    totalEventCalls: calls.length,
    methods: tally(calls.map(({ call }) => call.method))
      .slice(0, 20)
      .map(([name, count]) => ({ name, count })),
    totalValueFiles: count("valueFiles"),
    totalSubclasses: subclasses.length,
    subclasses: subclasses
      .slice(0, subclassesListed)
      .map(({ fullName, paths }) => ({ name: fullName, path: paths[0] ?? "" })),
    totalSubclassFiles: count("subclassFiles"),
    totalFolderFiles: count("folderFiles"),
    totalLoadFiles: loads.length,
    totalCodeFiles: code.length,
    notSearched: [...found.notSearched, ...(scope ? [`anything outside ${scope}`] : [])],
    unread: withUnreadScripts(unreadAmong(files), scripts, scope),
    rows,
    totalRows: all.length,
    version: versionOf(all, ({ path }) => path),
  };
}

/** An id is taken as `asset` too, since other tools take both in one argument. */
function namesAnObject(index: AssetIndex, { asset, method, field }: ReferenceQuery): boolean {
  const id = asset !== undefined && method === undefined && field === undefined ? parseObjectRef(asset).id : undefined;
  if (!asset || !id) return false;
  try {
    index.resolve(asset);
    return false;
  } catch (error) {
    return hasCode(error, "ASSET_NOT_FOUND") && filesWithId(index, id).length > 0;
  }
}

/** The asset's own users are still counted, and the lists hold only what concerns the method. */
function forMethod({ lists: { files, stringFiles } }: FoundUses, method: string): FoundUses {
  const name = method.replace(/^set_/, "");
  return {
    lists: { files, stringFiles },
    code: { identifiers: [name], strings: [name] },
    notSearched: ["other event systems, such as visual scripting", "names that code computes", "DLLs"],
  };
}

function callRow(index: AssetIndex, { file, call }: FoundCall, describe: Describe, types?: TypeCatalog): PendingRow {
  const { path } = file.entry;
  function read(): ReferenceRow {
    const [use] = describe(file, [call.offset]);
    const field = use?.field?.replace(/\.(m_PersistentCalls\.m_Calls|_PersistentCalls\.).*|\.functionName$/, "");
    const { method, kind } = call;
    return { list: "eventCalls", item: { path, ...use, field, method, kind, target: calledClass(index, call, types) } };
  }
  return { path, read };
}

function withUnreadScripts(
  unread: UnreadFiles,
  scripts: ScriptIndex | undefined,
  scope: string | undefined,
): UnreadFiles {
  const more = scripts?.unread.filter(({ path }) => !scope || isWithin(path, scope)) ?? [];
  return { total: unread.total + more.length, files: [...more, ...unread.files].slice(0, 3) };
}

/** A GUID need not be on disk, so that the users of a deleted asset can be found. */
function identify(index: AssetIndex, typed: string): { asset?: string; guid?: string } {
  const typedGuid = asGuid(typed.trim());
  if (typedGuid) return { asset: index.pathOf(typedGuid), guid: typedGuid };
  const path = withoutMeta(tidyPath(typed));
  const asset = index.metaOf(path) ? (index.assetOfMeta(path) ?? path) : index.resolve(typed);
  const guid = index.guidOf(asset);
  if (guid) return { asset, guid };
  const next = "Restore its .meta from version control, or give the GUID that it had.";
  if (!index.entryOf(`${asset}.meta`)) {
    throw new ScenewardError("ASSET_NOT_FOUND", `${asset} has no .meta file, so no GUID that a file could use.`, {
      next,
    });
  }
  throw new ScenewardError("UNREADABLE_FILE", `${asset}.meta:1: no line reads "guid:" and 32 hex digits.`, { next });
}

async function filesInScope(
  index: AssetIndex,
  scope: string | undefined,
  signal: AbortSignal,
): Promise<{ files: readonly ScannedFile[]; describe: Describe; inFull: boolean }> {
  const references = ReferenceIndex.of(index);
  const describe: Describe = (file, offsets) => describeUses(index, file, offsets);
  const entry = scope === undefined ? undefined : index.entryOf(scope);
  if (!entry || entry.isFolder) {
    const all = await references.all(signal);
    return { files: scope ? all.filter(({ entry }) => isWithin(entry.path, scope)) : all, describe, inFull: false };
  }
  const full = references.scanInFull(entry);
  if (!full) return { files: await references.scan([entry], signal), describe, inFull: false };
  const describeOne = fullDescriber(index, full, full.bytes);
  return { files: [full], describe: (_, offsets) => offsets.map(describeOne), inFull: true };
}

/** The most frequent first. */
function tally(names: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
