import { extensionOf } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { decodeTextOrBinary } from "../../formats/binary/index.ts";
import { importModel } from "../../formats/fbx/index.ts";
import { readWhole, UnityFile, type YamlEntry, type YamlMap, YamlSource } from "../../formats/yaml/index.ts";
import { importerOf, parseMeta } from "../../formats/yaml/meta.ts";
import type { AssetCatalog } from "../asset-catalog.ts";

export function isFbx(path: string): boolean {
  return extensionOf(path) === ".fbx";
}

/** The bytes of an asset or of a `.meta` file. They are valid only until the next file is read. */
export function readAssetBytes(catalog: AssetCatalog, path: string): Buffer {
  const bytes = catalog.read?.(path);
  if (bytes) return bytes;
  const file = catalog.fileOf(path);
  if (!file) throw new ScenewardError("ASSET_NOT_FOUND", `${path} is not a file in the project.`);
  return readWhole(path, file);
}

/** The objects of a scene, prefab or asset in either form, or of an FBX model. */
export function readAsset(
  catalog: AssetCatalog,
  path: string,
): { yaml: UnityFile; aliases?: ReadonlyMap<string, string> } {
  if (!isFbx(path)) return { yaml: new UnityFile(decodeTextOrBinary(path, readAssetBytes(catalog, path))) };
  const settings = readImporter(catalog, path)?.value;
  const { source, aliases } = importModel(path, readAssetBytes(catalog, path), settings);
  return { yaml: new UnityFile(source), aliases };
}

/** Undefined when the asset has no `.meta` file. */
export function readMetaOf(catalog: AssetCatalog, path: string): YamlMap | undefined {
  const metaPath = `${path}.meta`;
  const file = catalog.fileOf(metaPath);
  const bytes = catalog.read?.(metaPath) ?? (file && readWhole(metaPath, file));
  return bytes ? parseMeta(YamlSource.decode(metaPath, bytes)) : undefined;
}

/** The name and the settings of an asset's importer. */
export function readImporter(catalog: AssetCatalog, path: string): YamlEntry | undefined {
  const meta = readMetaOf(catalog, path);
  return meta && importerOf(meta);
}

/** Changes whenever what is read from the asset may have: a model or a texture also depends on its `.meta`. */
export function stampWithMeta(catalog: AssetCatalog, path: string): string {
  return `${catalog.stampOf(path)} ${catalog.stampOf(`${path}.meta`)}`;
}
