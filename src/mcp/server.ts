import { type Tool as McpTool, Server, type ServerContext } from "@modelcontextprotocol/server";
import type { App } from "../app/app.ts";
import { version } from "../common/release.ts";
import { clip } from "../common/text-budget.ts";
import type { Caller } from "../engine/operation.ts";
import type { OfferedTool } from "../engine/toolbox.ts";

const instructions =
  "Works in one Unity project. Reads need no Editor. After editing scripts, call compile. " +
  "Calls wait out reloads and a change never runs twice, so don't retry unless an error says to.";

/** Clients that reset their time-out on progress need some even while the Editor has nothing new to say. */
const heartbeatMs = 5000;

function describe({ tool, schema }: OfferedTool): McpTool {
  const annotations =
    tool.hazard === "read"
      ? { readOnlyHint: true, openWorldHint: false }
      : { readOnlyHint: false, destructiveHint: tool.hazard === "danger", openWorldHint: tool.hazard === "danger" };
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: JSON.parse(JSON.stringify(schema)),
    annotations,
  };
}

/** Sends MCP progress for one call, if the client asked for it. */
function progressOf({ mcpReq }: ServerContext): { report(message: string): void; stop(): void } | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  let latest = "Working.";
  const report = (message: string): void => {
    latest = message;
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(() => report(latest), heartbeatMs);
  return { report, stop: () => clearInterval(heartbeat) };
}

/** One client's MCP server, for either protocol era. The SDK's low-level class leaves arguments to the engine. */
export function createMcpServer(app: App, waitMs: number): Server {
  const server = new Server(
    { name: "sceneward", version },
    { capabilities: { tools: { listChanged: true } }, instructions },
  );
  let caller: Caller | undefined;
  const identify = (): Caller => {
    if (caller === undefined) {
      caller = { entrance: "mcp", name: clip(server.getClientVersion()?.name.replace(/\s+/g, " ") || "mcp", 80) };
      app.link.rename(caller.name);
    }
    return caller;
  };

  server.setRequestHandler("tools/list", () => {
    identify();
    return { tools: app.toolbox.all().map(describe) };
  });
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const progress = progressOf(context);
    const { signal } = context.mcpReq;
    const call = { tool: params.name, args: params.arguments, caller: identify(), waitMs, signal };
    const answer = await app.engine.call({ ...call, onProgress: progress?.report });
    progress?.stop();
    const content = [{ type: "text" as const, text: app.text(answer) }];
    return answer.error === undefined ? { content } : { content, isError: true };
  });
  server.oninitialized = identify;
  server.onclose = app.link.subscribe(({ name }) => {
    if (name === "TOOLS_CHANGED") server.sendToolListChanged().catch(() => {});
  });
  return server;
}
