import { existsSync } from "node:fs";
import { join } from "node:path";
import { unityLayout } from "../common/folders.ts";
import { isRecord, readJson } from "../common/json.ts";
import { compareVersions, unityPackageName } from "../common/release.ts";
import { projectUnityVersion } from "./installs.ts";

const oldestUnity = "2022.3";

/** Where `init` notes what it did and what the user chose, from the project's root. */
export const receiptPath = `${unityLayout.state}/setup.json`;

export function hasPackage(root: string): boolean {
  if (existsSync(join(root, "Packages", unityPackageName, "package.json"))) return true;
  return isInManifest(root) || isInManifest(root, "packages-lock.json");
}

export function isInManifest(root: string, name = "manifest.json"): boolean {
  const list = readJson(join(root, "Packages", name));
  return isRecord(list) && isRecord(list.dependencies) && unityPackageName in list.dependencies;
}

/** Says so if the project's Unity can't take the package. */
export function whyTooOld(root: string): string | undefined {
  const unity = projectUnityVersion(root)?.split(".").slice(0, 2).join(".");
  if (unity === undefined || compareVersions(unity, oldestUnity) >= 0) return undefined;
  return `it needs Unity ${oldestUnity} or newer and the project is of ${unity}`;
}

/** Why the project is meant to have no package, if it is. No answer then asks for one. */
export function whyFilesOnly(root: string): string | undefined {
  const receipt = readJson(join(root, receiptPath));
  if (isRecord(receipt) && receipt.filesOnly === true) return "it was set up that way";
  return whyTooOld(root) && "this version of Unity is too old for more";
}
