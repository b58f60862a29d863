import { extensionOf } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import {
  child,
  detached,
  entriesOf,
  type FaultKind,
  itemsOf,
  parsePlainYaml,
  textOf,
  UnityFile,
  UnreadableFile,
  unlessUnreadable,
  type YamlNode,
  YamlSource,
} from "../../formats/yaml/index.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { expand } from "./expand.ts";
import { ExpandedFile } from "./expanded-file.ts";
import { cacheOf } from "./file-cache.ts";
import type { PrefabSource, UnreadableSource } from "./prefab-instance.ts";

/** The longest chain of sources that we have seen in a real project is ten files. */
const prefabNestingLimit = 64;
export const sceneExtensions = [".unity", ".prefab"];

/** What a model's `.meta` calls the model's root. */
const rootNode = "//RootNode";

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

function readUnityFile(catalog: AssetCatalog, path: string): UnityFile {
  const bytes = catalog.read?.(path);
  if (bytes) return new UnityFile(YamlSource.decode(path, bytes));
  const file = catalog.fileOf(path);
  if (!file) throw new ScenewardError("ASSET_NOT_FOUND", `${path} is not a file in the project.`);
  return UnityFile.read(path, file);
}

/**
 * A scene or prefab with its instances expanded, from the cache while it and all its sources are unchanged. A caller
 * that passes over every file caches only the prefabs that others use, since it won't come back to the rest.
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
    return `${this.catalog.stampOf(path)} ${identityOf(this.catalog, path)}`;
  }

  #cached(path: string): ExpandedFile | undefined {
    const entry = cacheOf(this.catalog).get(path);
    if (entry?.stamp !== this.#stamp(path)) return undefined;
    for (const [guid, source] of entry.sources) if (!isSame(source, this.#source(guid))) return undefined;
    return entry.file;
  }

  #read(path: string, given?: UnityFile): ExpandedFile {
    const { catalog } = this;
    const file = new ExpandedFile(catalog, identityOf(catalog, path), given ?? readUnityFile(catalog, path));
    const sources = new Map<string, PrefabSource>();
    expand(file, (guid) => {
      const source = this.#source(guid);
      sources.set(guid, source);
      if (source instanceof ExpandedFile) file.height = Math.max(file.height, source.height + 1);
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
    if (extensionOf(path) !== ".prefab") return { path, why: "model", root: this.#modelRoot(path) };
    try {
      const file = this.file(path);
      return file.objects.length > 0 ? file : { path, why: "damaged", warning: `${path}:1: it has no GameObject.` };
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      return { path, why: faultWords[error.kind] ?? "damaged", warning: error.message };
    }
  }

  /** Every model's root has the same fileIDs, unless it was first imported before Unity 2019. Then its `.meta` has them. */
  #modelRoot(path: string): UnreadableSource["root"] {
    const cache = cacheOf(this.catalog);
    const metaPath = `${path}.meta`;
    const key = `${metaPath} ${this.catalog.stampOf(metaPath)}`;
    const known = cache.modelRoots.get(key);
    if (known) return known;
    const source = unlessUnreadable(() => YamlSource.read(metaPath, `${this.catalog.fileOf(path)}.meta`));
    const meta = source?.text.includes(rootNode) ? unlessUnreadable(() => parsePlainYaml(source)) : undefined;
    const root = {
      gameObject: listedRoot(meta, "1") ?? "919132149155446097",
      transform: listedRoot(meta, "4") ?? "-8679921383154817045",
    };
    cache.modelRoots.set(key, root);
    return root;
  }
}

/** The fileID that a model's `.meta` gives to its root of this class, in either of the tables that Unity has used. */
function listedRoot(meta: YamlNode | undefined, classId: string): string | undefined {
  const older = child(meta, "ModelImporter", "fileIDToRecycleName");
  const isOfClass = (fileId: string): boolean => fileId.slice(0, -5) === classId;
  const fileId =
    itemsOf(child(meta, "ModelImporter", "internalIDToNameTable"))
      .filter((item) => textOf(child(item, "second")) === rootNode)
      .map((item) => textOf(child(item, "first", classId)))
      .find(Boolean) ?? entriesOf(older).find(({ key, value }) => isOfClass(key) && textOf(value) === rootNode)?.key;
  return fileId && /^-?\d+$/.test(fileId) ? detached(fileId) : undefined;
}

function isSame(a: PrefabSource, b: PrefabSource): boolean {
  return a instanceof ExpandedFile || b instanceof ExpandedFile ? a === b : JSON.stringify(a) === JSON.stringify(b);
}
