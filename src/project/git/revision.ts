import { readFileSync } from "node:fs";
import { isMeta, isWithin, topFolders, withoutMeta } from "../../common/asset-path.ts";
import { unlessMissing } from "../../common/file-probes.ts";
import { decodeLines } from "../../formats/yaml/index.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { guidInMetaText } from "../index/meta-file.ts";
import { PackageLayout } from "../index/package-layout.ts";
import type { GitFile, GitRepository } from "./repository.ts";

/** The project's files at one time. Paths are as Unity writes them, such as `Assets/…` and `Packages/<name>/…`. */
export interface Revision {
  read(path: string): Buffer | undefined;
  pathOf(guid: string): string | undefined;
}

export function diskRevision(catalog: AssetCatalog): Revision {
  return {
    read(path) {
      const file = catalog.fileOf(path);
      return file === undefined ? undefined : unlessMissing(() => readFileSync(file));
    },
    pathOf: (guid) => catalog.pathOf(guid),
  };
}

/** Translates the repository's paths into Unity's. A project may lie in a subfolder, and its packages anywhere. */
export class ProjectPaths {
  /** The deepest folder comes first, since an embedded package lies inside Packages. */
  readonly #mounts: { path: string; folder: string }[];

  constructor(repository: GitRepository, projectRoot: string) {
    const prefix = repository.pathOf(projectRoot);
    const tops = topFolders.map((path) => ({ path, folder: prefix ? `${prefix}/${path}` : path }));
    const packages = new PackageLayout(projectRoot).mounts.flatMap(({ path, folder, immutable }) => {
      const inside = immutable ? undefined : repository.pathOf(folder);
      return inside === undefined ? [] : [{ path, folder: inside }];
    });
    this.#mounts = [...packages, ...tops].sort((a, b) => b.folder.length - a.folder.length);
  }

  /** The repository's folders that hold the project's files. */
  folders(): string[] {
    return [...new Set(this.#mounts.map(({ folder }) => folder))];
  }

  /** Undefined for a file that is no part of the project. */
  toUnity(repositoryPath: string): string | undefined {
    const mount = this.#mounts.find(({ folder }) => folder === "" || isWithin(repositoryPath, folder));
    return (
      mount &&
      (mount.folder ? mount.path + repositoryPath.slice(mount.folder.length) : `${mount.path}/${repositoryPath}`)
    );
  }

  toRepository(path: string): string | undefined {
    const [mount] = this.#mounts.filter((it) => isWithin(path, it.path)).sort((a, b) => b.path.length - a.path.length);
    return mount && (mount.folder + path.slice(mount.path.length)).replace(/^\//, "");
  }
}

/** The project's own files in a commit. Packages of Library/PackageCache are in no commit. */
export class CommitRevision implements Revision {
  readonly #contents = new Map<string, Buffer>();
  #pathsByGuid: Map<string, string> | undefined;

  private constructor(
    readonly repository: GitRepository,
    readonly commit: string,
    /** By Unity's path. */
    readonly files: ReadonlyMap<string, GitFile>,
  ) {}

  /** `revision` is what a user typed. */
  static async open(repository: GitRepository, projectRoot: string, revision: string): Promise<CommitRevision> {
    return CommitRevision.at(repository, projectRoot, await repository.resolve(revision));
  }

  /** `commit` is one that `GitRepository.resolve` gave. */
  static async at(repository: GitRepository, projectRoot: string, commit: string): Promise<CommitRevision> {
    const paths = new ProjectPaths(repository, projectRoot);
    const files = new Map<string, GitFile>();
    for (const file of await repository.listFiles(commit, paths.folders())) {
      const path = file.type === "file" ? paths.toUnity(file.path) : undefined;
      if (path) files.set(path, file);
    }
    return new CommitRevision(repository, commit, files);
  }

  /** Reads many files in one go and keeps them. Without it, each `read` starts a Git process. */
  async preload(paths: Iterable<string>): Promise<void> {
    const blobs = [...paths].flatMap((path) => this.files.get(path)?.blob ?? []);
    const wanted = blobs.filter((blob) => !this.#contents.has(blob));
    for await (const [blob, bytes] of this.repository.readBlobs(wanted)) this.#contents.set(blob, bytes);
  }

  read(path: string): Buffer | undefined {
    const blob = this.files.get(path)?.blob;
    if (blob === undefined) return undefined;
    if (!this.#contents.has(blob)) {
      for (const [, bytes] of this.repository.readBlobsSync([blob])) this.#contents.set(blob, bytes);
    }
    return this.#contents.get(blob);
  }

  /** The first call reads every `.meta` of the commit. */
  pathOf(guid: string): string | undefined {
    this.#pathsByGuid ??= this.#readGuids();
    return this.#pathsByGuid.get(guid);
  }

  #readGuids(): Map<string, string> {
    const metas = [...this.files].filter(([path]) => isMeta(path));
    const guids = new Map<string, string | undefined>();
    for (const [blob, bytes] of this.repository.readBlobsSync(metas.map(([, { blob }]) => blob))) {
      guids.set(blob, guidInMetaText(decodeLines(bytes)));
    }
    const paths = new Map<string, string>();
    for (const [meta, { blob }] of metas) {
      const guid = guids.get(blob);
      // Where two claim a GUID, one whose asset is there wins.
      if (guid && !this.files.has(paths.get(guid) ?? "")) paths.set(guid, withoutMeta(meta));
    }
    return paths;
  }
}
