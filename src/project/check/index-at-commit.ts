import { createHash } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { fileSizeLimit } from "../../formats/yaml/index.ts";
import { formatOf } from "../asset-types.ts";
import { GitRepository } from "../git/repository.ts";
import { ProjectPaths } from "../git/revision.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { isHidden, looseEntry, type TreeChanges } from "../index/file-tree.ts";
import { packagesInCommit } from "./packages-in-commit.ts";

/**
 * Runs `work` on the project as a commit has it. Only the files that differ are taken out of Git, into a temporary
 * folder. What Git ignores, such as Library/PackageCache, counts as it is on disk.
 */
export async function withIndexAtCommit<T>(
  index: AssetIndex,
  repository: GitRepository,
  commit: string,
  work: (older: AssetIndex) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "sceneward-since-"));
  try {
    const older = new OlderFiles(index, new ProjectPaths(repository, index.root), folder);
    await older.add(repository, commit, "", older.paths.folders());
    older.adjustFolders();
    const isToday = (name: string): boolean => index.entryOf(`Packages/${name}`) !== undefined;
    const removed = (await packagesInCommit(repository, index.root, commit)).filter(
      (name) => !isToday(name) && !/^com\.unity\.(modules|feature)\./.test(name),
    );
    return await work(await index.withChanges(older.changes, [...new Set([...index.absentPackages, ...removed])]));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

const submoduleMode = "160000";

class OlderFiles {
  readonly changes: TreeChanges = new Map();
  /** Hidden files are in no index, but one of them is enough to make its folder exist. */
  readonly #committed: string[] = [];
  #written = 0;

  constructor(
    readonly index: AssetIndex,
    readonly paths: ProjectPaths,
    readonly folder: string,
  ) {}

  /** `prefix` is a submodule's place in the outermost repository. */
  async add(repository: GitRepository, commit: string, prefix: string, folders: readonly string[]): Promise<void> {
    const limits = folders.includes("") ? [] : folders;
    const unityPath = (path: string): string => this.paths.toUnity(prefix + path) ?? "";
    for (const { path } of await repository.listFiles(commit, limits)) this.#committed.push(unityPath(path));
    const untracked = await repository.run(["ls-files", "-z", "--others", "--exclude-standard", "--", ...limits]);
    for (const path of untracked.toString().split("\0")) this.#remove(unityPath(path));

    const options = ["--raw", "-z", "--no-renames", "--ignore-submodules=untracked"];
    const diff = await repository.run(["diff-index", ...options, commit, "--", ...limits]);
    const pathsByBlob = new Map<string, string[]>();
    for (const [, mode, blob = "", path = ""] of diff.toString().matchAll(/:(\d+) \d+ (\w+) \w+ \w+\0([^\0]+)\0/g)) {
      if (mode === submoduleMode) {
        const inner = await GitRepository.find(join(repository.root, path), repository.signal).catch(() => undefined);
        if (inner && inner.root !== repository.root)
          await this.add(inner, await inner.resolve(blob), `${prefix}${path}/`, []);
      } else if (!mode?.startsWith("100")) {
        if (/^0+$/.test(blob)) this.#remove(unityPath(path), true);
      } else if (isIndexed(unityPath(path)) && !(await this.#isOnDisk(unityPath(path), blob))) {
        pathsByBlob.set(blob, [...(pathsByBlob.get(blob) ?? []), unityPath(path)]);
      }
    }
    // A picture or a sound refers to nothing. It counts as empty, and so does a file that a partial clone lacks.
    const empty = join(this.folder, "empty");
    await writeFile(empty, "");
    for (const path of [...pathsByBlob.values()].flat()) this.changes.set(path, looseEntry(path, empty, 0));
    const wanted = [...pathsByBlob].filter(([, paths]) => paths.some(hasContentToCheck)).map(([blob]) => blob);
    for await (const [blob, bytes] of repository.readBlobs(wanted, { skipMissing: true })) {
      // Git's paths are not used on disk, since a commit can hold names that this system can't.
      const file = join(this.folder, `${this.#written++}`);
      await writeFile(file, bytes);
      for (const path of pathsByBlob.get(blob) ?? []) this.changes.set(path, looseEntry(path, file, bytes.length));
    }
  }

  /** Git also lists a file whose times have changed, as they have in a copied project. */
  async #isOnDisk(path: string, blob: string): Promise<boolean> {
    const entry = this.index.entryOf(path);
    const isSmall = entry && !entry.isFolder && entry.size <= fileSizeLimit;
    const bytes = isSmall ? await readFile(entry.file).catch(() => undefined) : undefined;
    const hash = createHash(blob.length === 40 ? "sha1" : "sha256");
    return bytes !== undefined && hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === blob;
  }

  /** Git holds no folders, so one was there if it held a file. */
  adjustFolders(): void {
    const kept = [...this.index.entries()].filter(({ path, isFolder }) => !isFolder && !this.changes.has(path));
    const wanted = new Set<string>();
    for (const file of [...this.#committed, ...kept.map(({ path }) => path)]) {
      for (let up = posix.dirname(file); up.includes("/") && !wanted.has(up); up = posix.dirname(up)) wanted.add(up);
    }
    for (const { path, isFolder, immutable } of this.index.entries()) {
      if (isFolder && !immutable && path.includes("/") && !wanted.has(path)) this.changes.set(path, undefined);
    }
    for (const path of wanted) {
      if (isIndexed(path) && !this.index.entryOf(path)) this.changes.set(path, looseEntry(path, this.folder, "folder"));
    }
  }

  /** A submodule or a link that was added stands for all that is below it. */
  #remove(path: string, withContent = false): void {
    const entry = this.index.entryOf(path);
    if (entry && !entry.isFolder) this.changes.set(path, undefined);
    if (!entry?.isFolder || !withContent) return;
    for (const inside of this.index.entries()) {
      if (inside.path.startsWith(`${path}/`)) this.changes.set(inside.path, undefined);
    }
  }
}

function hasContentToCheck(path: string): boolean {
  return formatOf(path) !== "media" || /\.(fbx|dll)$/i.test(path);
}

/** The manifest and the lock file lie in Packages, but in no package. */
function isIndexed(path: string): boolean {
  return path !== "" && !/^Packages\/[^/]+\.json$/.test(path) && !path.split("/").some(isHidden);
}
