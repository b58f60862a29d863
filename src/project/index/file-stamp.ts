import type { Stats } from "node:fs";

/** What a stat says of a file's content. */
export type Stamp = readonly [size: number, modified: number, changed: number, inode: number];

export function stampOf(stats: Stats): Stamp {
  return [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino];
}

export function isSameStamp(a: Stamp | undefined, b: Stamp | undefined): boolean {
  return a !== undefined && b !== undefined && a[0] === b[0] && a[1] === b[1] && a[2] === b[2] && a[3] === b[3];
}

/**
 * Whether a later write must change the stamp. File times move in ticks, of up to two seconds on FAT, so a file
 * that was written within the last tick can be written again unnoticed.
 */
export function isSettled(stats: Stats): boolean {
  const tickMs = stats.mtimeMs % 10 === 0 && stats.ctimeMs % 10 === 0 ? 2100 : 40;
  return Math.max(stats.mtimeMs, stats.ctimeMs) < Date.now() - tickMs;
}
