import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { orUndefined } from "./errors.ts";
import { namesIn, realPathOrNothing } from "./file-probes.ts";

const trash = /[\\/](\.?Trash(es|-\d+)?|\$Recycle\.Bin)[\\/]/i;

/** Stays the same when a folder is moved within its drive. The time tells it from a new one that got its number. */
export function folderIdentity(folder: string): string | undefined {
  const stats = orUndefined(() => statSync(folder, { bigint: true, throwIfNoEntry: false }));
  return stats?.isDirectory() ? `${stats.dev}:${stats.ino}:${stats.birthtimeNs}` : undefined;
}

/**
 * Finds a folder that is no longer at `old`. It is found if it or a folder above it was renamed or put into a neighbour,
 * or if it holds this process's working folder, which moves with it. One in the trash counts as deleted.
 */
export function findMovedFolder(old: string, identity: string): string | undefined {
  const places = foldersFrom(old);
  const above = places.find((folder) => existsSync(folder)) ?? old;
  const [gone = "", ...rest] = relative(above, old).split(sep);
  const nearby = namesIn(above).flatMap((name) => [join(above, name, ...rest), join(above, name, gone, ...rest)]);
  const higher = foldersFrom(above).map((folder) => join(folder, basename(old)));
  const working = foldersFrom(realPathOrNothing(".") ?? old);
  const found = [...working, ...higher, ...nearby].find((folder) => folderIdentity(folder) === identity);
  const real = found && realPathOrNothing(found);
  return real && !trash.test(real) ? real : undefined;
}

/** The folder itself, and each one above it. */
function foldersFrom(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...foldersFrom(dirname(folder))];
}
