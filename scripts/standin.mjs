// Builds the stand-in Editor if it is stale, and runs it. See docs/standin.md.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { compileForMono, monoLibraries, nunitLibraries, roslyn } from "./lib/dotnet.mjs";
import { repositoryRoot } from "./lib/paths.mjs";
import { ensureToolchain } from "./lib/toolchain.mjs";

const builds = join(repositoryRoot, ".build", "standin");
const dayMs = 24 * 60 * 60 * 1000;

// Unity logs an exception that escapes a script's thread, and goes on.
const configuration = '<configuration><runtime><legacyUnhandledExceptionPolicy enabled="1"/></runtime></configuration>';

const unityArguments = {
  "--batch": ["-batchmode"],
  "--import-worker": ["-adb2", "-batchMode", "-name", "AssetImportWorker0"],
  "--clone": ["--virtual-project-clone", "-readonly"],
};

function sourcesOf(assembly) {
  const folder = join(repositoryRoot, "test", "standin", assembly);
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".cs"));
  return names.sort().map((name) => join(folder, name));
}

function removeOldBuilds() {
  for (const name of existsSync(builds) ? readdirSync(builds) : []) {
    const made = statSync(join(builds, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - made > dayMs) rmSync(join(builds, name), { recursive: true, force: true });
  }
}

/** Each version of the sources has its own folder, so that a build never changes under a running stand-in. */
function build() {
  const [native, engine, editor] = ["Native", "UnityEngine", "UnityEditor"].map(sourcesOf);
  const hash = createHash("sha256").update(roslyn().csc);
  for (const path of [...native, ...engine, ...editor]) hash.update(path).update(readFileSync(path));
  const folder = join(builds, hash.digest("hex").slice(0, 16));
  if (existsSync(join(folder, "Unity.exe.config"))) return folder;
  removeOldBuilds();
  const references = [];
  for (const [name, sources] of Object.entries({
    "Unity.exe": native,
    "UnityEngine.dll": engine,
    "UnityEditor.dll": editor,
  })) {
    references.push(compileForMono({ sources, output: join(folder, name), references }));
  }
  writeFileSync(join(folder, "Unity.exe.config"), configuration);
  return folder;
}

function testFrameworkFor(project) {
  const manifest = join(project, "Packages", "manifest.json");
  if (!existsSync(manifest) || !readFileSync(manifest, "utf8").includes("com.unity.test-framework")) return {};
  const { framework } = nunitLibraries();
  return {
    STANDIN_TEST_FRAMEWORK: join(repositoryRoot, "test", "standin", "TestFramework"),
    STANDIN_NUNIT: framework,
    MONO_PATH: dirname(framework),
  };
}

/** What to spawn to open `dir`: Mono itself, so that the child's process id is the Editor's. */
export function standinCommand(dir, flags = []) {
  const { mono } = ensureToolchain(["dotnet", "mono"]);
  const folder = build();
  const project = existsSync(dir) ? realpathSync(dir) : resolve(dir);
  const split = flags.includes("--") ? flags.indexOf("--") : flags.length;
  const own = flags.slice(0, split);
  const unitys = [
    "-projectpath",
    project,
    ...own.flatMap((flag) => unityArguments[flag] ?? []),
    ...flags.slice(split + 1),
  ];
  return {
    command: mono.program,
    args: ["--debug", join(folder, "Unity.exe"), project, ...own, "--", ...unitys],
    env: {
      STANDIN_ENGINE: join(folder, "UnityEngine.dll"),
      STANDIN_EDITOR: join(folder, "UnityEditor.dll"),
      STANDIN_CACHE: join(folder, "scripts"),
      STANDIN_PACKAGE: join(repositoryRoot, "unity"),
      STANDIN_MODELS: join(repositoryRoot, "test", "standin", "Packages"),
      STANDIN_LIBRARIES: monoLibraries(),
      STANDIN_DOTNET: roslyn().host,
      STANDIN_CSC: roslyn().csc,
      ...testFrameworkFor(project),
    },
  };
}

function main([dir, ...flags]) {
  if (!dir || dir.startsWith("--")) {
    console.error("Usage: npm run --silent standin -- DIR [options]. See docs/standin.md.");
    process.exit(2);
  }
  // npm runs scripts in the package's folder, and paths are meant from where it was called.
  if (process.env.npm_lifecycle_event === "standin" && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  const { command, args, env } = standinCommand(dir, flags);
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

if (
  process.argv[1] &&
  existsSync(process.argv[1]) &&
  realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)
) {
  main(process.argv.slice(2));
}
