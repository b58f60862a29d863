import { extensionOf, hasMeta } from "../../../common/asset-path.ts";
import { orUndefined, ScenewardError } from "../../../common/errors.ts";
import { isSerializedFile } from "../../../formats/binary/index.ts";
import { readBytes, startsAsBinary, startsAsYaml } from "../../../formats/yaml/index.ts";
import type { AssetCatalog } from "../../../project/asset-catalog.ts";
import { formatOf, isModel } from "../../../project/asset-types.ts";
import { isFbx } from "../../../project/scene/read-asset.ts";
import { type SubAsset, subAssetsOf } from "../../../project/scene/sub-assets.ts";

/** These are meant to hold Unity's objects, so when they don't, that is the answer. */
const alwaysSerialized = new Set([".unity", ".prefab", ".asset", ".mat", ".controller", ".anim"]);
const listedTypes = new Set(["Sprite", "Mesh", "Material", "AnimationClip", "Avatar"]);

function startOf(file: string): Buffer {
  return orUndefined(() => readBytes(file, 8000)) ?? Buffer.alloc(0);
}

/** Whether Unity saved the file itself, as text or binary. Any other file goes through an importer. */
export function isSerialized(path: string, file: string): boolean {
  return alwaysSerialized.has(extensionOf(path)) || startsAsYaml(file) || isSerializedFile(startOf(file));
}

/** The sprites, meshes, materials and clips that Unity makes of an imported file. */
export function subAssetsIn(catalog: AssetCatalog, path: string): SubAsset[] {
  if (formatOf(path) !== "media" || extensionOf(path) === ".dll") return [];
  return subAssetsOf(catalog, path)
    .list()
    .filter(({ type }) => listedTypes.has(type));
}

/** Says how to see the content of an imported file. Throws for plain text that has no import settings to show. */
export function importWarning(catalog: AssetCatalog, path: string, file: string): string {
  const isText = formatOf(path) !== "media" && !startsAsBinary(startOf(file));
  if (!hasMeta(path) || !catalog.fileOf(`${path}.meta`)) {
    throw new ScenewardError(
      "UNREADABLE_FILE",
      `${path} holds no Unity objects, and has no .meta with import settings.`,
      {
        next: isText ? "Read it with read_file." : "Only the Editor can read it, once it has imported it.",
      },
    );
  }
  const settings = "these are the import settings in its .meta.";
  if (isText) return `It is text, which read_file gives; ${settings}`;
  if (!isModel(path)) return `Only the Editor can read this asset itself; ${settings}`;
  const { why } = subAssetsOf(catalog, path);
  if (isFbx(path) && !why) return `get_hierarchy, with this file as scene, lists its objects; ${settings}`;
  return `${why} Only the Editor can read this asset itself; ${settings}`;
}
