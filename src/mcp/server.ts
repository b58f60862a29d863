import { type Tool as McpTool, Server, type ServerContext } from "@modelcontextprotocol/server";
import type { App } from "../app/app.ts";
import { escapeControls } from "../common/control-characters.ts";
import { isRecord } from "../common/json.ts";
import { version } from "../common/release.ts";
import { clip } from "../common/text-budget.ts";
import { isDryRun } from "../engine/dry-run.ts";
import type { Answer, Caller } from "../engine/operation.ts";
import type { OfferedTool } from "../engine/toolbox.ts";
import { askPerson, canAsk, consentOf } from "./elicitation.ts";
import { clientNameOf } from "./envelope.ts";
import { getPrompt, prompts } from "./prompts.ts";
import { readResource, resources, resourceTemplates } from "./resources.ts";

const instructions =
  "Works in one Unity project. Reads and edits need no Editor. After editing scripts, call compile. " +
  "Calls wait out reloads and a change never runs twice, so don't retry unless an error says to. " +
  "Every change takes dryRun (preview only) and requestId (your own unique id; a repeat returns the first outcome). " +
  "An object is named by its #id or hierarchy path. get_tool_details lists more tools; call_tool runs them.";

/** Clients that reset their time-out on progress need some even while the Editor has nothing new to say. */
const heartbeatMs = 5000;

/** Some clients reject a server if an array's items have no type, so those are listed as strings. Any JSON is accepted. */
function typeEveryItem(key: string, value: unknown): unknown {
  return key === "items" && isRecord(value) && Object.keys(value).length === 0 ? { type: "string" } : value;
}

function describe({ tool, schema }: OfferedTool): McpTool {
  const isFarReaching = tool.hazard === "danger" || tool.delegates === true;
  const annotations =
    tool.hazard === "read" && !tool.handOver
      ? { readOnlyHint: true, openWorldHint: false }
      : { readOnlyHint: false, destructiveHint: tool.additive !== true, openWorldHint: isFarReaching };
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: JSON.parse(JSON.stringify(schema, typeEveryItem)),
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
    const params = { progressToken, progress: ++progress, message: escapeControls(message) };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  const heartbeat = setInterval(() => report(latest), heartbeatMs);
  return { report, stop: () => clearInterval(heartbeat) };
}

/** What differs over HTTP. */
export interface HttpOptions {
  /** The caller for a client that declares this name. By default it lasts as long as the server. */
  callerFor?(name: string): Caller;
  /** An answer as it may be shown to the client. */
  publish?(answer: Answer): Answer;
}

/**
 * One client's MCP server, for any protocol revision. It uses the SDK's low-level class, since the engine checks the
 * arguments. Stateless HTTP makes one for each request and doesn't always close it, so it must subscribe to nothing.
 */
export function createMcpServer(app: App, waitMs: number, { callerFor, publish }: HttpOptions = {}): Server {
  const server = new Server(
    { name: "sceneward", version },
    { capabilities: { tools: { listChanged: true }, resources: {}, prompts: {} }, instructions },
  );
  let caller: Caller | undefined;
  const identify = (context?: ServerContext): Caller => {
    if (caller === undefined) {
      const name = clip(clientNameOf(server, context)?.replace(/\s+/g, " ") || "mcp", 80);
      caller = callerFor?.(name) ?? { entrance: "mcp", name };
    }
    app.link.rename(caller.name);
    return caller;
  };

  async function call(tool: string, args: unknown, context: ServerContext): Promise<{ answer: Answer; text: string }> {
    const progress = progressOf(context);
    const { signal } = context.mcpReq;
    const given = await app.engine.call({
      tool,
      args,
      caller: identify(context),
      waitMs,
      signal,
      onProgress: progress?.report,
      consent: consentOf(context),
    });
    progress?.stop();
    const answer = publish?.(given) ?? given;
    return { answer, text: app.text(answer) };
  }

  server.setRequestHandler("tools/list", async (_request, context) => {
    identify(context);
    return { tools: app.listedTools().map(describe) };
  });
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const { answer, text } = await call(params.name, params.arguments, context);
    if (answer.approval !== undefined && canAsk(server, context)) return askPerson(answer.approval);
    const shown = answer.status === "success" && !isDryRun(answer.result);
    const image = shown ? app.toolbox.find(answer.tool)?.tool.image?.(answer.result) : undefined;
    const content = [{ type: "text" as const, text }, ...(image ? [{ type: "image" as const, ...image }] : [])];
    return answer.error === undefined ? { content } : { content, isError: true };
  });

  server.setRequestHandler("resources/list", () => ({ resources }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates }));
  server.setRequestHandler("resources/read", ({ params }, context) =>
    readResource(params.uri, (tool, args) => call(tool, args, context)),
  );
  server.setRequestHandler("prompts/list", () => ({ prompts }));
  server.setRequestHandler("prompts/get", ({ params }) => getPrompt(params.name, params.arguments));

  server.oninitialized = () => identify();
  return server;
}
