import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { orUndefined, systemCode } from "./errors.ts";
import { statOrNothing } from "./file-probes.ts";
import { randomBytes } from "./hashes.ts";

/*
 * A revert has to write the journal and a temporary file before it can free anything. So a file holds some space back,
 * and a revert on a full disk deletes that file first.
 */

const reserveBytes = 2 * 2 ** 20;

export function isDiskFull(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT"].includes(systemCode(error) ?? "");
}

/** Whether this many bytes can be written there, with as much as the reserve left over. True if nobody can tell. */
export function hasRoomFor(folder: string, bytes: number): boolean {
  const disk = orUndefined(() => statfsSync(folder));
  return disk === undefined || disk.bavail * disk.bsize >= bytes + reserveBytes;
}

/** Never throws: without a reserve, a revert only needs a little free space. */
export function keepReserve(stateFolder: string): void {
  const file = join(stateFolder, "reserve");
  if (statOrNothing(file)?.size === reserveBytes || !hasRoomFor(stateFolder, reserveBytes)) return;
  // A file system that compresses would store zeros in no space at all.
  orUndefined(() => writeFileSync(file, randomBytes(reserveBytes)));
}

export function releaseReserveIfFull(stateFolder: string): void {
  if (!hasRoomFor(stateFolder, 0)) orUndefined(() => rmSync(join(stateFolder, "reserve"), { force: true }));
}
