import { isAbsolute, join } from "node:path";
import { extensionOf, foldCase, stemOf, tidyPath, topFolderOf } from "../common/asset-path.ts";
import { hasCode, ScenewardError } from "../common/errors.ts";
import { isThere } from "../project/files/confine.ts";
import { isSceneOrPrefab, sceneExtensions } from "../project/scene/loader.ts";
import { isFbx } from "../project/scene/read-asset.ts";
import { topRef } from "../scene/object-ref.ts";
import { untitledScene } from "../scene/scene-listing.ts";
import type { ProjectContext } from "./context.ts";
import type { Address } from "./scene-backend.ts";

/**
 * The path of an asset that was given by its GUID, its name or the end of its path. What begins in the project's root
 * stays as typed, so that `Temp` never means `Assets/Temp`.
 */
export async function assetPathOf(typed: string, context: ProjectContext): Promise<string> {
  const [top = "", ...rest] = typed.split(/[\\/]/);
  const startsInRoot = topFolderOf(top) || isThere(join(context.folders.root, top));
  if (startsInRoot || isAbsolute(typed) || /\.meta$/i.test(typed)) return typed;
  try {
    return (await context.assets()).resolve(typed);
  } catch (error) {
    if (rest.length > 0 && hasCode(error, "ASSET_NOT_FOUND")) return typed;
    throw error;
  }
}

export function assetPathsOf(typed: readonly string[], context: ProjectContext): Promise<string[]> {
  return Promise.all(typed.map((name) => assetPathOf(name, context)));
}

/** The path of the open scene or prefab that has this name, if one has. */
export async function openSceneCalled(name: string, { editor }: ProjectContext): Promise<string | undefined> {
  const open = ((await editor.status()).editor?.scenes ?? []).map(({ path }) => path || untitledScene);
  const candidates = open.filter((path) => foldCase(stemOf(path)) === foldCase(tidyPath(name)));
  if (candidates.length < 2) return candidates[0];
  throw new ScenewardError("AMBIGUOUS", `Several open scenes are called ${name}.`, { candidates });
}

/** The path of a scene or prefab, or "" if none is named. An open scene comes before files of the same name. */
export async function scenePathOf(typed: string | undefined, context: ProjectContext): Promise<string> {
  if (!typed || typed === "DontDestroyOnLoad") return typed ?? "";
  const open = await openSceneCalled(typed, context);
  if (open) return open;
  const path = (await context.assets()).resolve(typed, sceneExtensions);
  if (isSceneOrPrefab(path) || isFbx(path)) return path;
  const next = "Use inspect for other assets.";
  throw new ScenewardError("INVALID_ARGUMENT", `${path} is neither a scene nor a prefab.`, { next });
}

/** Where to look for a target. An asset needs no scene, and a prefab's path stands for the root in that prefab. */
export async function addressOf({ scene, target }: Address, context: ProjectContext): Promise<Address> {
  const { text, guid, part } = target;
  const asset = guid ? (await context.assets()).resolve(guid) : target.asset;
  if (asset === undefined) return { scene, target };
  if (extensionOf(asset) === ".prefab" && !part?.isImporter) return { scene: asset, target: { ...topRef, text, part } };
  return { scene: "", target: { text: asset, asset, part } };
}
