import { lstatSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { hasMeta } from "../../common/asset-path.ts";
import { orUndefined, ScenewardError } from "../../common/errors.ts";
import { isThere } from "./confine.ts";
import { statOf } from "./disk.ts";
import { protectedIn } from "./protected-paths.ts";

export interface Tree {
  files: string[];
  /** Each before those inside it. */
  folders: string[];
  /** Symbolic links, and whatever else is neither a file nor a folder. */
  links: string[];
  bytes: number;
}

const mostEntries = 50_000;

/** What is at these paths now, with their .meta files. It follows no link inside them. */
export function treeOf(root: string, paths: readonly string[]): Tree {
  const tree: Tree = { files: [], folders: [], links: [], bytes: 0 };
  const seen = new Set<string>();
  function visit(path: string): void {
    if (seen.has(path)) return;
    // A top folder may itself be a link, as in a ParrelSync clone.
    const look = path.includes("/") ? lstatSync : statSync;
    const stats = orUndefined(() => look(join(root, path), { throwIfNoEntry: false }));
    if (stats === undefined) return;
    if (seen.add(path).size > mostEntries)
      throw new ScenewardError("LIMIT_EXCEEDED", `Those paths hold more than ${mostEntries} files.`);
    if (stats.isDirectory()) {
      tree.folders.push(path);
      for (const name of readdirSync(join(root, path)).sort()) visit(`${path}/${name}`);
    } else if (stats.isFile()) {
      tree.files.push(path);
      tree.bytes += stats.size;
    } else tree.links.push(path);
  }
  for (const path of paths.toSorted()) {
    visit(path);
    visit(`${path}.meta`);
  }
  return tree;
}

/** The tree that a snapshot covers. It leaves out the files that no tool may write, so that no revert writes them. */
export function snapshotTree(root: string, paths: readonly string[]): Tree {
  const tree = treeOf(root, paths);
  const isProtected = protectedIn(root);
  const isWritable = (path: string): boolean => !isProtected(path);
  return { ...tree, files: tree.files.filter(isWritable), folders: tree.folders.filter(isWritable) };
}

/** The folders above a path that don't exist yet, outermost first. */
export function missingParents(root: string, path: string): string[] {
  const names = path.split("/").slice(0, -1);
  const parents = names.map((_, index) => names.slice(0, index + 1).join("/"));
  const file = parents.find((parent) => isThere(join(root, parent)) && !statOf(join(root, parent))?.isDirectory());
  if (file !== undefined) throw new ScenewardError("ALREADY_EXISTS", `${file} is a file, so nothing can be inside it.`);
  return parents.filter((parent) => !isThere(join(root, parent)));
}

/** Whether importing it makes Unity compile, or resolve packages. */
export function isCode(path: string): boolean {
  return /\.(cs|asmdef|asmref|rsp|dll)(\.meta)?$|^Packages\/([^/]+\/package|manifest|packages-lock)\.json$/i.test(path);
}

/** Whether it is an asset of its own. Unity passes over names that start with a dot or end in a tilde. */
export function isImported(path: string): boolean {
  return hasMeta(path) && !/\/\.|~(\/|$)/.test(path);
}
