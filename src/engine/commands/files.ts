import { defineCommand } from "../command.ts";
import type { Hazard } from "../msg.ts";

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

export const files = {
  write: defineCommand({
    name: "write_file",
    hazard: "write",
    hazardOf: ({ path }: FileToWrite) => hazardOfPaths(path),
    outsideEditor: true,
    target: ({ path }) => path,
    run: async (args, context) => (await import("../files/write-file.ts")).writeFile(args, context),
    preview: async (args, context) => (await import("../files/write-file.ts")).previewWrite(args, context),
  }),

  createFolder: defineCommand({
    name: "create_folder",
    hazard: "write",
    outsideEditor: true,
    target: ({ path }: { path: string }) => path,
    run: async ({ path }, context) => (await import("../files/create-folder.ts")).createFolder(path, context),
    preview: async ({ path }, context) => (await import("../files/create-folder.ts")).previewFolder(path, context),
  }),

  createAsset: defineCommand({
    name: "create_asset",
    hazard: "write",
    target: ({ path }: NewAsset) => path,
    run: async (args, context) => (await import("../files/editor-assets.ts")).createAsset(args, context),
    preview: async (args, context) => (await import("../files/editor-assets.ts")).previewAsset(args, context),
  }),

  import: defineCommand({
    name: "import_assets",
    hazard: "write",
    target: ({ paths }: { paths: string[] }) => paths[0],
    run: async ({ paths }, context) => (await import("../files/editor-assets.ts")).importAssets(paths, context),
    preview: async ({ paths }, context) => (await import("../files/editor-assets.ts")).previewImport(paths, context),
  }),

  move: defineCommand({
    name: "move_asset",
    hazard: "write",
    hazardOf: ({ from, to }: Move) => hazardOfPaths(from, to),
    outsideEditor: true,
    target: ({ from }) => from,
    run: async (args, context) => (await import("../files/move-asset.ts")).moveAsset(args, context),
    preview: async (args, context) => (await import("../files/move-asset.ts")).previewMove(args, context),
  }),

  delete: defineCommand({
    name: "delete_assets",
    hazard: "write",
    hazardOf: ({ paths }: { paths: string[] }) => hazardOfPaths(...paths),
    outsideEditor: true,
    target: ({ paths }) => paths[0],
    run: async ({ paths }, context) => (await import("../files/delete-assets.ts")).deleteAssets(paths, context),
    preview: async ({ paths }, context) => (await import("../files/delete-assets.ts")).previewDelete(paths, context),
  }),

  snapshot: defineCommand({
    name: "snapshot_files",
    hazard: "write",
    outsideEditor: true,
    target: ({ paths }: { paths: string[] }) => paths[0],
    run: async ({ paths }, context) => (await import("../files/snapshot-files.ts")).snapshotFiles(paths, context),
    preview: async ({ paths }, context) => (await import("../files/snapshot-files.ts")).previewSnapshot(paths, context),
  }),
};
