import { join } from "node:path";
import { isMeta, withoutMeta } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { decodeLines } from "../../formats/yaml/index.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { guidInMetaText } from "../index/meta-file.ts";

/** The files that were not as they are on disk: how to read each, or null if it was not there. */
export type Differences = ReadonlyMap<string, (() => Buffer | undefined) | null>;

/** For files that lie in no project. Since nothing is known, no script or asset is called missing. */
export const noProject: AssetCatalog = {
  root: "",
  absentPackages: ["every package"],
  pathOf: () => undefined,
  guidOf: () => undefined,
  fileOf: () => undefined,
  stampOf: () => undefined,
  paths: () => [],
  resolve(reference) {
    throw new ScenewardError("ASSET_NOT_FOUND", `There is no project in which to look for ${reference}.`);
  },
};

/** The project as it was at another time. Most files are the same, and so come from the disk and its index. */
export function catalogAt(disk: AssetCatalog, differences: Differences): AssetCatalog {
  if (differences.size === 0) return disk;
  const guids = new Map<string, string | undefined>();
  const guidOf = (path: string): string | undefined => {
    const read = differences.get(`${path}.meta`);
    if (read === undefined) return disk.guidOf(path);
    if (!guids.has(path)) {
      const bytes = read?.();
      guids.set(path, bytes && guidInMetaText(decodeLines(bytes)));
    }
    return guids.get(path);
  };
  let paths: Map<string | undefined, string> | undefined;
  return {
    root: disk.root,
    absentPackages: disk.absentPackages,
    guidOf,
    pathOf(guid) {
      const current = disk.pathOf(guid);
      if (current !== undefined && guidOf(current) === guid) return current;
      paths ??= new Map(
        [...differences.keys()].filter(isMeta).map((meta) => [guidOf(withoutMeta(meta)), withoutMeta(meta)]),
      );
      return paths.get(guid);
    },
    fileOf: (path) => (differences.get(path) === null ? undefined : (disk.fileOf(path) ?? fileThatWas(path))),
    read: (path) => differences.get(path)?.(),
    stampOf: (path) => (differences.has(path) ? "another version" : disk.stampOf(path)),
    paths: () => disk.paths(),
    resolve: (reference, extensions) => disk.resolve(reference, extensions),
  };

  function fileThatWas(path: string): string | undefined {
    return differences.has(path) ? join(disk.root, path) : undefined;
  }
}
