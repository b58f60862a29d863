import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { hasCode } from "../../common/errors.ts";
import { assetsInCommit, assetsRemovedBefore, type FormerAsset } from "../git/removed-assets.ts";
import { GitRepository } from "../git/repository.ts";
import { ProjectPaths } from "../git/revision.ts";
import type { AssetIndex } from "../index/asset-index.ts";
import { packagesInCommit } from "./packages-in-commit.ts";

/** How much of Git's history could be searched. */
export type HistoryReach = "full" | "shallow" | "none" | "failed";

type Assets = ReadonlyMap<string, FormerAsset>;

/** A commit never changes, so what was read from the latest ones is kept for the next check. */
const lastRead = new WeakMap<AssetIndex, { key: string; sources: Assets[] }>();

/** What Git knows of GUIDs that no file on disk has. It is read when the first one is asked about. */
export class AssetHistory {
  /** Undefined until the history is needed. */
  reach: HistoryReach | undefined;
  /** Git's complaint, where `reach` is "failed". */
  problem: string | undefined;
  #repository: GitRepository | undefined;
  #head: string | undefined;
  #sources: Promise<Assets[]> | undefined;
  readonly #addsPackage = new Map<string, boolean>();

  constructor(
    readonly index: AssetIndex,
    readonly signal: AbortSignal,
    /** Another commit whose assets count. A shallow clone may have it without the commits between. */
    readonly otherCommit?: string,
  ) {}

  /** Says what became of an asset that was the project's own. Undefined if it never was, or may be a package's now. */
  async fateOf(guid: string): Promise<string | undefined> {
    this.#sources ??= this.#read();
    const former = (await this.#sources).map((assets) => assets.get(guid)).find(Boolean);
    const repository = this.#repository;
    if (!former || !repository || (await this.#mayBeInPackage(repository, former))) return undefined;
    const path = posix.relative(`/${repository.pathOf(this.index.root)}`, `/${former.path}`);
    const commit = former.commit.slice(0, 10);
    if (former.fate === "deleted") return `${path}, which was deleted in commit ${commit}`;
    if (former.fate === "guidChanged") return `the GUID that ${path} had before commit ${commit}`;
    const isThere = existsSync(join(repository.root, former.path));
    const name = former.commit === this.#head ? "HEAD" : `commit ${commit}`;
    return isThere ? `the GUID that ${path} has in ${name}` : `${path}, which is in ${name} but not on disk`;
  }

  async #read(): Promise<Assets[]> {
    const sources: Assets[] = [];
    try {
      const repository = await GitRepository.find(this.index.root, this.signal);
      const head = await repository?.commitOf("HEAD");
      [this.#repository, this.#head] = [repository, head];
      this.reach = !head ? "none" : repository?.isShallow ? "shallow" : "full";
      if (!repository || !head) return [];
      const paths = new ProjectPaths(repository, this.index.root);
      const key = [head, this.otherCommit, this.reach, ...paths.folders()].join("\n");
      const last = lastRead.get(this.index);
      if (last?.key === key) return last.sources;
      sources.push(await assetsInCommit(repository, paths, head));
      if (this.otherCommit) sources.push(await assetsInCommit(repository, paths, this.otherCommit));
      // It comes last since a partial clone fails here, but it is asked second since it names the deleting commit.
      sources.splice(1, 0, await assetsRemovedBefore(repository, paths, head));
      // Fetching more of a shallow clone changes its history and not its HEAD.
      if (this.reach === "full") lastRead.set(this.index, { key, sources });
    } catch (error) {
      if (!hasCode(error, "GIT_FAILED", "LIMIT_EXCEEDED")) throw error;
      [this.reach, this.problem] = ["failed", error.message];
    }
    return sources;
  }

  /**
   * A library that was copied into the project keeps its GUIDs when it is replaced by its package. That shows as a whole
   * folder that has gone, with the name of an absent package or in the commit that added one.
   */
  async #mayBeInPackage(repository: GitRepository, { path, commit, fate }: FormerAsset): Promise<boolean> {
    const { absentPackages, root } = this.index;
    const folders = path.split("/").slice(0, -1);
    const firstGone = folders.findIndex((_, at) => !existsSync(join(repository.root, ...folders.slice(0, at + 1))));
    if (firstGone < 0 || absentPackages.length === 0) return false;
    const names = absentPackages
      .flatMap((name) => [name, name.slice(name.lastIndexOf(".") + 1)])
      .map(lowerAlphanumeric);
    if (folders.slice(firstGone).some((folder) => names.includes(lowerAlphanumeric(folder)))) return true;
    if (!this.#addsPackage.has(commit + fate)) {
      const parent = fate === "present" ? commit : await repository.commitOf(`${commit}^`);
      const before = parent ? await packagesInCommit(repository, root, parent) : absentPackages;
      const after = fate === "present" ? absentPackages : await packagesInCommit(repository, root, commit);
      const added = absentPackages.some((name) => after.includes(name) && !before.includes(name));
      this.#addsPackage.set(commit + fate, added && before.length > 0);
    }
    return this.#addsPackage.get(commit + fate) === true;
  }
}

function lowerAlphanumeric(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}
