import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Logger } from "pino";
import type { ProjectFolders } from "./folders.ts";

export const logLevels = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
export type LogLevel = (typeof logLevels)[number];

export interface LogFields {
  /** What was being done: a tool's name, or a part such as "link". */
  operation: string;
  /** The operation's id, which the Editor's log shows too. */
  correlationId?: string;
  [context: string]: unknown;
}

const rotateAtBytes = 2 * 1024 * 1024;
const keptFiles = 3;

/** JSON lines for diagnosis, in `logs/server.jsonl` of the cache folder. Logging never fails a call. */
export class Log {
  #logger: Promise<Logger> | undefined;

  constructor(
    private readonly folders: ProjectFolders,
    private readonly level: LogLevel,
  ) {}

  write(level: Exclude<LogLevel, "silent">, message: string, fields: LogFields): void {
    if (logLevels.indexOf(level) < logLevels.indexOf(this.level)) return;
    const time = new Date().toISOString();
    this.#logger ??= this.#open();
    void this.#logger.then((logger) => logger[level]({ time, ...fields }, message));
  }

  /** Resolves when every line so far is in the file. */
  async flush(): Promise<void> {
    await this.#logger;
  }

  async #open(): Promise<Logger> {
    const { default: pino } = await import("pino");
    return pino(
      {
        level: this.level,
        base: { pid: process.pid },
        timestamp: false,
        messageKey: "message",
        formatters: { level: (level) => ({ level }) },
        redact: ["token", "*.token", "authorization", "*.authorization"],
      },
      { write: (line) => this.#append(line) },
    );
  }

  // By name for each line, since several servers share the file and any of them may have rotated it.
  #append(line: string): void {
    try {
      const folder = join(this.folders.cache, "logs");
      const file = (age: number): string => join(folder, age === 0 ? "server.jsonl" : `server.${age}.jsonl`);
      const sizeOf = (age: number): number | undefined => statSync(file(age), { throwIfNoEntry: false })?.size;
      const size = sizeOf(0);
      if (size === undefined) mkdirSync(folder, { recursive: true });
      else if (size >= rotateAtBytes) {
        for (let age = keptFiles - 1; age > 0; age--)
          if (sizeOf(age - 1) !== undefined) renameSync(file(age - 1), file(age));
      }
      appendFileSync(file(0), line);
    } catch {
      process.stderr.write(line);
    }
  }
}
