import { isWithin, isWithinOrItsMeta } from "../../common/asset-path.ts";
import { unityPackageName } from "../../common/release.ts";

export const policyPath = "ProjectSettings/Sceneward.json";

const ours = [policyPath, "UserSettings", "Library/Sceneward", `Packages/${unityPackageName}`].map((path) =>
  path.toLowerCase(),
);

/** What decides or records what an agent may do, and so is written by no tool. A folder that holds one counts too. */
export function isProtected(path: string): boolean {
  const plain = path.toLowerCase();
  return ours.some((own) => isWithinOrItsMeta(plain, own) || isWithin(own, plain));
}
