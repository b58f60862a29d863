import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import * as z from "zod";
import { readText } from "../../common/decode-text.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { InstalledPackage } from "../../generated/sceneward/v1/build_pb.ts";
import { PackageLayout } from "../../project/index/package-layout.ts";

/** `direct` means in the manifest or embedded, and not only another package's dependency. */
export type ListedPackage = Omit<InstalledPackage, "$typeName">;

const lockEntry = z.object({ version: z.string(), depth: z.number().default(0), source: z.string().optional() });
const packageSchema = z.object({ version: z.string() });

export function sourceOf(name: string, wanted: string): string {
  if (/\.git\b|^(git|ssh|https?)\b/.test(wanted)) return "git";
  if (wanted.startsWith("file:")) return /\.(tgz|tar\.gz)$/.test(wanted) ? "local-tarball" : "local";
  return /^com\.unity\.(modules|feature)\./.test(name) ? "builtin" : "registry";
}

/** What the manifest asks for, what the lock file adds to it, and what is embedded. */
export function listPackagesFromFiles(root: string): ListedPackage[] {
  const packages = join(root, "Packages");
  const { mounts, problems, direct, locked } = new PackageLayout(root);
  const broken = problems.find(({ path }) => path === "Packages/manifest.json");
  if (broken) throw new ScenewardError("UNREADABLE_FILE", `${broken.path}:${broken.line ?? 1}: ${broken.cause}.`);

  const found = new Map<string, ListedPackage>();
  for (const [name, entry] of locked) {
    const { version = "", depth = 0, source } = lockEntry.safeParse(entry).data ?? {};
    if (depth > 0) found.set(name, { name, version, source: source ?? sourceOf(name, version), direct: false });
  }
  for (const [name, version = ""] of direct) {
    const isBuiltIn = lockEntry.safeParse(locked.get(name)).data?.source === "builtin";
    found.set(name, { name, version, source: isBuiltIn ? "builtin" : sourceOf(name, version), direct: true });
  }
  for (const { path, folder } of mounts.filter((mount) => mount.path.startsWith("Packages/"))) {
    const name = path.slice("Packages/".length);
    const known = dirname(folder) === packages ? { source: "embedded", direct: true } : found.get(name);
    // An old copy can stay in the cache, so a plain version number counts for more than the copy's.
    const isNumbered = known?.source === "registry" || known?.source === "builtin";
    const version = packageSchema.safeParse(parse(readText(join(folder, "package.json")))).data?.version;
    if (known && !isNumbered && version) found.set(name, { ...known, name, version });
  }
  return [...found.values()];
}
