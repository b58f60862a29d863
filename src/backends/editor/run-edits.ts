import type { Effect, Preview } from "../../common/effects.ts";
import { asScenewardError, type ErrorReport, isErrorCode, ScenewardError } from "../../common/errors.ts";
import type { Failure, Vector3 } from "../../generated/sceneward/v1/common_pb.ts";
import type { EditResult } from "../../generated/sceneward/v1/objects_pb.ts";
import { fromValueMap } from "../../link/values.ts";
import { confine } from "../../project/files/confine.ts";
import type { EditKind, EditResults, PlacedObject, SceneEdit } from "../../scene/scene-edit.ts";
import type { ProjectContext } from "../context.ts";
import { type Translated, translate } from "./to-editor.ts";

export interface EditsRun {
  results: EditResults[EditKind][];
  failure?: ErrorReport;
}

/** Unity's floats have seven digits; the rest is noise from widening them. */
function fromVector(vector: Vector3 | undefined): number[] {
  return vector ? [vector.x, vector.y, vector.z].map((value) => Number(value.toPrecision(7)) + 0) : [];
}

function placed({ id, name, path, scene, temporary, ...result }: EditResult): PlacedObject {
  const [position, rotation, scale] = [
    fromVector(result.position),
    fromVector(result.rotation),
    fromVector(result.scale),
  ];
  return { id, name, path, scene, position, rotation, scale, temporary };
}

function resultOf(kind: EditKind, result: EditResult): EditResults[EditKind] {
  const { id, type, path, scene, temporary, items, prefab } = result;
  const inScene = id === "" ? {} : { id, scene };
  switch (kind) {
    case "create":
    case "duplicate":
      return placed(result);
    case "move":
      return { ...placed(result), index: result.index };
    case "add":
      return { id, type, owner: path, scene, alsoAdded: items, values: fromValueMap(result.values), temporary };
    case "set":
      return { ...inScene, type, path, values: fromValueMap(result.values), temporary };
    case "delete":
      return { deleted: items, scene, temporary };
    case "revertOverrides":
      return { id, path, scene, prefab, reverted: items };
    case "applyOverrides":
      return { id, path, scene, prefab, applied: items };
    case "createPrefab":
      return { path: prefab, ...(result.basePrefab ? { variantOf: result.basePrefab } : {}), ...inScene };
  }
}

function effectsOf({ scene, leftScenes, summary, inverse, wasClean, temporary }: EditResult): Effect[] {
  if (inverse.length === 0) return [];
  const stored = Buffer.from(inverse).toString("base64");
  // `wasClean` tells of the scene in which the edit began.
  return [...leftScenes, scene].map((changed, index) => ({
    kind: "edit",
    scene: changed,
    summary,
    inverse: stored,
    ...(index === 0 && wasClean && !temporary ? { wasClean } : {}),
  }));
}

function reportOf({ code, message, candidates }: Failure): ErrorReport {
  const next = code === "PROPERTY_NOT_FOUND" ? "Use one of the candidates, or a name that inspect shows." : undefined;
  return new ScenewardError(isErrorCode(code) ? code : "EDITOR_ERROR", message, { candidates, next }).report();
}

async function admitted(edit: SceneEdit, context: ProjectContext, known = new Set<string>()): Promise<Translated> {
  const translated = await translate(edit, context);
  const paths = translated.files.filter((file) => !known.has(file));
  if (paths.length > 0) await context.admit({ paths: paths.map((path) => confine(context.folders.root, path)) });
  for (const path of paths) known.add(path);
  return translated;
}

export async function runEdits(
  command: "editObjects" | "createPrefab" | "applyOverrides",
  edits: readonly SceneEdit[],
  context: ProjectContext,
): Promise<EditsRun> {
  const writable = new Set<string>();
  const ready: Translated[] = [];
  let refusal: ErrorReport | undefined;
  try {
    for (const edit of edits) ready.push(await admitted(edit, context, writable));
  } catch (error) {
    // The edits before it fare as they would alone.
    if (ready.length === 0 || asScenewardError(error).code === "CANCELLED") throw error;
    refusal = asScenewardError(error).report();
  }
  const reply = await context.editor.change(command, { edits: ready.map(({ edit }) => edit), writable: [...writable] });
  const effects = reply.results.flatMap(effectsOf);
  if (effects.length > 0) await context.record(...effects);
  const results = edits.flatMap(({ kind }, index) => {
    const result = reply.results[index];
    return result ? [resultOf(kind, result)] : [];
  });
  const failure = reply.failure ? reportOf(reply.failure) : refusal;
  return failure ? { results, failure } : { results };
}

export async function previewEdits([first, ...rest]: readonly SceneEdit[], context: ProjectContext): Promise<Preview> {
  if (first === undefined) return { changes: [] };
  const { edit } = await admitted(first, context);
  const { changes, unchecked, notRevertible } = await context.editor.read("previewEdits", { edit });
  return {
    changes,
    unchecked: rest.length > 0 ? "The edits after the first depend on it." : unchecked || undefined,
    notRevertible: notRevertible || undefined,
  };
}
