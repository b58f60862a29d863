import { execFileSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import * as z from "zod";
import { messageOf, orUndefined, ScenewardError } from "../common/errors.ts";
import { parseJson } from "../common/json.ts";

/** Where this user's clients keep their settings, and how they are to start Node. */
export interface Machine {
  home: string;
  env: NodeJS.ProcessEnv;
  /** Where desktop programs keep their settings. */
  appData: string;
  /** Only where the desktop is Windows. */
  localAppData?: string;
  node: string;
  /** The project's folder as that Node sees it. */
  serverRoot: string;
  separator: string;
  /** Under WSL: Windows' own path to its Node, and that Node's version. */
  windowsNode?: { path: string; version: string; arch: string };
}

const askTimeoutMs = 15_000;
const windowsFacts = z.object({
  path: z.string(),
  version: z.string(),
  arch: z.string(),
  appData: z.string(),
  localAppData: z.string(),
});

export function describeMachine(root: string, env: NodeJS.ProcessEnv, platform = process.platform): Machine {
  const home = (platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
  const common = { home, env, node: lastingNode(process.execPath, env), serverRoot: root, separator: "/" };
  if (platform === "darwin") return { ...common, appData: join(home, "Library", "Application Support") };
  if (platform === "win32") {
    const appData = env.APPDATA || join(home, "AppData", "Roaming");
    return { ...common, separator: "\\", appData, localAppData: env.LOCALAPPDATA || join(home, "AppData", "Local") };
  }
  const serverRoot = windowsPathUnderWsl(root, env);
  if (serverRoot !== undefined) return { ...common, serverRoot, separator: "\\", ...findWindowsNode(env) };
  return { ...common, appData: env.XDG_CONFIG_HOME || join(home, ".config") };
}

/** A path to Node that stays valid after an upgrade, if the installer keeps such a link, and after npx clears its cache. */
export function lastingNode(execPath: string, env: NodeJS.ProcessEnv): string {
  if (/[\\/]_npx[\\/]/.test(execPath)) {
    const others = onPath(process.platform === "win32" ? "node.exe" : "node", env).map((path) => realpathSync(path));
    const other = others.find((path) => !/[\\/]_npx[\\/]/.test(path));
    return other === undefined ? execPath : lastingNode(other, env);
  }
  const link = execPath
    .replace(/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/")
    .replace(/^(\/snap\/[^/]+)\/\d+\//, "$1/current/");
  return existsSync(link) && realpathSync(link) === execPath ? link : execPath;
}

/** Under WSL, a project on one of Windows' drives belongs to an Editor on Windows, whose loopback is not ours. */
export function windowsPathUnderWsl(root: string, env: NodeJS.ProcessEnv): string | undefined {
  if (process.platform !== "linux" || !(env.WSL_DISTRO_NAME || env.WSL_INTEROP)) return undefined;
  // A container that inherited WSL's variables has no wslpath.
  const path = orUndefined(() => outputOf("wslpath", ["-w", root], env)) ?? "";
  return /^[a-z]:\\/i.test(path) ? path : undefined;
}

function findWindowsNode(env: NodeJS.ProcessEnv): Pick<Machine, "node" | "appData" | "localAppData" | "windowsNode"> {
  const linuxPath = (path: string): string => outputOf("wslpath", ["-u", path], env);
  try {
    const found = onPath("node.exe", env)[0] ?? linuxPath("C:\\Program Files\\nodejs\\node.exe");
    const script =
      "JSON.stringify({path:process.execPath,version:process.versions.node,arch:process.arch," +
      "appData:process.env.APPDATA,localAppData:process.env.LOCALAPPDATA})";
    const { appData, localAppData, ...windowsNode } = windowsFacts.parse(
      parseJson(outputOf(found, ["-p", script], env)),
    );
    const node = linuxPath(windowsNode.path);
    return { node, appData: linuxPath(appData), localAppData: linuxPath(localAppData), windowsNode };
  } catch (cause) {
    const message = `Under WSL the server must run in Windows' own Node to reach Unity, and that did not start: ${messageOf(cause)}`;
    const next = "Install Node 22.13 or newer on Windows, open a new WSL shell, and try again.";
    throw new ScenewardError("INSTALL_FAILED", message, { next, cause });
  }
}

function onPath(name: string, env: NodeJS.ProcessEnv): string[] {
  const folders = (env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).filter((path) => existsSync(path));
}

function outputOf(program: string, args: string[], env: NodeJS.ProcessEnv): string {
  return execFileSync(program, args, { env, encoding: "utf8", timeout: askTimeoutMs, stdio: "pipe" }).trim();
}
