import { isWithin, isWithinOrItsMeta } from "../../common/asset-path.ts";
import { unityLayout } from "../../common/folders.ts";
import { unityPackageName } from "../../common/release.ts";

const ours = [unityLayout.policy, "UserSettings", unityLayout.cache, `Packages/${unityPackageName}`].map((path) =>
  path.toLowerCase(),
);

/** What decides or records what an agent may do, and so is written by no tool. A folder that holds one counts too. */
export function isProtected(path: string): boolean {
  const plain = path.toLowerCase();
  return ours.some((own) => isWithinOrItsMeta(plain, own) || isWithin(own, plain));
}

/** Whether a path is inside a folder that a policy names, in any of the ways that people write one. */
export function isInsideFence(path: string, fence: string): boolean {
  return isWithinOrItsMeta(path, fence.replaceAll("\\", "/").replace(/^\.\/|\/\*\*$|\/+$/g, ""));
}
