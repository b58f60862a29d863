import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isMeta } from "../../common/asset-path.ts";
import { unlessMissing } from "../../common/file-probes.ts";
import { someNames } from "../../common/more-lines.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { GitRepository } from "../git/repository.ts";
import { CommitRevision, ProjectPaths } from "../git/revision.ts";
import { catalogAt } from "./catalog-at.ts";
import { arrangePairs, type Changeset, type Content, type FilePair } from "./changeset.ts";

/** What differs between two commits, or, with no `to`, between a commit and the disk. Files that Git ignores don't count. */
export async function gitChangeset(
  disk: AssetCatalog,
  { from, to }: { from: string; to?: string },
  signal: AbortSignal,
): Promise<Changeset> {
  const repository = await GitRepository.open(disk.root, signal);
  const paths = new ProjectPaths(repository, disk.root);
  const listPaths = async (...args: string[]): Promise<string[]> =>
    (await repository.run([...args, "-z", "--", ...paths.folders()]))
      .toString()
      .split("\0")
      .flatMap((path) => (path && paths.toUnity(path)) || []);
  const listDiffering = (...commits: string[]): Promise<string[]> =>
    listPaths("diff", "--name-only", "--no-renames", ...commits);
  const open = async (name: string): Promise<{ revision: CommitRevision; unlikeDisk: string[] }> => {
    const commit = await repository.resolve(name);
    const [revision, unlikeDisk] = await Promise.all([
      CommitRevision.at(repository, disk.root, commit),
      listDiffering(commit),
    ]);
    return { revision, unlikeDisk };
  };
  const [old, fresh, untracked] = await Promise.all([
    open(from),
    to === undefined ? undefined : open(to),
    listPaths("ls-files", "--others", "--exclude-standard"),
  ]);

  const catalogOf = async ({ revision, unlikeDisk }: typeof old): Promise<AssetCatalog> => {
    const differing = [...unlikeDisk, ...untracked];
    await revision.preload(differing.filter(isMeta));
    return catalogAt(disk, new Map(differing.map((path) => [path, inCommit(revision, path) ?? null])));
  };
  const onDisk = (path: string): Content | undefined => {
    const file = join(repository.root, paths.toRepository(path) ?? path);
    return unlessMissing(() => lstatSync(file))?.isFile() ? () => unlessMissing(() => readFileSync(file)) : undefined;
  };
  const changed = fresh
    ? await listDiffering(old.revision.commit, fresh.revision.commit)
    : await withoutUnchanged(new Set([...old.unlikeDisk, ...untracked]), untracked, old.revision, paths);
  const pairs: FilePair[] = changed.map((path) => ({
    path,
    before: inCommit(old.revision, path),
    after: fresh ? inCommit(fresh.revision, path) : onDisk(path),
  }));
  const unopened = pairs.flatMap(({ path, before, after }) => (before || after ? [] : path));
  const notes: string[] = [];
  if (unopened.length > 0) notes.push(`Links and submodules differ, and are not compared: ${someNames(unopened, 5)}.`);
  if (old.revision.files.size + changed.length === 0) notes.push("Git ignores this project, so nothing was compared.");
  const catalogs = { before: await catalogOf(old), after: fresh ? await catalogOf(fresh) : disk };
  const preload = async (some: readonly FilePair[]): Promise<void> => {
    await Promise.all([
      old.revision.preload(some.map((pair) => pair.from ?? pair.path)),
      fresh?.revision.preload(some.map(({ path }) => path)),
    ]);
  };
  await preload(pairs.filter(({ path }) => isMeta(path)));
  const files = pairs.filter(({ before, after }) => before || after);
  return { from, to: to ?? "disk", pairs: arrangePairs(files), catalogs, notes, preload };
}

function inCommit(revision: CommitRevision, path: string): Content | undefined {
  return revision.files.has(path) ? () => revision.read(path) : undefined;
}

/** Git calls a file that has left its index different, even if the disk has just what the commit has. */
async function withoutUnchanged(
  differing: Set<string>,
  untracked: readonly string[],
  { repository, files }: CommitRevision,
  paths: ProjectPaths,
): Promise<string[]> {
  const doubtful = untracked.filter((path) => files.has(path) && !/["\p{Cc}]/u.test(path));
  if (doubtful.length === 0) return [...differing];
  const input = doubtful.map((path) => `${paths.toRepository(path)}\n`).join("");
  const blobs = (await repository.run(["hash-object", "--stdin-paths"], { input })).toString().split("\n");
  for (const [index, path] of doubtful.entries()) if (blobs[index] === files.get(path)?.blob) differing.delete(path);
  return [...differing];
}
