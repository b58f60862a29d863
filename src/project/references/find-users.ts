import { byText, withoutMeta } from "../../common/asset-path.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { ReferenceIndex } from "./reference-index.ts";
import { unreadAmong } from "./unread-files.ts";

export interface Users {
  stillUsedBy: { path: string; assets: string[] }[];
  /** Files that could not be searched for references. */
  unreadFiles: number;
}

/** The files that refer to any of these assets and are not among them, in one pass however many the assets are. */
export async function findUsers(index: AssetIndex, paths: readonly string[], signal: AbortSignal): Promise<Users> {
  const inside = new Set(paths);
  const byGuid = new Map(paths.map((path) => [index.guidOf(path), path]));
  const others = (await ReferenceIndex.of(index).all(signal)).filter(({ entry }) => !inside.has(entry.path));
  const stillUsedBy = others.flatMap(({ entry, facts }) => {
    const guids = new Set([...Object.keys(facts.references), ...Object.keys(facts.strings)]);
    const assets = [...guids].flatMap((guid) => byGuid.get(guid) ?? []).sort(byText);
    return assets.length > 0 ? [{ path: withoutMeta(entry.path), assets }] : [];
  });
  return { stillUsedBy: stillUsedBy.sort((a, b) => byText(a.path, b.path)), unreadFiles: unreadAmong(others).total };
}
