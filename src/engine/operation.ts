import { randomFillSync } from "node:crypto";
import type { ErrorReport } from "../common/errors.ts";
import { Bell } from "../common/waiting.ts";
import type { OperationRecord, OperationStatus } from "../store/records.ts";
import type { OperationFilter } from "../store/store.ts";

export type { OperationRecord, OperationStatus };

/** Who is calling. An entrance keeps one for as long as it talks to the same client. */
export interface Caller {
  readonly entrance: "mcp" | "cli" | "rest";
  name: string;
}

/** What an entrance gets back, and translates. */
export interface Answer {
  operation: string;
  tool: string;
  status: OperationStatus;
  result?: unknown;
  error?: ErrorReport;
  progress?: string;
}

/** Operations, as the commands about them may use them. */
export interface OperationControl {
  /** The operation once it has ended, or as it is after `waitMs`. */
  follow(id: string, waitMs: number): Promise<OperationRecord>;
  list(filter: OperationFilter): Promise<OperationRecord[]>;
  cancel(id: string): Promise<void>;
  nameCaller(name: string): void;
}

/** An operation that this process is running. */
export class LiveOperation {
  readonly ended = new Bell();
  readonly progressListeners = new Set<(message: string) => void>();
  /** It has taken long enough to be put in the journal while it runs. */
  shown = false;
  readonly #abort = new AbortController();

  constructor(
    readonly record: OperationRecord,
    readonly caller: Caller,
    /** Taken over from a server that is gone: it learns outcomes, and starts no change. */
    readonly adopted: boolean,
  ) {}

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  cancel(): void {
    this.#abort.abort();
  }

  progress(message: string): void {
    this.record.progress = message;
    for (const listener of this.progressListeners) listener(message);
  }
}

const idLetters = 12;
const entropy = Buffer.alloc(idLetters * 256);
let used = entropy.length;

/** Letters only, so that no client takes it for a number. */
export function newOperationId(): string {
  if (used === entropy.length) {
    randomFillSync(entropy);
    used = 0;
  }
  let id = "op_";
  for (const byte of entropy.subarray(used, used + idLetters)) id += String.fromCharCode(97 + (byte % 26));
  used += idLetters;
  return id;
}

export function answerOf({ id, tool, status, result, error, progress }: OperationRecord): Answer {
  return { operation: id, tool, status, result, error, progress };
}

/** Whether the operation has had an effect, or may have. Only then does it keep its requestId. */
export function mayHaveActed({ steps }: OperationRecord): boolean {
  return steps.some(({ hazard, status }) => hazard !== "read" && status !== "not_run");
}
