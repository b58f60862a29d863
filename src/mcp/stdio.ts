import { type JSONRPCMessage, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { App } from "../app/app.ts";
import { reportOf } from "../common/errors.ts";
import { errorText } from "../engine/answer-text.ts";
import { MessageLimit } from "./message-limit.ts";
import { createMcpServer } from "./server.ts";

const limitMebibytes = 10;

const tooLarge = reportOf(
  "LIMIT_EXCEEDED",
  `A message may have at most ${limitMebibytes} MiB. Nothing was changed.`,
  "Send less at a time: split the plan, or write so large a file in another way.",
);

/** Undefined for a message that expects no answer. */
function refusalOf({ id, method }: Record<string, unknown>): JSONRPCMessage | undefined {
  if (method === undefined || (typeof id !== "string" && typeof id !== "number")) return undefined;
  const text = errorText(tooLarge);
  return method === "tools/call"
    ? { jsonrpc: "2.0", id, result: { resultType: "complete", content: [{ type: "text", text }], isError: true } }
    : { jsonrpc: "2.0", id, error: { code: ProtocolErrorCode.InvalidRequest, message: text } };
}

/** Serves one client. Resolves when it has gone: its end of either pipe has closed. */
export function serveOverStdio(app: App, waitMs: number): Promise<void> {
  const warn = ({ message }: { message: string }): void => app.log.write("warn", message, { operation: "mcp" });
  const create = (): Server => {
    const server = createMcpServer(app, waitMs);
    server.onclose = app.toolbox.subscribe(() => server.sendToolListChanged().catch(() => {}));
    return server;
  };
  const input = new MessageLimit(limitMebibytes * 2 ** 20, (fields) => {
    warn(tooLarge);
    const refusal = refusalOf(fields);
    if (refusal !== undefined) transport.send(refusal).catch(warn);
  });
  // The SDK's own bound would close the connection.
  const transport = new StdioServerTransport(input, process.stdout, { maxBufferSize: Number.POSITIVE_INFINITY });
  serveStdio(create, { transport, onerror: warn });
  process.stdin.pipe(input);
  return new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve).on("error", warn);
    process.stdout.once("error", () => {
      process.stdin.unpipe(input);
      resolve();
    });
  });
}
