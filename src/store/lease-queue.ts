import { isRecord } from "../common/json.ts";
import { type Database, type Statement, transaction } from "./database.ts";
import type { Owners } from "./owners.ts";

export interface LeaseRequest {
  operation: string;
  /** Who is asking, in words for those who have to wait. */
  holder: string;
  /** Single changes that the Editor makes whole can share the project. Anything longer has it alone. */
  exclusive: boolean;
}

/**
 * The queue for the right to change a project, first come first served across processes. It means nothing once its
 * processes are gone, so it has a file of its own that is never synced.
 */
export class LeaseQueue {
  #prepared: { database: Database; join: Statement; ahead: Statement; leave: Statement; drop: Statement } | undefined;

  constructor(
    private readonly open: () => Database,
    private readonly owners: Owners,
  ) {}

  /** Joins the queue unless it is in it. Returns who is in the way; nobody means that the lease is held. */
  ask({ operation, holder, exclusive }: LeaseRequest): string | undefined {
    const { database, join, ahead, drop } = this.#statements();
    const { self } = this.owners;
    return transaction(database, () => {
      join.run(operation, self, JSON.stringify(holder), Number(exclusive));
      for (const row of ahead.all(operation, self, Number(exclusive)).filter(isRecord)) {
        if (this.owners.isAlive(String(row.owner))) return String(JSON.parse(String(row.holder)));
        drop.run(String(row.owner));
      }
      return undefined;
    });
  }

  leave(operation: string): void {
    this.#statements().leave.run(operation, this.owners.self);
  }

  close(): void {
    this.#prepared?.database.close();
  }

  #statements() {
    if (this.#prepared !== undefined) return this.#prepared;
    const database = this.open();
    database.exec(`PRAGMA busy_timeout = 5000; PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = OFF;
      CREATE TABLE IF NOT EXISTS queue (
        place INTEGER PRIMARY KEY AUTOINCREMENT, operation TEXT, owner TEXT, holder TEXT, exclusive INTEGER,
        UNIQUE (operation, owner))`);
    this.#prepared = {
      database,
      join: database.prepare("INSERT OR IGNORE INTO queue (operation, owner, holder, exclusive) VALUES (?, ?, ?, ?)"),
      ahead: database.prepare(`SELECT owner, holder FROM queue
        WHERE place < (SELECT place FROM queue WHERE operation = ? AND owner = ?) AND (exclusive OR ?) ORDER BY place`),
      leave: database.prepare("DELETE FROM queue WHERE operation = ? AND owner = ?"),
      drop: database.prepare("DELETE FROM queue WHERE owner = ?"),
    };
    return this.#prepared;
  }
}
