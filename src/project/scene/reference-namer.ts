import { builtInPathOf, extensionOf, isBuiltInGuid, stemOf } from "../../common/asset-path.ts";
import type { Reference } from "../../formats/yaml/index.ts";
import type { ObjectReference } from "../../scene/inspection.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { formatOf, isModel, typeByExtension } from "../asset-types.ts";
import { describeIn, typeOfDocument } from "./describe.ts";
import type { Part, PartFile } from "./parts.ts";
import { unitysOwnScript } from "./script-names.ts";
import { type SubAssets, subAssetsOf } from "./sub-assets.ts";

const [defaultResources, builtInExtra] = ["e", "f"].map((letter) => `${"0".repeat(16)}${letter}${"0".repeat(15)}`);

/** The most used of Unity's own assets. No file of a project lists them. */
export const builtInAssets = [
  { name: "Cube", type: "Mesh", fileId: "10202", guid: defaultResources },
  { name: "Cylinder", type: "Mesh", fileId: "10206", guid: defaultResources },
  { name: "Sphere", type: "Mesh", fileId: "10207", guid: defaultResources },
  { name: "Capsule", type: "Mesh", fileId: "10208", guid: defaultResources },
  { name: "Plane", type: "Mesh", fileId: "10209", guid: defaultResources },
  { name: "Quad", type: "Mesh", fileId: "10210", guid: defaultResources },
  { name: "Standard", type: "Shader", fileId: "46", guid: builtInExtra },
  { name: "Default-Material", type: "Material", fileId: "10303", guid: builtInExtra },
  { name: "LegacyRuntime", type: "Font", fileId: "10102", guid: defaultResources },
  { name: "Checkmark", type: "Sprite", fileId: "10901", guid: builtInExtra },
  { name: "UISprite", type: "Sprite", fileId: "10905", guid: builtInExtra },
  { name: "Background", type: "Sprite", fileId: "10907", guid: builtInExtra },
  { name: "InputFieldBackground", type: "Sprite", fileId: "10911", guid: builtInExtra },
  { name: "Knob", type: "Sprite", fileId: "10913", guid: builtInExtra },
];

/** Turns fileIDs and GUIDs into names and paths, for one call. */
export class ReferenceNamer {
  readonly #assets = new Map<string, SubAssets>();

  constructor(private readonly catalog: AssetCatalog) {}

  inOtherFile(guid: string, fileId: string): ObjectReference {
    if (isBuiltInGuid(guid)) {
      return {
        name:
          builtInAssets.find((one) => one.guid === guid && one.fileId === fileId)?.name ??
          unitysOwnScript(guid, fileId),
        asset: builtInPathOf(guid) ?? "built-in",
        guid,
        fileId,
      };
    }
    const asset = this.catalog.pathOf(guid);
    if (!asset) {
      const name = unitysOwnScript(guid, fileId);
      // A script of a package is missing once the package has gone, but one in the Editor's own DLL needs no package.
      const mayExist = this.catalog.absentPackages.length > 0 || (name !== undefined && fileId !== "11500000");
      return mayExist ? { name, guid, fileId } : { missing: true, guid, fileId };
    }
    const main = { name: stemOf(asset), asset, guid, fileId };
    // An asset's main object is its class id times 100000, but so is a model's first mesh or a sheet's first sprite.
    const looksMain = /^\d{1,4}00000$/.test(fileId) && extensionOf(asset) !== ".prefab";
    const isSprite = fileId === "21300000" && typeByExtension(asset) === "Texture2D";
    if (fileId === "100100000" || (looksMain && !isModel(asset) && !isSprite)) return main;
    if (extensionOf(asset) === ".unity" || formatOf(asset) === "source") return { asset, guid, fileId };
    const inside = this.#assets.get(asset) ?? subAssetsOf(this.catalog, asset);
    this.#assets.set(asset, inside);
    const object = inside.find(fileId);
    if (object) return { name: object.name, type: object.type, asset, guid, fileId };
    if (inside.coverage === "exact") return { missing: true, asset, guid, fileId };
    return looksMain ? main : { asset, guid, fileId };
  }

  /**
   * `chain` is the inspected part and then its sources. A reference that is written in a source means the
   * instance's own copy of what it names.
   */
  inSameFile(top: PartFile, chain: readonly Part[], { fileId, level }: Reference & { level: number }): ObjectReference {
    const file = chain[level]?.owner?.file ?? top;
    const document = file.yaml.document(fileId);
    const exact = document ? file.written.get(fileId) : file.find(fileId);
    const shown = exact ?? file.objectOf(fileId);
    if (!shown) {
      if (!document) return { missing: true, fileId };
      return { ...describeIn(file, fileId), asset: file.path, guid: this.catalog.guidOf(file.path), fileId };
    }
    let part: Part | undefined = shown;
    for (let above = level - 1; above >= 0; above--) part = chain[above]?.instance?.copyOf(part);
    const owner = part?.owner;
    if (!owner || !part?.isPresent) return { missing: true };
    if (exact) return { name: owner.name, type: part.typeName, id: owner.id, path: owner.path };
    const type = document && typeOfDocument(this.catalog, document);
    return { type, id: owner.id, path: owner.path, inside: true };
  }
}
