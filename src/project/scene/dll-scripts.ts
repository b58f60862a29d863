import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import { type ClassName, readClassNames } from "../../formats/dotnet/class-names.ts";
import { dllScriptFileId } from "../../formats/unity-ids.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { readAssetBytes } from "./read-asset.ts";
import { StampedCache } from "./stamped-cache.ts";

export type ScriptsByFileId = ReadonlyMap<string, ClassName>;

const cache = new StampedCache<ScriptsByFileId | undefined>();

/** The classes in a DLL, by the fileID that `m_Script` gives them. Undefined if it can't be read. */
export function dllScripts(catalog: AssetCatalog, path: string): ScriptsByFileId | undefined {
  return cache.get(catalog, path, catalog.stampOf(path), () =>
    unlessThrown(ScenewardError, () => byFileId(readClassNames(path, readAssetBytes(catalog, path)))),
  );
}

export function byFileId(classes: readonly ClassName[]): ScriptsByFileId {
  return new Map(classes.map((found) => [dllScriptFileId(found.namespace, found.name), found]));
}
