import { extensionOf, hasMeta, stemOf } from "../../../common/asset-path.ts";
import { ScenewardError } from "../../../common/errors.ts";
import { type UnityDocument, YamlSource } from "../../../formats/yaml/index.ts";
import { importerOf, parseMeta } from "../../../formats/yaml/meta.ts";
import type { AssetCatalog } from "../../../project/asset-catalog.ts";
import { typeOfDocument } from "../../../project/scene/describe.ts";
import { loadExpanded } from "../../../project/scene/loader.ts";
import { GameObject, type Part, type PartFile } from "../../../project/scene/parts.ts";
import { isFbx } from "../../../project/scene/read-asset.ts";
import { ReferenceNamer } from "../../../project/scene/reference-namer.ts";
import { subAssetsOf } from "../../../project/scene/sub-assets.ts";
import { type InspectedObject, type Inspection, type InspectQuery, isOfType } from "../../../scene/inspection.ts";
import { readFields, type SerializedFields } from "./fields.ts";
import { importWarning, isSerialized, subAssetsIn } from "./imported.ts";
import { applyOverrides } from "./overrides.ts";
import { type NameReference, PropertyReader } from "./properties.ts";

const modelWarning = "It comes from a model. Values that Unity computes on import, such as positions, are not shown.";

/** One call's reading of files. */
export class FileInspector {
  readonly #properties: PropertyReader;
  readonly #names: ReferenceNamer;

  constructor(
    private readonly catalog: AssetCatalog,
    private readonly query: InspectQuery,
  ) {
    this.#properties = new PropertyReader(query);
    this.#names = new ReferenceNamer(catalog);
  }

  /** A GameObject with its components, or only the given parts of it. */
  gameObject(object: GameObject, parts: Part[] = [object, ...object.attached]): Inspection {
    const { file, id, path, prefab, unreadable } = object;
    const inspection = { file: file.path, id, path, prefab, objects: parts.map((part) => this.#part(file, part)) };
    if (object.document?.source.origin === "model") return { ...inspection, warnings: [modelWarning] };
    if (!unreadable) return inspection;
    const warning = `Files can't show its source (${unreadable}), so this is only what its instances add and override.`;
    return { ...inspection, warnings: [warning] };
  }

  /** A prefab's root; a scene's settings and embedded assets; any other asset's objects, the main one first. */
  asset(path: string): Inspection {
    const onDisk = this.catalog.fileOf(path);
    if (!onDisk) throw new ScenewardError("INVALID_ARGUMENT", `${path} is a folder.`, { next: "Name a file in it." });
    if (!isSerialized(path, onDisk)) return this.#imported(path, onDisk);
    const inspection = this.#yamlAsset(path);
    const hasImporter = this.query.withImporter && hasMeta(path);
    return hasImporter
      ? { ...inspection, objects: [...inspection.objects, this.#importSettings(path, onDisk)] }
      : inspection;
  }

  #imported(path: string, onDisk: string): Inspection {
    const warnings = [importWarning(this.catalog, path, onDisk)];
    const settings = this.#importSettings(path, onDisk);
    const subAssets = subAssetsIn(this.catalog, path);
    const { type, propertyPath } = this.query;
    // A caller that asks for one part can then pick a sub-asset by its name or type.
    if (type !== undefined) {
      return { file: path, objects: [settings, ...subAssets.map((asset) => ({ ...asset, properties: [] }))], warnings };
    }
    return { file: path, objects: [settings], warnings, ...(subAssets.length > 0 && !propertyPath && { subAssets }) };
  }

  #yamlAsset(path: string): Inspection {
    const file = loadExpanded(this.catalog, path);
    const [root] = file.objects;
    if (root && extensionOf(path) === ".prefab") return this.gameObject(root);
    const isMain = ({ fileId, classId }: UnityDocument): number => Number(fileId === `${classId}00000`);
    const documents = file.yaml.documents
      .filter(({ fileId, typeName }) => !file.objectOf(fileId) && typeName !== "SceneRoots")
      .sort((a, b) => isMain(b) - isMain(a));
    return { file: path, objects: documents.map((document) => this.#document(file, document)) };
  }

  /** The one object that has this fileID. */
  fileObject(path: string, fileId: string): Inspection {
    const onDisk = this.catalog.fileOf(path);
    if (onDisk && !isFbx(path) && !isSerialized(path, onDisk)) return this.#subAsset(path, fileId);
    const file = loadExpanded(this.catalog, path);
    const document = file.yaml.document(fileId);
    const part = document ? file.written.get(fileId) : file.find(fileId);
    if (part instanceof GameObject) return this.gameObject(part);
    if (part?.owner) return this.gameObject(part.owner, [part]);
    if (!document) throw noSuchObject(path, fileId);
    const inspection = { file: path, objects: [this.#document(file, document)] };
    if (!document.stripped) return inspection;
    return { ...inspection, warnings: ["This object is inside a model or prefab that files can't show."] };
  }

  #subAsset(path: string, fileId: string): Inspection {
    const { find, coverage, why } = subAssetsOf(this.catalog, path);
    const found = find(fileId);
    if (found)
      return {
        file: path,
        objects: [{ ...found, properties: [] }],
        warnings: ["Only the Editor can read its properties."],
      };
    if (coverage === "exact") throw noSuchObject(path, fileId);
    throw new ScenewardError("UNREADABLE_FILE", `Files can't show the objects in ${path}. ${why}`, {
      next: "Inspect it without fileId.",
    });
  }

  #part(file: PartFile, part: Part): InspectedObject {
    const chain = [part];
    for (let source = part.source; source; source = source.source) chain.push(source);
    const load = (): SerializedFields => {
      const fields = readFields(part.document?.parse(), chain.length - 1);
      for (const [level, link] of [...chain.entries()].reverse()) {
        if (link.instance) applyOverrides(fields, link.instance.modificationsOf(link), level);
      }
      return fields;
    };
    const added = part.owner?.instance && !part.instance ? true : undefined;
    return {
      type: part.typeName,
      added,
      script: scriptOf(part.document),
      ...this.#read(part.typeName, load, this.#namer(file, chain)),
    };
  }

  #document(file: PartFile, document: UnityDocument): InspectedObject {
    const type = typeOfDocument(this.catalog, document);
    const read = this.#read(type, () => readFields(document.parse(), 0), this.#namer(file, []));
    return {
      type,
      name: document.text("m_Name") || undefined,
      fileId: document.fileId,
      script: scriptOf(document),
      ...read,
    };
  }

  #importSettings(path: string, onDisk: string): InspectedObject {
    const importer = importerOf(parseMeta(YamlSource.read(`${path}.meta`, `${onDisk}.meta`)));
    const type = importer?.key ?? "DefaultImporter";
    const load = (): SerializedFields => readFields(importer?.value.kind === "map" ? importer.value : undefined, 0);
    const read = this.#read(type, load, ({ guid, fileId }) =>
      guid ? this.#names.inOtherFile(guid, fileId) : { fileId },
    );
    return { type, name: stemOf(path), ...read };
  }

  #read(type: string, load: () => SerializedFields, name: NameReference): Pick<InspectedObject, "properties" | "cut"> {
    const wanted = this.query.type === undefined || isOfType(type, this.query.type);
    return wanted ? this.#properties.read(load, name) : { properties: [] };
  }

  #namer(file: PartFile, chain: readonly Part[]): NameReference {
    return (reference) =>
      reference.guid
        ? this.#names.inOtherFile(reference.guid, reference.fileId)
        : this.#names.inSameFile(file, chain, reference);
  }
}

function scriptOf(document: UnityDocument | undefined): string | undefined {
  return document?.typeName === "MonoBehaviour" ? (document.reference("m_Script")?.guid ?? "") : undefined;
}

function noSuchObject(path: string, fileId: string): ScenewardError {
  return new ScenewardError("OBJECT_NOT_FOUND", `${path} has no object with the fileID ${fileId}.`, {
    next: "Inspect it without fileId.",
  });
}
