import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, ScenewardError, systemCode } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import { isRecord, readJson } from "../common/json.ts";
import { compareVersions, unityPackageName, version } from "../common/release.ts";

const oldestUnity = "2022.3";

export interface Installation {
  action: "installed" | "updated" | "unchanged";
  version: string;
  path: string;
  previousVersion?: string;
  /** Where the package that was replaced is kept, since somebody may have edited it. */
  backup?: string;
}

/** Embeds the Unity package in a project. An embedded package needs no entry in the manifest. */
export async function installPackage(source: string, folders: ProjectFolders, force: boolean): Promise<Installation> {
  const path = `Packages/${unityPackageName}`;
  const target = join(folders.root, path);
  const present = lstatSync(target, { throwIfNoEntry: false });
  if (present?.isDirectory() && sameFiles(source, target)) return { action: "unchanged", version, path };
  if (present && !present.isDirectory())
    throw new ScenewardError("INSTALL_FAILED", `${path} is a link or a file, so it was left alone.`);
  const manifest = readJson(join(target, "package.json"));
  const previousVersion = isRecord(manifest) && typeof manifest.version === "string" ? manifest.version : undefined;
  if (!force) refuseUnfit(folders.root, previousVersion);

  // Unity ignores names that start with a dot, so it sees the old package or the new one and never a mix.
  const staged = join(folders.root, "Packages", `.${unityPackageName}.new`);
  const replaced = join(folders.root, "Packages", `.${unityPackageName}.old`);
  try {
    mkdirSync(join(folders.root, "Packages"), { recursive: true });
    rmSync(staged, { recursive: true, force: true });
    cpSync(source, staged, { recursive: true });
    if (!present) {
      await rename(staged, target);
      return { action: "installed", version, path };
    }
    const backup = join(folders.state, "previous-package");
    for (const folder of [backup, replaced]) rmSync(folder, { recursive: true, force: true });
    cpSync(target, backup, { recursive: true });
    await rename(target, replaced);
    await rename(staged, target).catch(async (error) => {
      await rename(replaced, target);
      throw error;
    });
    rmSync(replaced, { recursive: true, force: true });
    return { action: "updated", version, path, previousVersion, backup: relative(folders.root, backup) };
  } catch (cause) {
    throw new ScenewardError("INSTALL_FAILED", `${path} could not be written: ${messageOf(cause)}`, { cause });
  }
}

function refuseUnfit(root: string, installedVersion: string | undefined): void {
  const next = "Nothing was changed. --force installs it all the same.";
  if (installedVersion !== undefined && compareVersions(installedVersion, version) > 0) {
    throw new ScenewardError(
      "INSTALL_FAILED",
      `The project has package ${installedVersion}, newer than this Sceneward (${version}).`,
      { next },
    );
  }
  const file = join(root, "ProjectSettings", "ProjectVersion.txt");
  const unity = existsSync(file) ? /m_EditorVersion:\s*(\d+\.\d+)/.exec(readFileSync(file, "utf8"))?.[1] : undefined;
  if (unity !== undefined && compareVersions(unity, oldestUnity) < 0) {
    const message = `The package needs Unity ${oldestUnity} or newer, and the project is of ${unity}. Reads work without it.`;
    throw new ScenewardError("INSTALL_FAILED", message, { next });
  }
}

/** Line ends aside, which version control may have changed. */
function sameFiles(source: string, target: string): boolean {
  const contents = (folder: string): string =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => !/(^|[/\\])\./.test(name) && lstatSync(join(folder, name)).isFile())
      .toSorted()
      .map((name) => `${name}\0${readFileSync(join(folder, name), "utf8").replaceAll("\r\n", "\n")}`)
      .join("\0");
  return contents(source) === contents(target);
}

/** On Windows a virus scanner or Unity itself may hold a file for a moment. */
async function rename(from: string, to: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (attempt === 8 || !["EPERM", "EBUSY", "EACCES"].includes(systemCode(error) ?? "")) throw error;
      await sleep(attempt * 50);
    }
  }
}
