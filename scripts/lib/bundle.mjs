import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, relative, sep } from "node:path";
import { repositoryRoot } from "./paths.mjs";

// Bundled CommonJS dependencies call require() for Node's own modules.
const requireShim =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';

/**
 * esbuild makes a chunk for each set of dynamic imports that share code, which cuts what every start loads into dozens
 * of files. Here each of our dynamic imports also imports `core`, so all that `core` needs stays in one.
 */
function inOneChunk(core) {
  return {
    name: "in-one-chunk",
    setup(build) {
      build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined;
        return { namespace: "lazy", path: relative(repositoryRoot, join(resolveDir, path)).replaceAll(sep, "/") };
      });
      build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
        contents: `import "./${core}"; export * from "./${path}";`,
        resolveDir: repositoryRoot,
      }));
    },
  };
}

/** By the name that `src/formats/csharp/wasm-files.ts` exports. */
const wasmFiles = {
  runtimeFile: "web-tree-sitter/web-tree-sitter.wasm",
  grammarFile: "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm",
};

/** In the source these files are found in node_modules. In a bundle they lie beside it. */
const wasmBesideBundle = {
  name: "wasm-beside-bundle",
  setup(build) {
    const lines = Object.entries(wasmFiles).map(
      ([name, file]) => `export const ${name} = fileURLToPath(new URL("${basename(file)}", import.meta.url));`,
    );
    const contents = ['import { fileURLToPath } from "node:url";', ...lines].join("\n");
    build.onLoad({ filter: /wasm-files\.ts$/, namespace: "file" }, () => ({ contents }));
  },
};

function copyWasmFiles(dist) {
  mkdirSync(dist, { recursive: true });
  return Object.values(wasmFiles).map((file) => {
    replaceFile(join(dist, basename(file)), readFileSync(createRequire(import.meta.url).resolve(file)), 0o644);
    return basename(file);
  });
}

/** A server may start during a build, so each file appears by a rename. */
function replaceFile(path, contents, mode) {
  const temporary = `${path}.${process.pid}.tmp`;
  writeFileSync(temporary, contents, { mode });
  renameSync(temporary, path);
}

/** Bundles entry points into ES modules, split so that a dynamic import costs nothing until it runs. Returns their names. */
export async function bundle(entryPoints, outdir, plugins = []) {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    absWorkingDir: repositoryRoot,
    entryPoints,
    outdir,
    plugins: [...plugins, wasmBesideBundle],
    bundle: true,
    splitting: true,
    chunkNames: "[name]-[hash]",
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: ["libsql"],
    banner: { js: requireShim },
    minifyWhitespace: true,
    minifySyntax: true,
    write: false,
    logLevel: "warning",
  });
  // The entry points come last, so that a server that starts meanwhile finds all that they import.
  const isEntry = ({ path }) => basename(path, ".js") in entryPoints;
  mkdirSync(outdir, { recursive: true });
  for (const { path, contents, text } of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    replaceFile(path, contents, text.startsWith("#!") ? 0o755 : 0o644);
  }
  return outputFiles.map(({ path }) => basename(path));
}

/** Writes the command and the library to `dist`. `clean` makes a release: nothing else stays, and the types are added. */
export async function buildCli({ dist = join(repositoryRoot, "dist"), clean = false } = {}) {
  // They are bundled apart: the library exports all of zod, which shared chunks would make the command load too.
  const bundles = [
    copyWasmFiles(dist),
    bundle({ cli: "src/cli/bin.ts" }, dist, [inOneChunk("src/cli/program.ts")]),
    bundle({ index: "src/library/index.ts" }, dist),
  ];
  const current = (await Promise.all(bundles)).flat();
  if (!clean) return;
  for (const name of readdirSync(dist)) if (!current.includes(name)) rmSync(join(dist, name), { recursive: true });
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
