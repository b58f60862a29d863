import { messageOf, ScenewardError } from "../common/errors.ts";
import type { ProjectFolders } from "../common/folders.ts";
import type { Log } from "../common/log.ts";
import type { ChangedSteps } from "../store/record-writer.ts";
import type { OperationRecord } from "../store/records.ts";
import { isDamaged, loadSqlite } from "../store/sqlite.ts";
import type { Store } from "../store/store.ts";

const flushAfterMs = 200;
const pruneEveryMs = 10 * 60_000;
const pruneEveryRecords = 2000;
/** How many records wait in memory for a store that can't be written. Past that, reads go unrecorded. */
const backlogLimit = 10_000;

/** Writes operations to the store: a change before it has any effect, a read soon after its reply. */
export class Journal {
  readonly #unwritten = new Set<OperationRecord>();
  readonly #reopenListeners: ((store: Store) => void)[] = [];
  #opener: Promise<(folder: string) => Store> | undefined;
  #store: Store | undefined;
  #wasLost = false;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;
  #writtenSincePrune = 0;

  constructor(
    private readonly folders: ProjectFolders,
    private readonly log: Log,
  ) {}

  get closed(): boolean {
    return this.#closed;
  }

  /** `listener` gets the store that takes the place of one whose files were deleted or moved, before anybody uses it. */
  onReopen(listener: (store: Store) => void): void {
    this.#reopenListeners.push(listener);
  }

  /** Throws STORE_FAILED unless the record is on disk. */
  async write(operation: OperationRecord, changed: ChangedSteps = "any"): Promise<void> {
    await this.use((store) => store.save([operation], changed));
    if (changed === "any") this.#unwritten.delete(operation);
    this.#writtenSincePrune++;
    this.#schedule();
  }

  writeSoon(operation: OperationRecord): void {
    if (this.#unwritten.size < backlogLimit || operation.hazard !== "read") this.#unwritten.add(operation);
    this.#schedule();
  }

  /** Runs `work` on a store that holds all that this process has recorded. */
  async consult<T>(work: (store: Store) => T): Promise<T> {
    await this.#flush();
    return this.use(work);
  }

  async close(): Promise<void> {
    clearTimeout(this.#timer);
    await this.#flush();
    // A CLI call ends before the timer fires.
    if (this.#store !== undefined) await this.#pruneIfDue();
    this.#closed = true;
    this.#store?.close();
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      void this.#flush().then(() => this.#pruneIfDue());
    }, flushAfterMs).unref();
  }

  async #flush(): Promise<void> {
    if (this.#unwritten.size === 0) return;
    await this.#attempt((store) => {
      for (const [{ id }, error] of store.saveEach([...this.#unwritten])) {
        const message = `An operation can't be journaled: ${messageOf(error)}`;
        this.log.write("error", message, { operation: "journal", correlationId: id });
      }
      this.#writtenSincePrune += this.#unwritten.size;
      this.#unwritten.clear();
    });
  }

  async #pruneIfDue(): Promise<void> {
    await this.#attempt((store) => {
      if (Date.now() - store.prunedAt() < pruneEveryMs && this.#writtenSincePrune < pruneEveryRecords) return;
      this.#writtenSincePrune = 0;
      store.prune(Date.now());
    });
  }

  async #attempt(work: (store: Store) => void): Promise<void> {
    await this.use(work).catch((error) => {
      if (!this.#closed) this.log.write("error", messageOf(error), { operation: "journal" });
    });
  }

  /** Any failure but a ScenewardError becomes STORE_FAILED. */
  async use<T>(work: (store: Store) => T): Promise<T> {
    try {
      if (this.#closed) throw closed();
      this.#opener ??= loadOpener();
      const open = await this.#opener;
      if (this.#closed) throw closed();
      return work(this.#current(open));
    } catch (cause) {
      if (cause instanceof ScenewardError) throw cause;
      const next = isDamaged(cause)
        ? `Ask the user to move ${this.folders.layout.state}/store.db away; a new one is then begun.`
        : undefined;
      throw new ScenewardError("STORE_FAILED", `The journal can't be used: ${messageOf(cause)}.`, { cause, next });
    } finally {
      this.#store?.database.releaseIfWal();
    }
  }

  #current(open: (folder: string) => Store): Store {
    if (this.#store?.isGone) {
      this.#store.close();
      this.#store = undefined;
      this.#wasLost = true;
    }
    this.#store ??= open(this.folders.state);
    if (this.#wasLost) {
      for (const listener of this.#reopenListeners) listener(this.#store);
      this.#wasLost = false;
      this.log.write("warn", "The store's files were deleted or moved, so it was opened anew.", {
        operation: "journal",
      });
    }
    return this.#store;
  }
}

async function loadOpener(): Promise<(folder: string) => Store> {
  const [{ Store }, connect] = await Promise.all([import("../store/store.ts"), loadSqlite()]);
  return (folder) => new Store(folder, connect);
}

function closed(): ScenewardError {
  return new ScenewardError("INTERRUPTED", "The server has closed.");
}
