import { asGuid, builtInPathOf, isBuiltInGuid } from "../../common/asset-path.ts";
import { hasCode, orUndefined } from "../../common/errors.ts";
import { decodeLines, mergeConflictLine } from "../../formats/yaml/source.ts";
import type { GuidStatus, ResolvedAsset } from "../asset-results.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { Pacer } from "../index/pacer.ts";
import { readAssetBytes } from "../scene/read-asset.ts";

/** Where a GUID leads. A missing asset whose `.meta` is still there keeps its path. */
export function locateGuid(index: AssetIndex, guid: string): { status: GuidStatus; path?: string } {
  const path = index.pathOf(guid);
  if (path) return { status: "found", path };
  if (isBuiltInGuid(guid)) return { status: "builtIn", path: builtInPathOf(guid) };
  const [orphan] = index.claimsOf(guid);
  if (orphan) return { status: "missing", path: orphan };
  // A manifest that can't be read may name any package.
  const mayBeInPackage = index.absentPackages.length > 0 || index.packageProblems.length > 0;
  return { status: mayBeInPackage ? "unverified" : "missing" };
}

export async function resolveAssets(
  index: AssetIndex,
  inputs: readonly string[],
  signal: AbortSignal,
): Promise<ResolvedAsset[]> {
  const pacer = new Pacer(signal);
  const resolved: ResolvedAsset[] = [];
  for (const input of inputs) {
    if (pacer.due) await pacer.rest();
    resolved.push(resolveOne(index, input));
  }
  return resolved;
}

function conflictIn(index: AssetIndex, meta: string): string | undefined {
  const text = orUndefined(() => decodeLines(readAssetBytes(index, meta))) ?? "";
  if (mergeConflictLine(text) === undefined) return undefined;
  const guids = new Set(text.match(/(?<=^guid: *)[0-9a-f]{32}/gm));
  return `Its .meta has a merge conflict${guids.size > 1 ? ` between the GUIDs ${[...guids].join(" and ")}` : ""}.`;
}

function resolveOne(index: AssetIndex, input: string): ResolvedAsset {
  const guid = asGuid(input.trim());
  if (guid) {
    const claims = index.claimsOf(guid).flatMap((claim) => index.assetOfMeta(claim) ?? []);
    if (claims.length > 1) return { input, status: "ambiguous", guid, candidates: claims.slice(0, 10) };
    return { input, ...locateGuid(index, guid), guid };
  }
  try {
    const path = index.resolve(input);
    const warning = conflictIn(index, `${path}.meta`);
    return { input, status: "found", path, guid: index.guidOf(path), ...(warning && { warning }) };
  } catch (error) {
    if (!hasCode(error, "AMBIGUOUS", "ASSET_NOT_FOUND")) throw error;
    return { input, status: error.code === "AMBIGUOUS" ? "ambiguous" : "missing", candidates: error.candidates };
  }
}
