import { join } from "node:path";
import { addressOf, scenePathOf } from "../../backends/asset-names.ts";
import type { Sourced } from "../../backends/choose.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { FileInspector } from "../../backends/files/inspect/inspect-files.ts";
import type { Address } from "../../backends/scene-backend.ts";
import { readAbout, withSceneBackend } from "../../backends/scope.ts";
import { tidyPath } from "../../common/asset-path.ts";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import { statOrNothing } from "../../common/file-probes.ts";
import { showPath } from "../../common/show-name.ts";
import { type Inspector, inspectSelection } from "../../scene/inspect-selection.ts";
import type { Inspection } from "../../scene/inspection.ts";
import {
  asHierarchyPath,
  findEitherReading,
  isAssetRef,
  type ObjectRef,
  parseObjectRef,
} from "../../scene/object-ref.ts";
import { Refusal } from "../../scene/refusals.ts";
import { readable } from "./readable/index.ts";

export interface InspectArgs {
  target: string;
  scene?: string;
  component?: string;
  property?: string;
  fileId?: string;
}

export async function inspect(args: InspectArgs, context: ProjectContext): Promise<Sourced<Inspection>> {
  const { part } = parseObjectRef(args.target, args.component?.trim());
  const inspection = await readTarget(args, context).catch(async (error: unknown) => {
    throw (hasCode(error, "ASSET_NOT_FOUND", "OBJECT_NOT_FOUND") && (await notAnAsset(args.target, context))) || error;
  });
  return readable(inspection, { part: part?.text, property: args.property?.trim(), fileId: args.fileId }, context);
}

/** The error for a file in the project's folder that Unity doesn't import, such as Packages/manifest.json. */
async function notAnAsset(target: string, context: ProjectContext): Promise<ScenewardError | undefined> {
  const path = tidyPath(target);
  if (path.split("/").includes("..") || !statOrNothing(join(context.folders.root, path))?.isFile()) return undefined;
  if ((await context.assets()).entryOf(path)) return undefined;
  return new ScenewardError(
    "ASSET_NOT_FOUND",
    `${showPath(path)} is a file, but Unity doesn't import it as an asset.`,
    {
      next: "If it is text, read it with read_file.",
    },
  );
}

async function readTarget(args: InspectArgs, context: ProjectContext): Promise<Sourced<Inspection>> {
  const { scene, property, fileId } = args;
  const target = parseObjectRef(args.target, args.component?.trim());

  async function inFile(path: string, id: string, { part }: Pick<ObjectRef, "part">): Promise<Sourced<Inspection>> {
    const catalog = await context.assets();
    const read: Inspector = async (query) => new FileInspector(catalog, query).fileObject(catalog.resolve(path), id);
    return { source: "files", ...(await inspectSelection(read, part, property)) };
  }
  async function inAsset(ref: ObjectRef): Promise<Sourced<Inspection>> {
    const asset = ref.isBuiltIn ? undefined : (await context.assets()).resolve(ref.text);
    const address = await addressOf({ scene: "", target: { ...ref, asset } }, context);
    const need = { scene: address.scene || undefined, waitsForEditor: ref.isBuiltIn };
    try {
      return await withSceneBackend(context, need, (backend) =>
        inspectSelection((query) => backend.inspect(address, query), ref.part, property),
      );
    } catch (error) {
      // Only files know the file ids of all objects.
      const id = error instanceof Refusal && error.reason === "NO_SUCH_PART" ? (ref.part?.text ?? "") : "";
      if (asset && /^-?\d{1,20}$/.test(id)) return inFile(asset, id, {});
      throw error;
    }
  }
  function inScene(address: Address): Promise<Sourced<Inspection>> {
    return readAbout(context, address, (backend, scene) =>
      inspectSelection((query) => backend.inspect({ ...address, scene }, query), address.target.part, property),
    );
  }

  if (fileId !== undefined) return inFile(target.text, fileId, target);
  if (!scene && isAssetRef(target) && (target.part || !target.isBuiltIn)) return inAsset(target);
  try {
    const path = await scenePathOf(scene, context);
    return await findEitherReading(asHierarchyPath(target), (reading) => inScene({ scene: path, target: reading }));
  } catch (error) {
    // A bare name such as TagManager may be an asset's, whatever is wrong with the scene that was tried first.
    if (!mayMeanAnAsset(error) || (scene && !(hasCode(error, "OBJECT_NOT_FOUND") && isAssetRef(target)))) throw error;
    const catalog = await context.assets();
    let path: string;
    try {
      path = catalog.resolve(target.text);
    } catch (other) {
      throw hasCode(other, "AMBIGUOUS") ? other : error;
    }
    if (!catalog.fileOf(path)) throw error;
    return inAsset({ text: path, part: target.part });
  }
}

function mayMeanAnAsset(error: unknown): boolean {
  if (error instanceof Refusal) return error.reason === "NO_SUCH_OBJECT";
  return hasCode(error, "ASSET_NOT_FOUND", "AMBIGUOUS", "UNREADABLE_FILE");
}
