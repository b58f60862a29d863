import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import * as z from "zod";
import { readText } from "../../common/decode-text.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { InstalledPackage } from "../../generated/sceneward/v1/build_pb.ts";
import { PackageLayout } from "../../project/index/package-layout.ts";

/** `direct` means in the manifest or embedded, and not only another package's dependency. */
export type ListedPackage = Omit<InstalledPackage, "$typeName">;

const manifestSchema = z.object({ dependencies: z.record(z.string(), z.string()).default({}) });
const lockSchema = z.object({
  dependencies: z.record(
    z.string(),
    z.object({ version: z.string(), depth: z.number().optional(), source: z.string().optional() }),
  ),
});
const packageSchema = z.object({ version: z.string() });

function read<T>(file: string, schema: z.ZodType<T>): T | undefined {
  return existsSync(file) ? schema.safeParse(parse(readText(file))).data : undefined;
}

function sourceOf(name: string, wanted: string): string {
  if (/\.git\b|^(git|ssh|https?)\b/.test(wanted)) return "git";
  if (wanted.startsWith("file:")) return /\.(tgz|tar\.gz)$/.test(wanted) ? "local-tarball" : "local";
  return /^com\.unity\.(modules|feature)\./.test(name) ? "builtin" : "registry";
}

/** What the manifest asks for, what the lock file adds to it, and what is embedded. */
export function listPackagesFromFiles(root: string): ListedPackage[] {
  const packages = join(root, "Packages");
  const { mounts, problems } = new PackageLayout(root);
  const broken = problems.find(({ path }) => path === "Packages/manifest.json");
  if (broken) throw new ScenewardError("UNREADABLE_FILE", `${broken.path}:${broken.line ?? 1}: ${broken.cause}.`);
  const wanted = read(join(packages, "manifest.json"), manifestSchema)?.dependencies ?? {};
  const locked = new Map(Object.entries(read(join(packages, "packages-lock.json"), lockSchema)?.dependencies ?? {}));

  const found = new Map<string, ListedPackage>();
  for (const [name, { version, depth = 0, source }] of locked) {
    if (depth > 0) found.set(name, { name, version, source: source ?? sourceOf(name, version), direct: false });
  }
  for (const [name, version] of Object.entries(wanted)) {
    // A core package has the version that the Editor ships, whatever the manifest asks for.
    const lock = locked.get(name);
    const isBuiltIn = lock?.source === "builtin";
    const source = isBuiltIn ? "builtin" : sourceOf(name, version);
    found.set(name, { name, version: isBuiltIn ? lock.version : version, source, direct: true });
  }
  for (const { path, folder } of mounts.filter((mount) => mount.path.startsWith("Packages/"))) {
    const name = path.slice("Packages/".length);
    const known = dirname(folder) === packages ? { source: "embedded", direct: true } : found.get(name);
    // An old copy can stay in the cache, so a plain version number counts for more than the copy's.
    const isNumbered = known?.source === "registry" || known?.source === "builtin";
    const version = read(join(folder, "package.json"), packageSchema)?.version;
    if (known && !isNumbered && version) found.set(name, { ...known, name, version });
  }
  return [...found.values()];
}
