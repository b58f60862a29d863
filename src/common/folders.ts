import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { messageOf, ScenewardError } from "./errors.ts";
import { sha256 } from "./hashes.ts";

/** Sceneward's own places, as paths from the root. */
export interface FolderLayout {
  state: string;
  cache: string;
  /** The team's rules, which belong in version control. */
  policy: string;
}

export const unityLayout: FolderLayout = {
  state: "UserSettings/Sceneward",
  cache: "Library/Sceneward",
  policy: "ProjectSettings/Sceneward.json",
};

/** For a folder that is no Unity project. */
export const plainLayout: FolderLayout = { state: ".sceneward", cache: ".sceneward/cache", policy: "sceneward.json" };

/** Where Sceneward keeps its own files. Each folder is made when it is first asked for. */
export class ProjectFolders {
  #state: string | undefined;
  #cache: string | undefined;

  constructor(
    readonly root: string,
    /** The Editor's path for the project, when it sees it under another, as from outside a container. */
    readonly editorRoot?: string,
    readonly layout: FolderLayout = unityLayout,
  ) {}

  /** For what must last: people delete Library. */
  get state(): string {
    this.#state ??= this.#prepare("state");
    return this.#state;
  }

  /** For what can be made again. */
  get cache(): string {
    this.#cache ??= this.#prepare("cache");
    return this.#cache;
  }

  #prepare(kind: "state" | "cache"): string {
    try {
      return prepareFolder(join(this.root, this.layout[kind]));
    } catch {
      const key = sha256(this.root).slice(0, 12);
      const fallback = join(userFolder(kind), "sceneward", kind, `${basename(this.root)}-${key}`);
      try {
        return prepareFolder(fallback);
      } catch (cause) {
        const message = `Neither the project's ${this.layout[kind]} nor the user's own folder can be written: ${messageOf(cause)}`;
        throw new ScenewardError("STORE_FAILED", message, { cause });
      }
    }
  }
}

function prepareFolder(folder: string): string {
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  const ignore = join(folder, ".gitignore");
  if (!existsSync(ignore)) writeFileSync(ignore, "*\n");
  return folder;
}

function userFolder(kind: "state" | "cache"): string {
  const { env, platform } = process;
  if (platform === "win32") return env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (platform === "darwin") return join(homedir(), "Library", kind === "state" ? "Application Support" : "Caches");
  if (kind === "state") return env.XDG_STATE_HOME || join(homedir(), ".local", "state");
  return env.XDG_CACHE_HOME || join(homedir(), ".cache");
}
