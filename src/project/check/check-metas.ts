import { hasMeta, isMeta, nameOf, withoutMeta } from "../../common/asset-path.ts";
import { someNames } from "../../common/more-lines.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import type { Entry } from "../index/file-tree.ts";
import type { Fault } from "./fault.ts";

/** Unity imports such a folder as one plug-in, and writes no `.meta` inside it. */
const insidePlugin = /\.(?:bundle|framework|xcframework|plugin|androidlib|androidpack)\//i;

/** What is wrong between a file and its `.meta`. `hasFault` means that its text has already given a finding. */
export function checkMeta(index: AssetIndex, { path }: Entry, hasFault: boolean): Fault[] {
  if (!hasMeta(withoutMeta(path)) || insidePlugin.test(path)) return [];
  if (!isMeta(path)) {
    if (index.metaOf(path) || index.entryOf(`${path}.meta`)) return [];
    return [{ kind: "missingMeta", path, text: "it has no .meta, so each checkout gives it another GUID." }];
  }
  const faults: Fault[] = [];
  const described = withoutMeta(path);
  const facts = index.metaOf(described);
  const asset = index.assetOfMeta(described);
  if (asset !== described) {
    const text = asset
      ? `its asset is spelled ${nameOf(asset)}, so on Linux the two don't pair.`
      : facts?.folder
        ? "its folder is not there; Git keeps no empty folder."
        : "its asset is not there.";
    // Every clone lacks an empty folder, so that is no reason to fail a build.
    faults.push({ kind: "orphanedMeta", severity: !asset && facts?.folder ? "warning" : "error", path, text });
  }
  if (!facts?.guid) {
    if (!hasFault) faults.push({ kind: "unreadable", path, line: 1, text: 'no line reads "guid:" and 32 hex digits.' });
    return faults;
  }
  const others = index.claimsOf(facts.guid).filter((claim) => claim !== described && index.assetOfMeta(claim));
  if (asset && others.length > 0) {
    faults.push({
      kind: "duplicateGuid",
      path,
      text: `${facts.guid} is also the GUID of ${someNames(others, 3)}.`,
    });
  }
  return faults;
}
