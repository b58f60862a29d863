import { stemOf } from "../../common/asset-path.ts";
import { child, itemsOf, referenceOf, textOf, type UnityDocument } from "../../formats/yaml/index.ts";
import { ExpandedFile } from "./expanded-file.ts";
import { Component, GameObject, type Instance, type Part } from "./parts.ts";
import { type Modification, modificationsMatching, toModification } from "./skim.ts";

/** A source whose objects no text file shows. */
export interface UnreadableSource {
  /** Its GUID when it is not on disk. */
  path: string;
  why: string;
  warning?: string;
  /** The fileIDs of its root, where its kind of file fixes them. */
  root?: { gameObject: string; transform: string };
}

export type PrefabSource = ExpandedFile | UnreadableSource;

const listedProperties = /propertyPath: +["']?m_(?:Name|IsActive|Layer|TagString|RootOrder)["']? *\n/g;

/** The GUID of an instance's source. A prefab from before 2018.3 has a header of the same class, which has none. */
export function sourceGuidOf(document: UnityDocument): string | undefined {
  const source = document.reference("m_SourcePrefab") ?? document.reference("m_ParentPrefab");
  const isHeader =
    document.typeName === "Prefab" && (document.text("m_IsPrefabParent") ?? document.text("m_IsPrefabAsset")) === "1";
  return isHeader ? undefined : (source?.guid ?? "");
}

/** One instance in a file: copies of its source's parts, with the overrides that a listing shows. */
export class PrefabInstance implements Instance {
  readonly key: bigint;
  readonly root: GameObject;
  /** By the index of the source's object. */
  readonly #copies: GameObject[] = [];
  #unread: GameObject[] | undefined;
  #modifications: Map<Part | undefined, Modification[]> | undefined;

  constructor(
    readonly file: ExpandedFile,
    readonly document: UnityDocument,
    readonly source: PrefabSource,
  ) {
    this.key = BigInt(document.fileId);
    const listed = modificationsMatching(document, listedProperties);
    this.root = source instanceof ExpandedFile ? this.#copy(source) : this.#placeholderRoot(source, listed);
    this.root.prefab = source.path;
    for (const modification of listed) this.#apply(modification);
    for (const part of [...this.#listed("m_RemovedGameObjects"), ...this.#listed("m_RemovedComponents")]) remove(part);
  }

  /** The fileID of the transform that it hangs under. */
  get parentId(): string | undefined {
    return this.document.localId("m_TransformParent", 2);
  }

  /** The copy of the part that has this fileID in the source. Overrides that name nothing are normal. */
  find(sourceFileId: string): Part | undefined {
    if (this.source instanceof ExpandedFile) return this.copyOf(this.source.find(sourceFileId));
    return this.#copies.flatMap((root) => [root, root.transform]).find((part) => part?.fileId === sourceFileId);
  }

  copyOf(sourcePart: Part | undefined): Part | undefined {
    const original = sourcePart?.owner;
    const copy = original && this.#copies[original.index];
    return sourcePart === original ? copy : copy?.inherited.find(({ source }) => source === sourcePart);
  }

  /** The object under which to show an addition whose real parent is in no text file, usually because it is in a model. */
  hostOf(sourceFileId: string): GameObject {
    const known = this.source instanceof ExpandedFile && this.copyOf(this.source.hosts.get(sourceFileId))?.owner;
    if (known) return known;
    this.#unread ??= this.#copies.filter(({ unreadable }) => unreadable);
    return (this.#unread.length === 1 ? this.#unread[0] : undefined) ?? this.root;
  }

  /** The fileIDs of what this file adds, in order, each with its place among the source's own, or -1 for last. */
  additions(list: "m_AddedGameObjects" | "m_AddedComponents"): [fileId: string, insertIndex: number][] {
    return itemsOf(this.document.field(list, 2)).map((item) => [
      referenceOf(child(item, "addedObject"))?.fileId ?? "0",
      Number(textOf(child(item, "insertIndex")) ?? -1),
    ]);
  }

  /** Every override of one of its parts. */
  modificationsOf(part: Part): readonly Modification[] {
    if (!this.#modifications) {
      const byPart = new Map<Part | undefined, Modification[]>();
      for (const modification of itemsOf(this.document.field("m_Modifications", 2)).map(toModification)) {
        const target = this.find(modification.target);
        const others = byPart.get(target);
        if (others) others.push(modification);
        else byPart.set(target, [modification]);
      }
      this.#modifications = byPart;
    }
    return this.#modifications.get(part) ?? [];
  }

  #copy(source: ExpandedFile): GameObject {
    let root: GameObject | undefined;
    for (const original of source.objects) {
      const copy = new GameObject(this.file, original.fileId, original.document, this, original);
      copy.name = original.name;
      copy.active = original.active;
      copy.tag = original.tag;
      copy.layer = original.layer;
      copy.prefab = original.prefab;
      copy.unreadable = original.unreadable;
      copy.rootOrder = original.rootOrder;
      // A damaged prefab can have several roots. The others are shown under the first.
      copy.parent = (original.parent && this.#copies[original.parent.index]) ?? root;
      root ??= copy;
      this.#copies.push(copy);
    }
    const copyOf = (original: GameObject): GameObject => this.#copies[original.index] ?? original;
    for (const original of source.objects) {
      const copy = copyOf(original);
      if (original.children.length > 0) copy.children = original.children.map(copyOf);
      if (copy !== root && original.depth === 0) root?.children.push(copy);
    }
    if (!root) throw new Error(`${source.path} has no objects`);
    return root;
  }

  /** Unity always overrides a root's name and position, which gives away its fileIDs. */
  #placeholderRoot(source: UnreadableSource, listed: Modification[]): GameObject {
    const named = listed.filter(({ propertyPath }) => propertyPath === "m_Name").map(({ target }) => target);
    const known =
      source.root && (named.length === 0 || named.includes(source.root.gameObject)) ? source.root : undefined;
    const placed = (): string | undefined =>
      listed.find(({ propertyPath }) => propertyPath === "m_RootOrder")?.target ??
      modificationsMatching(this.document, /propertyPath: m_LocalRotation\.w\n/g)[0]?.target;
    const root = new GameObject(this.file, known?.gameObject ?? named[0] ?? "100000", undefined, this);
    root.name = source.why === "not on disk" ? "Missing Prefab" : stemOf(source.path);
    root.unreadable = source.why;
    const transform = new Component(known?.transform ?? placed() ?? "400000", undefined, this);
    root.attach(transform);
    this.#copies.push(root);
    return root;
  }

  #apply({ target, propertyPath, value }: Modification): void {
    const part = this.find(target);
    if (part instanceof GameObject) {
      if (propertyPath === "m_Name") part.name = value;
      else if (propertyPath === "m_IsActive") part.active = value !== "0";
      else if (propertyPath === "m_Layer") part.layer = Number(value) || 0;
      else if (propertyPath === "m_TagString") part.tag = value;
    } else if (part?.owner && propertyPath === "m_RootOrder") part.owner.rootOrder = Number(value);
  }

  #listed(list: string): Part[] {
    return itemsOf(this.document.field(list, 2)).flatMap((item) => this.find(referenceOf(item)?.fileId ?? "0") ?? []);
  }
}

/** Unity lets an instance remove neither its root nor a transform. */
function remove(part: Part): void {
  if (part instanceof GameObject) {
    if (part.parent) part.parent.children = part.parent.children.filter((sibling) => sibling !== part);
  } else if (part instanceof Component && part.owner && !part.isTransform) {
    part.owner.detach(part);
  }
}
