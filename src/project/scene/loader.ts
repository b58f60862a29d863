import { extensionOf } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import { type FaultKind, type UnityFile, UnreadableFile } from "../../formats/yaml/index.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { expand } from "./expand.ts";
import { ExpandedFile } from "./expanded-file.ts";
import { cacheOf } from "./file-cache.ts";
import type { PrefabSource } from "./prefab-instance.ts";
import { isFbx, readAsset, stampWithMeta } from "./read-asset.ts";
import { unreadModel } from "./unread-model.ts";

/** The longest chain of sources that we have seen in a real project is ten files. */
const prefabNestingLimit = 64;
export const sceneExtensions = [".unity", ".prefab"];

const faultWords: Partial<Record<FaultKind, string>> = {
  binary: "binary",
  empty: "empty file",
  "lfs-pointer": "LFS pointer",
  "merge-conflict": "merge conflict",
};

export function isSceneOrPrefab(path: string): boolean {
  return sceneExtensions.includes(extensionOf(path));
}

/** What the ids of this file's objects are computed from: its GUID, or its path if Unity has not imported it yet. */
export function identityOf(catalog: AssetCatalog, path: string): string {
  return catalog.guidOf(path) ?? path;
}

/**
 * A scene, prefab or FBX model with its instances expanded, from the cache while it and all its sources are unchanged.
 * A caller that passes over every file caches only the prefabs that others use, since it won't come back to the rest.
 */
export function loadExpanded(catalog: AssetCatalog, path: string, { inPassing = false } = {}): ExpandedFile {
  const load = new Load(catalog, inPassing);
  try {
    return load.file(path);
  } finally {
    cacheOf(catalog).keep(load.files);
  }
}

/** The same for a file that the caller has read, such as an older version of one. Only its sources are cached. */
export function expandGiven(catalog: AssetCatalog, yaml: UnityFile): ExpandedFile {
  const load = new Load(catalog, true);
  try {
    return load.file(yaml.source.path, yaml);
  } finally {
    cacheOf(catalog).keep(load.files);
  }
}

class Load {
  /** Every file that this load used. A source prefab comes before the files that use it. */
  readonly files = new Set<string>();
  readonly #sources = new Map<string, PrefabSource>();
  readonly #chain: string[] = [];

  constructor(
    private readonly catalog: AssetCatalog,
    private readonly inPassing: boolean,
  ) {}

  file(path: string, given?: UnityFile): ExpandedFile {
    if (this.#chain.includes(path)) {
      const loop = [...this.#chain.slice(this.#chain.indexOf(path)), path].join(" > ");
      throw new ScenewardError("UNREADABLE_FILE", `Prefabs contain each other in a cycle: ${loop}.`, {
        next: "Remove one of these instances from its file, or restore the files from version control.",
      });
    }
    this.#checkNesting(0);
    this.#chain.push(path);
    try {
      const file = given ? this.#read(path, given) : (this.#cached(path) ?? this.#read(path));
      this.#checkNesting(file.height - 1);
      this.files.add(path);
      return file;
    } finally {
      this.#chain.pop();
    }
  }

  #checkNesting(below: number): void {
    if (this.#chain.length + below <= prefabNestingLimit) return;
    const message = `${this.#chain[0]} nests prefabs deeper than the limit of ${prefabNestingLimit} levels.`;
    throw new ScenewardError("LIMIT_EXCEEDED", message, { next: "Read the prefabs that it is made of one by one." });
  }

  #stamp(path: string): string {
    const stamp = isFbx(path) ? stampWithMeta(this.catalog, path) : this.catalog.stampOf(path);
    return `${stamp} ${identityOf(this.catalog, path)}`;
  }

  #cached(path: string): ExpandedFile | undefined {
    const entry = cacheOf(this.catalog).get(path);
    if (entry?.stamp !== this.#stamp(path)) return undefined;
    for (const [guid, source] of entry.sources) if (!isSame(source, this.#source(guid))) return undefined;
    return entry.file;
  }

  #read(path: string, given?: UnityFile): ExpandedFile {
    const { catalog } = this;
    const { yaml, aliases } = given ? { yaml: given } : readAsset(catalog, path);
    const file = new ExpandedFile(catalog, identityOf(catalog, path), yaml, aliases);
    const sources = new Map<string, PrefabSource>();
    expand(file, (guid) => {
      const source = this.#source(guid);
      sources.set(guid, source);
      if (source instanceof ExpandedFile) {
        file.height = Math.max(file.height, source.height + 1);
        file.hasModel ||= source.hasModel;
      }
      return source;
    });
    const isSource = this.#chain.length > 1;
    if (isSource || !this.inPassing) cacheOf(catalog).set(path, { file, sources, stamp: this.#stamp(path) });
    return file;
  }

  #source(guid: string): PrefabSource {
    const source = this.#sources.get(guid) ?? this.#findSource(guid);
    this.#sources.set(guid, source);
    return source;
  }

  #findSource(guid: string): PrefabSource {
    const path = this.catalog.pathOf(guid);
    if (!path || !this.catalog.fileOf(path)) return { path: guid, why: "not on disk" };
    if (extensionOf(path) !== ".prefab") return this.#model(path);
    try {
      const file = this.file(path);
      return file.objects.length > 0 ? file : { path, why: "damaged", warning: `${path}:1: it has no GameObject.` };
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      return { path, why: faultWords[error.kind] ?? "damaged", warning: error.message };
    }
  }

  #model(path: string): PrefabSource {
    const { unreadModels } = cacheOf(this.catalog);
    const key = `${path} ${stampWithMeta(this.catalog, path)}`;
    let unread = unreadModels.get(key);
    try {
      if (!unread && isFbx(path)) return this.file(path);
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      unread = unreadModel(this.catalog, path, error);
    }
    unread ??= unreadModel(this.catalog, path);
    unreadModels.set(key, unread);
    return unread;
  }
}

function isSame(a: PrefabSource, b: PrefabSource): boolean {
  return a instanceof ExpandedFile || b instanceof ExpandedFile ? a === b : JSON.stringify(a) === JSON.stringify(b);
}
