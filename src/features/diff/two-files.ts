import { readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { messageOf, ScenewardError } from "../../common/errors.ts";
import { realPathOrNothing } from "../../common/file-probes.ts";
import { ProjectFolders } from "../../common/folders.ts";
import { parseCursor } from "../../common/paging.ts";
import type { AssetCatalog } from "../../project/asset-catalog.ts";
import { noProject } from "../../project/diff/catalog-at.ts";
import type { FilePair } from "../../project/diff/changeset.ts";
import { findProjectRoot, projectAround } from "../../project/find-root.ts";
import { AssetIndex } from "../../project/index/asset-index.ts";
import type { DiffReport } from "../../scene/diff/report.ts";
import { fileLines } from "../../scene/diff/text.ts";
import { buildReport, type ReportWish } from "./build-report.ts";
import type { DiffQuery } from "./query.ts";

const unpaged = Number.POSITIVE_INFINITY;

/** Compares two files that may lie anywhere. A project gives the names: the one that is named, or that holds either file. */
export function diffTwoFiles(query: DiffQuery, project: string | undefined): Promise<DiffReport> {
  const { before = "", after = "", limit = unpaged } = query;
  const [old, fresh] = [readGiven(before), readGiven(after)];
  const root = project === undefined ? (projectOf(after) ?? projectOf(before)) : findProjectRoot(project);
  const wish = { text: true, ...query, limit, cursor: parseCursor(query.cursor), trees: query.full };
  return withCatalog(root, async (catalog, pathOf) => {
    const path = pathOf(after) ?? pathOf(before) ?? basename(fresh ? after : before);
    const report = await reportOn({ path, before: old && (() => old), after: fresh && (() => fresh) }, catalog, wish);
    return { ...report, from: before, to: after };
  });
}

/**
 * What Git shows for one file when it calls a diff driver. `args` are Git's: the path, then each version's file, blob
 * and mode, then the new path of a renamed file. For an unmerged file there is only the path.
 */
export async function diffForGit(args: readonly string[]): Promise<string> {
  const [oldPath = "", oldFile, , , newFile, , , newPath = oldPath] = args;
  if (oldFile === undefined || newFile === undefined) return `${oldPath}: unmerged; list_conflicts shows its conflicts`;
  const [old, fresh] = [readGiven(oldFile), readGiven(newFile)];
  return withCatalog(projectOf(newPath), async (catalog, pathOf) => {
    const from = newPath === oldPath ? undefined : oldPath;
    const pair = { path: pathOf(newPath) ?? newPath, from, before: old && (() => old), after: fresh && (() => fresh) };
    const [file] = (await reportOn(pair, catalog, { text: true, limit: unpaged })).files;
    return file ? fileLines({ ...file, path: newPath }).join("\n") : `${newPath}: the same content`;
  });
}

function reportOn(pair: FilePair, catalog: AssetCatalog, wish: ReportWish): Promise<DiffReport> {
  const pairs = pair.before || pair.after ? [pair] : [];
  return buildReport({ from: "", to: "", pairs, catalogs: { before: catalog, after: catalog }, notes: [] }, wish);
}

/** Git names a file that is not there `/dev/null`, on every system. */
function readGiven(file: string): Buffer | undefined {
  try {
    return file === "/dev/null" ? undefined : readFileSync(file);
  } catch (error) {
    throw new ScenewardError("UNREADABLE_FILE", `${file} can't be read: ${messageOf(error)}`, {
      next: "Name two files, by paths from the working folder.",
    });
  }
}

function realPlace(file: string): string {
  return realPathOrNothing(file) ?? resolve(file);
}

function projectOf(file: string): string | undefined {
  return projectAround(dirname(realPlace(file)));
}

async function withCatalog<T>(
  root: string | undefined,
  use: (catalog: AssetCatalog, pathOf: (file: string) => string | undefined) => Promise<T>,
): Promise<T> {
  if (root === undefined) return use(noProject, () => undefined);
  const index = await AssetIndex.open(new ProjectFolders(root));
  try {
    return await use(index, (file) => index.pathOfFile(realPlace(file)));
  } finally {
    await index.close();
  }
}
