import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { orUndefined, ScenewardError } from "../common/errors.ts";
import { fileIdentity, namesIn, statOrNothing } from "../common/file-probes.ts";
import { randomBytes, sha256 } from "../common/hashes.ts";
import { type Connect, type Connection, isBusy } from "./sqlite.ts";

/** A lock file this young may belong to a process that has not locked it yet. */
const gracePeriodMs = 60_000;
const heartbeatMs = 10_000;
const silentAfterMs = 3 * heartbeatMs;

/** Names the kernel that keeps this process's locks. Containers on one Linux host share it. */
function systemName(): string {
  const boot = orUndefined(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8"));
  return sha256(boot ?? `${process.platform} ${hostname()}`).slice(0, 8);
}

/**
 * Tells which server processes are alive. Each holds a lock on a file of its own, which the system frees however the
 * process ends. Unlike a process id, that can't be reused and holds across containers. SQLite does the locking.
 */
export class Owners {
  readonly #system = systemName();
  readonly #id = `${process.pid}-${randomBytes(6).toString("hex")}@${this.#system}`;
  #held: { lock: Connection; identity: string | undefined; heartbeat: NodeJS.Timeout } | undefined;

  constructor(
    private readonly folder: string,
    private readonly connect: Connect,
  ) {}

  /** This process's name as an owner. The first use takes the lock. */
  get self(): string {
    if (this.#held !== undefined) return this.#id;
    const file = join(this.folder, this.#id);
    mkdirSync(this.folder, { recursive: true });
    const lock = this.connect(file);
    try {
      // node:sqlite ignores journal_mode = OFF, and would put a journal file among the locks.
      lock.exec("PRAGMA busy_timeout = 2000; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    } catch (error) {
      lock.close();
      throw error;
    }
    const touch = (): void => orUndefined(() => utimesSync(file, new Date(), new Date()));
    this.#held = { lock, identity: fileIdentity(file), heartbeat: setInterval(touch, heartbeatMs).unref() };
    return this.#id;
  }

  /** Whether this process's lock file was deleted or moved, so that others take the process for dead. */
  get isGone(): boolean {
    return this.#held !== undefined && this.#held.identity !== fileIdentity(join(this.folder, this.#id));
  }

  isAlive(owner: string): boolean {
    if (owner === this.#id) return true;
    const file = join(this.folder, owner);
    if (!existsSync(file)) return false;
    const probe = this.connect(file);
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

  /**
   * Throws if a server on another system keeps its file fresh and yet seems to hold no lock. Locks then don't cross
   * this drive, as between WSL and Windows or in a synced folder, and two writers would damage the store.
   */
  refuseIfLocksDontCross(): void {
    // The lock comes first, so that of two servers that start together at least one sees the other.
    orUndefined(() => this.self);
    const isForeign = (owner: string): boolean => /@[0-9a-f]+$/.test(owner) && !owner.endsWith(`@${this.#system}`);
    const others = namesIn(this.folder).filter(isForeign);
    if (!others.some((owner) => (this.#ageOf(owner) ?? silentAfterMs) < silentAfterMs && !this.isAlive(owner))) return;
    throw new ScenewardError(
      "STORE_FAILED",
      "A server on another system is using this project's store, and this drive does not share file locks with it.",
      { next: "Ask the user to stop that server, or to use only it. If it has just ended, call again in 30 s." },
    );
  }

  forgetDead(): void {
    for (const owner of namesIn(this.folder)) {
      if ((this.#ageOf(owner) ?? 0) > gracePeriodMs && !this.isAlive(owner))
        rmSync(join(this.folder, owner), { force: true });
    }
  }

  close(): void {
    if (this.#held === undefined) return;
    clearInterval(this.#held.heartbeat);
    this.#held.lock.close();
    this.#held = undefined;
    orUndefined(() => rmSync(join(this.folder, this.#id)));
  }

  #ageOf(owner: string): number | undefined {
    const stats = statOrNothing(join(this.folder, owner));
    return stats && Date.now() - stats.mtimeMs;
  }
}
