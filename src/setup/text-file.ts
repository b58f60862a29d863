import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { chown } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { retryIfLocked, writeAtomically } from "../common/atomic-write.ts";
import { systemCode } from "../common/errors.ts";
import { isReadOnly } from "../project/files/disk.ts";

/** For a user's file that is written back: it refuses all but UTF-8, and keeps a byte-order mark. Undefined if missing. */
export function readUtf8(file: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw systemCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA" ? new Error("it is not UTF-8 text") : error;
  }
}

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

/** A rename would silently replace a read-only file, and Perforce would not notice the change. */
export function refuseReadOnly(file: string): void {
  if (isReadOnly(file)) throw new Error("it is read-only; check it out or make it writable");
}

function followLinks(file: string): string {
  if (existsSync(file)) return realpathSync(file);
  return isLink(file) ? followLinks(resolve(realpathSync(dirname(file)), readlinkSync(file))) : file;
}

/** Writes atomically. A link stays a link, and an existing file keeps its mode and owner. */
export async function writeText(file: string, text: string, newMode = 0o666): Promise<void> {
  const target = followLinks(file);
  const old = statSync(target, { throwIfNoEntry: false });
  mkdirSync(dirname(target), { recursive: true });
  const keepOwner = async (temporary: string): Promise<void> => {
    if (old && process.getuid?.() === 0) await chown(temporary, old.uid, old.gid);
  };
  await writeAtomically(target, text, { newMode, beforeRename: keepOwner });
}

export function rename(from: string, to: string): Promise<void> {
  return retryIfLocked(async () => renameSync(from, to));
}

export function removeTree(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/** How many folders must be made before `path` can be. */
export function missingParents(path: string): number {
  return existsSync(dirname(path)) || dirname(path) === path ? 0 : 1 + missingParents(dirname(path));
}

/** Removes up to `count` folders above `path`, as far as they are empty. */
export function removeEmptyParents(path: string, count: number): void {
  if (count <= 0) return;
  try {
    rmdirSync(dirname(path));
  } catch {
    return;
  }
  removeEmptyParents(dirname(path), count - 1);
}
