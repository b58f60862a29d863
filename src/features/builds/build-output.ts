import { appendFileSync, existsSync, lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { ScenewardError } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";

const reserved = ["Assets", "Packages", "ProjectSettings", "Library", "UserSettings", "Temp", "Logs"];

/** Folders that by their name hold builds and nothing else. */
const forBuilds = /^(builds?|assetbundles)(\/|$)/i;

/** What Windows would refuse, or take for another name: "Assets." and "PROJEC~1" both name a reserved folder. */
const unportable = /[<>:"|?*\p{Cc}]|[. ]$|~\d/u;

function refusal(output: string, why: string): ScenewardError {
  return new ScenewardError("PATH_REFUSED", `A build can't go to ${output}: ${why}.`, {
    next: "Leave output out, or name a folder such as Builds/Test.",
  });
}

function earlierOutputs(folders: ProjectFolders): { file: string; paths: string[] } {
  const file = join(folders.state, "build-outputs.txt");
  return { file, paths: existsSync(file) ? readFileSync(file, "utf8").split("\n") : [] };
}

/** The folder's path from the project's root. Unity may empty the folder, so it must hold nothing but builds. */
export function confineBuildOutput(folders: ProjectFolders, output: string): string {
  const { root } = folders;
  const inside = relative(root, resolve(root, output.replaceAll("\\", "/")));
  const parts = inside.split(/[/\\]/);
  const [top = ""] = parts;
  if (inside === "" || top === ".." || isAbsolute(inside)) throw refusal(output, "it is no folder inside the project");
  if (top.startsWith(".") || reserved.some((name) => name.toLowerCase() === top.toLowerCase())) {
    throw refusal(output, `${top} is not for builds`);
  }
  for (const [index, part] of parts.entries()) {
    if (unportable.test(part)) throw refusal(output, `${part} is no portable name`);
    const stats = lstatSync(join(root, ...parts.slice(0, index + 1)), { throwIfNoEntry: false });
    if (stats !== undefined && !stats.isDirectory()) throw refusal(output, `${part} is a file or a link`);
  }
  const path = parts.join("/");
  const folder = join(root, path);
  const holdsFiles = statSync(folder, { throwIfNoEntry: false }) !== undefined && readdirSync(folder).length > 0;
  if (holdsFiles && !forBuilds.test(path) && !earlierOutputs(folders).paths.includes(path)) {
    throw refusal(output, "it holds other files, which Unity might delete");
  }
  return path;
}

/** Lets later builds go to this folder, though it is then no longer empty. */
export function rememberBuildOutput(folders: ProjectFolders, path: string): void {
  const { file, paths } = earlierOutputs(folders);
  if (!forBuilds.test(path) && !paths.includes(path)) appendFileSync(file, `${path}\n`);
}
