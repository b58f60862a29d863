import { importedFileId } from "../unity-ids.ts";
import type { ListedObject } from "../yaml/meta.ts";

export const modelClasses = {
  GameObject: 1,
  Transform: 4,
  Camera: 20,
  Material: 21,
  MeshRenderer: 23,
  MeshFilter: 33,
  Mesh: 43,
  MeshCollider: 64,
  AnimationClip: 74,
  Avatar: 90,
  Animator: 95,
  Light: 108,
  Animation: 111,
  SkinnedMeshRenderer: 137,
  LODGroup: 205,
};

export type ModelClass = keyof typeof modelClasses;

/** What a `.meta` calls a model's root, and the path from which the ids of newer models are computed. */
export const rootName = "//RootNode";
export const rootPath = "//RootNode/root";

/** Hands out the fileIDs of one model's objects: the one that its `.meta` lists, or else the one that Unity computes. */
export class ModelIds {
  /** The computed ids of objects that have another, since files that were saved under other settings still use them. */
  readonly aliases = new Map<string, string>();
  readonly #listed = new Map<string, string[]>();
  readonly #uses = new Map<string, number>();

  constructor(
    listed: readonly ListedObject[],
    private readonly idsFromPaths: boolean,
  ) {
    for (const { classId, name, fileId } of listed) {
      const key = `${classId} ${name}`;
      const others = this.#listed.get(key);
      if (others) others.push(fileId);
      else this.#listed.set(key, [fileId]);
    }
  }

  /** A mesh, a material or a clip. */
  ofAsset(type: ModelClass, name: string): string {
    return this.#takeListed(type, name) ?? this.#compute(type, name);
  }

  /** A GameObject or one of its components. */
  ofPart(type: ModelClass, name: string, path: string): string {
    const byPath = this.#compute(type, type === "GameObject" ? path : `${path}/${type}`);
    const fileId = this.#takeListed(type, name) ?? (this.idsFromPaths ? byPath : this.#compute(type, name));
    if (fileId !== byPath && (this.idsFromPaths || name === rootName)) this.aliases.set(byPath, fileId);
    return fileId;
  }

  #takeListed(type: ModelClass, name: string): string | undefined {
    return this.#listed.get(`${modelClasses[type]} ${name}`)?.shift();
  }

  #compute(type: ModelClass, identifier: string): string {
    const first = importedFileId(type, identifier);
    const earlier = this.#uses.get(first) ?? 0;
    this.#uses.set(first, earlier + 1);
    return earlier === 0 ? first : importedFileId(type, identifier, earlier);
  }
}
