import { statfsSync } from "node:fs";

/** 9p (WSL's drives), NFS, SMB, CIFS, SMB2, FUSE, virtiofs and VirtualBox, as Linux numbers them. */
const sharedFileSystems = new Set([
  0x01021997, 0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x65735546, 0x6a656a63, 0x786f4256,
]);

/** Whether only this machine writes there, so that every write raises an event. `folder` must be a real path. */
export function isOnLocalDrive(
  folder: string,
  platform: NodeJS.Platform = process.platform,
  fileSystemOf = (path: string): number => statfsSync(path).type,
): boolean {
  // The real path of a mapped drive is the share's own.
  if (platform === "win32") return !folder.startsWith("\\\\");
  // macOS gives its file systems no fixed numbers, so only the start-up disk's kind is trusted.
  if (platform === "darwin") return fileSystemOf(folder) === fileSystemOf("/");
  return !sharedFileSystems.has(fileSystemOf(folder));
}
