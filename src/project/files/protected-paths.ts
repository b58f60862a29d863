import { join } from "node:path";
import { isWithin, isWithinOrItsMeta } from "../../common/asset-path.ts";
import { namesIn } from "../../common/file-probes.ts";
import { unityLayout } from "../../common/folders.ts";
import { unityPackageName } from "../../common/release.ts";
import { realPathOf, unityPathOf } from "./confine.ts";

const ours = [unityLayout.policy, "UserSettings", unityLayout.cache, `Packages/${unityPackageName}`];

/**
 * Returns a test for what decides or records what an agent may do, and so is written by no tool. A folder that holds
 * one counts too. So does our package under any folder's name, and wherever a link of ours leads.
 */
export function protectedIn(root: string): (path: string) => boolean {
  const embedded = namesIn(join(root, "Packages"))
    .map((folder) => `Packages/${folder}`)
    .filter((folder) => unityPathOf(root, folder) === `Packages/${unityPackageName}`);
  const places = [...ours, ...embedded].flatMap((path) => [path, realPathOf(root, path) ?? path]);
  const folded = [...new Set(places.map((path) => path.toLowerCase()))];
  return (path) => {
    const plain = path.toLowerCase();
    return folded.some((own) => isWithinOrItsMeta(plain, own) || isWithin(own, plain));
  };
}

/** Whether a path is inside a folder that a policy names, in any of the ways that people write one. */
export function isInsideFence(path: string, fence: string): boolean {
  return isWithinOrItsMeta(path, fence.replaceAll("\\", "/").replace(/^\.\/|\/\*\*$|\/+$/g, ""));
}
