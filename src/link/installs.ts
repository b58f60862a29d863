import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { readText } from "../common/decode-text.ts";
import { orUndefined } from "../common/errors.ts";
import { statOrNothing } from "../common/file-probes.ts";
import { readJson } from "../common/json.ts";

export interface UnityInstall {
  executable: string;
  /** What Unity calls `applicationContentsPath`: `Data` beside the executable, or the macOS bundle's `Contents`. */
  contentsFolder: string;
}

// Strict, since a version becomes a folder's name. Some releases carry a suffix, as 2022.3.8f1c1 does.
const versionPattern = String.raw`\d+\.\d+\.\d+[a-z]\d+[\w-]*`;

/** Such as "2022.3.76f1". Undefined when the project doesn't say. */
export function projectUnityVersion(root: string): string | undefined {
  const text = orUndefined(() => readText(join(root, "ProjectSettings", "ProjectVersion.txt"))) ?? "";
  return new RegExp(String.raw`m_EditorVersion:\s*(${versionPattern})`).exec(text)?.[1];
}

/** The folders in which the Hub keeps one folder for each version: the user's own choice first. */
export function hubFolders(env: NodeJS.ProcessEnv, platform: NodeJS.Platform = process.platform): string[] {
  const home = (platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
  const [settings, standard] =
    platform === "win32"
      ? [env.APPDATA || join(home, "AppData", "Roaming"), env.ProgramFiles || "C:\\Program Files"]
      : platform === "darwin"
        ? [join(home, "Library", "Application Support"), "/Applications"]
        : [env.XDG_CONFIG_HOME || join(home, ".config"), home];
  const chosen = readJson(join(settings, "UnityHub", "secondaryInstallPath.json"));
  return [...(typeof chosen === "string" && chosen !== "" ? [chosen] : []), join(standard, "Unity", "Hub", "Editor")];
}

/** The Editor that UNITY_EDITOR names, unless its path shows another version; else the Hub's. */
export function findUnityInstall(
  version: string,
  env: NodeJS.ProcessEnv,
  platform: NodeJS.Platform = process.platform,
): UnityInstall | undefined {
  const named = env.UNITY_EDITOR ? resolve(env.UNITY_EDITOR) : undefined;
  const namedVersion = named
    ?.match(new RegExp(versionPattern, "g"))
    ?.at(-1)
    ?.replace(/-(arm64|x86_64)$/, "");
  // The Hub may add the architecture to a version's folder. The machine's own comes first.
  const suffixes = process.arch === "arm64" ? ["", "-arm64", "-x86_64"] : ["", "-x86_64", "-arm64"];
  const fromHub = hubFolders(env, platform).flatMap((folder) =>
    suffixes.map((suffix) => join(folder, version + suffix)),
  );
  return [...(named !== undefined && (namedVersion ?? version) === version ? [named] : []), ...fromHub]
    .map((path) => installAt(path, platform))
    .find((install) => install !== undefined);
}

/** `path` is the executable, a macOS bundle, or a version's folder. */
function installAt(path: string, platform: NodeJS.Platform): UnityInstall | undefined {
  const inBundle = join("Contents", "MacOS", "Unity");
  const inside =
    platform === "darwin"
      ? [inBundle, join("Unity.app", inBundle)]
      : [join("Editor", platform === "win32" ? "Unity.exe" : "Unity")];
  const executable = [path, ...inside.map((part) => join(path, part))].find((file) => statOrNothing(file)?.isFile());
  if (executable === undefined) return undefined;
  const folder = dirname(executable);
  return { executable, contentsFolder: platform === "darwin" ? dirname(folder) : join(folder, "Data") };
}
