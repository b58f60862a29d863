import { extensionOf } from "../../common/asset-path.ts";
import { systemCode } from "../../common/errors.ts";
import { objectId } from "../../scene/object-id.ts";
import type { AssetUse } from "../asset-results.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { scriptName } from "../scene/script-names.ts";
import type { FileFacts } from "./file-facts.ts";
import type { ScannedFile } from "./reference-index.ts";
import { type Holder, type Site, SiteReader } from "./site-reader.ts";

const knownSites = new WeakMap<FileFacts, Map<number, Site>>();

/** Names the uses at these offsets from their own file alone, which is fast enough for a page of files. */
export function describeUses(index: AssetIndex, file: ScannedFile, offsets: readonly number[]): AssetUse[] {
  const known = knownSites.get(file.facts) ?? new Map<number, Site>();
  knownSites.set(file.facts, known);
  let reader: SiteReader | undefined;
  try {
    return offsets.map((offset) => {
      let site = known.get(offset);
      if (!site) {
        reader ??= new SiteReader(file.entry, file.facts);
        site = reader.siteAt(offset);
        known.set(offset, site);
      }
      return useOf(index, file.entry.path, site);
    });
  } catch (error) {
    // The file went away during the call; its count still stands.
    if (systemCode(error) === undefined) throw error;
    return [];
  } finally {
    reader?.close();
  }
}

export function typeOfHolder(index: AssetIndex, { type, script }: Holder): string {
  return script ? scriptName(index, script) : type;
}

export function useOf(index: AssetIndex, path: string, { field, holder, overrides }: Site): AssetUse {
  const hasObjects = extensionOf(path) === ".unity" || extensionOf(path) === ".prefab";
  const fileGuid = hasObjects ? index.guidOf(path) : undefined;
  return {
    object: holder?.name,
    id: holder?.key && fileGuid ? objectId(fileGuid, holder.key) : undefined,
    type: holder && typeOfHolder(index, holder),
    field: field || undefined,
    prefab: holder?.prefab && (index.pathOf(holder.prefab) ?? holder.prefab),
    override: overrides === undefined ? undefined : true,
  };
}
