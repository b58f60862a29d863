import { isAbsolute, join } from "node:path";
import { foldCase, stemOf, tidyPath } from "../common/asset-path.ts";
import { hasCode } from "../common/errors.ts";
import { isThere } from "../project/files/confine.ts";
import { sceneExtensions } from "../project/scene/loader.ts";
import type { ProjectContext } from "./context.ts";

/**
 * The path of an asset that was given by its GUID, its name or the end of its path. What begins in the project's root
 * stays as typed, so that `Temp` never means `Assets/Temp`.
 */
export async function assetPathOf(typed: string, context: ProjectContext): Promise<string> {
  const [top = "", ...rest] = typed.split(/[\\/]/);
  const startsInRoot = /^(Assets|Packages|ProjectSettings)$/i.test(top) || isThere(join(context.folders.root, top));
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

/** The path of a scene or prefab. An open scene comes before files of the same name. */
export async function scenePathOf(typed: string, context: ProjectContext): Promise<string> {
  if (/^(Untitled|DontDestroyOnLoad)$|^(Assets|Packages)\/.*\.(unity|prefab)$/i.test(typed)) return typed;
  const open = (await context.editor.status()).editor?.scenes ?? [];
  const [named, other] = open.filter(({ path }) => foldCase(stemOf(path)) === foldCase(tidyPath(typed)));
  return named && !other ? named.path : (await context.assets()).resolve(typed, sceneExtensions);
}
