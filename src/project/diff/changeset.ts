import { byText, isMeta, withoutMeta } from "../../common/asset-path.ts";
import { decodeLines } from "../../formats/yaml/index.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { guidInMetaText } from "../index/meta-file.ts";
import { isSceneOrPrefab } from "../scene/loader.ts";

/** Reads one version of a file. It gives undefined if that version is no longer kept. */
export type Content = () => Buffer | undefined;

/** A file that may differ. It has no `before` if it is new, and no `after` if it is gone. */
export interface FilePair {
  path: string;
  /** Where it was, if it has moved. */
  from?: string;
  before?: Content;
  after?: Content;
}

/** The files that differ between two states of a project. */
export interface Changeset {
  from: string;
  to: string;
  pairs: FilePair[];
  catalogs: { before: AssetCatalog; after: AssetCatalog };
  notes: string[];
  /** Makes reading these pairs quick. */
  preload?(pairs: readonly FilePair[]): Promise<void>;
}

/**
 * Joins a deleted and a new asset that have one GUID into a move, and leaves out each `.meta` that only comes, goes or
 * moves with its asset. Files that were changed come first, since a new scene can fill many pages, and scenes and
 * prefabs come first among them.
 */
export function arrangePairs(pairs: readonly FilePair[]): FilePair[] {
  const byPath = new Map(pairs.map((pair) => [pair.path, pair]));
  const guidOf = (content: Content | undefined): string | undefined => {
    const bytes = content?.();
    return bytes && guidInMetaText(decodeLines(bytes));
  };
  const metas = pairs.filter(({ path }) => isMeta(path));
  const gone = new Map(metas.flatMap((meta) => (meta.after ? [] : [[guidOf(meta.before), meta] as const])));
  gone.delete(undefined);
  for (const meta of metas) {
    const guid = meta.before || gone.size === 0 ? undefined : guidOf(meta.after);
    const oldMeta = gone.get(guid);
    if (!oldMeta) continue;
    gone.delete(guid);
    for (const ending of ["", ".meta"]) {
      const [old, fresh] = [oldMeta, meta].map(({ path }) => byPath.get(withoutMeta(path) + ending));
      if (!old || !fresh || old.after || fresh.before) continue;
      byPath.delete(old.path);
      byPath.set(fresh.path, { ...fresh, from: old.path, before: old.before });
    }
  }
  const followsItsAsset = (meta: FilePair): boolean => {
    const asset = isMeta(meta.path) ? byPath.get(withoutMeta(meta.path)) : undefined;
    if (!asset || rankOf(asset) !== rankOf(meta)) return false;
    if (!meta.before || !meta.after) return true;
    const [old, fresh] = [meta.before(), meta.after()];
    return meta.from !== undefined && !!old && !!fresh && decodeLines(old) === decodeLines(fresh);
  };
  return [...byPath.values()]
    .filter((pair) => !followsItsAsset(pair))
    .sort((a, b) => rankOf(a) - rankOf(b) || interestOf(a) - interestOf(b) || byText(a.path, b.path));
}

function rankOf({ before, after }: FilePair): number {
  return before && after ? 0 : before ? 1 : 2;
}

function interestOf({ path }: FilePair): number {
  return isSceneOrPrefab(path) ? 0 : isMeta(path) ? 2 : 1;
}
