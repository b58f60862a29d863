import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { ScenewardError } from "../common/errors.ts";
import { namesIn } from "../common/file-probes.ts";
import { findUnityInstall, projectUnityVersion } from "../link/installs.ts";

export interface Compiler {
  /** Unity's own, or the .NET SDK's where the project's Unity is not found. */
  from: "unity" | "sdk";
  /** The `dotnet` that runs it. */
  host: string;
  /** Its csc.dll. */
  csc: string;
}

export interface Search {
  /** Where the running Editor says that it is installed. */
  contentsFolder?: string;
  env?: NodeJS.ProcessEnv;
  platform?: NodeJS.Platform;
}

/** The compiler that this project's snippets and checks use. */
export function findCompiler(root: string, search: Search = {}): Compiler | undefined {
  const { contentsFolder, env = process.env, platform = process.platform } = search;
  const program = platform === "win32" ? "dotnet.exe" : "dotnet";
  const version = projectUnityVersion(root);
  const installed = version && findUnityInstall(version, env, platform)?.contentsFolder;
  for (const contents of [contentsFolder, installed]) {
    // On macOS these folders moved into a subfolder in 6000.3.
    const found =
      contents && (inUnity(contents, program) ?? inUnity(join(contents, "Resources", "Scripting"), program));
    if (found) return found;
  }
  for (const folder of sdkFolders(env, platform, program)) {
    const [host, csc] = [join(folder, program), newestCsc(folder)];
    if (csc !== undefined && existsSync(host)) return { from: "sdk", host, csc };
  }
  return undefined;
}

export function requireCompiler(root: string, search?: Search): Compiler {
  const compiler = findCompiler(root, search);
  if (compiler !== undefined) return compiler;
  const unity = `Unity ${projectUnityVersion(root) ?? ""}`.trim();
  throw new ScenewardError("UNSUPPORTED", `No C# compiler was found: neither that of ${unity} nor a .NET SDK.`, {
    next: "Ask the user to set UNITY_EDITOR to Unity's executable, or to install the .NET SDK.",
  });
}

/** The folder's entries that are versions, oldest first. */
export function versionsIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => /^\d+\./.test(name))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** Up to 6000.4 Unity ships a runtime and a compiler, from 6000.5 a whole SDK, and in its alphas a mix. */
function inUnity(folder: string, program: string): Compiler | undefined {
  const [oldHost, newHost] = [join(folder, "NetCoreRuntime", program), join(folder, "DotNetSdk", program)];
  const [oldCsc, newCsc] = [join(folder, "DotNetSdkRoslyn", "csc.dll"), newestCsc(join(folder, "DotNetSdk"))];
  const pairs: [string, string | undefined][] = [
    [newHost, newCsc],
    [oldHost, oldCsc],
    [newHost, oldCsc],
    [oldHost, newCsc],
  ];
  for (const [host, csc] of pairs) {
    if (csc !== undefined && existsSync(host) && existsSync(csc)) return { from: "unity", host, csc };
  }
  return undefined;
}

function newestCsc(dotnetFolder: string): string | undefined {
  return versionsIn(join(dotnetFolder, "sdk"))
    .map((version) => join(dotnetFolder, "sdk", version, "Roslyn", "bincore", "csc.dll"))
    .findLast((csc) => existsSync(csc));
}

/** An MCP client often starts its servers with a bare PATH, so the usual places are tried too. */
function sdkFolders(env: NodeJS.ProcessEnv, platform: NodeJS.Platform, program: string): string[] {
  const onPath = (env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder !== "" && existsSync(join(folder, program)))
    .map((folder) => dirname(realpathSync(join(folder, program))));
  const usual =
    platform === "win32"
      ? [join(env.ProgramFiles || "C:\\Program Files", "dotnet")]
      : platform === "darwin"
        ? ["/usr/local/share/dotnet"]
        : ["/usr/share/dotnet", "/usr/lib/dotnet"];
  const home = (platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
  return [...(env.DOTNET_ROOT ? [env.DOTNET_ROOT] : []), ...onPath, ...usual, join(home, ".dotnet")];
}
