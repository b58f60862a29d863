import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { messageOf, ScenewardError } from "./errors.ts";

/** Where Sceneward keeps its own files. Each folder is made when it is first asked for. */
export class ProjectFolders {
  #state: string | undefined;
  #cache: string | undefined;

  constructor(
    readonly root: string,
    /** The Editor's path for the project, when it sees it under another, as from outside a container. */
    readonly editorRoot?: string,
  ) {}

  /** For what must last: people delete Library. */
  get state(): string {
    this.#state ??= this.#prepare("UserSettings", "state");
    return this.#state;
  }

  /** For what can be made again. */
  get cache(): string {
    this.#cache ??= this.#prepare("Library", "cache");
    return this.#cache;
  }

  #prepare(parent: string, kind: "state" | "cache"): string {
    try {
      return prepareFolder(join(this.root, parent, "Sceneward"));
    } catch {
      const key = createHash("sha256").update(this.root).digest("hex").slice(0, 12);
      const fallback = join(userFolder(kind), "sceneward", kind, `${basename(this.root)}-${key}`);
      try {
        return prepareFolder(fallback);
      } catch (cause) {
        const message = `Neither the project's ${parent} nor the user's own folder can be written: ${messageOf(cause)}`;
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
