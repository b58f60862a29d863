import { constants } from "node:fs";
import { chmod, copyFile, open, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCode } from "./errors.ts";
import { randomBytes } from "./hashes.ts";

/** About ten seconds in all on Windows, where a virus scanner can hold a file for several. */
const attempts = process.platform === "win32" ? 26 : 10;
const pauseMs = 30;
const ownerMayWrite = 0o200;

export interface AtomicWriteOptions {
  /** The permissions of a file that doesn't exist yet. An existing file keeps its own. */
  newMode?: number;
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
  { newMode = 0o666, beforeRename }: AtomicWriteOptions = {},
): Promise<void> {
  // Unity imports no file whose name starts with a dot.
  const temporary = join(dirname(file), `.sceneward-${randomBytes(6).toString("hex")}.tmp`);
  const old = await stat(file).catch(() => undefined);
  try {
    if (typeof content === "string" || content instanceof Uint8Array) {
      await writeFile(temporary, content, { mode: old?.mode ?? newMode });
    } else await copyFile(content.copyOf, temporary, constants.COPYFILE_FICLONE);
    await chmod(temporary, (old ?? (await stat(temporary))).mode | ownerMayWrite);
    const handle = await open(temporary, "r+");
    try {
      await handle.utimes(new Date(), new Date());
      await handle.sync();
    } finally {
      await handle.close();
    }
    await beforeRename?.(temporary);
    await retryIfLocked(() => rename(temporary, file));
  } finally {
    await rm(temporary, { force: true });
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
