import type { Reference, UnityDocument, UnityFile } from "../../formats/yaml/index.ts";
import { objectId } from "../../scene/object-id.ts";
import type { SceneObject } from "../../scene/scene-listing.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { unityClassName } from "./class-names.ts";
import { scriptName } from "./script-names.ts";
import type { Modification } from "./skim.ts";

const keyMask = 0x7fffffffffffffffn;
const none: readonly Component[] = [];

/** What parts know of the file that holds them. `ExpandedFile` implements it, and explains each member. */
export interface PartFile {
  readonly catalog: AssetCatalog;
  readonly guid: string;
  readonly path: string;
  readonly yaml: UnityFile;
  readonly written: ReadonlyMap<string, Part>;
  find(fileId: string): Part | undefined;
  objectOf(fileId: string): GameObject | undefined;
}

/** What parts and files know of a prefab instance. `PrefabInstance` implements it, and explains each member. */
export interface Instance {
  readonly key: bigint;
  readonly root: GameObject;
  readonly document: UnityDocument;
  readonly parentId: string | undefined;
  find(sourceFileId: string): Part | undefined;
  copyOf(sourcePart: Part | undefined): Part | undefined;
  hostOf(sourceFileId: string): GameObject;
  additions(list: "m_AddedGameObjects" | "m_AddedComponents"): [fileId: string, insertIndex: number][];
  modificationsOf(part: Part): readonly Modification[];
}

/** A fileID as an override's target names it. */
export function targetKey(fileId: string): bigint {
  return BigInt(fileId) & keyMask;
}

/** The fileID that an object of an instance's source has in the file that holds the instance. */
export function nestedKey(instance: string | bigint, inSource: string | bigint): bigint {
  return (BigInt(instance) ^ BigInt(inSource)) & keyMask;
}

/**
 * A GameObject or component as one file sees it. It is written in that file, or it is a prefab instance's copy of a
 * part of the source, or it stands for the root of a source that can't be read.
 */
export abstract class Part {
  #key: bigint | undefined;

  constructor(
    /** Its fileID in the file where it is written. */
    readonly fileId: string,
    /** What is written there, before any override. */
    readonly document: UnityDocument | undefined,
    readonly instance?: Instance,
    readonly source?: Part,
  ) {}

  /** The fileID by which other files know it, unsigned. */
  get key(): bigint {
    this.#key ??= this.instance
      ? nestedKey(this.instance.key, this.source?.key ?? this.fileId)
      : BigInt.asUintN(64, BigInt(this.fileId));
    return this.#key;
  }

  /** False for what an instance removes. */
  get isPresent(): boolean {
    const { owner } = this;
    return !!owner && owner.index >= 0 && (!(this instanceof Component) || owner.attached.includes(this));
  }

  abstract get owner(): GameObject | undefined;
  abstract get typeName(): string;
}

export class Component extends Part {
  owner: GameObject | undefined = undefined;
  /** For a MonoBehaviour. */
  script: Reference | undefined = undefined;

  get isTransform(): boolean {
    return !this.document || this.document.typeName === "Transform" || this.document.typeName === "RectTransform";
  }

  get typeName(): string {
    if (!this.script || !this.owner) return this.document ? unityClassName(this.document) : "Transform";
    return scriptName(this.owner.file.catalog, this.script, this.document);
  }
}

export class GameObject extends Part implements SceneObject {
  name = "";
  active = true;
  tag = "Untagged";
  layer = 0;
  depth = 0;
  prefab: string | undefined = undefined;
  unreadable: string | undefined = undefined;
  /** Its place among its siblings, in files from before Unity 2022.2. */
  rootOrder: number | undefined = undefined;
  parent: GameObject | undefined = undefined;
  children: GameObject[] = [];
  /** Its place in the file's `objects`; -1 for one that an instance removes. */
  index = -1;
  #attached: readonly Component[] | undefined;
  #inherited: readonly Component[] | undefined;
  #id: string | undefined;

  constructor(
    readonly file: PartFile,
    fileId: string,
    document: UnityDocument | undefined,
    instance?: Instance,
    source?: GameObject,
  ) {
    super(fileId, document, instance, source);
  }

  get id(): string {
    this.#id ??= objectId(this.file.guid, this.key.toString());
    return this.#id;
  }

  get owner(): GameObject {
    return this;
  }

  get typeName(): string {
    return "GameObject";
  }

  get components(): string[] {
    return this.#holder.attached.map((component) => component.typeName);
  }

  /** Its components, or those of the source that it copies unchanged. Unlike `attached`, this makes no copies. */
  get originals(): readonly Component[] {
    return this.#holder.attached;
  }

  get componentCount(): number {
    return this.#holder.attached.length;
  }

  get attached(): readonly Component[] {
    return this.#attached ?? this.inherited;
  }

  /** Its copies of its source's components. Most are never needed, so they are made on first use. */
  get inherited(): readonly Component[] {
    if (!(this.source instanceof GameObject)) return none;
    this.#inherited ??= this.source.attached.map((original) => {
      const copy = new Component(original.fileId, original.document, this.instance, original);
      copy.script = original.script;
      copy.owner = this;
      return copy;
    });
    return this.#inherited;
  }

  /** The object whose list of components applies: this one, or the source that it copies unchanged. */
  get #holder(): GameObject {
    return this.#attached || !(this.source instanceof GameObject) ? this : this.source.#holder;
  }

  get transform(): Component | undefined {
    return this.attached.find((component) => component.isTransform);
  }

  get path(): string {
    const names = [this.name];
    for (let above = this.parent; above; above = above.parent) names.push(above.name);
    return names.reverse().join("/");
  }

  attach(component: Component, at = -1): void {
    component.owner = this;
    // toSpliced makes an array with no spare capacity, which saves memory in a scene of 100,000 objects.
    this.#attached = this.attached.toSpliced(at < 0 ? this.attached.length : at, 0, component);
  }

  /** For an object that has none yet. Each must already name it as its owner. */
  attachAll(components: readonly Component[]): void {
    this.#attached = components.slice();
  }

  detach(component: Component): void {
    this.#attached = this.attached.filter((other) => other !== component);
  }
}
