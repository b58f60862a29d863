import { orUndefined } from "../common/errors.ts";
import { fileIdentity } from "../common/file-probes.ts";
import { isRecord } from "../common/json.ts";
import { type Connect, type Connection, isBusy, type SqlValue, type Statement } from "./sqlite.ts";

const busyTimeoutMs = 5000;

interface Attachment {
  connection: Connection;
  statements: Map<string, Statement>;
  /** Another process keeps the file in WAL mode. */
  isWal: boolean;
}

/**
 * One SQLite file, with each statement prepared once. The file is attached as `file` to a connection in memory, since
 * libsql's `close` leaves a file open once a statement has been prepared, and DETACH doesn't. Only CREATE and PRAGMA
 * have to name the schema.
 *
 * It uses a rollback journal. A write-ahead log fails on network drives, and before SQLite 3.51.3 it can lose commits
 * when two processes checkpoint (the "WAL-reset bug"). libsql has 3.45.1.
 */
export class Database {
  #attachment: Attachment | undefined;
  #identity: string | undefined;
  #inTransaction = false;

  constructor(
    private readonly connect: Connect,
    private readonly file: string,
    private readonly settings: {
      /** Whether a commit must outlast a power cut. */
      durable: boolean;
      /** Runs before the file is changed in any way, and refuses it by throwing. */
      check?(database: Database): void;
    },
  ) {}

  /** Whether the file that was opened has since been deleted, moved or replaced. */
  get isGone(): boolean {
    return this.#identity !== undefined && this.#identity !== fileIdentity(this.file);
  }

  exec(sql: string): void {
    this.#attached().connection.exec(sql);
  }

  all(sql: string, ...values: SqlValue[]): Record<string, unknown>[] {
    return this.#withStatement(sql, (statement) => statement.all(...values)).filter(isRecord);
  }

  /** Returns how many rows it changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.#withStatement(sql, (statement) => statement.run(...values)).changes);
  }

  /** Takes the write lock first, so that another process's write can't make the transaction fail half way. */
  transaction<T>(work: () => T): T {
    return this.#between("BEGIN IMMEDIATE", work);
  }

  /** Reads the file as of one moment. */
  readTransaction<T>(work: () => T): T {
    return this.#between("BEGIN", work);
  }

  /** Call it after each use. A file can leave WAL mode only when no other process has it open. */
  releaseIfWal(): void {
    if (this.#attachment?.isWal && !this.#inTransaction) this.close();
  }

  /** Lets go of the file. A later use opens it again. */
  close(): void {
    const connection = this.#attachment?.connection;
    this.#attachment = undefined;
    // It fails only if the file was never attached.
    orUndefined(() => connection?.exec("DETACH file"));
    connection?.close();
  }

  #between<T>(begin: string, work: () => T): T {
    this.exec(begin);
    this.#inTransaction = true;
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      // SQLite may have rolled back by itself, as it does on a full disk.
      orUndefined(() => this.#attachment?.connection.exec("ROLLBACK"));
      throw error;
    } finally {
      this.#inTransaction = false;
    }
  }

  #withStatement<T>(sql: string, use: (statement: Statement) => T): T {
    const { connection, statements } = this.#attached();
    try {
      const statement = statements.get(sql) ?? connection.prepare(sql);
      statements.set(sql, statement);
      return use(statement);
    } catch (error) {
      // libsql leaves such a statement active, and the connection would then keep its next lock for ever.
      if (isBusy(error)) this.close();
      throw error;
    }
  }

  #attached(): Attachment {
    if (this.#attachment !== undefined) return this.#attachment;
    const connection = this.connect(":memory:");
    const attachment = { connection, statements: new Map(), isWal: false };
    this.#attachment = attachment;
    try {
      connection.exec(`PRAGMA busy_timeout = ${busyTimeoutMs}; PRAGMA foreign_keys = ON`);
      connection.prepare("ATTACH ? AS file").run(this.file);
      this.#identity ??= fileIdentity(this.file);
      this.settings.check?.(this);
      // On macOS, only fullfsync makes the drive write its cache out.
      connection.exec(`PRAGMA fullfsync = ON; PRAGMA file.synchronous = ${this.settings.durable ? "FULL" : "OFF"}`);
      attachment.isWal = !useRollbackJournal(connection);
      return attachment;
    } catch (error) {
      this.close();
      throw error;
    }
  }
}

/** False while a server of the first release, which used WAL mode, has the file open. */
function useRollbackJournal(connection: Connection): boolean {
  try {
    // A journal that is kept between commits is quicker to flush, and has its room when the disk fills.
    connection.exec("PRAGMA file.journal_mode = PERSIST; PRAGMA file.journal_size_limit = 1048576");
    return true;
  } catch (error) {
    if (!isBusy(error)) throw error;
    // The WAL-reset bug needs a checkpoint beside that server's own.
    connection.exec("PRAGMA wal_autocheckpoint = 0");
    return false;
  }
}
