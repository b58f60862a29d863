import { extensionOf, stemOf } from "../../common/asset-path.ts";
import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import { modelClasses, rootName } from "../../formats/fbx/model-ids.ts";
import { spritesOf } from "../../formats/sprites.ts";
import { child, detached, textOf } from "../../formats/yaml/index.ts";
import { listedObjects } from "../../formats/yaml/meta.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { formatOf, isModel, typeByExtension } from "../asset-types.ts";
import { describeIn } from "./describe.ts";
import { dllScripts } from "./dll-scripts.ts";
import type { ExpandedFile } from "./expanded-file.ts";
import { loadExpanded } from "./loader.ts";
import { isFbx, readImporter, stampWithMeta } from "./read-asset.ts";
import { StampedCache } from "./stamped-cache.ts";

/** An object that a reference into an asset can name. */
export interface SubAsset {
  fileId: string;
  /** Such as "Sprite", "Mesh" or "GameObject", or a script's class. */
  type: string;
  name?: string;
}

export interface SubAssets {
  /**
   * - `exact`: a fileID that is not found is not in the asset.
   * - `predicted`: these are what Unity's importer makes of a model, but a project's own code can add more.
   * - `unknown`: the asset may hold anything besides these, and `why` says why.
   */
  coverage: "exact" | "predicted" | "unknown";
  why?: string;
  /** The main object is among them. The objects of a prefab's nested instances are not, but `find` knows them. */
  list(): SubAsset[];
  find(fileId: string): SubAsset | undefined;
}

/** These are saved as text, but their importers make objects that the text doesn't show. */
const importedText = [".vfx", ".spriteatlas", ".spriteatlasv2"];
/** No document has these ids. */
const wholeFiles: Record<string, Omit<SubAsset, "name">> = {
  ".prefab": { fileId: "100100000", type: "Prefab" },
  ".fbx": { fileId: "100100000", type: "Prefab" },
  ".unity": { fileId: "102900000", type: "SceneAsset" },
};
/** By `textureShape`. */
const textures: Record<string, Omit<SubAsset, "name">> = {
  1: { fileId: "2800000", type: "Texture2D" },
  2: { fileId: "8900000", type: "Cubemap" },
  4: { fileId: "18700000", type: "Texture2DArray" },
  8: { fileId: "11700000", type: "Texture3D" },
};

const fromMetas = new StampedCache<SubAssets>();

/** What is inside an asset: a model's meshes, a sheet's sprites, a DLL's scripts, or a file's objects. It never throws for a bad file. */
export function subAssetsOf(catalog: AssetCatalog, path: string): SubAssets {
  try {
    if (formatOf(path) === "serialized" || isFbx(path)) return ofObjects(loadExpanded(catalog, path));
    if (extensionOf(path) === ".dll") return ofDll(catalog, path);
    return fromMetas.get(catalog, path, stampWithMeta(catalog, path), () => ofImported(catalog, path));
  } catch (error) {
    if (!(error instanceof ScenewardError)) throw error;
    const listed = isModel(path) ? unlessThrown(ScenewardError, () => ofImported(catalog, path).list()) : [];
    return fromList(listed ?? [], "unknown", error.message);
  }
}

function fromList(assets: SubAsset[], coverage: SubAssets["coverage"], why?: string): SubAssets {
  const byId = new Map(assets.map((asset) => [asset.fileId, asset]));
  return { coverage, why, list: () => assets, find: (fileId) => byId.get(fileId) };
}

function ofObjects(file: ExpandedFile): SubAssets {
  const extension = extensionOf(file.path);
  const whole = wholeFiles[extension];
  const find = (fileId: string): SubAsset | undefined => {
    if (fileId === whole?.fileId) return { ...whole, name: file.name };
    const object = describeIn(file, fileId);
    return object && { fileId, type: object.type, name: object.name };
  };
  const list = (): SubAsset[] => file.yaml.documents.flatMap(({ fileId }) => find(fileId) ?? []);
  if (importedText.includes(extension)) return { coverage: "unknown", why: "Its importer adds objects.", list, find };
  const unread = file.objects.find(({ unreadable }) => unreadable);
  if (unread)
    return { coverage: "unknown", why: `It holds an instance of ${unread.prefab}, which is unread.`, list, find };
  return { coverage: file.hasModel ? "predicted" : "exact", list, find };
}

function ofDll(catalog: AssetCatalog, path: string): SubAssets {
  const scripts = dllScripts(catalog, path);
  const assets = [...(scripts ?? [])].map(([fileId, { name }]) => ({ fileId, type: "MonoScript", name }));
  return scripts ? fromList(assets, "exact") : fromList([], "unknown", "It can't be read as a .NET assembly.");
}

function ofImported(catalog: AssetCatalog, path: string): SubAssets {
  const importer = readImporter(catalog, path);
  const name = stemOf(path);
  if (importer?.key === "ModelImporter") {
    const types = new Map(Object.entries(modelClasses).map(([type, classId]) => [classId, type]));
    const listed = listedObjects(importer.value).map((object) => ({
      fileId: detached(object.fileId),
      type: types.get(object.classId) ?? "Object",
      name: object.name === rootName ? name : detached(object.name),
    }));
    return fromList(listed, "unknown", "Only FBX models are read; these are the objects that its .meta remembers.");
  }
  const texture = textures[textOf(child(importer?.value, "textureShape")) ?? "1"];
  if (importer?.key !== "TextureImporter" || !texture) {
    return fromList([], "unknown", `Only Unity knows what it makes of this ${typeByExtension(path) || "file"}.`);
  }
  const sprites = spritesOf(importer.value, name);
  const known = sprites.flatMap(({ fileId, name }) =>
    fileId ? { fileId: detached(fileId), type: "Sprite", name: detached(name) } : [],
  );
  const assets = [{ ...texture, name }, ...known];
  // Before Unity 5.5 a cubemap had no textureShape.
  const mayBeCubemap = sprites.length === 0 && !child(importer.value, "textureShape");
  return known.length < sprites.length || mayBeCubemap
    ? fromList(assets, "unknown", "Its .meta doesn't record the ids of all that it holds.")
    : fromList(assets, "exact");
}
