import { join } from "node:path";
import type { ProjectFolders } from "../../common/folders.ts";
import { keepRecentFile, timedName } from "../../project/files/recent-files.ts";

/** Saves a copy among the newest few, and returns its full path. */
export function keepScreenshot(folders: ProjectFolders, image: Uint8Array, extension: string): Promise<string> {
  return keepRecentFile(join(folders.cache, "screenshots"), timedName(extension), image);
}
