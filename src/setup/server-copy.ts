import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { isRecord, readJson } from "../common/json.ts";
import { version } from "../common/release.ts";
import { launcherPath, serversPath } from "./places.ts";
import type { Outcome } from "./report.ts";
import { readUtf8, removeTree, rename, writeText } from "./text-file.ts";

/** The folder of the copy that the project's launcher starts, if both are there. */
export function installedServer(root: string): { folder: string; version: string } | undefined {
  const name = /"\.\/server\/([\w.+-]+)\/dist\/cli\.js"/.exec(readUtf8(join(root, launcherPath)) ?? "")?.[1];
  if (name === undefined) return undefined;
  const folder = join(root, serversPath, name);
  const manifest = readJson(join(folder, "package.json"));
  return isRecord(manifest) && typeof manifest.version === "string" ? { folder, version: manifest.version } : undefined;
}

/**
 * Gives the project its own copy of this server, which always matches its Unity package and outlives npx's cache.
 * Each build has a folder of its own, since a running server loads its parts late and Windows locks its SQLite.
 */
export async function installServer(source: string, root: string, dryRun: boolean): Promise<Outcome> {
  const files = new Map(serverFiles(source).map(([name, path]) => [name, readFileSync(path)]));
  const hash = createHash("sha256");
  for (const [name, bytes] of files) hash.update(`${name}\0${bytes.length}\0`).update(bytes);
  const build = `${version}-${hash.digest("hex").slice(0, 8)}`;
  const servers = join(root, serversPath);
  const target = join(servers, build);
  const previous = installedServer(root)?.folder;
  const intact = [...files].every(([name, bytes]) => hasBytes(join(target, name), bytes));
  if (intact && previous === target) return { action: "unchanged" };
  const action = existsSync(join(root, launcherPath)) ? "updated" : "created";
  if (dryRun) return { action };

  if (!intact) {
    const staged = join(servers, `.${process.pid}`);
    for (const [name, bytes] of files) {
      mkdirSync(dirname(join(staged, name)), { recursive: true });
      writeFileSync(join(staged, name), bytes);
    }
    removeTree(target);
    await rename(staged, target);
  }
  await writeText(join(root, launcherPath), `import "./server/${build}/dist/cli.js";\n`);
  for (const folder of readdirSync(servers).map((name) => join(servers, name))) {
    try {
      if (folder !== target && folder !== previous) removeTree(folder);
    } catch {
      // It is still running, and the next update will try again.
    }
  }
  return { action };
}

/** The Unity package of this release, and of the one that the project has. */
export function shippedPackages(source: string, root: string): string[] {
  return [source, installedServer(root)?.folder].flatMap((folder) => (folder ? [join(folder, "unity")] : []));
}

export function hasSqliteFor(source: string, platform: string): boolean {
  return [...dependenciesOf(source).keys()].some((name) => name.startsWith(`@libsql/${platform}`));
}

function hasBytes(file: string, bytes: Buffer): boolean {
  return existsSync(file) && readFileSync(file).equals(bytes);
}

/** Each file's name in the copy, and its path here. */
function serverFiles(source: string): [string, string][] {
  const under = (name: string, path: string): [string, string][] =>
    statSync(path).isDirectory()
      ? readdirSync(path)
          .filter((child) => child !== "node_modules" && !child.startsWith(".") && !child.endsWith(".tmp"))
          .toSorted()
          .flatMap((child) => under(`${name}/${child}`, join(path, child)))
      : [[name, path]];
  return [
    ...["package.json", "dist", "unity"].flatMap((name) => under(name, join(source, name))),
    ...[...dependenciesOf(source)].flatMap(([name, folder]) => under(`node_modules/${name}`, folder)),
  ];
}

/** The installed packages that this one needs at run time, wherever the package manager has put them. */
function dependenciesOf(folder: string, found = new Map<string, string>()): Map<string, string> {
  const file = join(folder, "package.json");
  const manifest = readJson(file);
  const lists = isRecord(manifest) ? [manifest.dependencies, manifest.optionalDependencies] : [];
  for (const name of lists.filter(isRecord).flatMap(Object.keys)) {
    const places = (createRequire(file).resolve.paths(name) ?? []).map((modules) => join(modules, name));
    const place = places.find((path) => existsSync(join(path, "package.json")));
    // zod is bundled, and is a dependency only for the library's types.
    if (place === undefined || found.has(name) || name === "zod") continue;
    found.set(name, realpathSync(place));
    dependenciesOf(realpathSync(place), found);
  }
  return found;
}
