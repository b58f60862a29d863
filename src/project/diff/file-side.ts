import { isBuiltInGuid, stemOf } from "../../common/asset-path.ts";
import { ScenewardError, unlessThrown } from "../../common/errors.ts";
import {
  child,
  itemsOf,
  type Reference,
  referenceOf,
  type UnityDocument,
  type UnityFile,
  type YamlMap,
  type YamlNode,
} from "../../formats/yaml/index.ts";
import type { DiffObject, FileSide, Location, ReferenceNames, ShownValue } from "../../scene/diff/side.ts";
import { noReference, showValue } from "../../scene/diff/values.ts";
import { parsePropertyPath } from "../../scene/property-path.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { typeOfDocument } from "../scene/describe.ts";
import type { ExpandedFile } from "../scene/expanded-file.ts";
import { expandGiven } from "../scene/loader.ts";
import { Component, GameObject, type Part } from "../scene/parts.ts";
import { ReferenceNamer } from "../scene/reference-namer.ts";
import { noProject } from "./catalog-at.ts";

/** Names the objects and references of one version of a file. With no catalog, it knows only what the file says. */
export function fileSide(catalog: AssetCatalog | undefined, yaml: UnityFile): FileSide {
  return new NamedFile(catalog ?? noProject, yaml);
}

/** Names references to other files as the tools take them: `Assets/Gold.mat`, `Assets/Coin.prefab::Pickup`. */
export class AssetNames implements ReferenceNames {
  readonly #namer: ReferenceNamer;

  constructor(catalog: AssetCatalog) {
    this.#namer = new ReferenceNamer(catalog);
  }

  nameReference({ guid, fileId }: Reference): string {
    if (!guid) return `fileID ${fileId}`;
    const { name, type, asset, missing } = this.#namer.inOtherFile(guid, fileId);
    if (isBuiltInGuid(guid)) return `built-in::${name ?? fileId}`;
    const isMain = asset ? name === stemOf(asset) : /^\d{1,4}00000$|^100100000$/.test(fileId);
    const inside = isMain ? [] : [name ?? fileId];
    if (type && type !== "GameObject" && asset?.endsWith(".prefab")) inside.push(type);
    return `${missing ? "missing " : ""}${[asset ?? `asset ${guid.slice(0, 8)}`, ...inside].join("::")}`;
  }
}

class NamedFile implements FileSide {
  readonly #assets: AssetNames;
  readonly #parsed = new Map<UnityDocument, YamlMap>();
  #expanded: { file: ExpandedFile | undefined } | undefined;

  constructor(
    private readonly catalog: AssetCatalog,
    readonly yaml: UnityFile,
  ) {
    this.#assets = new AssetNames(catalog);
  }

  /** Undefined if its hierarchy can't be worked out. Its documents are then named one by one. */
  get #file(): ExpandedFile | undefined {
    this.#expanded ??= { file: unlessThrown(ScenewardError, () => expandGiven(this.catalog, this.yaml)) };
    return this.#expanded.file;
  }

  objects(): readonly DiffObject[] {
    return this.#file?.objects ?? [];
  }

  identityOf(object: DiffObject): string {
    const { instance, fileId, source } = asGameObject(object);
    if (!instance) return fileId;
    // The fileID of a root whose source can't be read is a guess, which may differ between the versions.
    return instance.root === object ? instance.document.fileId : `${instance.document.fileId} ${source?.key}`;
  }

  locateObject(object: DiffObject): Location {
    // An id is computed from the file's GUID.
    const hasIds = this.catalog.guidOf(this.yaml.source.path) !== undefined;
    return { name: object.path, object, id: hasIds ? asGameObject(object).id : undefined };
  }

  locate(fileId: string): Location {
    const file = this.#file;
    const part = file?.written.get(fileId);
    if (part?.owner) return this.#locatePart(part, part.owner);
    const document = this.yaml.document(fileId);
    if (!document) return { name: `missing fileID ${fileId}` };
    const type = typeOfDocument(this.catalog, document);
    const host = file?.objectOf(fileId);
    if (host && !document.stripped) return this.locateObject(host);
    if (host) {
      const target = document.reference("m_CorrespondingSourceObject")?.fileId ?? fileId;
      return { ...this.locateObject(host), component: `${type} ${target}`, isHidden: true };
    }
    const name = document.text("m_Name");
    if (!name) return { name: type };
    return name === stemOf(this.yaml.source.path) ? { name } : { name, component: type };
  }

  locateTarget(instanceId: string, targetId: string): Location {
    const instance = this.#file?.instances.get(instanceId);
    const part = instance?.find(targetId);
    if (part?.owner) return this.#locatePart(part, part.owner);
    const host = instance ? this.locateObject(instance.hostOf(targetId)) : this.locate(instanceId);
    return { ...host, component: `fileID ${targetId}`, isHidden: true };
  }

  #locatePart(part: Part, owner: GameObject): Location {
    const location = this.locateObject(owner);
    if (!(part instanceof Component)) return location;
    const { typeName } = part;
    const index = owner.attached.filter((other) => other.typeName === typeName).indexOf(part);
    return { ...location, component: index > 0 ? `${typeName}[${index}]` : typeName };
  }

  nameReference(reference: Reference): string {
    if (reference.guid) return this.#assets.nameReference(reference);
    const { name, component } = this.locate(reference.fileId);
    return component ? `${name}::${component}` : name;
  }

  inheritedValue(instanceId: string, targetId: string, property: string): ShownValue | undefined {
    const copy = this.#file?.instances.get(instanceId)?.find(targetId);
    for (let part = copy?.source; part; part = part.source) {
      const names = this.#namesIn(part);
      if (!part.instance) {
        const node = part.document && nodeAt(this.#parse(part.document), property);
        return typeof node === "string" ? { text: node } : node && showValue(node, names);
      }
      const override = part.instance.modificationsOf(part).findLast(({ propertyPath }) => propertyPath === property);
      const reference = referenceOf(override?.objectReference);
      if (reference && reference.fileId !== "0") return { text: names.nameReference(reference), reference };
      if (override) return { text: override.value };
    }
    return undefined;
  }

  /** For the references that are written in the source prefab that holds this part. */
  #namesIn({ owner }: Part): ReferenceNames {
    return {
      nameReference: (reference) => {
        if (reference.guid) return this.#assets.nameReference(reference);
        const part = owner?.file.find(reference.fileId);
        if (!part?.owner) return owner?.file.objectOf(reference.fileId)?.path ?? noReference;
        return part instanceof Component ? `${part.owner.path}::${part.typeName}` : part.owner.path;
      },
    };
  }

  #parse(document: UnityDocument): YamlMap {
    const map = this.#parsed.get(document) ?? document.parse();
    this.#parsed.set(document, map);
    return map;
  }
}

function asGameObject(object: DiffObject): GameObject {
  if (object instanceof GameObject) return object;
  throw new TypeError("The object is not one that a FileSide gave.");
}

/** The size of a list is no node, so it is given as text. */
function nodeAt(map: YamlMap, property: string): YamlNode | string | undefined {
  let node: YamlNode | undefined = map;
  for (const { name, index, isSize } of parsePropertyPath(property)) {
    if (isSize && node?.kind === "list") return String(node.items.length);
    node = index === undefined ? child(node, name) : itemsOf(node)[index];
  }
  return node;
}
