import {
  chmodSync,
  closeSync,
  constants,
  fchmodSync,
  fsync,
  futimesSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { copyFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { systemCode } from "./errors.ts";
import { statOrNothing } from "./file-probes.ts";
import { randomBytes } from "./hashes.ts";

/** About ten seconds in all on Windows, where a virus scanner can hold a file for several. */
const attempts = process.platform === "win32" ? 26 : 10;
const pauseMs = 30;
const ownerMayWrite = 0o200;
const flush = promisify(fsync);

export interface AtomicWriteOptions {
  /** The permissions of a file that doesn't exist yet. An existing file keeps its own. */
  newMode?: number;
  /** The permissions that the file gets, whether or not it exists. */
  mode?: number;
  /** Runs when the temporary file is complete. If it throws, the target stays as it was. */
  beforeRename?(temporary: string): Promise<void>;
}

/**
 * Replaces a file in one step with this content, or with a copy of another file, and flushes it to the disk. The file
 * gets the current time, which is how Unity notices the change.
 */
export async function writeAtomically(
  file: string,
  content: string | Uint8Array | { copyOf: string },
  { newMode = 0o666, mode = statOrNothing(file)?.mode, beforeRename }: AtomicWriteOptions = {},
): Promise<void> {
  // Unity imports no file whose name starts with a dot.
  const temporary = join(dirname(file), `.sceneward-${randomBytes(6).toString("hex")}.tmp`);
  try {
    const isBytes = typeof content === "string" || content instanceof Uint8Array;
    if (!isBytes) {
      await copyFile(content.copyOf, temporary, constants.COPYFILE_FICLONE);
      chmodSync(temporary, statSync(temporary).mode | ownerMayWrite);
    }
    // Only the copy and the flush wait for the disk. For the rest, a trip to the thread pool costs more than the call.
    const descriptor = openSync(temporary, isBytes ? "w" : "r+", (mode ?? newMode) | ownerMayWrite);
    try {
      if (isBytes) writeFileSync(descriptor, content);
      else futimesSync(descriptor, new Date(), new Date());
      if (mode !== undefined) fchmodSync(descriptor, mode | ownerMayWrite);
      // Files that are written at the same time are all written before any is flushed, which saves most of the flushes.
      await Promise.resolve();
      await flush(descriptor);
    } finally {
      closeSync(descriptor);
    }
    await beforeRename?.(temporary);
    await retryIfLocked(async () => renameSync(temporary, file));
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Whether this is the name of a temporary file, which a process that is killed in `writeAtomically` leaves behind. */
export function isTemporaryName(name: string): boolean {
  return /^\.sceneward-[0-9a-f]{12}\.tmp$/.test(name);
}

/** On Windows, a rename or a removal fails while a reader or a virus scanner has the file open. */
export async function retryIfLocked(action: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (attempt === attempts || !["EPERM", "EBUSY", "EACCES"].includes(systemCode(error) ?? "")) throw error;
      await sleep(pauseMs * attempt);
    }
  }
}
