import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { isDiskFull, messageOf, ScenewardError } from "./errors.ts";
import { statOrNothing } from "./file-probes.ts";
import { sha256 } from "./hashes.ts";
import { findMovedFolder, folderIdentity } from "./moved-folder.ts";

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

/** Where Sceneward keeps its own files. Each folder is made when it is asked for, and again if it has been deleted. */
export class ProjectFolders {
  readonly #chosen: { state?: string; cache?: string } = {};
  readonly #given: string;
  #root: string;
  #identity: string | undefined;

  constructor(
    root: string,
    /** The Editor's path for the project, when it sees it under another, as from outside a container. */
    readonly editorRoot?: string,
    readonly layout: FolderLayout = unityLayout,
  ) {
    this.#given = this.#root = root;
    this.#identity = folderIdentity(root);
  }

  get root(): string {
    return this.#root;
  }

  /**
   * Follows the project if its folder has been moved, and returns whether it did. A folder at the path that was given
   * always wins, so a project that was put aside as a backup is left alone once another has taken its place.
   */
  followMove(): boolean {
    const identity = this.#identity;
    const place =
      [this.#given, this.#root].find((folder) => existsSync(folder)) ??
      (identity && findMovedFolder(this.#root, identity));
    if (!place) return false;
    this.#identity = folderIdentity(place);
    if (place === this.#root) return false;
    this.#root = place;
    this.#chosen.state = this.#chosen.cache = undefined;
    return true;
  }

  /** For what must last: people delete Library. */
  get state(): string {
    return this.#folder("state");
  }

  /** For what can be made again. */
  get cache(): string {
    return this.#folder("cache");
  }

  #folder(kind: "state" | "cache"): string {
    const chosen = this.#chosen[kind];
    if (chosen !== undefined && isIgnoredByGit(chosen)) return chosen;
    // Making the folder again would bring an empty project back to life at the old place.
    if (!existsSync(this.root)) {
      throw new ScenewardError("NOT_A_PROJECT", `The project's folder ${this.root} has been moved or deleted.`, {
        next: "Ask the user to put it back, or to start Sceneward in its new place. Its journal has moved with it.",
      });
    }
    try {
      this.#chosen[kind] = chosen === undefined ? this.#choose(kind) : prepareFolder(chosen);
      return this.#chosen[kind];
    } catch (cause) {
      const message = `Sceneward's folder ${this.layout[kind]} can't be written: ${messageOf(cause)}`;
      throw new ScenewardError("STORE_FAILED", message, { cause });
    }
  }

  /** For a read-only project, the folder is among the user's own. */
  #choose(kind: "state" | "cache"): string {
    try {
      return prepareFolder(join(this.root, this.layout[kind]));
    } catch (error) {
      // A full disk passes, and the project's next server would not find what was kept elsewhere meanwhile.
      if (kind === "state" && isDiskFull(error)) throw error;
      const key = sha256(this.root).slice(0, 12);
      return prepareFolder(join(userFolder(kind), "sceneward", kind, `${basename(this.root)}-${key}`));
    }
  }
}

/** A full disk leaves the file empty. */
function isIgnoredByGit(folder: string): boolean {
  return Boolean(statOrNothing(join(folder, ".gitignore"))?.size);
}

function prepareFolder(folder: string): string {
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  if (!isIgnoredByGit(folder)) writeFileSync(join(folder, ".gitignore"), "*\n");
  return folder;
}

function userFolder(kind: "state" | "cache"): string {
  const { env, platform } = process;
  if (platform === "win32") return env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (platform === "darwin") return join(homedir(), "Library", kind === "state" ? "Application Support" : "Caches");
  if (kind === "state") return env.XDG_STATE_HOME || join(homedir(), ".local", "state");
  return env.XDG_CACHE_HOME || join(homedir(), ".cache");
}
