import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../common/atomic-write.ts";
import { ProjectFolders } from "../../common/folders.ts";
import { isSameStamp, type Stamp } from "./file-stamp.ts";
import type { Entry } from "./file-tree.ts";

const saveDelayMs = 5000;

/**
 * A cache on disk of what was read from each file, valid while the file's stamp is the same. It is written atomically
 * and starts with a checksum, so several servers can share it and a damaged copy is ignored.
 */
export class FactStore<Facts> {
  #saved: Map<string, [stamp: Stamp, facts: Facts]> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #writing = Promise.resolve();
  #isReadOnly = false;

  /** `format` must change whenever the facts' shape or meaning does. */
  constructor(
    readonly root: string,
    readonly name: string,
    readonly format: number,
  ) {}

  /** A store that gives what this one has, and changes nothing. */
  readOnly(): FactStore<Facts> {
    const view = new FactStore<Facts>(this.root, this.name, this.format);
    view.#saved = this.#records();
    view.#isReadOnly = true;
    return view;
  }

  get(entry: Entry): Facts | undefined {
    const saved = this.#records().get(entry.path);
    return saved && isSameStamp(saved[0], entry.stamp) ? saved[1] : undefined;
  }

  set(entry: Entry, facts: Facts): void {
    if (entry.stamp === undefined || this.#isReadOnly) return;
    this.#records().set(entry.path, [entry.stamp, facts]);
    this.#timer ??= setTimeout(() => this.flush(), saveDelayMs).unref();
  }

  /** Forgets the files that are gone. */
  retain(paths: { has(path: string): boolean }): void {
    if (this.#isReadOnly) return;
    for (const path of this.#records().keys()) if (!paths.has(path)) this.#records().delete(path);
  }

  /** Resolves when everything that was set so far is on disk. */
  flush(): Promise<void> {
    if (this.#timer) this.#writing = this.#writing.then(() => this.#write());
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#writing;
  }

  async #write(): Promise<void> {
    try {
      const body = Buffer.from(JSON.stringify([...this.#records()]));
      await writeAtomically(this.#file(), Buffer.concat([Buffer.from(`${this.#checksum(body)}\n`), body]));
    } catch {
      // A cache that can't be written costs the next process some time, and nothing else.
    }
  }

  #records(): Map<string, [Stamp, Facts]> {
    this.#saved ??= this.#load();
    return this.#saved;
  }

  #load(): Map<string, [Stamp, Facts]> {
    try {
      const bytes = readFileSync(this.#file());
      const split = bytes.indexOf("\n");
      const body = bytes.subarray(split + 1);
      if (bytes.toString("latin1", 0, split) === this.#checksum(body)) return new Map(JSON.parse(body.toString()));
    } catch {
      // Missing or damaged: it is made again.
    }
    return new Map();
  }

  #checksum(body: Buffer): string {
    return createHash("sha256").update(`${this.name}:${this.format}:`).update(body).digest("hex");
  }

  #file(): string {
    return join(new ProjectFolders(this.root).cache, `${this.name}.index`);
  }
}
