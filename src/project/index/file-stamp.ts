import { type Stats, statSync } from "node:fs";

/** What a stat says of a file's content. */
export function stampOf(stats: Stats): string {
  return `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}`;
}

/**
 * Whether a later write must change the stamp. File times move in ticks, of up to two seconds on FAT, so a file
 * that was written within the last tick can be written again unnoticed.
 */
export function isSettled(stats: Stats): boolean {
  const tickMs = stats.mtimeMs % 10 === 0 && stats.ctimeMs % 10 === 0 ? 2100 : 40;
  return Math.max(stats.mtimeMs, stats.ctimeMs) < Date.now() - tickMs;
}

/** Follows links. Undefined for what is gone, forbidden or a loop of links. */
export function statOrNothing(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
