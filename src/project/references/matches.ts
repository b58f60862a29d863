import { byText } from "../../common/asset-path.ts";
import type { ScannedFile } from "./reference-index.ts";

/** The uses that a search found in one of Unity's files. */
export interface FileMatch {
  file: ScannedFile;
  count: number;
  /** Of the first few uses, or of all. */
  offsets: number[];
}

export function mentionsOf(files: readonly ScannedFile[], table: "references" | "strings", guid: string): FileMatch[] {
  const matches: FileMatch[] = [];
  for (const file of files) {
    const found = file.facts[table][guid];
    if (found) matches.push({ file, count: found[0], offsets: found.slice(1) });
  }
  return matches;
}

/** One match for each file, by path. */
export function mergedByFile(matches: readonly FileMatch[]): FileMatch[] {
  const merged = new Map<ScannedFile, FileMatch>();
  for (const { file, count, offsets } of matches) {
    const known = merged.get(file);
    const all = [...(known?.offsets ?? []), ...offsets].sort((a, b) => a - b);
    merged.set(file, { file, count: count + (known?.count ?? 0), offsets: all });
  }
  return [...merged.values()].sort((a, b) => byText(a.file.entry.path, b.file.entry.path));
}
