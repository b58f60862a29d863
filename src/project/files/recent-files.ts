import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeAtomically } from "../../common/atomic-write.ts";
import { namesIn, statOrNothing } from "../../common/file-probes.ts";
import { randomBytes } from "../../common/hashes.ts";

const mostKept = 20;

/** A name that sorts by time, and that no other server picks. */
export function timedName(extension: string): string {
  return `${new Date().toISOString().replace(/[-:.Z]/g, "")}-${randomBytes(2).toString("hex")}.${extension}`;
}

/** Writes a file into a folder of the cache that keeps only its newest few, and returns its full path. */
export async function keepRecentFile(folder: string, name: string, content: string | Uint8Array): Promise<string> {
  await mkdir(folder, { recursive: true });
  await writeAtomically(join(folder, name), content);
  const others = namesIn(folder)
    .filter((other) => other !== name)
    .map((other) => ({ file: join(folder, other), time: statOrNothing(join(folder, other))?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time);
  // On Windows a file that is open in another program can't be removed. A later call removes it.
  for (const { file } of others.slice(mostKept - 1)) await rm(file, { force: true }).catch(() => {});
  return join(folder, name);
}
