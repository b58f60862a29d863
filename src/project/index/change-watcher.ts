import { type FSWatcher, realpathSync, unlinkSync, watch, writeFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { systemCode } from "../../common/errors.ts";
import { ProjectFolders } from "../../common/folders.ts";
import { isOnLocalDrive } from "./local-drive.ts";

/** By a folder's real path: the names in it that had an event, and whether that may have replaced what they name. */
export type Changes = Map<string, Map<string, boolean>>;

/** Node doesn't report a full inotify queue (16,384 events), so no burst that comes anywhere near it is trusted. */
const burstLimit = 2000;
const markerWaitMs = 500;
const markerFailureLimit = 3;
/** macOS drops events without Node saying so; this bounds how long such a loss could last. */
const recursiveTrustMs = 30_000;

let markerCount = 0;

/**
 * Says what changed since it was last asked. To be sure that no event is still on its way, it writes a marker file
 * and waits for that file's event. That works only for events in the marker's queue. On Linux all watches of a process
 * share one queue, so any folder can be covered. Elsewhere one recursive watch covers the project's folder, which
 * holds the marker, and the caller checks folders outside it with stat.
 */
export class ChangeWatcher {
  readonly #recursive = process.platform === "darwin" || process.platform === "win32";
  readonly #watches = new Map<string, FSWatcher>();
  readonly #localDevices = new Map<number, boolean>();
  #changes: Changes = new Map();
  #events = 0;
  #disabled = !this.#recursive && process.platform !== "linux";
  #markerFailures = 0;
  #session: { watcher: FSWatcher; root: string; markerFolder: string; startedAt: number } | undefined;
  #awaited: { name: string; finish(seen: boolean): void } | undefined;

  constructor(readonly root: string) {}

  /** Undefined when it can't tell. The caller must then look at everything, and `cover` each folder again. */
  async takeChanges(): Promise<Changes | undefined> {
    const complete = await this.#drain();
    const changes = this.#changes;
    this.#changes = new Map();
    this.#events = 0;
    if (complete) return changes;
    this.#stop();
    this.#start();
    return undefined;
  }

  /** Call it before listing a folder. False means that changes in that folder will not be reported. */
  cover(folder: string, device: number): boolean {
    if (!this.#session) return false;
    if (this.#recursive) return folder.startsWith(this.#session.root + sep);
    // A folder that was deleted and made again has lost its watch, even where it got its old inode back.
    const old = this.#watches.get(folder);
    this.#watches.delete(folder);
    try {
      if (!this.#isLocal(folder, device)) return false;
      const watcher = this.#watch(folder, false, (name, renamed) => this.#record(folder, name, renamed));
      this.#watches.set(folder, watcher);
      return true;
    } catch (error) {
      // The user's watches are used up: give ours back, for the programs that can't do without.
      if (systemCode(error) === "ENOSPC" || systemCode(error) === "EMFILE") this.close();
      return false;
    } finally {
      old?.close();
    }
  }

  release(folder: string): void {
    this.#watches.get(folder)?.close();
    this.#watches.delete(folder);
  }

  close(): void {
    this.#disabled = true;
    this.#stop();
  }

  #start(): void {
    if (this.#disabled) return;
    try {
      const root = realpathSync.native(this.root);
      // Made anew each time, since people delete Library.
      const markerFolder = realpathSync.native(new ProjectFolders(this.root).cache);
      if (this.#recursive && !(markerFolder.startsWith(root + sep) && isOnLocalDrive(root))) return;
      const watcher = this.#recursive
        ? this.#watch(root, true, (name, renamed) => this.#recordBelow(root, name, renamed))
        : this.#watch(markerFolder, false, () => this.#count());
      this.#session = { watcher, root, markerFolder, startedAt: Date.now() };
    } catch {
      // The next call tries again. Until then, the caller checks every file with stat.
    }
  }

  #stop(): void {
    this.#session?.watcher.close();
    this.#session = undefined;
    for (const watcher of this.#watches.values()) watcher.close();
    this.#watches.clear();
    this.#awaited?.finish(false);
  }

  #watch(folder: string, recursive: boolean, report: (name: string, renamed: boolean) => void): FSWatcher {
    return watch(folder, { persistent: false, recursive }, (event, name) => {
      if (name === null) this.#distrustEvents();
      else if (this.#awaited && name.endsWith(this.#awaited.name)) this.#awaited.finish(true);
      else report(name, event === "rename");
    }).on("error", () => this.#distrustEvents());
  }

  #recordBelow(root: string, name: string, renamed: boolean): void {
    const file = join(root, name);
    // Windows may report a file by its short name, which matches nothing that we know.
    if (/~\d/.test(name)) this.#distrustEvents();
    else this.#record(dirname(file), basename(file), renamed);
  }

  #record(folder: string, name: string, renamed: boolean): void {
    this.#count();
    if (this.#events > burstLimit) return;
    const names = this.#changes.get(folder) ?? new Map<string, boolean>();
    this.#changes.set(folder, names.set(name, renamed || names.get(name) === true));
  }

  #count(): void {
    if (++this.#events > burstLimit) this.#distrustEvents();
  }

  #distrustEvents(): void {
    this.#events = Number.POSITIVE_INFINITY;
    this.#awaited?.finish(false);
  }

  /** True once every event from before the call has been recorded. */
  async #drain(): Promise<boolean> {
    const session = this.#session;
    if (!session || this.#events > burstLimit) return false;
    if (this.#recursive && Date.now() - session.startedAt > recursiveTrustMs) return false;
    const name = `.marker-${process.pid}-${++markerCount}-${Math.random().toString(36).slice(2)}`;
    const marker = join(session.markerFolder, name);
    try {
      writeFileSync(marker, "");
      unlinkSync(marker);
    } catch {
      return false;
    }
    const seen = await new Promise<boolean>((resolve) => {
      const timer = setTimeout(() => {
        // If this process was stalled, timers run before the waiting events are read, so those get one more turn.
        setImmediate(() => {
          if (this.#awaited?.name !== name) return;
          if (++this.#markerFailures >= markerFailureLimit) this.#disabled = true;
          finish(false);
        });
      }, markerWaitMs);
      const finish = (seen: boolean): void => {
        clearTimeout(timer);
        this.#awaited = undefined;
        resolve(seen);
      };
      this.#awaited = { name, finish };
    });
    if (seen) this.#markerFailures = 0;
    return seen && this.#session === session && this.#events <= burstLimit;
  }

  #isLocal(folder: string, device: number): boolean {
    const local = this.#localDevices.get(device) ?? isOnLocalDrive(folder);
    this.#localDevices.set(device, local);
    return local;
  }
}
