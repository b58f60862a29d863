import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { fileSizeLimit, SourceBytes, UnreadableFile, YamlSource } from "../../formats/yaml/index.ts";
import { type Choices, type Conflict, changedSide, mapThree, type Three } from "./conflict.ts";
import { Decisions } from "./decisions.ts";
import { mergeVersions } from "./merge-versions.ts";
import { textOfDocument, Version } from "./version.ts";

export interface MergedFile {
  /** A file that Unity can load. A conflict that has no choice yet is as ours has it. */
  bytes: Buffer;
  /** All of them, whether or not they have a choice. */
  conflicts: Conflict[];
  /** The fault that these choices would cause. `bytes` are then ours, unmerged. */
  unsound?: string;
}

/** Merges three versions of a file in Unity's YAML. It throws `UnreadableFile` if they are anything else. */
export function mergeFile(path: string, files: Three<Buffer>, choices: Choices = {}): MergedFile {
  const { base, ours, theirs } = files;
  if (ours.equals(theirs) || theirs.equals(base)) return { bytes: ours, conflicts: [] };
  if (ours.equals(base)) return { bytes: theirs, conflicts: [] };
  if (base.length === 0) return mergeAdded(path, files, choices);
  const sources = mapThree(files, (bytes) => decode(path, bytes));
  const versions = mapThree(sources, ({ text }) => Version.parse(path, text));
  const { merged, conflicts, unsound } = mergeVersions(versions, choices);
  if (unsound) return { bytes: ours, conflicts, unsound };
  const form = changedSide(mapThree(sources, formOf)) ?? "ours";
  return { bytes: encode(merged, sources[form], versions[form]), conflicts };
}

/** With no base, nothing tells what one side added from what the other removed. */
function mergeAdded(path: string, files: Three<Buffer>, choices: Choices): MergedFile {
  const read = (bytes: Buffer): Version => Version.parse(path, decode(path, bytes).text);
  const versions = { base: new Version("", new Map()), ours: read(files.ours), theirs: read(files.theirs) };
  if (versions.ours.text() === versions.theirs.text()) return { bytes: files.ours, conflicts: [] };
  const decisions = new Decisions(versions, choices);
  const values = mapThree(versions, ({ documents }) => (documents.size > 0 ? `${documents.size} documents` : null));
  const side = decisions.askSide({
    kind: "file",
    reason: "Both sides added the file, with different content.",
    values,
  });
  return { bytes: files[side], conflicts: [...decisions.conflicts.values()] };
}

function decode(path: string, bytes: Buffer): SourceBytes {
  if (bytes.length > fileSizeLimit)
    throw new UnreadableFile(path, 1, "limit", `the file is over the limit of ${fileSizeLimit / 2 ** 20} MiB.`);
  const { text } = YamlSource.decode(path, bytes);
  // All invalid bytes read as the same character, so a change of one would go unseen.
  if (!getBOMEncoding(bytes)?.startsWith("utf-16") && !isUtf8(bytes))
    throw new UnreadableFile(path, 1, "syntax", "the file is not valid UTF-8.");
  return new SourceBytes(bytes, text);
}

function formOf(source: SourceBytes): string {
  return `${source.mark.toString("hex")} ${source.lineEnd} ${source.text.endsWith("\n")}`;
}

/** With the byte-order mark and the line ends of `like`, whose version is `original`. */
function encode(merged: Version, like: SourceBytes, original: Version): Buffer {
  const documents = [...merged.documents.values()];
  const pieces = like.bytes.includes("\r")
    ? documents.map((document) => {
        // Line ends may be mixed, so a line keeps the one that it had.
        const old = original.get(document.fileId);
        const text = textOfDocument(document);
        if (!old) return like.encode(text);
        return encodeLines(text, like, old.offset, old.end);
      })
    : [like.encode(documents.map(textOfDocument).join(""))];
  const bytes = Buffer.concat([like.mark, encodeLines(merged.head, like, 0, original.head.length), ...pieces]);
  return like.text.endsWith("\n") ? bytes : bytes.subarray(0, -like.encode("\n").length);
}

/** Encodes text that replaces a stretch of `like`. */
function encodeLines(text: string, like: SourceBytes, start: number, end: number): Buffer {
  const old = like.text.slice(start, end);
  if (text === old) return like.slice(start, end);
  const places = new Map<string, number[]>();
  let offset = start;
  for (const line of old.split(/(?<=\n)/)) {
    if (!places.get(line)?.push(offset)) places.set(line, [offset]);
    offset += line.length;
  }
  const lines = text.split(/(?<=\n)/).map((line) => {
    const at = places.get(line)?.shift();
    return at === undefined ? like.encode(line) : like.slice(at, at + line.length);
  });
  return Buffer.concat(lines);
}
