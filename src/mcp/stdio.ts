import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { App } from "../app/app.ts";
import { createMcpServer } from "./server.ts";

/** Serves one client. Resolves when it has gone: its end of either pipe has closed. */
export function serveOverStdio(app: App, waitMs: number): Promise<void> {
  const create = (): Server => {
    const server = createMcpServer(app, waitMs);
    server.onclose = app.toolbox.subscribe(() => server.sendToolListChanged().catch(() => {}));
    return server;
  };
  serveStdio(create, {
    onerror: (error) => app.log.write("warn", error.message, { operation: "mcp" }),
  });
  return new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    // The transport pauses the input when it gives up, as on a message over its size limit.
    process.stdin.once("pause", resolve);
    process.stdout.once("error", () => resolve());
  });
}
