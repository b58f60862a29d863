import { appendFileSync, rmSync, statfsSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { orUndefined, systemCode } from "./errors.ts";
import { statOrNothing } from "./file-probes.ts";
import { randomBytes } from "./hashes.ts";

/*
 * A revert has to write the journal and a temporary file before it can free anything. So a file holds some space back,
 * and a revert on a full disk deletes that file first.
 */

const mebibyte = 2 ** 20;
const smallestReserve = 2 * mebibyte;
const largestReserve = 64 * mebibyte;
/** A reserve that a large operation made grow keeps its size for this long. */
const shrinksAfterMs = 24 * 3600_000;

export function isDiskFull(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT"].includes(systemCode(error) ?? "");
}

/** Whether writing this many bytes there could take the room that a revert needs. */
export function isShortOfRoom(folder: string, bytes: number): boolean {
  return freeBytes(folder) < bytes + largestReserve;
}

/**
 * Holds back enough to revert an operation whose steps take `journaledBytes`, since marking their effects as reverted
 * writes them all again. It never throws: without a reserve, a revert only needs some free space.
 */
export function keepReserve(stateFolder: string, journaledBytes: number): void {
  const file = join(stateFolder, "reserve");
  const { size = 0, mtimeMs = 0 } = statOrNothing(file) ?? {};
  const wanted = Math.min(largestReserve, smallestReserve + Math.floor((1.5 * journaledBytes) / mebibyte) * mebibyte);
  if (size > wanted && Date.now() - mtimeMs > shrinksAfterMs) orUndefined(() => truncateSync(file, wanted));
  if (size >= wanted || freeBytes(stateFolder) < 2 * wanted - size) return;
  // A file system that compresses would store zeros in no space at all.
  orUndefined(() => appendFileSync(file, randomBytes(wanted - size)));
}

export function releaseReserveIfFull(stateFolder: string): void {
  const file = join(stateFolder, "reserve");
  if (freeBytes(stateFolder) < (statOrNothing(file)?.size ?? 0)) orUndefined(() => rmSync(file, { force: true }));
}

/** Infinity if nobody can tell. */
function freeBytes(folder: string): number {
  const disk = orUndefined(() => statfsSync(folder));
  return disk === undefined ? Number.POSITIVE_INFINITY : disk.bavail * disk.bsize;
}
