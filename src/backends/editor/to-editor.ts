import type { MessageInitShape } from "@bufbuild/protobuf";
import { asGuid, extensionOf, tidyPath } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { SceneEditSchema } from "../../generated/sceneward/v1/objects_pb.ts";
import { toValueMap } from "../../link/values.ts";
import { confine, unityPathOf } from "../../project/files/confine.ts";
import type { OverrideChoice, SceneEdit } from "../../scene/scene-edit.ts";
import type { ProjectContext } from "../context.ts";

export type WireEdit = MessageInitShape<typeof SceneEditSchema>;

export interface Translated {
  edit: WireEdit;
  /** The files that it may write, as Unity calls them. */
  files: string[];
}

interface Address {
  scene: string;
  target: string;
  /** The asset that holds the target, unless that is a prefab. */
  asset?: string;
}

const separator = "::";

function isPrefab(path: string): boolean {
  return extensionOf(path) === ".prefab";
}

async function assetNamedBy(where: string, context: ProjectContext): Promise<string | undefined> {
  if (asGuid(where) !== undefined) return (await context.assets()).resolve(where);
  return /^(Assets|Packages|ProjectSettings)\/.*\.\w+$/i.test(tidyPath(where)) ? tidyPath(where) : undefined;
}

/** As `inspect` reads them: a prefab's path stands for its root. */
export async function addressOf(
  { target, scene = "", component }: Pick<OverrideChoice, "target" | "scene" | "component">,
  context: ProjectContext,
): Promise<Address> {
  const at = target.lastIndexOf(separator);
  const where = at < 0 ? target : target.slice(0, at);
  const which = component ? separator + component : target.slice(where.length);
  const asset = await assetNamedBy(where, context);
  if (asset === undefined) return { scene: tidyPath(scene), target: component ? target + which : target };
  if (isPrefab(asset) && !/importer$/i.test(which)) return { scene: asset, target: `/${which}` };
  return { scene: "", target: asset + which, asset };
}

/** The prefab that an edit with this `scene` may be in. */
async function prefabsOf(scene: string, { editor }: ProjectContext): Promise<string[]> {
  if (scene !== "") return isPrefab(scene) ? [scene] : [];
  const open = (await editor.status()).editor?.scenes ?? [];
  return open.filter(({ prefabStage }) => prefabStage).map(({ path }) => path);
}

function toVector(values: number[] | undefined): { x?: number; y?: number; z?: number } | undefined {
  return values && { x: values[0], y: values[1], z: values[2] };
}

function kindOf(edit: SceneEdit): WireEdit["kind"] {
  switch (edit.kind) {
    case "create": {
      const { name, primitive, prefab } = edit;
      const [position, rotation, scale] = [edit.position, edit.rotation, edit.scale].map(toVector);
      return { case: "create", value: { name, primitive, prefab, position, rotation, scale } };
    }
    case "add":
      return { case: "add", value: { type: edit.type, properties: toValueMap(edit.properties ?? {}) } };
    case "set":
      return { case: "set", value: toValueMap(edit.properties) };
    case "move": {
      const { parent, toScene, index = -1, keepLocal } = edit;
      return { case: "move", value: { parent, toScene, index, keepLocal } };
    }
    case "duplicate":
      return { case: "duplicate", value: { name: edit.name } };
    case "delete":
      return { case: "delete", value: { items: edit.targets } };
    case "revertOverrides":
    case "applyOverrides":
      return { case: edit.kind, value: { property: edit.property } };
    case "createPrefab":
      return { case: "createPrefab", value: { path: edit.path } };
  }
}

export async function translate(given: SceneEdit, context: ProjectContext): Promise<Translated> {
  const { root } = context.folders;
  const edit = given.kind === "createPrefab" ? { ...given, path: unityPathOf(root, confine(root, given.path)) } : given;
  if (edit.kind === "create" && edit.primitive && edit.prefab)
    throw new ScenewardError("INVALID_ARGUMENT", "Give primitive or prefab, not both.");
  const named = edit.kind === "create" ? edit.parent : edit.kind === "delete" ? "" : edit.target;
  const { scene, target, asset } = await addressOf({ ...edit, target: named ?? "" }, context);
  if (edit.kind === "set" && asset !== undefined) {
    const file = asset + (/::\w*importer$/i.test(target) ? ".meta" : "");
    return { edit: { target, kind: { case: "setAsset", value: toValueMap(edit.properties) } }, files: [file] };
  }
  const files = edit.kind === "createPrefab" ? [edit.path] : [];
  if (edit.kind === "createPrefab" && (asset !== undefined || (target === "/" && isPrefab(scene)))) {
    const value = { path: files[0], fromAsset: true };
    return { edit: { target: asset ?? scene, kind: { case: "createPrefab", value } }, files };
  }
  if (edit.kind === "applyOverrides")
    files.push((await context.editor.read("listOverrides", { scene, target, property: edit.property })).prefab);
  return { edit: { scene, target, kind: kindOf(edit) }, files: [...files, ...(await prefabsOf(scene, context))] };
}
