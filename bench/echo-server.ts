import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

// The least that an MCP server on this SDK can be: the baseline for start-up and round trips.
serveStdio(() => {
  const server = new McpServer({ name: "echo", version: "1.0.0" });
  server.registerTool("echo", { inputSchema: z.object({ text: z.string().optional() }) }, ({ text = "pong" }) => ({
    content: [{ type: "text", text }],
  }));
  return server;
});
