import type { Database } from "./database.ts";
import type { Owners } from "./owners.ts";

export interface LeaseRequest {
  operation: string;
  /** Describes who is asking. It is shown to the callers that have to wait. */
  holder: string;
  /** Single changes that the Editor makes whole can share the project. Anything longer has it alone. */
  exclusive: boolean;
}

const createQueue = `CREATE TABLE IF NOT EXISTS file.queue (
  place INTEGER PRIMARY KEY AUTOINCREMENT, operation TEXT, owner TEXT, holder TEXT, exclusive INTEGER,
  UNIQUE (operation, owner))`;
const joinQueue = "INSERT OR IGNORE INTO queue (operation, owner, holder, exclusive) VALUES (?, ?, ?, ?)";
const selectAhead = `SELECT owner, holder FROM queue
  WHERE place < (SELECT place FROM queue WHERE operation = ? AND owner = ?) AND (exclusive OR ?) ORDER BY place`;

/**
 * The queue for the right to change a project, first come first served across processes. It means nothing once its
 * processes are gone, so it has a file of its own that is never synced.
 */
export class LeaseQueue {
  #hasTable = false;

  constructor(
    readonly database: Database,
    private readonly owners: Owners,
  ) {}

  /** Joins the queue, unless the operation is in it. Returns who is ahead, or undefined if it now holds the lease. */
  ask({ operation, holder, exclusive }: LeaseRequest): string | undefined {
    const database = this.#prepared();
    const { self } = this.owners;
    return database.transaction(() => {
      database.run(joinQueue, operation, self, JSON.stringify(holder), Number(exclusive));
      for (const row of database.all(selectAhead, operation, self, Number(exclusive))) {
        if (this.owners.isAlive(String(row.owner))) return String(JSON.parse(String(row.holder)));
        database.run("DELETE FROM queue WHERE owner = ?", String(row.owner));
      }
      return undefined;
    });
  }

  leave(operation: string): void {
    this.#prepared().run("DELETE FROM queue WHERE operation = ? AND owner = ?", operation, this.owners.self);
  }

  #prepared(): Database {
    if (!this.#hasTable) this.database.exec(createQueue);
    this.#hasTable = true;
    return this.database;
  }
}
