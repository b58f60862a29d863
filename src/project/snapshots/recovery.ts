import { mkdirSync } from "node:fs";
import { dirname, extname, join, relative, sep } from "node:path";
import { writeAtomically } from "../../common/atomic-write.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { statOf } from "../files/disk.ts";

/** One operation's copies of what its revert discards, where a person can find them. The Editor writes here too. */
export class RecoveryFolder {
  readonly #folder: string;
  /** Copies are made several at a time, so a name is taken before its file exists. */
  readonly #taken = new Set<string>();

  constructor(
    private readonly folders: ProjectFolders,
    operation: string,
  ) {
    this.#folder = join(folders.state, "recovery", operation);
  }

  /** Relative to the project's root, unless the folder lies outside a read-only project. */
  get path(): string {
    const local = relative(this.folders.root, this.#folder);
    return local.startsWith("..") ? this.#folder : local.replaceAll(sep, "/");
  }

  /** Copies a project file under its path. No earlier copy is replaced. */
  async keep(path: string): Promise<void> {
    const names = path.split("/");
    const free = names.reduce((above, name, index) => this.#place(above, name, index < names.length - 1), this.#folder);
    this.#taken.add(free);
    mkdirSync(dirname(free), { recursive: true });
    await writeAtomically(free, { copyOf: join(this.folders.root, path) });
  }

  /** A name that is taken gets a number. One path can have been both a file and a folder, so this goes for folders too. */
  #place(above: string, name: string, isFolder: boolean): string {
    const extension = extname(name);
    const stem = name.slice(0, name.length - extension.length);
    for (let number = 1; ; number++) {
      const place = join(above, number === 1 ? name : `${stem}.${number}${extension}`);
      const stats = statOf(place);
      if (!this.#taken.has(place) && (stats === undefined || (isFolder && stats.isDirectory()))) return place;
    }
  }
}
