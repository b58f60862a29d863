import { closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { decodeText, isBinary } from "../../common/decode-text.ts";
import { messageOf, orUndefined, ScenewardError, unlessThrown } from "../../common/errors.ts";

/** V8 can't hold a string of 512 MiB, and one file must not use up the server's memory. */
export const fileSizeLimit = 256 * 2 ** 20;

export type FaultKind =
  "binary" | "lfs-pointer" | "merge-conflict" | "empty" | "json" | "syntax" | "damaged" | "limit" | "io";

const nextSteps: Record<FaultKind, string | undefined> = {
  binary: "Read it with the Editor open. Unity writes most assets as text when Asset Serialization is Force Text.",
  "lfs-pointer": "Run `git lfs pull` in the project.",
  "merge-conflict": "Resolve the conflict in that file.",
  empty: "Restore the file from version control.",
  json: "Read it with read_file.",
  syntax: undefined,
  damaged: "Restore the file from version control.",
  limit: "Read it with the Editor open.",
  io: "Check that the file exists and may be read.",
};

/** UNREADABLE_FILE, with its parts kept for callers that list faults and go on. */
export class UnreadableFile extends ScenewardError {
  constructor(
    readonly path: string,
    readonly line: number,
    readonly kind: FaultKind,
    readonly reason: string,
  ) {
    super("UNREADABLE_FILE", `${path}:${line}: ${reason}`, { next: nextSteps[kind] });
  }
}

/** Undefined if `read` meets a file, or a part of one, that can't be read. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  return unlessThrown(UnreadableFile, read);
}

/** Like Git, it looks only at the first 8,000 bytes. */
export function startsAsBinary(bytes: Uint8Array): boolean {
  return isBinary(bytes.subarray(0, 8000));
}

/** The text with "\n" line ends, which is what the parser and the functions below expect. */
export function decodeLines(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

export function isLfsPointer(text: string): boolean {
  return text.startsWith("version https://git-lfs.github.com/spec/");
}

/** The line of the first marker that Git or Perforce leaves in a conflict. A user's own text is always indented. */
export function mergeConflictLine(text: string): number | undefined {
  // V8 finds two characters many times faster than seven.
  for (const start of ["<<", ">>"]) {
    for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 2)) {
      if (at > 0 && text[at - 1] !== "\n") continue;
      if (/^(<{7}|>{7}|>{4} ORIGINAL)/.test(text.slice(at, at + 13))) return new YamlSource("", text).lineAt(at);
    }
  }
  return undefined;
}

/** A file's text, with the name that errors give it. */
export class YamlSource {
  #lineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    /** Text that was made from a binary file or a model is only for reading, and has no lines in the real file. */
    readonly origin: "text" | "binary" | "model" = "text",
  ) {}

  /** `path` is the name for messages, `file` the place on disk. */
  static read(path: string, file: string): YamlSource {
    return YamlSource.decode(path, readWhole(path, file));
  }

  /** If the file is not YAML at all, the error says what it is instead. */
  static decode(path: string, bytes: Buffer): YamlSource {
    if (startsAsBinary(bytes)) throw new UnreadableFile(path, 1, "binary", "the file is binary, not YAML text.");
    const text = decodeLines(bytes);
    if (!/\S/.test(text)) throw new UnreadableFile(path, 1, "empty", "the file is empty.");
    if (isLfsPointer(text)) {
      throw new UnreadableFile(path, 1, "lfs-pointer", "the file is a Git LFS pointer; its content was not fetched.");
    }
    const conflict = mergeConflictLine(text);
    if (conflict) throw new UnreadableFile(path, conflict, "merge-conflict", "the file has a merge-conflict marker.");
    if (/^\s*[{[]/.test(text)) throw new UnreadableFile(path, 1, "json", "the file is JSON, not Unity's YAML.");
    return new YamlSource(path, text);
  }

  /** Counted from 1. */
  lineAt(offset: number): number {
    if (this.origin !== "text") return 1;
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) {
        this.#lineStarts.push(at + 1);
      }
    }
    return lastAtOrBefore(this.#lineStarts, offset, (start) => start) + 1;
  }

  fault(offset: number, reason: string, kind: FaultKind = "syntax"): UnreadableFile {
    return new UnreadableFile(this.path, this.lineAt(offset), kind, reason);
  }
}

/** The index of the last of the sorted items that starts at or before `offset`, or -1. */
export function lastAtOrBefore<T>(items: readonly T[], offset: number, startOf: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = items[middle];
    if (item !== undefined && startOf(item) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Most files fit in it. A new buffer for each file would keep the garbage collector busy. */
const sharedBuffer = Buffer.allocUnsafeSlow(2 * 2 ** 20);

/** Up to `length` bytes of a file. They may lie in a shared buffer, so they are valid only until the next call. */
export function readBytes(file: string, length: number): Buffer {
  const buffer = length <= sharedBuffer.length ? sharedBuffer : Buffer.allocUnsafeSlow(length);
  // Without O_NONBLOCK, opening a named pipe would never return.
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    let filled = 0;
    for (let count = -1; count !== 0 && filled < length; filled += count) {
      count = readSync(descriptor, buffer, filled, length - filled, filled);
    }
    return buffer.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

/** Whether a file of an unknown extension is Unity's YAML. Only its start is read, since it may be a large video. */
export function startsAsYaml(file: string): boolean {
  // If the start can't be read, the caller goes on to read the file, and then reports the cause.
  return orUndefined(() => decodeText(readBytes(file, 128)).includes("%TAG !u!")) ?? true;
}

/** Like `readBytes`, but of a whole file, and every fault is an `UnreadableFile`. */
export function readWhole(path: string, file: string): Buffer {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size <= fileSizeLimit) return readBytes(file, stats.size);
  } catch (error) {
    throw new UnreadableFile(path, 1, "io", `the file can't be read: ${messageOf(error)}.`);
  }
  throw new UnreadableFile(path, 1, "limit", `the file is over the limit of ${fileSizeLimit / 2 ** 20} MiB.`);
}
