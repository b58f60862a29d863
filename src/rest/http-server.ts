import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { methodNotAllowed } from "hono/method-not-allowed";
import { secureHeaders } from "hono/secure-headers";
import type { App } from "../app/app.ts";
import type { HttpSettings } from "../app/settings.ts";
import { messageOf, ScenewardError } from "../common/errors.ts";
import { within } from "../common/waiting.ts";
import { RequestAudit } from "./audit.ts";
import { type HttpEnv, refuse } from "./context.ts";
import { bearer, bracketed, isWildcard, knownHosts, rateLimit, readBody, sizeLimit } from "./guards.ts";
import { addRestRoutes } from "./routes.ts";
import { storedToken } from "./token.ts";

/** How long closing waits for the last answers to be sent. */
const drainMs = 1000;
/** Longer than clients keep an idle connection, so that none sends on one that is being closed. */
const keepAliveMs = 65_000;

/** What is mounted at /mcp. */
export interface McpEndpoint {
  fetch(request: Request, body: string, ended: Promise<unknown>): Promise<Response>;
  close(): Promise<void>;
}

export interface HttpServer {
  /** The lines to print at start-up. The first holds the URL. */
  lines: string[];
  /** Stops taking requests, closes the app, and sends the answers of the calls that closing has ended. */
  close(): Promise<void>;
}

export async function serveOverHttp(
  app: App,
  settings: HttpSettings,
  waitMs: number,
  mcp: McpEndpoint,
): Promise<HttpServer> {
  const { token, file } = settings.token ? { token: settings.token, file: undefined } : storedToken(app.folders.state);
  const audit = new RequestAudit(app);
  const routes = new Hono<HttpEnv>();
  // Hono's clean-up would cut off a client that is still sending. Node's request time-out limits such a client.
  const listener = getRequestListener(routes.fetch, { autoCleanupIncoming: false });
  const server = createServer({ keepAliveTimeout: keepAliveMs }, listener);

  routes.use(audit.middleware, secureHeaders({ strictTransportSecurity: false }), knownHosts(settings));
  routes.get("/health", (context) => context.json({ status: "ok" }));
  routes.use(bearer(token), rateLimit(settings.rateLimit), sizeLimit, readBody, async (context, next) =>
    server.listening ? next() : refuse(context, 503, new ScenewardError("NOT_RUN", "The server is stopping.")),
  );
  routes.all("/mcp", (context) => {
    const { outgoing } = context.env;
    const ended = new Promise((resolve) => (outgoing.closed ? resolve(undefined) : outgoing.once("close", resolve)));
    return mcp.fetch(context.req.raw, context.var.body, ended);
  });
  addFallbacks(routes, app);
  addRestRoutes(routes, app, waitMs);

  const { host } = settings;
  try {
    await once(server.listen(settings.port, host), "listening");
  } catch (cause) {
    throw new ScenewardError(
      "INVALID_ARGUMENT",
      `Port ${settings.port} of ${host} can't be used: ${messageOf(cause)}`,
      {
        next: "Name another with --port or --host; port 0 takes any free one.",
      },
    );
  }
  const address = server.address();
  const port = typeof address === "object" ? address?.port : settings.port;
  const where = isWildcard(host) ? `127.0.0.1:${port} and every other address` : `${bracketed(host)}:${port}`;
  return {
    lines: [`Serving on http://${where}`, `The bearer token is in ${file ?? "SCENEWARD_TOKEN"}`],
    async close() {
      const drained = new Promise((resolve) => server.close(resolve));
      audit.close();
      await app.close();
      // A turn of the loop, for the answers to be written before their streams are ended.
      await new Promise(setImmediate);
      await mcp.close();
      const sweep = setInterval(() => server.closeIdleConnections(), 10);
      await within(drainMs, drained);
      clearInterval(sweep);
      server.closeAllConnections();
      await app.log.flush();
    },
  };
}

function addFallbacks(routes: Hono<HttpEnv>, app: App): void {
  const next = "GET /openapi.json lists the routes.";
  routes.use(
    methodNotAllowed<HttpEnv>({
      app: routes,
      onMethodNotAllowed(context, methods) {
        context.header("Allow", methods.join(", "));
        const message = `This route takes ${methods.join(", ")}.`;
        return refuse(context, 405, new ScenewardError("INVALID_ARGUMENT", message, { next }));
      },
    }),
  );
  routes.notFound((context) =>
    refuse(context, 404, new ScenewardError("INVALID_ARGUMENT", "There is no such route.", { next })),
  );
  routes.onError((error, context) => {
    app.log.write("error", error.message, { operation: "http", stack: error.stack });
    return refuse(context, 500, new ScenewardError("INTERNAL", "The request could not be handled."));
  });
}
