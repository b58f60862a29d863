import { type CommandContext, defineCommand } from "../../engine/command.ts";
import type { Hazard } from "../../engine/msg.ts";

export interface FileToWrite {
  path: string;
  content: string;
  expectedHash?: string;
}

interface Imported {
  /** Why an Editor that is there has not yet taken the change in. */
  notImported?: string;
  /** Code has changed, and may not be loaded yet. */
  needsCompile: boolean;
}

export interface WrittenFile extends Imported {
  path: string;
  /** The SHA-256 of the bytes on disk. */
  hash: string;
  bytes: number;
  created: boolean;
  changed: boolean;
}

export interface Move {
  from: string;
  to: string;
}

export interface MovedAsset extends Move, Imported {
  guid?: string;
}

export interface DeletedAssets extends Imported {
  deleted: string[];
  totalFiles: number;
  stillUsedBy: { path: string; assets: string[] }[];
  /** Files that could not be searched for references. */
  unreadFiles: number;
}

export interface NewAsset {
  path: string;
  type: string;
  shader?: string;
  properties?: Record<string, unknown>;
}

export interface Snapshot {
  paths: string[];
  totalFiles: number;
  bytes: number;
  skippedLinks: string[];
}

/** By the paths as typed, so that a plan can ask before it starts. The gate sees the real ones later. */
export function hazardOfPaths(...paths: string[]): Hazard {
  return paths.some(
    (path) =>
      /(^|[\\/])Packages[\\/]+(manifest|packages-lock|[^\\/]+[\\/]+package)\.json$/i.test(path) &&
      !/^Assets[\\/](?!.*\.\.)/i.test(path),
  )
    ? "danger"
    : "write";
}

async function pathsOf(names: string[], context: CommandContext): Promise<string[]> {
  const { assetPathOf } = await import("../../backends/asset-names.ts");
  return Promise.all(names.map((name) => assetPathOf(name, context)));
}

async function withSource({ from, to }: Move, context: CommandContext): Promise<Move> {
  const { assetPathOf } = await import("../../backends/asset-names.ts");
  return { from: await assetPathOf(from, context), to };
}

/** Scripts load what is in a Resources folder by its path from there, which no GUID follows. */
export function resourcesWarning({ from, to }: Move): string[] {
  const loadPathOf = (path: string): string | undefined =>
    /^.*\/Resources(\/.*|$)/.exec(path)?.[1]?.replace(/\.\w+$/, "");
  const before = loadPathOf(from);
  if (before === undefined || before === loadPathOf(to)) return [];
  return [`Resources.Load no longer finds ${before === "" ? "what it holds" : `it as "${before.slice(1)}"`}.`];
}

export const files = {
  read: defineCommand({
    name: "read_file",
    hazard: "read",
    target: ({ path }: { path: string }) => path,
    run: async ({ path }, context) => (await import("./text-file.ts")).readTextFile(path, context),
  }),

  write: defineCommand({
    name: "write_file",
    hazard: "write",
    hazardOf: ({ path }: FileToWrite) => hazardOfPaths(path),
    outsideEditor: true,
    target: ({ path }) => path,
    run: async (args, context) => (await import("./write-file.ts")).writeFile(args, context),
    preview: async (args, context) => (await import("./write-file.ts")).previewWrite(args, context),
  }),

  createFolder: defineCommand({
    name: "create_folder",
    hazard: "write",
    outsideEditor: true,
    target: ({ path }: { path: string }) => path,
    run: async ({ path }, context) => (await import("./create-folder.ts")).createFolder(path, context),
    preview: async ({ path }, context) => (await import("./create-folder.ts")).previewFolder(path, context),
  }),

  createAsset: defineCommand({
    name: "create_asset",
    hazard: "write",
    target: ({ path }: NewAsset) => path,
    run: async (args, context) => (await import("./editor-assets.ts")).createAsset(args, context),
    preview: async (args, context) => (await import("./editor-assets.ts")).previewAsset(args, context),
  }),

  import: defineCommand({
    name: "import_assets",
    hazard: "write",
    target: ({ paths }: { paths: string[] }) => paths[0],
    run: async ({ paths }, context) =>
      (await import("./editor-assets.ts")).importAssets(await pathsOf(paths, context), context),
    preview: async ({ paths }, context) =>
      (await import("./editor-assets.ts")).previewImport(await pathsOf(paths, context), context),
  }),

  move: defineCommand({
    name: "move_asset",
    hazard: "write",
    hazardOf: ({ from, to }: Move) => hazardOfPaths(from, to),
    outsideEditor: true,
    target: ({ from }) => from,
    run: async (args, context) => (await import("./move-asset.ts")).moveAsset(await withSource(args, context), context),
    async preview(args, context) {
      const move = await withSource(args, context);
      const preview = await (await import("./move-asset.ts")).previewMove(move, context);
      return { ...preview, changes: [...preview.changes, ...resourcesWarning(move)] };
    },
  }),

  delete: defineCommand({
    name: "delete_assets",
    hazard: "write",
    hazardOf: ({ paths }: { paths: string[] }) => hazardOfPaths(...paths),
    outsideEditor: true,
    target: ({ paths }) => paths[0],
    run: async ({ paths }, context) =>
      (await import("./delete-assets.ts")).deleteAssets(await pathsOf(paths, context), context),
    preview: async ({ paths }, context) =>
      (await import("./delete-assets.ts")).previewDelete(await pathsOf(paths, context), context),
  }),

  snapshot: defineCommand({
    name: "snapshot_files",
    hazard: "write",
    outsideEditor: true,
    target: ({ paths }: { paths: string[] }) => paths[0],
    run: async ({ paths }, context) =>
      (await import("./snapshot-files.ts")).snapshotFiles(await pathsOf(paths, context), context),
    preview: async ({ paths }, context) =>
      (await import("./snapshot-files.ts")).previewSnapshot(await pathsOf(paths, context), context),
  }),
};
