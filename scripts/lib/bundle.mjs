import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { repositoryRoot } from "./paths.mjs";

/** Bundles one entry point into ES modules, split so that a dynamic import costs nothing until it runs. */
export async function bundle(entryPoints, outdir) {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    absWorkingDir: repositoryRoot,
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: ["libsql"],
    minifyWhitespace: true,
    minifySyntax: true,
    chunkNames: "[name]-[hash]",
    // Bundled CommonJS dependencies call require() for Node's own modules.
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
    write: false,
    logLevel: "warning",
  });
  mkdirSync(outdir, { recursive: true });
  // By rename, and entry points last, so that a server starting meanwhile never loads half a build.
  const isEntry = (file) => basename(file.path, ".js") in entryPoints;
  for (const file of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    const temporary = `${file.path}.${process.pid}.tmp`;
    writeFileSync(temporary, file.contents, { mode: isEntry(file) ? 0o755 : 0o644 });
    renameSync(temporary, file.path);
  }
  return outputFiles.map((file) => basename(file.path));
}

/** The command and the library are bundled apart, so that neither loads the other's files. `clean` makes a release. */
export async function buildCli({ clean = false } = {}) {
  const dist = join(repositoryRoot, "dist");
  const current = await Promise.all([
    bundle({ cli: "src/cli/main.ts" }, dist),
    bundle({ index: "src/library/index.ts" }, dist),
  ]);
  if (!clean) return;
  const kept = new Set(current.flat());
  for (const name of readdirSync(dist)) if (!kept.has(name)) rmSync(join(dist, name), { recursive: true });
  buildTypes(join(dist, "types"));
}

export function buildTypes(folder) {
  const tsc = join(repositoryRoot, "node_modules", "typescript", "bin", "tsc");
  const options = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--rootDir", ".", "--outDir", folder];
  execFileSync(process.execPath, [tsc, ...options], { cwd: repositoryRoot, stdio: ["ignore", 2, 2] });
}
