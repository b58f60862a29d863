import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ProjectFolders } from "../common/folders.ts";
import { isRecord, readJson } from "../common/json.ts";
import { unityPackageName } from "../common/release.ts";
import { isInManifest, whyTooOld } from "../link/package-presence.ts";
import { packagePath, statePath } from "./places.ts";
import { type Outcome, type Setup, shownPath } from "./report.ts";
import { removeTree, rename } from "./text-file.ts";

const notAFolder: Outcome = { action: "kept", reason: "it is a link or a file of your own" };

export interface PackageWork extends Pick<Setup, "root" | "dryRun"> {
  /** The package as it was shipped. If the project's copy equals none of these folders, somebody may have edited it. */
  shipped: string[];
}

export function embeddedPackageVersion(root: string): string | undefined {
  const manifest = readJson(join(root, packagePath, "package.json"));
  return isRecord(manifest) && typeof manifest.version === "string" ? manifest.version : undefined;
}

/** Embeds the Unity package in a project. An embedded package needs no entry in the manifest. */
export async function installPackage(source: string, force: boolean, work: PackageWork): Promise<Outcome> {
  const { root, dryRun } = work;
  const target = join(root, packagePath);
  const present = lstatSync(target, { throwIfNoEntry: false });
  if (present && !present.isDirectory()) return notAFolder;
  if (present && sameFiles(source, target)) return { action: "unchanged" };
  const reason = present || force ? undefined : reasonToSkip(root);
  if (reason !== undefined) return { action: "skipped", reason: `${reason} (--force installs it all the same)` };
  const outcome: Outcome = present ? { action: "updated", reason: backUpEdits(work) } : { action: "created" };
  if (dryRun) return outcome;

  const staged = hiddenPath(root, "new");
  try {
    mkdirSync(join(root, "Packages"), { recursive: true });
    cpSync(source, staged, { recursive: true });
    const replaced = hiddenPath(root, "old");
    if (present) await rename(target, replaced);
    await rename(staged, target).catch(async (error) => {
      if (present) await rename(replaced, target);
      throw error;
    });
    removeTree(replaced);
  } finally {
    removeTree(staged);
  }
  return outcome;
}

export async function removePackage(work: PackageWork): Promise<Outcome | undefined> {
  const target = join(work.root, packagePath);
  const present = lstatSync(target, { throwIfNoEntry: false });
  if (present === undefined) return undefined;
  if (!present.isDirectory()) return notAFolder;
  const reason = backUpEdits(work);
  if (!work.dryRun) {
    const removed = hiddenPath(work.root, "old");
    await rename(target, removed);
    removeTree(removed);
  }
  return { action: "removed", reason };
}

/** A free path that Unity ignores because of its dot, so that Unity never sees half a package. */
function hiddenPath(root: string, suffix: string): string {
  const path = join(root, "Packages", `.${unityPackageName}.${suffix}`);
  removeTree(path);
  return path;
}

function reasonToSkip(root: string): string | undefined {
  if (isInManifest(root)) return "Packages/manifest.json already brings it in";
  const tooOld = whyTooOld(root);
  return tooOld && `${tooOld}, so Sceneward will use only its files`;
}

function backUpEdits({ root, shipped, dryRun }: PackageWork): string | undefined {
  const target = join(root, packagePath);
  if (shipped.some((folder) => existsSync(folder) && sameFiles(folder, target))) return undefined;
  const first = join(dryRun ? join(root, statePath) : new ProjectFolders(root).state, "previous-package");
  let backup = first;
  for (let number = 2; existsSync(backup); number++) backup = `${first}-${number}`;
  if (!dryRun) cpSync(target, backup, { recursive: true });
  return `it may hold edits, so a copy goes to ${shownPath(root, backup)}`;
}

/** Line ends are ignored, since version control may have changed them. */
function sameFiles(source: string, target: string): boolean {
  const contents = (folder: string): string =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => !/(^|[/\\])\./.test(name) && lstatSync(join(folder, name)).isFile())
      .toSorted()
      .map((name) => `${name}\0${readFileSync(join(folder, name), "utf8").replaceAll("\r\n", "\n")}`)
      .join("\0");
  return contents(source) === contents(target);
}
