import { randomUUID } from "node:crypto";
import {
  isInitializeRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";

export const sessionLimits = { count: 200, idleMs: 8 * 60 * 60_000 };

interface Session {
  server: Server;
  transport: WebStandardStreamableHTTPServerTransport;
  /** Requests whose response is still open, such as the stream of notifications. */
  openRequests: number;
  expiry?: NodeJS.Timeout;
}

export function rpcError(status: number, code: number, message: string): Response {
  return Response.json({ jsonrpc: "2.0", error: { code, message }, id: null }, { status });
}

/** The sessions of clients older than revision 2026-07-28, which need one for approvals, cancelling and notifications. */
export class Sessions {
  /** The least recently used first. */
  readonly #sessions = new Map<string, Session>();

  constructor(private readonly createServer: () => Server) {}

  get servers(): Server[] {
    return [...this.#sessions.values()].map(({ server }) => server);
  }

  /** `ended` resolves when the response has been sent, or its client has gone. */
  async fetch(request: Request, parsedBody: unknown, ended: Promise<unknown>): Promise<Response> {
    const named = request.headers.get("mcp-session-id");
    if (named === null && !isInitializeRequest(parsedBody))
      return rpcError(400, -32000, "The header Mcp-Session-Id is missing. Send initialize to get one.");
    const id = named ?? randomUUID();
    const session = named === null ? await this.#open(id) : this.#sessions.get(id);
    if (session === undefined)
      return rpcError(404, -32001, "That session has ended. Send initialize to begin another.");
    if (this.#sessions.delete(id)) this.#sessions.set(id, session);
    clearTimeout(session.expiry);
    session.openRequests++;
    void ended.then(() => {
      if (--session.openRequests === 0 && this.#sessions.has(id))
        session.expiry = setTimeout(() => this.#end(id), sessionLimits.idleMs).unref();
    });
    return session.transport.handleRequest(request, { parsedBody });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.keys()].map((id) => this.#end(id)));
  }

  async #open(id: string): Promise<Session> {
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => id,
      // The session is stored only once it is initialized, so that a refused request evicts no other session.
      onsessioninitialized: () => this.#admit(id, session),
      onsessionclosed: () => this.#end(id),
    });
    const session: Session = { server: this.createServer(), transport, openRequests: 0 };
    await session.server.connect(transport);
    return session;
  }

  /** Most clients leave without ending their session, so a new one takes the place of the longest idle. */
  #admit(id: string, session: Session): void {
    if (this.#sessions.size >= sessionLimits.count) {
      const all = [...this.#sessions];
      const oldest = all.find(([, { openRequests }]) => openRequests === 0) ?? all[0];
      if (oldest !== undefined) void this.#end(oldest[0]);
    }
    this.#sessions.set(id, session);
  }

  async #end(id: string): Promise<void> {
    const session = this.#sessions.get(id);
    this.#sessions.delete(id);
    clearTimeout(session?.expiry);
    await session?.server.close().catch(() => {});
  }
}
