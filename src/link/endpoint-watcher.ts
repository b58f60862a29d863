import { type FSWatcher, statSync, watch } from "node:fs";
import { join } from "node:path";
import { endpointFolder, endpointName } from "./endpoint.ts";

/** On Windows a watch keeps people from renaming Library, and deleting Library floods it, so there we only poll. */
const watches = process.platform !== "win32";
const pollMs = watches ? 1000 : 200;

/** Calls back when the endpoint file may have changed. The poll is for file systems that report nothing. */
export class EndpointWatcher {
  readonly #poll: NodeJS.Timeout;
  #watcher: FSWatcher | undefined;
  #watched = "";

  constructor(
    private readonly root: string,
    private readonly onChange: () => void,
  ) {
    this.#poll = setInterval(() => this.#look(), pollMs).unref();
    this.#follow();
  }

  close(): void {
    clearInterval(this.#poll);
    this.#watcher?.close();
  }

  #look(): void {
    this.#follow();
    this.onChange();
  }

  /** Watches the deepest folder on the way that exists, since Library comes and goes. */
  #follow(): void {
    if (!watches) return;
    const path = [
      { folder: join(this.root, endpointFolder), entry: endpointName },
      { folder: join(this.root, "Library"), entry: "Sceneward" },
      { folder: this.root, entry: "Library" },
    ];
    try {
      for (const { folder, entry } of path) {
        const stats = statSync(folder, { throwIfNoEntry: false });
        if (stats === undefined) continue;
        const identity = `${folder}:${stats.ino}:${stats.birthtimeMs}`;
        if (identity !== this.#watched) this.#watch(folder, entry, identity);
        return;
      }
    } catch {
      this.#watched = "";
    }
  }

  #watch(folder: string, entry: string, identity: string): void {
    this.#watcher?.close();
    this.#watcher = watch(folder, { persistent: false }, (_event, name) => {
      if (name === null || name === entry) this.#look();
    }).on("error", () => {
      this.#watched = "";
    });
    this.#watched = identity;
    // The next folder down may have been made before this watch began.
    this.#follow();
  }
}
