import { hasCode } from "../common/errors.ts";
import { beginsLikeAnId, filesWithId } from "../project/scene/scope.ts";
import { locateObject, staleId } from "../scene/locate-object.ts";
import type { ObjectRef } from "../scene/object-ref.ts";
import { untitledScene } from "../scene/scene-listing.ts";
import { chooseSource, type Need, type Sourced } from "./choose.ts";
import type { ProjectContext } from "./context.ts";
import { EditorBackend } from "./editor/editor-backend.ts";
import { FilesBackend } from "./files/files-backend.ts";
import type { SceneBackend } from "./scene-backend.ts";

/** Does the work with the back end that `chooseSource` picks. It may run twice, first with the Editor. */
export function withSceneBackend<Result extends object>(
  context: ProjectContext,
  need: Need,
  work: (backend: SceneBackend) => Promise<Result>,
): Promise<Sourced<Result>> {
  return chooseSource(context, {
    ...(need.scene === untitledScene ? { ...need, scene: "" } : need),
    editor: (editor) => work(new EditorBackend({ ...context, editor })),
    files: (open) => work(new FilesBackend(context, open)),
  });
}

/** Reads about one GameObject. With no scene, an id is found even outside what is open. */
export async function readAbout<Result extends object>(
  context: ProjectContext,
  { scene, target }: { scene: string; target?: ObjectRef },
  read: (backend: SceneBackend, scene: string) => Promise<Result>,
): Promise<Sourced<Result>> {
  const attempt = (path: string): Promise<Sourced<Result>> =>
    withSceneBackend(context, { scene: path }, (backend) => read(backend, path));
  try {
    return await attempt(scene);
  } catch (error) {
    if (!target?.id || scene || !hasCode(error, "STALE_ID", "OBJECT_NOT_FOUND")) throw error;
    const catalog = await context.assets();
    const homes = filesWithId(catalog, target.id);
    if (homes.length === 0) throw beginsLikeAnId(catalog, target.id) ? staleId(target.id) : error;
    // The Editor is asked again: if it has that scene open, the object is gone though its file still holds it.
    return attempt(locateObject(homes, target).scene.path);
  }
}
