import type { MiddlewareHandler } from "hono";
import type { App } from "../app/app.ts";
import { type ErrorReport, ScenewardError } from "../common/errors.ts";
import { clip, plural } from "../common/text-budget.ts";
import { newOperationId } from "../engine/operation.ts";
import type { HttpEnv } from "./context.ts";
import { TokenBucket } from "./token-bucket.ts";

const refusalsAtOnce = 50;
const refusalsPerMinute = 2;
const summaryAfterMs = 60_000;

/**
 * Logs each request, and journals those that are refused before the engine sees them. Anyone who can reach the port
 * could fill the journal that way, so beyond a rate limit refusals are only counted.
 */
export class RequestAudit {
  readonly #bucket = new TokenBucket(refusalsPerMinute, refusalsAtOnce);
  /** By HTTP status. */
  readonly #counted = new Map<number, number>();
  #summary: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(private readonly app: App) {}

  readonly middleware: MiddlewareHandler<HttpEnv> = async (context, next) => {
    const startedAt = Date.now();
    const from = context.env.incoming.socket.remoteAddress ?? "unknown";
    await next();
    const { status } = context.res;
    const request = `${context.req.method} ${clip(context.req.path, 200)}`;
    const { refusal, operation } = context.var;
    if (refusal === undefined) {
      const fields = { operation: "http", correlationId: operation, status, from, ms: Date.now() - startedAt };
      // Monitors poll /health all the time, so it is logged only at the debug level.
      this.app.log.write(context.req.path === "/health" ? "debug" : "info", request, fields);
    } else if (this.#bucket.take() === 0) {
      this.#record(from, { ...refusal, message: `${request} got ${status}: ${refusal.message}` });
    } else {
      this.#counted.set(status, (this.#counted.get(status) ?? 0) + 1);
      this.#summary ??= setTimeout(() => this.#summarize(), summaryAfterMs).unref();
    }
  };

  /** Call it before the journal closes. Later refusals are only logged. */
  close(): void {
    this.#summarize();
    this.#closed = true;
  }

  #summarize(): void {
    clearTimeout(this.#summary);
    this.#summary = undefined;
    if (this.#counted.size === 0) return;
    const counts = [...this.#counted].map(([status, count]) => `${plural(count, "more request")} got ${status}`);
    this.#counted.clear();
    const next = "Find out what keeps sending them.";
    this.#record("several", new ScenewardError("LIMIT_EXCEEDED", `${counts.join(", ")}.`, { next }).report());
  }

  #record(from: string, error: ErrorReport): void {
    const id = newOperationId();
    const now = Date.now();
    this.app.log.write("warn", error.message, { operation: "http", correlationId: id, code: error.code, from });
    if (this.#closed) return;
    this.app.journal.writeSoon({
      id,
      tool: "refused_request",
      hazard: "read",
      args: {},
      entrance: "rest",
      client: from,
      status: "error",
      error,
      startedAt: now,
      finishedAt: now,
      steps: [],
    });
  }
}
