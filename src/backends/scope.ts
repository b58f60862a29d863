import { hasCode, ScenewardError } from "../common/errors.ts";
import type { AssetCatalog } from "../project/asset-catalog.ts";
import type { ExpandedFile } from "../project/scene/expanded-file.ts";
import { isSceneOrPrefab, sceneExtensions } from "../project/scene/loader.ts";
import { beginsLikeAnId, filesInScope, filesWithId } from "../project/scene/scope.ts";
import { type Located, locateObject, staleId } from "../scene/locate-object.ts";
import { asObjectId } from "../scene/object-id.ts";
import type { SceneListing } from "../scene/scene-listing.ts";
import type { ProjectContext } from "./context.ts";
import type { Sourced } from "./editor/editor-access.ts";
import { toListings } from "./editor/scene-reads.ts";

export interface Scope {
  /** Empty for what is open. */
  path: string;
  /** The caller named the scene that was never saved. If none is open, this is the answer. */
  untitled?: ScenewardError;
}

export async function scopeOf(context: ProjectContext, scene: string | undefined): Promise<Scope> {
  if (!scene) return { path: "" };
  try {
    const path = (await context.assets()).resolve(scene, sceneExtensions);
    if (isSceneOrPrefab(path)) return { path };
    throw new ScenewardError("INVALID_ARGUMENT", `${path} is neither a scene nor a prefab.`, {
      next: "Use inspect for other assets.",
    });
  } catch (error) {
    if (hasCode(error, "ASSET_NOT_FOUND") && /^untitled$/i.test(scene)) return { path: "", untitled: error };
    throw error;
  }
}

export async function listInEditor(
  context: ProjectContext,
  { path, untitled }: Scope,
): Promise<{ scenes: SceneListing[]; layers: string[] }> {
  const reply = await context.editor.read("listScenes", { scene: path });
  const scenes = toListings(reply).filter((scene) => !untitled || scene.path === "");
  if (untitled && scenes.length === 0) throw untitled;
  return { scenes, layers: reply.layers };
}

interface ScopedRead<Result> {
  /** The id or path that the read is about, if any. An id is found even outside what is open. */
  reference?: string;
  editor(scope: Scope): Promise<Result>;
  files(files: ExpandedFile[], catalog: AssetCatalog): Result;
}

export async function readInScope<Result extends object>(
  context: ProjectContext,
  scope: Scope,
  { reference, editor, files }: ScopedRead<Result>,
): Promise<Sourced<Result>> {
  const attempt = (where: Scope): Promise<Sourced<Result>> =>
    context.editor.readEither({
      scene: where.path,
      editor: () => editor(where),
      async files(open) {
        if (where.untitled) throw where.untitled;
        const catalog = await context.assets();
        return files(filesInScope(catalog, where.path, open, reference), catalog);
      },
    });
  try {
    return await attempt(scope);
  } catch (error) {
    const id = reference && asObjectId(reference);
    if (!id || scope.path || scope.untitled || !hasCode(error, "STALE_ID", "OBJECT_NOT_FOUND")) throw error;
    const catalog = await context.assets();
    const homes = filesWithId(catalog, id);
    if (homes.length === 0) throw beginsLikeAnId(catalog, id) ? staleId(id) : error;
    // The Editor is asked again: if it has that scene open, the object is gone though its file still holds it.
    return attempt({ path: locateObject(homes, id).scene.path });
  }
}

export interface SceneListings {
  scenes: SceneListing[];
  root?: Located;
}

export async function listScenes(
  context: ProjectContext,
  { scene, root }: { scene?: string; root?: string },
): Promise<Sourced<SceneListings>> {
  const withRoot = (scenes: SceneListing[]): SceneListings => {
    const located = root ? locateObject(scenes, root) : undefined;
    return { scenes: located ? [located.scene] : scenes, root: located };
  };
  return readInScope(context, await scopeOf(context, scene), {
    reference: root,
    editor: async (scope) => withRoot((await listInEditor(context, scope)).scenes),
    files: withRoot,
  });
}
