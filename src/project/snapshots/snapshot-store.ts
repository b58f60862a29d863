import { existsSync, mkdirSync, utimesSync } from "node:fs";
import { dirname, extname, join, relative, sep } from "node:path";
import * as z from "zod";
import { writeAtomically } from "../../common/atomic-write.ts";
import { hasCode, messageOf, ScenewardError } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import { sha256 } from "../../common/hashes.ts";
import { readJson } from "../../common/json.ts";
import { hashOfFile, syncFolder } from "../files/disk.ts";

const listingSchema = z.object({ files: z.record(z.string(), z.string()), folders: z.array(z.string()) });

/** What some files and folders held, for an effect of the kind "snapshot". */
export type Listing = z.output<typeof listingSchema>;

/** The bytes of files, each under its SHA-256. The Editor's FileRecorder writes to the same folder. */
export class SnapshotStore {
  readonly folder: string;

  constructor(private readonly folders: ProjectFolders) {
    this.folder = join(folders.state, "snapshots");
  }

  fileOf(hash: string): string {
    return join(this.folder, /^[0-9a-f]{64}$/.test(hash) ? hash : "none");
  }

  has(hash: string): boolean {
    return existsSync(this.fileOf(hash));
  }

  /** Keeps a project file's bytes. Null where there is no file. Call `flush` before they are relied on. */
  async keepFile(path: string): Promise<string | null> {
    const from = join(this.folders.root, path);
    const hash = await hashOfFile(from);
    if (hash === null) return null;
    return this.#keep(hash, { copyOf: from }, async (copy) => {
      if ((await hashOfFile(copy)) !== hash)
        throw new ScenewardError("FILE_CHANGED", `${path} is being written by another program.`);
    });
  }

  keepBytes(bytes: Uint8Array): Promise<string> {
    return this.#keep(sha256(bytes), bytes);
  }

  async flush(): Promise<void> {
    if (existsSync(this.folder)) await syncFolder(this.folder);
  }

  listing(hash: string): Listing | undefined {
    return listingSchema.safeParse(readJson(this.fileOf(hash))).data;
  }

  /** The path is relative to the project's root, unless the folder lies outside a read-only project. */
  recoveryFolder(operation: string): string {
    const folder = join(this.folders.state, "recovery", operation);
    const local = relative(this.folders.root, folder);
    return local.startsWith("..") ? folder : local.replaceAll(sep, "/");
  }

  /** Copies a project file to where a person can find it. No earlier copy is replaced. */
  async keepForRecovery(operation: string, path: string): Promise<void> {
    const wanted = join(this.folders.state, "recovery", operation, path);
    const extension = extname(wanted);
    let free = wanted;
    for (let number = 2; existsSync(free); number++)
      free = `${wanted.slice(0, wanted.length - extension.length)}.${number}${extension}`;
    mkdirSync(dirname(free), { recursive: true });
    await writeAtomically(free, { copyOf: join(this.folders.root, path) });
  }

  async #keep(
    hash: string,
    content: Uint8Array | { copyOf: string },
    beforeRename?: (temporary: string) => Promise<void>,
  ): Promise<string> {
    try {
      mkdirSync(this.folder, { recursive: true });
      // The time tells another server, which may be pruning, that the bytes are wanted again.
      if (this.has(hash)) utimesSync(this.fileOf(hash), new Date(), new Date());
      else await writeAtomically(this.fileOf(hash), content, { beforeRename });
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
