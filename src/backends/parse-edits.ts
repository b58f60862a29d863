import { extensionOf, isAssetPath, tidyPath } from "../common/asset-path.ts";
import { asScenewardError, hasCode, ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import { someNames } from "../common/more-lines.ts";
import { idOfEdit } from "../engine/control.ts";
import { confine, unityPathOf } from "../project/files/confine.ts";
import { isSceneOrPrefab } from "../project/scene/loader.ts";
import { faultOf } from "../scene/edit-kinds.ts";
import { parseFields } from "../scene/given-value.ts";
import { parseObjectRef, topRef } from "../scene/object-ref.ts";
import { parsePropertyPath } from "../scene/property-path.ts";
import { Refusal } from "../scene/refusals.ts";
import {
  type EditArguments,
  type GivenComponent,
  type ParsedEdit,
  type SceneEdit,
  targetsOf,
} from "../scene/scene-edit.ts";
import { addressOf, scenePathOf } from "./asset-names.ts";
import type { ProjectContext } from "./context.ts";
import { parseUi } from "./parse-ui.ts";

/** What Unity can make an instance of: prefabs and models. */
const instantiable = ".prefab .fbx .obj .blend .dae .3ds .dxf .max .ma .mb .glb .gltf".split(" ");

/** Parses an edit's references, paths and values, and finds the paths of the scenes and assets that it names. */
export async function parseEdit(typed: SceneEdit, context: ProjectContext): Promise<ParsedEdit> {
  const given = await withPaths(typed, context);
  const fault = faultOf(given);
  if (fault) throw new ScenewardError("INVALID_ARGUMENT", fault);
  if (given.kind === "set" && given.fileId !== undefined) {
    const scene = (await context.assets()).resolve(given.target);
    return { given, scene, targets: [topRef], values: parseFields(given.properties), property: [] };
  }
  const refs = targetsOf(given).map((text) => parseObjectRef(text, "component" in given ? given.component : undefined));
  const addresses = await Promise.all(refs.map((target) => addressOf({ scene: given.scene ?? "", target }, context)));
  const [{ scene = given.scene ?? "", target } = {}] = addresses;
  const edit: ParsedEdit = {
    given,
    scene,
    targets: addresses.map(({ target }) => target),
    newParent: given.kind === "move" && given.parent ? parseObjectRef(given.parent) : undefined,
    values: parseFields(("properties" in given && given.properties) || {}),
    property: "property" in given && given.property ? parsePropertyPath(given.property) : [],
  };
  if (given.kind === "create") {
    return { ...edit, components: parseComponents(given.components), ui: await parseUi(given, context) };
  }
  // A variant is made from the prefab's file, which is left as it is.
  if (given.kind === "createPrefab" && target?.isTop && !target.part && isPrefab(scene)) {
    return { ...edit, scene: "", targets: [{ text: scene, asset: scene }] };
  }
  if (addresses.every((address) => address.scene === scene)) return edit;
  throw new ScenewardError("INVALID_ARGUMENT", "The targets are not all in one scene or prefab.");
}

function parseComponents(components: EditArguments["create"]["components"] = {}): GivenComponent[] {
  return Object.entries(components).map(([type, properties]) => ({
    type,
    values: parseFields(properties).map((field) => ({ ...field, key: `${type}.${field.key}` })),
  }));
}

/** The edits of a batch that are still to be made. Where they refer to one that is `done`, they get its id. */
export function remainingEdits(edits: readonly SceneEdit[], done: readonly unknown[]): SceneEdit[] {
  if (done.length === 0) return [...edits];
  return JSON.parse(JSON.stringify(edits.slice(done.length)), (_key, value: unknown) => {
    const index = typeof value === "string" ? parseObjectRef(value).earlierEdit : undefined;
    if (index === undefined) return value;
    if (index >= done.length) return idOfEdit(index - done.length);
    const result = done[index];
    if (isRecord(result) && typeof result.id === "string") return result.id;
    throw new Refusal("INVALID_ARGUMENT", "EARLIER_EDIT_HAS_NO_ID");
  });
}

/** The files that the edit itself shows it will write, as Unity calls them. */
export function filesWrittenBy({ given, scene, targets: [target] }: ParsedEdit): string[] {
  if (given.kind === "set" && target?.asset) return [target.asset + (target.part?.isImporter ? ".meta" : "")];
  return [...(given.kind === "createPrefab" ? [given.path] : []), ...(isPrefab(scene) ? [scene] : [])];
}

export function admitFiles(files: readonly string[], context: ProjectContext): Promise<void> {
  const paths = files.map((path) => confine(context.folders.root, path));
  return paths.length > 0 ? context.admit({ paths }) : Promise.resolve();
}

/** The failure of one of several edits that are made all or none. It says whose it is. */
export function failureOfTarget(edit: SceneEdit | ParsedEdit | undefined, thrown: unknown): unknown {
  if (!edit || !(thrown instanceof ScenewardError) || hasCode(thrown, "CANCELLED", "APPROVAL_REQUIRED")) return thrown;
  const targets = someNames(targetsOf("given" in edit ? edit.given : edit), 3);
  return ScenewardError.from({
    ...thrown.report(),
    message: `No target was changed. For ${targets}: ${thrown.message}`,
  });
}

/** Takes a step for each edit until one fails. Unless it is `allOrNone`, those before it go on as they would alone. */
export async function untilFailure<Edit extends SceneEdit | ParsedEdit, Ready>(
  edits: readonly Edit[],
  step: (edit: Edit) => Promise<Ready>,
  allOrNone = false,
): Promise<{ ready: Ready[]; failure?: ScenewardError }> {
  const ready: Ready[] = [];
  try {
    for (const edit of edits) ready.push(await step(edit));
    return { ready };
  } catch (error) {
    if (allOrNone) throw failureOfTarget(edits[ready.length], error);
    const failure = asScenewardError(error);
    if (ready.length === 0 || failure.code === "CANCELLED") throw error;
    return { ready, failure };
  }
}

function isPrefab(path: string): boolean {
  return extensionOf(path) === ".prefab";
}

/** A whole path is taken as it is, so that most edits need no index of the assets. */
async function withPaths(typed: SceneEdit, context: ProjectContext): Promise<SceneEdit> {
  const pathOf = async (name: string): Promise<string> =>
    isAssetPath(name) && isSceneOrPrefab(name) ? tidyPath(name) : scenePathOf(name, context);
  const { root } = context.folders;
  const edit = { ...typed };
  if (edit.scene) edit.scene = await pathOf(edit.scene);
  if (edit.kind === "move" && edit.toScene) edit.toScene = await pathOf(edit.toScene);
  if (edit.kind === "createPrefab") edit.path = unityPathOf(root, confine(root, edit.path));
  if (edit.kind === "create" && edit.prefab) {
    edit.prefab = isAssetPath(edit.prefab)
      ? tidyPath(edit.prefab)
      : (await context.assets()).resolve(edit.prefab, instantiable);
  }
  return edit;
}
