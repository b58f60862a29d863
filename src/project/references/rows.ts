import { isWithin } from "../../common/asset-path.ts";
import type { AssetUse, FileUses, ReferenceRow, UseList } from "../asset-results.ts";
import type { Entry } from "../index/file-tree.ts";
import { linesMentioning, linesOf, type ScriptLoad, scriptsMentioning } from "../scripts/code-search.ts";
import type { ScriptIndex } from "../scripts/script-index.ts";
import type { FoundUses } from "./found-uses.ts";
import type { FileMatch } from "./matches.ts";
import type { ScannedFile } from "./reference-index.ts";

/** One row of an answer. Naming its uses means reading its file, which is done only for the rows of one page. */
export interface PendingRow {
  path: string;
  read(): ReferenceRow;
}

export type Describe = (file: ScannedFile, offsets: number[]) => AssetUse[];

/** `usesEach` is infinite when one file was asked for. Each use is then a row of its own. */
export function matchRows(
  list: UseList,
  matches: readonly FileMatch[],
  describe: Describe,
  usesEach: number,
): PendingRow[] {
  return matches.flatMap(({ file, count, offsets }) => {
    const { path } = file.entry;
    const groups = Number.isFinite(usesEach) ? [offsets.slice(0, usesEach)] : offsets.map((offset) => [offset]);
    return groups.map((group) => ({
      path,
      read: () => ({ list, item: { path, count, uses: describe(file, group) } }),
    }));
  });
}

/** More lines of one script than this would not fit an answer. */
const lineLimit = 60;

function scriptRow(
  list: UseList,
  { path }: Entry,
  usesEach: number,
  lines: () => { line: number; text: string }[],
): PendingRow {
  function item(): FileUses {
    const all = lines();
    const uses = all.slice(0, Math.min(usesEach, lineLimit)).map(({ line, text }) => ({ line, code: text }));
    return { path, count: all.length, uses };
  }
  return { path, read: () => ({ list, item: item() }) };
}

export function codeRows(
  scripts: ScriptIndex,
  query: NonNullable<FoundUses["code"]>,
  scope: string | undefined,
  isFull: boolean,
): PendingRow[] {
  const entries = scriptsMentioning(scripts, query, scope).filter(({ path }) => path !== query.except);
  const usesEach = isFull ? lineLimit : entries.length > 5 ? 1 : 3;
  return entries.map((entry) => scriptRow("codeFiles", entry, usesEach, () => linesMentioning(entry, query)));
}

export function loadRows(scripts: ScriptIndex, loads: readonly ScriptLoad[], scope: string | undefined): PendingRow[] {
  const paths = [...new Set(loads.map(({ script }) => script))].filter((path) => !scope || isWithin(path, scope));
  return paths
    .flatMap((path) => scripts.index.entryOf(path) ?? [])
    .map((entry) => {
      const lines = loads.filter(({ script }) => script === entry.path).map(({ line }) => line);
      return scriptRow("loadFiles", entry, scope === entry.path ? lineLimit : 3, () => linesOf(entry, lines));
    });
}
