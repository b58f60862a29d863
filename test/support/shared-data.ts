import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder } from "./project.ts";

const folderIn = (variable) => (process.env[variable] ? resolve(process.env[variable]) : undefined);

/** Archives of files that real Editors wrote, and `judge.py`. */
export const historyFolder = folderIn("SCENEWARD_HISTORY");
/** Tiny projects that each once showed a fault. */
const casesFolder = folderIn("SCENEWARD_CASES");

export const hasHistory = historyFolder !== undefined;
export const hasCases = casesFolder !== undefined;

/** A folder in .build that `fill` writes the first time. It is shared, so change nothing in it. */
export function unpackedOnce(name, fill) {
  const folder = join(repositoryRoot, ".build", name);
  if (existsSync(folder)) return folder;
  const temporary = `${folder}.${process.pid}`;
  mkdirSync(temporary, { recursive: true });
  fill(temporary);
  try {
    renameSync(temporary, folder);
  } catch {
    // Another worker finished first.
    rmSync(temporary, { recursive: true });
  }
  return folder;
}

/** The folder with the index.json of "edits", "merges", "models" or "binary". */
export function historySet(name) {
  const archive = join(historyFolder, `${name}.tar.xz`);
  const unpack = (folder) => execFileSync("tar", ["-xJf", archive, "-C", folder, "--no-same-owner"]);
  return join(unpackedOnce(`history-${name}`, unpack), `${name}-given`);
}

/** A copy of one case's project that may be written. */
export function copyCase(name) {
  const copy = temporaryFolder();
  cpSync(join(casesFolder, name), copy, { recursive: true });
  execFileSync("chmod", ["-R", "u+w", copy]);
  return copy;
}
