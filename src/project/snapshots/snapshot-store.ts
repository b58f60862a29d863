import { existsSync, mkdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { type AtomicWriteOptions, writeAtomically } from "../../common/atomic-write.ts";
import { hasCode, messageOf, ScenewardError } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { sha256 } from "../../common/hashes.ts";
import { readJson } from "../../common/json.ts";
import { hashOfFile, isSmall, permissionsOf, statOf, syncFolder } from "../files/disk.ts";

const listingSchema = z.object({
  files: z.record(z.string(), z.string()),
  folders: z.array(z.string()),
  /** The permissions of the files, by their paths. */
  modes: z.record(z.string(), z.number()).optional(),
});

/** What some files and folders held, for an effect of the kind "snapshot". */
export type Listing = z.output<typeof listingSchema>;

export interface KeptFile {
  path: string;
  hash: string;
  mode: number;
}

/** The bytes of files, each under its SHA-256. The Editor's FileRecorder writes to the same folder. */
export class SnapshotStore {
  readonly folder: string;
  /** The snapshots that are being taken now. Files with the same bytes share one. */
  readonly #taking = new Map<string, Promise<string>>();

  constructor(private readonly folders: ProjectFolders) {
    this.folder = join(folders.state, "snapshots");
  }

  fileOf(hash: string): string {
    return join(this.folder, /^[0-9a-f]{64}$/.test(hash) ? hash : "none");
  }

  has(hash: string): boolean {
    return existsSync(this.fileOf(hash));
  }

  /** Whether the snapshot is there and still has the bytes that its name stands for. */
  async isSound(hash: string): Promise<boolean> {
    return (await hashOfFile(this.fileOf(hash))) === hash;
  }

  /** Keeps a project file's bytes. Undefined where there is no file. Call `flush` before they are relied on. */
  async keepFile(path: string): Promise<KeptFile | undefined> {
    const from = join(this.folders.root, path);
    const stats = statOf(from);
    if (!stats?.isFile()) return undefined;
    const mode = permissionsOf(stats);
    if (isSmall(stats)) return { path, mode, hash: await this.keepBytes(readFileSync(from), mode) };
    const hash = await hashOfFile(from);
    if (hash === null) return undefined;
    async function beforeRename(copy: string): Promise<void> {
      if ((await hashOfFile(copy)) !== hash)
        throw new ScenewardError("FILE_CHANGED", `${path} is being written by another program.`);
    }
    return { path, mode, hash: await this.#keep(hash, { copyOf: from }, { beforeRename }) };
  }

  /** `mode` keeps the snapshot of a private file private. */
  keepBytes(bytes: Uint8Array, mode?: number): Promise<string> {
    return this.#keep(sha256(bytes), bytes, { newMode: mode });
  }

  async flush(): Promise<void> {
    if (existsSync(this.folder)) await syncFolder(this.folder);
  }

  listing(hash: string): Listing | undefined {
    return listingSchema.safeParse(readJson(this.fileOf(hash))).data;
  }

  #keep(hash: string, content: Uint8Array | { copyOf: string }, options: AtomicWriteOptions): Promise<string> {
    const taking =
      this.#taking.get(hash) ?? this.#take(hash, content, options).finally(() => this.#taking.delete(hash));
    this.#taking.set(hash, taking);
    return taking;
  }

  async #take(hash: string, content: Uint8Array | { copyOf: string }, options: AtomicWriteOptions): Promise<string> {
    try {
      if (this.#taking.size === 0) mkdirSync(this.folder, { recursive: true });
      // The time tells another server, which may be pruning, that the bytes are wanted again.
      if (await this.isSound(hash)) utimesSync(this.fileOf(hash), new Date(), new Date());
      else await writeAtomically(this.fileOf(hash), content, options);
      return hash;
    } catch (cause) {
      if (hasCode(cause, "FILE_CHANGED")) throw cause;
      throw new ScenewardError(
        "STORE_FAILED",
        `No snapshot could be taken, so nothing was changed: ${messageOf(cause)}`,
        { cause },
      );
    }
  }
}
