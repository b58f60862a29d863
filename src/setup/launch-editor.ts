import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, ScenewardError } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import { findUnityInstall, hubFolders, projectUnityVersion } from "../link/installs.ts";
import { isInManifest } from "../link/package-presence.ts";
import { embeddedPackageVersion } from "./install-package.ts";

export interface LaunchOptions {
  env: NodeJS.ProcessEnv;
  batch: boolean;
  unityArguments: string[];
}

export interface Launch {
  pid: number;
  version: string;
  at: number;
  /** What the process printed. */
  outputFile: string;
  /** How it ended, once it has. */
  exit?: string;
}

/** Starts the project's own version of Unity, so that it outlives this process. */
export async function launchEditor(folders: ProjectFolders, options: LaunchOptions): Promise<Launch> {
  const { root } = folders;
  const { version, executable } = findEditor(root, options.env);
  if (embeddedPackageVersion(root) === undefined && !isInManifest(root)) {
    const message = "The project lacks Sceneward's package, so its Editor would never answer.";
    throw new ScenewardError("PACKAGE_MISSING", message, { next: "Run `sceneward init` first." });
  }
  const log = join(root, "Logs", "Editor.log");
  // In batch mode the package listens only when told to. Before Unity 6.5 all projects would share one log.
  const batch = options.batch ? ["-batchmode", "-sceneward", "-logFile", log] : [];
  const outputFile = join(folders.cache, "logs", "editor-output.log");
  for (const file of options.batch ? [log, outputFile] : [outputFile]) mkdirSync(dirname(file), { recursive: true });

  const at = Date.now();
  const output = openSync(outputFile, "w");
  try {
    const child = spawn(executable, ["-projectPath", root, ...batch, ...options.unityArguments], {
      env: options.env,
      detached: true,
      stdio: ["ignore", output, output],
    });
    await once(child, "spawn");
    const launch: Launch = { pid: child.pid ?? 0, version, at, outputFile };
    child.on("exit", (code, signal) => {
      launch.exit = signal ?? `code ${code}`;
    });
    child.unref();
    return launch;
  } catch (cause) {
    const next = `Reinstall Unity ${version} in the Hub.`;
    throw new ScenewardError("NO_EDITOR", `${executable} could not be started: ${messageOf(cause)}`, { next, cause });
  } finally {
    closeSync(output);
  }
}

/** Only the project's own version will do, since any other would upgrade the project. */
function findEditor(root: string, env: NodeJS.ProcessEnv): { version: string; executable: string } {
  const version = projectUnityVersion(root);
  if (version === undefined) {
    const next = "Restore that file, or open the project from the Hub once.";
    throw new ScenewardError("NO_EDITOR", "ProjectSettings/ProjectVersion.txt names no version of Unity.", { next });
  }
  const install = findUnityInstall(version, env);
  if (install) return { version, executable: install.executable };
  const named = env.UNITY_EDITOR ? ` UNITY_EDITOR (${env.UNITY_EDITOR}) is no Editor of that version.` : "";
  const message = `The project needs Unity ${version}, which is not in ${hubFolders(env).join(" or ")}.${named}`;
  const next = "Install that version in the Hub, or name its executable in UNITY_EDITOR.";
  throw new ScenewardError("NO_EDITOR", message, { next });
}
