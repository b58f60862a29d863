import type { ProjectContext } from "../../backends/context.ts";
import type { Sourced } from "../../backends/editor/editor-access.ts";
import { toInspection } from "../../backends/editor/scene-reads.ts";
import { FileInspector } from "../../backends/files/inspect/inspect-files.ts";
import { listInEditor, readInScope, scopeOf } from "../../backends/scope.ts";
import { asGuid, extensionOf, tidyPath } from "../../common/asset-path.ts";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import type { CommandArgs } from "../../link/commands.ts";
import type { Inspection, InspectQuery } from "../../scene/inspection.ts";
import { locateObject } from "../../scene/locate-object.ts";

export interface InspectArgs extends InspectQuery {
  target: string;
  scene?: string;
  fileId?: string;
}

export async function inspect(context: ProjectContext, args: InspectArgs): Promise<Sourced<Inspection>> {
  const { target, scene, fileId } = args;
  if (fileId !== undefined) {
    const catalog = await context.assets();
    return { source: "files", ...new FileInspector(catalog, args).fileObject(catalog.resolve(target), fileId) };
  }
  if (!scene && namesAFile(target)) return inspectAsset(context, (await context.assets()).resolve(target), args);
  try {
    return await inspectGameObject(context, args);
  } catch (error) {
    // A bare name such as TagManager may be an asset's, whatever is wrong with the scene that was tried first.
    if (!hasCode(error, "OBJECT_NOT_FOUND", "ASSET_NOT_FOUND", "AMBIGUOUS", "UNREADABLE_FILE")) throw error;
    const matchesObjects = error.code === "AMBIGUOUS" && error.candidates?.[0]?.startsWith("#");
    if (matchesObjects || (scene && (error.code !== "OBJECT_NOT_FOUND" || !namesAFile(target)))) throw error;
    const catalog = await context.assets();
    let path: string;
    try {
      path = catalog.resolve(target);
    } catch (other) {
      throw hasCode(other, "AMBIGUOUS") ? other : error;
    }
    if (!catalog.fileOf(path)) throw error;
    return inspectAsset(context, path, args);
  }
}

function namesAFile(target: string): boolean {
  return asGuid(target) !== undefined || /^(Assets|Packages|ProjectSettings)\/.*\.\w+$/i.test(tidyPath(target));
}

async function askEditor(
  context: ProjectContext,
  target: CommandArgs<"inspect">["target"],
  scene: string,
  { type, propertyPath, maxDepth, maxChildren, maxProperties }: InspectQuery,
): Promise<Inspection> {
  // By its last part, as files would take it.
  const request = {
    target,
    scene,
    type: type?.split(/[.+]/).at(-1),
    propertyPath,
    maxDepth,
    maxChildren,
    maxProperties,
  };
  return toInspection(await context.editor.read("inspect", request), propertyPath);
}

async function inspectGameObject(context: ProjectContext, args: InspectArgs): Promise<Sourced<Inspection>> {
  return readInScope(context, await scopeOf(context, args.scene), {
    reference: args.target,
    async editor(scope) {
      const found = scope.untitled && locateObject((await listInEditor(context, scope)).scenes, args.target);
      const value = found ? `#${found.scene.objects[found.index]?.id}` : args.target;
      return askEditor(context, { case: "gameObject", value }, scope.path, args);
    },
    files(files, catalog) {
      const { scene, index } = locateObject(files, args.target);
      const object = scene.objects[index];
      if (!object) throw new ScenewardError("INTERNAL", `${scene.path} has no object ${index}.`);
      return new FileInspector(catalog, args).gameObject(object);
    },
  });
}

async function inspectAsset(context: ProjectContext, path: string, query: InspectQuery): Promise<Sourced<Inspection>> {
  const files = async (): Promise<Inspection> => new FileInspector(await context.assets(), query).asset(path);
  const extension = extensionOf(path);
  // To the Editor a scene asset is only a name.
  if (extension === ".unity") return { source: "files", ...(await files()) };
  if (extension !== ".prefab") {
    return context.editor.readEither({
      editor: () => askEditor(context, { case: "asset", value: path }, "", query),
      files,
    });
  }
  async function inPrefabMode(): Promise<Inspection> {
    const root = (await listInEditor(context, { path })).scenes[0]?.objects[0];
    return askEditor(context, { case: "gameObject", value: `#${root?.id}` }, path, query);
  }
  return context.editor.readEither({ scene: path, editor: inPrefabMode, files });
}
