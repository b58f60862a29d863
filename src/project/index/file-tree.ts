import { type Dirent, readdirSync, type Stats } from "node:fs";
import { basename, sep } from "node:path";
import { systemCode } from "../../common/errors.ts";
import { realPathOrNothing, statOrNothing } from "../../common/file-probes.ts";
import { type Changes, ChangeWatcher } from "./change-watcher.ts";
import { isSameStamp, isSettled, type Stamp, stampOf } from "./file-stamp.ts";
import { Pacer } from "./pacer.ts";
import type { FileProblem, Mount } from "./package-layout.ts";

/** One version of a file or folder. A change gives a new Entry, so an Entry can be the key of a cache. */
export interface Entry {
  readonly path: string;
  readonly file: string;
  readonly isFolder: boolean;
  readonly immutable: boolean;
  readonly size: number;
  /** Undefined when the file was written so recently that another write might not change its times. */
  readonly stamp: Stamp | undefined;
  readonly serial: number;
}

/** By path: the new entry, or undefined for one that is gone. */
export type TreeChanges = Map<string, Entry | undefined>;

interface Folder {
  readonly entry: Entry;
  readonly real: string;
  readonly inode: number;
  readonly device: number;
  readonly files: Map<string, Entry>;
  readonly folders: Map<string, Folder>;
  problems: FileProblem[];
  /** A change to a link's target raises no event here, so such a folder is always listed. */
  hasLinks: boolean;
  covered: boolean;
}

let serial = 0;

/** An entry for content that no tree holds, such as a file of an older commit that was written to `file`. */
export function looseEntry(path: string, file: string, size: number | "folder"): Entry {
  const isFolder = size === "folder";
  return { path, file, isFolder, immutable: false, size: isFolder ? 0 : size, stamp: undefined, serial: ++serial };
}

/** The names that Unity's importer ignores. */
export function isHidden(name: string): boolean {
  return /^\.|~$|^cvs$|\.tmp$/i.test(name);
}

/** The files of a project's mounts, kept current by file events where those are reliable, and otherwise by stat. */
export class FileTree {
  readonly #watcher: ChangeWatcher;
  readonly #mounts = new Map<string, Folder>();
  readonly #byRealPath = new Map<string, Folder>();
  #result: TreeChanges = new Map();
  #events: Changes | undefined;
  /** The folders to list in this refresh; true where events don't tell what changed at or below it. */
  readonly #queue = new Map<Folder, boolean>();
  #deferredLinks: (() => void)[] = [];

  constructor(root: string) {
    this.#watcher = new ChangeWatcher(root);
  }

  /** Not to be called while an earlier call runs. */
  async refresh(currentMounts: () => readonly Mount[]): Promise<TreeChanges> {
    this.#events = await this.#watcher.takeChanges();
    this.#result = new Map();
    this.#refreshMounts(currentMounts());
    for (const folder of this.#byRealPath.values()) {
      const names = this.#events?.get(folder.real);
      // inotify reports the deletion or move of a watched folder under that folder's own name.
      if (names?.get(basename(folder.real))) this.#queue.set(folder, true);
      else if (names || folder.hasLinks || !folder.covered) this.#enqueue(folder, false);
    }
    const pacer = new Pacer();
    do {
      for (const [folder, deep] of this.#queue) {
        this.#queue.delete(folder);
        if (this.#byRealPath.get(folder.real) === folder) await this.#list(folder, deep, pacer);
      }
      // Links come last, so that a folder that can be reached both ways keeps its own path.
      this.#deferredLinks.shift()?.();
    } while (this.#queue.size > 0 || this.#deferredLinks.length > 0);
    return this.#result;
  }

  problems(): FileProblem[] {
    return [...this.#byRealPath.values()].flatMap((folder) => folder.problems);
  }

  close(): void {
    this.#watcher.close();
  }

  #enqueue(folder: Folder, deep: boolean): void {
    this.#queue.set(folder, deep || this.#queue.get(folder) === true);
  }

  #refreshMounts(mounts: readonly Mount[]): void {
    const found = new Map(mounts.map((mount) => [mount.path, { mount, stats: statOrNothing(mount.folder) }]));
    for (const [path, folder] of this.#mounts) {
      const { mount, stats } = found.get(path) ?? {};
      if (mount?.folder === folder.entry.file && stats?.ino === folder.inode && stats.dev === folder.device) {
        if (!this.#events) this.#enqueue(folder, true);
        continue;
      }
      this.#remove(folder);
      this.#mounts.delete(path);
    }
    for (const [path, { mount, stats }] of found) {
      const real = this.#mounts.has(path) || !stats?.isDirectory() ? undefined : realPathOrNothing(mount.folder);
      if (real === undefined || !stats || this.#byRealPath.has(real)) continue;
      this.#mounts.set(path, this.#add(path, mount.folder, real, stats, mount.immutable));
    }
  }

  #add(path: string, file: string, real: string, stats: Stats, immutable: boolean): Folder {
    const entry = { path, file, isFolder: true, immutable, size: 0, stamp: undefined, serial: ++serial };
    const folder: Folder = {
      entry,
      real,
      inode: stats.ino,
      device: stats.dev,
      files: new Map(),
      folders: new Map(),
      problems: [],
      hasLinks: false,
      covered: false,
    };
    this.#byRealPath.set(real, folder);
    this.#result.set(path, entry);
    this.#enqueue(folder, true);
    return folder;
  }

  #remove(top: Folder): void {
    const folders = [top];
    for (const folder of folders) {
      this.#byRealPath.delete(folder.real);
      this.#watcher.release(folder.real);
      this.#result.set(folder.entry.path, undefined);
      for (const entry of folder.files.values()) this.#result.set(entry.path, undefined);
      for (const child of folder.folders.values()) folders.push(child);
    }
  }

  #removeChild(folder: Folder, name: string): void {
    const child = folder.folders.get(name);
    if (child) this.#remove(child);
    const entry = folder.files.get(name);
    if (entry) this.#result.set(entry.path, undefined);
    folder.folders.delete(name);
    folder.files.delete(name);
  }

  async #list(folder: Folder, deep: boolean, pacer: Pacer): Promise<void> {
    const statAll = deep || !folder.covered;
    if (deep) folder.covered = this.#watcher.cover(folder.real, folder.device);
    folder.problems = [];
    folder.hasLinks = false;
    const children = this.#readFolder(folder);
    if (folder.files.size + folder.folders.size > 0) {
      const gone = new Set([...folder.files.keys(), ...folder.folders.keys()]);
      for (const { name } of children) gone.delete(name);
      for (const name of gone) this.#removeChild(folder, name);
    }
    const events = this.#events?.get(folder.real);
    for (const child of children) {
      if (pacer.due) await pacer.rest();
      const { name } = child;
      const isLink = child.isSymbolicLink();
      folder.hasLinks ||= isLink;
      const isQuiet = !statAll && !isLink && !events?.has(name);
      if (isQuiet && (folder.files.has(name) || folder.folders.has(name))) continue;
      const file = folder.entry.file + sep + name;
      const stats = statOrNothing(file);
      if (stats?.isFile()) this.#visitFile(folder, name, file, stats, events?.has(name) === true);
      else if (stats?.isDirectory()) this.#visitFolder(folder, name, stats, isLink, deep || events?.get(name) === true);
      else {
        this.#removeChild(folder, name);
        if (isLink && !stats) this.#addProblem(folder, name, "a link that leads nowhere, or round in a loop");
      }
    }
  }

  #readFolder(folder: Folder): Dirent[] {
    try {
      return readdirSync(folder.entry.file, { withFileTypes: true }).filter(({ name }) => !isHidden(name));
    } catch (error) {
      folder.covered = false;
      const code = systemCode(error);
      if (code !== "ENOENT") folder.problems.push({ path: folder.entry.path, cause: `can't be listed (${code})` });
      return [];
    }
  }

  #visitFile(folder: Folder, name: string, file: string, stats: Stats, touched: boolean): void {
    const stamp = isSettled(stats) ? stampOf(stats) : undefined;
    if (!touched && isSameStamp(stamp, folder.files.get(name)?.stamp)) return;
    if (folder.folders.has(name)) this.#removeChild(folder, name);
    const { path, immutable } = folder.entry;
    const entry = {
      path: `${path}/${name}`,
      file,
      isFolder: false,
      immutable,
      size: stats.size,
      stamp,
      serial: ++serial,
    };
    folder.files.set(name, entry);
    this.#result.set(entry.path, entry);
  }

  #visitFolder(parent: Folder, name: string, stats: Stats, isLink: boolean, deep: boolean): void {
    const file = parent.entry.file + sep + name;
    const real = (isLink && realPathOrNothing(file)) || parent.real + sep + name;
    const known = parent.folders.get(name);
    if (known?.real === real && known.inode === stats.ino) {
      if (deep) this.#enqueue(known, true);
      return;
    }
    this.#removeChild(parent, name);
    const enter = (): void => {
      if (this.#byRealPath.get(parent.real) !== parent) return;
      const twin = this.#byRealPath.get(real);
      if (isLink && (parent.real + sep).startsWith(real.endsWith(sep) ? real : real + sep)) {
        this.#addProblem(parent, name, "a link to a folder that holds it; not followed");
      } else if (twin) {
        // Like a link, it is checked on each refresh, since the other path to the folder may disappear.
        parent.hasLinks = true;
        this.#addProblem(parent, name, `the same folder as ${twin.entry.path}; not read twice`);
      } else {
        const { path, immutable } = parent.entry;
        parent.folders.set(name, this.#add(`${path}/${name}`, file, real, stats, immutable));
      }
    };
    if (isLink) this.#deferredLinks.push(enter);
    else enter();
  }

  #addProblem(folder: Folder, name: string, cause: string): void {
    folder.problems.push({ path: `${folder.entry.path}/${name}`, cause });
  }
}
