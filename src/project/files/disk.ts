import { createHash } from "node:crypto";
import { createReadStream, readFileSync, type Stats, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { unlessMissing } from "../../common/file-probes.ts";

const ownerMayWrite = 0o200;
const largestReadAtOnce = 2 ** 20;

export function statOf(file: string): Stats | undefined {
  return unlessMissing(() => statSync(file, { throwIfNoEntry: false }));
}

export function isReadOnly(file: string): boolean {
  const stats = statOf(file);
  return stats?.isFile() === true && (stats.mode & ownerMayWrite) === 0;
}

export function permissionsOf({ mode }: Stats): number {
  return mode & 0o777;
}

/** A small file is read whole, which is many times faster than a stream. */
export function isSmall({ size }: Stats): boolean {
  return size <= largestReadAtOnce;
}

/** Null if there is no file. */
export async function hashOfFile(file: string): Promise<string | null> {
  const stats = statOf(file);
  if (!stats?.isFile()) return null;
  const hash = createHash("sha256");
  if (isSmall(stats)) hash.update(readFileSync(file));
  else for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex");
}

/** Makes the renames in a folder outlast a power cut. Windows can't open a folder, and journals them itself. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  await handle.sync().catch(() => {});
  await handle.close();
}
