import { join, relative, resolve, sep } from "node:path";
import { ScenewardError } from "../../common/errors.ts";
import { namesIn, realPathOrNothing, statOrNothing } from "../../common/file-probes.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { readJson } from "../../common/json.ts";
import { clip } from "../../common/text-budget.ts";
import { keepRecentFile, timedName } from "../../project/files/recent-files.ts";
import { type Capture, captureSchema } from "./capture.ts";

const largestFile = 256 * 2 ** 20;

const folderOf = ({ cache }: ProjectFolders): string => join(cache, "profiles");

export function keepCapture(folders: ProjectFolders, capture: Capture): Promise<string> {
  return keepRecentFile(folderOf(folders), timedName("json"), JSON.stringify(capture));
}

/** The real path of a file in the project or among the kept captures. "last" is the newest of those. */
export function findCapture(folders: ProjectFolders, given: string): string {
  const newest =
    given === "last"
      ? namesIn(folderOf(folders))
          .filter((name) => name.endsWith(".json"))
          .sort()
          .at(-1)
      : undefined;
  const file = realPathOrNothing(newest ? join(folderOf(folders), newest) : resolve(folders.root, given));
  const isInside = (folder: string): boolean => file?.startsWith(`${realPathOrNothing(folder)}${sep}`) === true;
  if (file !== undefined && statOrNothing(file)?.isFile() && [folders.root, folderOf(folders)].some(isInside))
    return file;
  const message = given === "last" ? "No profile has been made yet." : `${clip(given, 300)} is no file in the project.`;
  throw new ScenewardError("ASSET_NOT_FOUND", message, {
    next: "Give the file that an earlier profile named, or the path of a capture inside the project's folder.",
  });
}

/** As the Editor finds it, whose own path for the project may differ. */
export function pathInProject({ root }: ProjectFolders, file: string): string {
  return relative(realPathOrNothing(root) ?? root, file).replaceAll(sep, "/");
}

export function readCapture(file: string): Capture {
  const isSmall = (statOrNothing(file)?.size ?? 0) <= largestFile;
  const capture = isSmall ? captureSchema.safeParse(readJson(file)).data : undefined;
  if (capture !== undefined) return capture;
  throw new ScenewardError("UNREADABLE_FILE", `${file} is not a file that profile wrote.`, {
    next: "For a capture that Unity saved, pass its .data or .raw file as capture, and use the file that the answer names.",
  });
}
