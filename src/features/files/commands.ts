import { defineChange, defineRead } from "../../backends/context.ts";
import { prepareAsset } from "./create-asset.ts";
import { prepareFolder } from "./create-folder.ts";
import { prepareDelete } from "./delete-assets.ts";
import { prepareImport } from "./import-assets.ts";
import { prepareMove } from "./move-asset.ts";
import { hazardOfPaths } from "./path-risks.ts";
import { prepareSnapshot } from "./snapshot-files.ts";
import { readTextFile } from "./text-file.ts";
import { prepareWrite } from "./write-file.ts";

export const readFile = defineRead({ name: "read_file", run: readTextFile, target: ({ path }) => path });

export const writeFile = defineChange({
  name: "write_file",
  durability: "write-ahead",
  prepare: prepareWrite,
  hazardOf: ({ path }) => hazardOfPaths(path),
  target: ({ path }) => path,
});

export const createFolder = defineChange({
  name: "create_folder",
  durability: "write-ahead",
  prepare: prepareFolder,
  target: ({ path }) => path,
});

export const createAsset = defineChange({
  name: "create_asset",
  durability: "ledger",
  traceable: true,
  prepare: prepareAsset,
  target: ({ path }) => path,
});

export const importAssets = defineChange({
  name: "import_assets",
  durability: "ledger",
  traceable: true,
  prepare: prepareImport,
  target: ({ paths }) => paths[0],
});

export const moveAsset = defineChange({
  name: "move_asset",
  durability: "write-ahead",
  prepare: prepareMove,
  hazardOf: ({ from, to }) => hazardOfPaths(from, to),
  target: ({ from }) => from,
});

export const deleteAssets = defineChange({
  name: "delete_assets",
  durability: "write-ahead",
  prepare: prepareDelete,
  hazardOf: ({ paths }) => hazardOfPaths(...paths),
  target: ({ paths }) => paths[0],
});

export const snapshotFiles = defineChange({
  name: "snapshot_files",
  durability: "write-ahead",
  prepare: prepareSnapshot,
  target: ({ paths }) => paths[0],
});
