import { builtInPathOf, extensionOf, isBuiltInGuid, stemOf } from "../../common/asset-path.ts";
import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import type { Reference } from "../../formats/yaml/index.ts";
import type { ObjectReference } from "../../scene/inspection.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { describeIn, typeOfDocument } from "./describe.ts";
import type { ExpandedFile } from "./expanded-file.ts";
import { loadExpanded } from "./loader.ts";
import type { Part, PartFile } from "./parts.ts";

/** Files whose inner objects have names that we can read. */
const yamlExtensions = new Set([".prefab", ".asset", ".mat", ".controller", ".mixer", ".playable"]);

const builtInNames = new Map([
  ["e:10202", "Cube"],
  ["e:10206", "Cylinder"],
  ["e:10207", "Sphere"],
  ["e:10208", "Capsule"],
  ["e:10209", "Plane"],
  ["e:10210", "Quad"],
  ["f:46", "Standard"],
  ["f:10303", "Default-Material"],
]);

/** Turns fileIDs and GUIDs into names and paths, for one call. */
export class ReferenceNamer {
  readonly #files = new Map<string, ExpandedFile | undefined>();

  constructor(private readonly catalog: AssetCatalog) {}

  inOtherFile(guid: string, fileId: string): ObjectReference {
    if (isBuiltInGuid(guid)) {
      return {
        name: builtInNames.get(`${guid[16]}:${fileId}`),
        asset: builtInPathOf(guid) ?? "built-in",
        guid,
        fileId,
      };
    }
    const asset = this.catalog.pathOf(guid);
    if (!asset) return this.catalog.absentPackages.length > 0 ? { guid, fileId } : { missing: true, guid, fileId };
    const extension = extensionOf(asset);
    // An asset's main object is its class id times 100000, and has the file's name.
    if (fileId === "100100000" || (extension !== ".prefab" && /^\d{1,4}00000$/.test(fileId))) {
      return { name: stemOf(asset), asset, guid, fileId };
    }
    const file = yamlExtensions.has(extension) ? this.#load(asset) : undefined;
    const object = file && describeIn(file, fileId);
    if (object) return { name: object.name, type: object.type, asset, guid, fileId };
    const isGone = file && !file.objects.some(({ unreadable }) => unreadable);
    return isGone ? { missing: true, asset, guid, fileId } : { asset, guid, fileId };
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

  #load(path: string): ExpandedFile | undefined {
    if (!this.#files.has(path)) {
      const file = unlessThrown(ScenewardError, () => loadExpanded(this.catalog, path));
      this.#files.set(path, file);
    }
    return this.#files.get(path);
  }
}
