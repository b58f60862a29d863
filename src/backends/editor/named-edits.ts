import type { Preview } from "../../common/effects.ts";
import { type ErrorReport, hasCode, ScenewardError } from "../../common/errors.ts";
import { didYouMean } from "../../common/nearest-name.ts";
import type { SceneEdit } from "../../scene/scene-edit.ts";
import { scenePathOf } from "../asset-names.ts";
import type { ProjectContext } from "../context.ts";
import { type EditsRun, previewEdits, runEdits } from "./run-edits.ts";

/** What Unity can make an instance of: prefabs and models. */
const instantiable = ".prefab .fbx .obj .blend .dae .3ds .dxf .max .ma .mb .glb .gltf".split(" ");

/** Runs edits whose scenes and prefabs may be given by name or GUID. */
export async function runNamedEdits(
  command: Parameters<typeof runEdits>[0],
  edits: readonly SceneEdit[],
  context: ProjectContext,
): Promise<EditsRun> {
  const ready: SceneEdit[] = [];
  let refusal: ErrorReport | undefined;
  try {
    for (const edit of edits) ready.push(await withPaths(edit, context));
  } catch (error) {
    // The edits before it fare as they would alone.
    if (ready.length === 0 || !hasCode(error, "ASSET_NOT_FOUND", "AMBIGUOUS")) throw error;
    refusal = error.report();
  }
  const { results, failure = refusal } = await runEdits(command, ready, context);
  return failure ? { results, failure: await withCure(failure, context) } : { results };
}

export async function previewNamedEdits(
  [first, ...rest]: readonly SceneEdit[],
  context: ProjectContext,
): Promise<Preview> {
  try {
    return await previewEdits(first ? [await withPaths(first, context), ...rest] : [], context);
  } catch (error) {
    if (!hasCode(error, "OBJECT_NOT_FOUND", "PROPERTY_NOT_FOUND", "SCENE_NOT_OPEN")) throw error;
    throw ScenewardError.from(await withCure(error.report(), context));
  }
}

async function withPaths(given: SceneEdit, context: ProjectContext): Promise<SceneEdit> {
  const edit = { ...given };
  if (edit.scene) edit.scene = await scenePathOf(edit.scene, context);
  if (edit.kind === "move" && edit.toScene) edit.toScene = await scenePathOf(edit.toScene, context);
  if (edit.kind === "create" && edit.prefab && !/^(Assets|Packages)\/.*\.\w+$/.test(edit.prefab)) {
    edit.prefab = (await context.assets()).resolve(edit.prefab, instantiable);
  }
  return edit;
}

async function withCure(failure: ErrorReport, context: ProjectContext): Promise<ErrorReport> {
  if (failure.code === "SCENE_NOT_OPEN") {
    return { ...failure, next: "Open it with open_scene, or name a scene that is open (ping lists them)." };
  }
  if (failure.code === "PROPERTY_NOT_FOUND") {
    const field = / field "(.+)"\.$/.exec(failure.message)?.[1];
    return field ? { ...failure, message: failure.message + didYouMean(field, failure.candidates ?? []) } : failure;
  }
  // Where a GameObject may be meant, a name is never taken for an asset's. The error offers the asset instead.
  const name = failure.code === "OBJECT_NOT_FOUND" && / matches "(.+?)(::.*)?"\.$/.exec(failure.message)?.[1];
  const candidates = name ? await assetsCalled(name, context) : [];
  if (candidates.length === 0) return failure;
  return { ...failure, candidates, next: `If you mean an asset above, give that path. ${failure.next}` };
}

async function assetsCalled(name: string, context: ProjectContext): Promise<string[]> {
  try {
    const catalog = await context.assets();
    const path = catalog.resolve(name);
    return catalog.fileOf(path) ? [path] : [];
  } catch (error) {
    return hasCode(error, "AMBIGUOUS") ? (error.candidates ?? []) : [];
  }
}
