import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

/** A hash of every file in Assets, Packages and ProjectSettings, and a mark for every folder and link. */
export function projectBytes(root) {
  const entries = ["Assets", "Packages", "ProjectSettings"].flatMap((top) =>
    readdirSync(join(root, top), { recursive: true, withFileTypes: true }),
  );
  return Object.fromEntries(
    entries.map((entry) => {
      const file = join(entry.parentPath, entry.name);
      return [
        relative(root, file).replaceAll("\\", "/"),
        entry.isFile() ? createHash("sha1").update(readFileSync(file)).digest("hex") : "no file",
      ];
    }),
  );
}
