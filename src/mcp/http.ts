import { createMcpHandler, isLegacyRequest, type McpHttpHandler } from "@modelcontextprotocol/server";
import type { App } from "../app/app.ts";
import { PublicErrors } from "../app/public-errors.ts";
import { parseJson } from "../common/json.ts";
import type { Answer, Caller } from "../engine/operation.ts";
import { createMcpServer } from "./server.ts";
import { rpcError, Sessions } from "./sessions.ts";

const rememberedCallers = 200;

/**
 * Streamable HTTP for clients with sessions (legacy) and without them (modern). Whoever mounts it checks Host, Origin,
 * token and size first.
 */
export class McpOverHttp {
  readonly #modern: McpHttpHandler;
  readonly #legacy: Sessions;
  readonly #unsubscribe: () => void;
  /** A modern client has no session, so what set_client_name gave it is kept under the name that it declares. */
  readonly #callers = new Map<string, Caller>();

  constructor(app: App, waitMs: number) {
    const errors = new PublicErrors(app.settings);
    const publish = (answer: Answer): Answer => errors.answer(answer);
    const callerFor = (name: string): Caller => this.#callerFor(name);
    this.#legacy = new Sessions(() => createMcpServer(app, waitMs, { publish }));
    this.#modern = createMcpHandler(() => createMcpServer(app, waitMs, { publish, callerFor }), {
      legacy: "reject",
      // Otherwise a silent call sends no headers until it ends, and clients give up on it.
      responseMode: "sse",
      onerror: (error) => app.log.write("debug", error.message, { operation: "mcp" }),
    });
    this.#unsubscribe = app.toolbox.subscribe(() => {
      this.#modern.notify.toolsChanged();
      for (const server of this.#legacy.servers) server.sendToolListChanged().catch(() => {});
    });
  }

  /** `body` is the request's, already read. `ended` resolves when the response has been sent, or its client has gone. */
  async fetch(request: Request, body: string, ended: Promise<unknown>): Promise<Response> {
    const parsedBody = parseJson(body);
    if (request.method === "POST" && parsedBody === undefined) return rpcError(400, -32700, "The body is not JSON.");
    return (await isLegacyRequest(request, parsedBody))
      ? this.#legacy.fetch(request, parsedBody, ended)
      : this.#modern.fetch(request, { parsedBody });
  }

  async close(): Promise<void> {
    this.#unsubscribe();
    await Promise.all([this.#modern.close(), this.#legacy.close()]);
  }

  #callerFor(name: string): Caller {
    const caller = this.#callers.get(name) ?? { entrance: "mcp", name };
    this.#callers.delete(name);
    this.#callers.set(name, caller);
    const [oldest = name] = this.#callers.keys();
    if (this.#callers.size > rememberedCallers) this.#callers.delete(oldest);
    return caller;
  }
}
