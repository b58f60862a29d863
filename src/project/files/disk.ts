import { createHash, randomBytes } from "node:crypto";
import { constants, createReadStream, type Stats, statSync } from "node:fs";
import { chmod, copyFile, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCode } from "../../common/errors.ts";

const attempts = 10;
const pauseMs = 30;
const ownerMayWrite = 0o200;

export function statOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (systemCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export function isReadOnly(file: string): boolean {
  const stats = statOf(file);
  return stats?.isFile() === true && (stats.mode & ownerMayWrite) === 0;
}

export function hashOfBytes(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Null where there is no file. */
export async function hashOfFile(file: string): Promise<string | null> {
  if (!statOf(file)?.isFile()) return null;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

/** On Windows a reader or a virus scanner holds a file for a moment. */
export async function patiently(action: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (attempt === attempts || !["EPERM", "EBUSY", "EACCES"].includes(systemCode(error) ?? "")) throw error;
      await sleep(pauseMs * attempt);
    }
  }
}

/**
 * Replaces the file in one step, durably, with these bytes or a copy of another file. It gets a fresh time, by which
 * Unity notices it, and keeps its permissions. `check` may still throw, when all is ready but the rename.
 */
export async function replaceFile(
  file: string,
  content: Uint8Array | { from: string },
  check?: (draft: string) => Promise<void>,
): Promise<void> {
  // Unity imports no name that starts with a dot.
  const draft = join(dirname(file), `.sceneward-${randomBytes(6).toString("hex")}.tmp`);
  try {
    if (content instanceof Uint8Array) await writeFile(draft, content);
    else await copyFile(content.from, draft, constants.COPYFILE_FICLONE);
    await chmod(draft, (statOf(file)?.mode ?? statSync(draft).mode) | ownerMayWrite);
    const handle = await open(draft, "r+");
    try {
      await handle.utimes(new Date(), new Date());
      await handle.sync();
    } finally {
      await handle.close();
    }
    await check?.(draft);
    await patiently(() => rename(draft, file));
  } finally {
    await rm(draft, { force: true });
  }
}

/** Makes the renames in a folder outlast a power cut. Windows can't open a folder, and journals them itself. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  await handle.sync().catch(() => {});
  await handle.close();
}
