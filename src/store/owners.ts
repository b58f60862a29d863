import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Database, isBusy, type OpenDatabase } from "./database.ts";

/** A lock file this young may belong to a process that has not locked it yet. */
const gracePeriodMs = 60_000;

/**
 * Tells which server processes are alive. Each holds a lock on a file of its own, which the system frees however the
 * process ends. Unlike a process id, that can't be reused and holds across containers. SQLite does the locking.
 */
export class Owners {
  readonly #id = `${process.pid}-${randomBytes(6).toString("hex")}`;
  #lock: Database | undefined;

  constructor(
    private readonly folder: string,
    private readonly open: OpenDatabase,
  ) {}

  /** This process's name as an owner. The first use takes the lock. */
  get self(): string {
    if (this.#lock === undefined) {
      mkdirSync(this.folder, { recursive: true });
      const lock = this.open(join(this.folder, this.#id));
      lock.exec("PRAGMA busy_timeout = 2000; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
      this.#lock = lock;
    }
    return this.#id;
  }

  isAlive(owner: string): boolean {
    if (owner === this.#id) return true;
    const file = join(this.folder, owner);
    if (!existsSync(file)) return false;
    const probe = this.open(file);
    try {
      // It only reads, so that two processes that probe at once don't mistake each other for the owner.
      probe.exec("PRAGMA user_version");
      return false;
    } catch (error) {
      if (isBusy(error)) return true;
      throw error;
    } finally {
      probe.close();
    }
  }

  forgetDead(): void {
    for (const owner of existsSync(this.folder) ? readdirSync(this.folder) : []) {
      const file = join(this.folder, owner);
      const age = Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
      if (age > gracePeriodMs && !this.isAlive(owner)) rmSync(file, { force: true });
    }
  }

  close(): void {
    if (this.#lock === undefined) return;
    this.#lock.close();
    this.#lock = undefined;
    rmSync(join(this.folder, this.#id), { force: true });
  }
}
