import { asGuid, extensionOf, isWithin, stemOf, tidyPath, withoutMeta } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { versionOf } from "../../common/paging.ts";
import type { AssetUse, ReferenceRow, ReferenceTotals } from "../asset-results.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { Pacer } from "../index/pacer.ts";
import { resolveScope } from "../index/path-scope.ts";
import { scriptName } from "../scene/script-names.ts";
import { fullDescriber } from "./describe-in-full.ts";
import { describeUses } from "./describe-use.ts";
import type { EventCall } from "./file-facts.ts";
import { ReferenceIndex, type ScannedFile } from "./reference-index.ts";
import { unreadAmong } from "./unread-files.ts";

export interface ReferenceQuery {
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

interface Mention {
  list: "files" | "strings";
  file: ScannedFile;
  count: number;
  offsets: number[];
}

interface Call {
  list: "eventCalls";
  file: ScannedFile;
  call: EventCall;
}

type Describe = (file: ScannedFile, offsets: number[]) => AssetUse[];

/** This many strings and calls come before the files, so that a first page shows all three lists. */
const leadingRows = 4;
/** With more files than this, each shows only its first use. */
const fewFiles = 10;

export async function findReferences(
  index: AssetIndex,
  query: ReferenceQuery,
  signal: AbortSignal,
): Promise<FoundReferences> {
  const { asset, guid } = query.asset === undefined ? {} : identify(index, query.asset);
  const { files, describe, inFull } = await filesInScope(index, resolveScope(index, query.path), signal);
  const used = guid ? mentionsOf(files, "files", guid, asset) : [];
  const strings = guid ? mentionsOf(files, "strings", guid, asset) : [];
  const calls = callsOf(files, guid, asset, query.method);

  const rowsOf = (mentions: Mention[]): Mention[] =>
    inFull ? mentions.flatMap((row) => row.offsets.map((offset) => ({ ...row, offsets: [offset] }))) : mentions;
  const stringRows = rowsOf(strings);
  const all = query.method
    ? calls
    : [
        ...stringRows.slice(0, leadingRows),
        ...calls.slice(0, leadingRows),
        ...rowsOf(used),
        ...stringRows.slice(leadingRows),
        ...calls.slice(leadingRows),
      ];

  const rows: ReferenceRow[] = [];
  const pacer = new Pacer(signal);
  for (const row of all.slice(query.offset, query.offset + query.limit)) {
    if (pacer.due) await pacer.rest();
    const { path } = row.file.entry;
    if (row.list === "eventCalls") {
      const [use] = describe(row.file, [row.call.offset]);
      const field = use?.field?.replace(/\.m_PersistentCalls\.m_Calls.*/, "");
      const { method } = row.call;
      rows.push({ list: row.list, item: { path, ...use, field, method, target: calledClass(index, row.call) } });
    } else {
      const uses = describe(row.file, used.length > fewFiles ? row.offsets.slice(0, 1) : row.offsets);
      rows.push({ list: row.list, item: { path, count: row.count, uses } });
    }
  }
  return {
    asset,
    guid,
    totalFiles: used.length,
    byExtension: Object.fromEntries(tally(used.map(({ file }) => extensionOf(file.entry.path)))),
    totalStringFiles: strings.length,
    totalEventCalls: calls.length,
    methods: tally(calls.map(({ call }) => call.method))
      .slice(0, 20)
      .map(([name, count]) => ({ name, count })),
    unread: unreadAmong(files),
    rows,
    totalRows: all.length,
    version: versionOf(all, ({ file }) => file.entry.path),
  };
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

function mentionsOf(
  files: readonly ScannedFile[],
  list: Mention["list"],
  guid: string,
  asset: string | undefined,
): Mention[] {
  const mentions: Mention[] = [];
  for (const file of files) {
    const found = (list === "files" ? file.facts.references : file.facts.strings)[guid];
    if (!found || withoutMeta(file.entry.path) === asset) continue;
    mentions.push({ list, file, count: found[0], offsets: found.slice(1) });
  }
  return mentions;
}

/** A call belongs to the script of the component that it targets, and to the script that declares its method. */
function callsOf(files: readonly ScannedFile[], guid?: string, asset?: string, method?: string): Call[] {
  const className = asset && extensionOf(asset) === ".cs" ? stemOf(asset) : undefined;
  // A property's setter is stored under this name.
  const names = method ? [method.toLowerCase(), `set_${method.toLowerCase()}`] : undefined;
  const calls: Call[] = [];
  for (const file of files) {
    for (const call of file.facts.calls) {
      if (guid && call.target !== guid && (className === undefined || call.targetClass !== className)) continue;
      if (!names || names.includes(call.method.toLowerCase())) calls.push({ list: "eventCalls", file, call });
    }
  }
  return calls;
}

function calledClass(index: AssetIndex, { target, targetClass }: EventCall): string | undefined {
  return targetClass ?? (target && scriptName(index, { fileId: "0", guid: target }));
}

/** The most frequent first. */
function tally(names: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
