import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { repositoryRoot } from "./paths.mjs";

async function compile(options) {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    absWorkingDir: repositoryRoot,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: ["libsql"],
    minifyWhitespace: true,
    minifySyntax: true,
    write: false,
    logLevel: "warning",
    ...options,
  });
  return outputFiles;
}

/** By rename, so that a server starting meanwhile never loads half a file. */
function place(folder, name, contents, mode = 0o644) {
  mkdirSync(folder, { recursive: true });
  const temporary = join(folder, `${name}.${process.pid}.tmp`);
  writeFileSync(temporary, contents, { mode });
  renameSync(temporary, join(folder, name));
  return name;
}

/** Bundles entry points into ES modules, split so that a dynamic import costs nothing until it runs. */
export async function bundle(entryPoints, outdir) {
  // Bundled CommonJS dependencies call require() for Node's own modules.
  const js =
    'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';
  const files = await compile({ entryPoints, outdir, splitting: true, chunkNames: "[name]-[hash]", banner: { js } });
  const isEntry = (file) => basename(file.path, ".js") in entryPoints;
  return files
    .toSorted((a, b) => isEntry(a) - isEntry(b))
    .map((file) => place(outdir, basename(file.path), file.contents));
}

/** The command: one function, whose dynamic imports still run only when reached, and the launcher that caches its code. */
export async function bundleCommand(outdir) {
  const [{ contents }] = await compile({
    entryPoints: ["src/cli/main.ts"],
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "launcherUrl" },
    banner: { js: '(function(require,launcherUrl){"use strict";' },
    footer: { js: "})" },
  });
  const program = `program-${createHash("sha256").update(contents).digest("hex").slice(0, 12)}.cjs`;
  const [launcher] = await compile({
    entryPoints: ["src/cli/launcher.ts"],
    define: { PROGRAM_FILE: JSON.stringify(program) },
  });
  return [place(outdir, program, contents), place(outdir, "cli.js", launcher.contents, 0o755)];
}

/** Writes the command and the library to dist. `clean` makes a release: nothing else stays, and the types are added. */
export async function buildCli({ clean = false } = {}) {
  const dist = join(repositoryRoot, "dist");
  const current = await Promise.all([bundleCommand(dist), bundle({ index: "src/library/index.ts" }, dist)]);
  if (!clean) return;
  const kept = new Set(current.flat());
  for (const name of readdirSync(dist)) if (!kept.has(name)) rmSync(join(dist, name), { recursive: true });
  buildTypes(join(dist, "types"));
}

export function buildTypes(folder) {
  const tsc = join(repositoryRoot, "node_modules", "typescript", "bin", "tsc");
  const options = [
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--noCheck",
    "--rootDir",
    ".",
    "--outDir",
    folder,
  ];
  execFileSync(process.execPath, [tsc, ...options], { cwd: repositoryRoot, stdio: ["ignore", 2, 2] });
}
