import { spawnSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { repositoryRoot } from "./paths.mjs";
import { ensureToolchain } from "./toolchain.mjs";

const cacheRoot = join(repositoryRoot, ".build", "cache");
const cacheLifetimeMs = 7 * 24 * 60 * 60 * 1000;

/** The dotnet program, and the SDK's csc.dll for it to run. */
export function roslyn() {
  const { program, sdk } = ensureToolchain(["dotnet"]).dotnet;
  return { host: program, csc: join(sdk, "Roslyn", "bincore", "csc.dll") };
}

export function monoLibraries() {
  return ensureToolchain(["mono"]).mono.libraries;
}

function dotnet(purpose, args, cwd) {
  const env = { ...process.env, DOTNET_NOLOGO: "1", DOTNET_CLI_TELEMETRY_OPTOUT: "1" };
  const { error, status, stdout, stderr } = spawnSync(roslyn().host, args, { cwd, env, encoding: "utf8" });
  if (error) throw error;
  if (status !== 0) throw new Error(`Could not ${purpose}:\n${stdout}${stderr}`);
}

function pruneCache() {
  for (const name of readdirSync(cacheRoot)) {
    const folder = join(cacheRoot, name);
    const lastUse = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - lastUse > cacheLifetimeMs) rmSync(folder, { recursive: true, force: true });
  }
}

/** The folder that `build` fills for these inputs. It appears by rename, so concurrent callers see all or nothing. */
function cached(inputs, build) {
  const folder = join(cacheRoot, digest(JSON.stringify(inputs)).slice(0, 32));
  if (existsSync(folder)) {
    utimesSync(folder, new Date(), new Date());
    return folder;
  }
  mkdirSync(cacheRoot, { recursive: true });
  pruneCache();
  const scratch = mkdtempSync(`${folder}-`);
  try {
    build(scratch);
    renameSync(scratch, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return folder;
}

function digest(content) {
  return createHash("sha256").update(content).digest("hex");
}

/** Copies by rename and only on a change, since a running Mono may have the old file mapped. */
function publish(from, to) {
  if (existsSync(to) && readFileSync(to).equals(readFileSync(from))) return;
  const temporary = `${to}.${randomUUID()}.tmp`;
  cpSync(from, temporary);
  renameSync(temporary, to);
}

/**
 * Compiles C# 9 for Mono, with nullable on and warnings as errors, and returns the output's absolute path. A .pdb goes
 * beside it. Paths are absolute or relative to the repository. mscorlib, System and System.Core are always referred
 * to, and a reference such as "System.Xml.dll" names another of Mono's libraries. `target` is "library" or "exe".
 */
export function compileForMono({ sources, output, target, references = [], defines = [] }) {
  const outputPath = resolve(repositoryRoot, output);
  const name = basename(outputPath);
  const sourcePaths = sources.map((source) => resolve(repositoryRoot, source)).sort();
  const referencePaths = ["mscorlib.dll", "System.dll", "System.Core.dll", ...references].map((reference) =>
    resolve(basename(reference) === reference ? monoLibraries() : repositoryRoot, reference),
  );
  const options = [
    ...["-nologo", "-nostdlib", "-utf8output", "-langversion:9", "-nullable:enable", "-warnaserror"],
    ...["-deterministic", "-debug:portable", `-target:${target ?? (name.endsWith(".exe") ? "exe" : "library")}`],
    `-out:"${name}"`,
    ...defines.map((symbol) => `-define:${symbol}`),
    ...[...new Set(referencePaths)].map((path) => `-reference:"${path}"`),
    ...sourcePaths.map((path) => `"${path}"`),
  ];
  const { csc } = roslyn();
  const contents = () => [...referencePaths, ...sourcePaths].map((path) => digest(readFileSync(path))).join();
  const before = contents();
  const folder = cached([csc, options, before], (scratch) => {
    writeFileSync(join(scratch, "options.rsp"), options.join("\n"));
    // The path map keeps the scratch folder's name out of the assembly. The compiler server ends once it is idle.
    const pathMap = `-pathmap:${scratch.replace(/[,=]/g, "$&$&")}=.`;
    dotnet(`compile ${name}`, [csc, "-noconfig", "-shared", "-keepalive:120", pathMap, "@options.rsp"], scratch);
    if (contents() !== before) throw new Error(`The sources of ${name} changed while it was compiled. Run this again.`);
  });
  mkdirSync(dirname(outputPath), { recursive: true });
  for (const file of [name.replace(/\.\w+$/, ".pdb"), name]) {
    publish(join(folder, file), join(dirname(outputPath), file));
  }
  return outputPath;
}

/** The folder of one NuGet package's files, restored once. */
export function nugetPackage(id, version) {
  const folder = cached(["nuget", id, version], (scratch) => {
    const project = `<Project Sdk="Microsoft.NET.Sdk">
      <PropertyGroup>
        <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
        <NuGetAudit>false</NuGetAudit>
      </PropertyGroup>
      <ItemGroup><PackageDownload Include="${id}" Version="[${version}]" /></ItemGroup>
    </Project>`;
    writeFileSync(join(scratch, "download.csproj"), project);
    dotnet(`restore ${id} ${version}`, ["restore", "--packages", "packages", "--disable-build-servers"], scratch);
  });
  return join(folder, "packages", id.toLowerCase(), version);
}

/** NUnit 3 for Mono: the `framework` to refer to, and the console `runner`. Build a library and call runNUnit. */
export function nunitLibraries() {
  return {
    framework: join(nugetPackage("NUnit", "3.14.0"), "lib", "net45", "nunit.framework.dll"),
    runner: join(nugetPackage("NUnit.ConsoleRunner", "3.15.2"), "tools", "nunit3-console.exe"),
  };
}

/** Runs a test library on Mono, and returns spawnSync's result. `args` are NUnit's, such as --where. */
export function runNUnit(assembly, args = [], spawnOptions = {}) {
  const { framework, runner } = nunitLibraries();
  const folder = dirname(assembly);
  publish(framework, join(folder, basename(framework)));
  const command = ["--debug", runner, assembly, "--inprocess", "--noheader", "--noresult", `--work=${folder}`, ...args];
  return spawnSync(ensureToolchain(["mono"]).mono.program, command, { encoding: "utf8", ...spawnOptions });
}
