import { orUndefined } from "../../common/errors.ts";
import { readBytes } from "../../formats/yaml/source.ts";
import { Pacer } from "../index/pacer.ts";
import type { FileMatch } from "./matches.ts";
import type { ScannedFile } from "./reference-index.ts";
import { converted } from "./scan-file.ts";

/** Gives the offsets of the uses in a file. Its text is read as Latin-1, so that an index is an offset in bytes. */
export type FindInText = (text: string, file: ScannedFile) => number[];

export interface TextMatches {
  matches: FileMatch[];
  /** Files that could not be opened just now. */
  unopened: string[];
}

/** Reads each of Unity's text files, for a search that the index of GUIDs can't answer. */
export async function searchText(
  files: readonly ScannedFile[],
  find: FindInText,
  signal: AbortSignal,
): Promise<TextMatches> {
  const found: TextMatches = { matches: [], unopened: [] };
  const pacer = new Pacer(signal);
  for (const file of files) {
    if (file.facts.documents.starts.length === 0 || file.facts.unread) continue;
    if (pacer.due) await pacer.rest();
    const bytes = orUndefined(() => readBytes(file.entry.file, file.entry.size));
    if (!bytes) found.unopened.push(file.entry.path);
    const offsets = bytes ? find((file.facts.converted ? converted(bytes) : bytes).toString("latin1"), file) : [];
    if (offsets.length > 0) found.matches.push({ file, count: offsets.length, offsets: offsets.sort((a, b) => a - b) });
  }
  return found;
}

/** The line that holds an offset, up to that offset. */
export function lineBefore(text: string, offset: number): string {
  const near = text.slice(Math.max(0, offset - 2000), offset);
  return near.slice(near.lastIndexOf("\n") + 1);
}

/** A pattern for exactly this text, in a file that was read as Latin-1. */
export function literalPattern(text: string): string {
  return Buffer.from(text)
    .toString("latin1")
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
