import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Stands for a folder among the contents of files. */
export const folder = "(a folder)";

/** Every file and folder of the project, hidden ones too, with its bytes. */
export function readFiles(root) {
  const files = new Map();
  function visit(path) {
    for (const entry of readdirSync(join(root, path), { withFileTypes: true })) {
      const inner = `${path}/${entry.name}`;
      files.set(inner, entry.isDirectory() ? folder : readFileSync(join(root, inner), "latin1"));
      if (entry.isDirectory()) visit(inner);
    }
  }
  for (const top of ["Assets", "Packages", "ProjectSettings"]) visit(top);
  return files;
}

/** What the menu item Model/Describe wrote. Objects are in the Hierarchy window's order. */
export function readDescription(root) {
  const [[open, dirty, hasMade], ...rows] = readFileSync(join(root, "Temp/described"), "utf8")
    .split(/\r?\n/)
    .slice(0, -1)
    .map((line) => line.split("\t"));
  const objects = rows.map(([name, parent, layer, x, instance, components]) => ({
    name,
    parent,
    layer,
    x,
    instance: instance === "True",
    components: components.split(",").filter(Boolean),
  }));
  return { open, dirty: dirty === "True", hasMade: hasMade === "True", objects };
}

export function isWithin(path, top) {
  return path === top || path === `${top}.meta` || path.startsWith(`${top}/`);
}
