import { extensionOf } from "../../common/asset-path.ts";
import { typeByExtension } from "../asset-types.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { type FileMatch, mentionsOf } from "./matches.ts";
import type { ScannedFile } from "./reference-index.ts";

export function isAtlas(path: string): boolean {
  return typeByExtension(path) === "SpriteAtlas";
}

function isTexture(path: string): boolean {
  return typeByExtension(path) === "Texture2D";
}

/** The GUIDs of what an atlas takes from a folder that it packs. */
export function texturesIn(index: AssetIndex, folder: string): string[] {
  if (!index.entryOf(folder)?.isFolder) return [];
  const textures = index.paths().filter((path) => path.startsWith(`${folder}/`) && isTexture(path));
  return textures.flatMap((path) => index.guidOf(path) ?? []);
}

/** The atlases that pack a folder above the asset, and the assets that hold such a folder's GUID, as Addressables do. */
export function folderUsers(index: AssetIndex, files: readonly ScannedFile[], asset: string): FileMatch[] {
  const folders = Array.from(asset.matchAll(/\//g), (slash) => index.guidOf(asset.slice(0, slash.index)) ?? []).flat();
  const atlases = folders.flatMap((guid) => (isTexture(asset) ? mentionsOf(files, "references", guid) : []));
  const groups = folders.flatMap((guid) => (extensionOf(asset) === ".cs" ? [] : mentionsOf(files, "strings", guid)));
  const users = [
    ...atlases.filter(({ file }) => isAtlas(file.entry.path)),
    ...groups.filter(({ file }) => extensionOf(file.entry.path) === ".asset"),
  ];
  return users.filter(({ file }) => file.entry.path !== asset);
}
