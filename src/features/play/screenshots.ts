import { randomBytes } from "node:crypto";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ProjectFolders } from "../../common/folders.ts";

const mostKept = 20;

/** Saves a copy among the newest few, and returns its full path. */
export async function keepScreenshot(folders: ProjectFolders, image: Uint8Array, extension: string): Promise<string> {
  const folder = join(folders.cache, "screenshots");
  const time = new Date().toISOString().replace(/[-:.Z]/g, "");
  const file = join(folder, `${time}-${randomBytes(2).toString("hex")}.${extension}`);
  await mkdir(folder, { recursive: true });
  await writeFile(file, image);
  for (const old of (await readdir(folder)).sort().slice(0, -mostKept)) await rm(join(folder, old), { force: true });
  return file;
}
