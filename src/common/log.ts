import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Logger } from "pino";
import type { ProjectFolders } from "./folders.ts";
import { isRecord, parseJson } from "./json.ts";

export const logLevels = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;
export type LogLevel = (typeof logLevels)[number];

/** What standard error shows of the log: errors as JSON, every line readably, or nothing. */
export const logModes = ["production", "development", "test"] as const;
export type LogMode = (typeof logModes)[number];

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
    private readonly mode: LogMode = "production",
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
      { write: (line) => this.#show(line, this.#append(line)) },
    );
  }

  /** It works from the finished line, so that redacted fields stay redacted. */
  #show(line: string, filed: boolean): void {
    if (this.mode === "test") return;
    const entry = parseJson(line);
    if (!isRecord(entry)) return;
    const { stack, ...fields } = entry;
    if (this.mode === "development") process.stderr.write(`${readable(fields)}\n${stack ? `${stack}\n` : ""}`);
    else if (!filed || entry.level === "error" || entry.level === "fatal")
      process.stderr.write(`${JSON.stringify(fields)}\n`);
  }

  // The file is opened anew for each line, since several servers share the file and any of them may have rotated it.
  #append(line: string): boolean {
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
      return true;
    } catch {
      return false;
    }
  }
}

function readable({ time, level, pid, operation, message, ...context }: Record<string, unknown>): string {
  const details = Object.entries(context).map(([key, value]) => ` ${key}=${JSON.stringify(value)}`);
  const text = String(message).replace(/\p{Cc}+/gu, " ");
  return `${String(time).slice(11, 23)} ${String(level).toUpperCase().padEnd(5)} ${operation}: ${text}${details.join("")}`;
}
