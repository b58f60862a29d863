import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Stands for a folder among the contents of files. */
export const folder = "(a folder)";

const umask = process.umask();
const usualMode = (content) => (content === folder ? 0o777 : 0o666) & ~umask;

/**
 * Every file and folder of the project, hidden ones too. `files` has their bytes, and `modes` the permissions that are
 * not those of a new one. Whether the owner may write is left out, since a fault takes that away for a while.
 */
export function readDisk(root) {
  const [files, modes] = [new Map(), new Map()];
  function visit(path) {
    for (const name of readdirSync(join(root, path)).sort()) {
      const inner = `${path}/${name}`;
      const stats = statSync(join(root, inner));
      files.set(inner, stats.isDirectory() ? folder : readFileSync(join(root, inner), "latin1"));
      const mode = (stats.mode & 0o777) | 0o200;
      if (mode !== usualMode(files.get(inner))) modes.set(inner, mode);
      if (stats.isDirectory()) visit(inner);
    }
  }
  for (const top of ["Assets", "Packages", "ProjectSettings"]) visit(top);
  return { files, modes };
}

/** Makes the project's files what `readDisk` once found, and touches only those that differ. */
export function writeDisk(root, { files, modes }) {
  const now = readDisk(root);
  for (const [path, content] of now.files)
    if (files.get(path) !== content) rmSync(join(root, path), { recursive: true, force: true });
  for (const [path, content] of files) {
    if (now.files.get(path) === content && now.modes.get(path) === modes.get(path)) continue;
    if (content === folder) mkdirSync(join(root, path), { recursive: true });
    else writeFileSync(join(root, path), content, "latin1");
    chmodSync(join(root, path), modes.get(path) ?? usualMode(content));
  }
}

/** What the menu item Model/Describe wrote. Objects are in the Hierarchy window's order. */
export function readDescription(root) {
  const [[open, active, dirty, hasMade, playing, theirs], ...rows] = readFileSync(join(root, "Temp/described"), "utf8")
    .split(/\r?\n/)
    .slice(0, -1)
    .map((line) => line.split("\t"));
  const objects = rows.map(([name, scene, parent, layer, x, instance, components]) => ({
    name,
    scene,
    parent,
    layer,
    x,
    instance: instance === "True",
    components: components.split(",").filter(Boolean),
  }));
  const flags = { dirty: dirty === "True", hasMade: hasMade === "True", playing: playing === "True" };
  return { open: open.split(","), active, ...flags, theirs, objects };
}

export function isWithin(path, top) {
  return path === top || path === `${top}.meta` || path.startsWith(`${top}/`);
}

/** The keys whose values differ between two maps. */
export function differing(one, other) {
  return [...new Set([...one.keys(), ...other.keys()])].filter((key) => one.get(key) !== other.get(key));
}
