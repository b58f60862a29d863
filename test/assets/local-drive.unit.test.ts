import { expect, test } from "vitest";
import { isOnLocalDrive } from "../../src/project/index/local-drive.ts";

test.each([
  ["win32", "C:\\Game", 0, true],
  ["win32", "\\\\server\\share\\Game", 0, false],
  ["darwin", "/Users/me/Game", 26, true],
  ["darwin", "/Volumes/Share/Game", 30, false],
  ["linux", "/home/me/Game", 0xef53, true],
  ["linux", "/mnt/share/Game", 0x6969, false],
])("on %s, events in %s (file system %i) are trusted: %s", (platform, folder, type, trusted) => {
  expect(isOnLocalDrive(folder, platform, (path) => (path === "/" ? 26 : type))).toBe(trusted);
});
