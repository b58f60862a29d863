import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { makeProject } from "../test/support/project.ts";

/** Copies of a project, side by side in one Assets folder. All but the first get GUIDs of their own. */
export function tenfold(folder, copies = 10) {
  const root = makeProject();
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => ({ entry, file: join(entry.parentPath ?? entry.path, entry.name) }))
    .filter(({ file }) => !/[\\/](?:Library|UserSettings)(?:[\\/]|$)/.test(relative(folder, file)));
  for (let copy = 0; copy < copies; copy++) {
    const guids = new Map();
    const renamed = (guid) => {
      if (!guids.has(guid)) guids.set(guid, createHash("md5").update(`${copy}${guid}`).digest("hex"));
      return copy === 0 ? guid : guids.get(guid);
    };
    for (const { entry, file } of entries) {
      const target = join(root, "Assets", `Copy${copy}`, relative(folder, file));
      mkdirSync(entry.isDirectory() ? target : join(target, ".."), { recursive: true });
      if (!entry.isFile()) continue;
      const text = readFileSync(file, "latin1").replace(/(?<=guid: )[0-9a-f]{32}/g, renamed);
      writeFileSync(target, text, "latin1");
    }
  }
  return root;
}
