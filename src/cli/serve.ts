import type { Command } from "commander";
import { App } from "../app/app.ts";
import { type Flags, readServeSettings, readSettings } from "../app/settings.ts";
import { print } from "./output.ts";

/** Long enough for a client to have its tool list before the code of the link and the spool is loaded. */
const backgroundDelayMs = 250;

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("Serve MCP on standard input and output, or MCP and REST with --http.")
    .option("--tools <all|default>", "which tools are listed (default: the everyday ones)")
    .option("--wait <seconds>", "how long a call may take before it answers with its operation's id (default: 40)")
    .option("--http", "serve over HTTP, with the bearer token of SCENEWARD_TOKEN or a generated one")
    .option("--port <n>", "for --http (default: PORT, else 8080)")
    .option("--host <address>", "for --http, the address to bind (default: 127.0.0.1)")
    .option("--allowed-hosts <names>", "for --http, names besides localhost that clients may use, with commas")
    .option("--rate-limit <n>", "for --http, requests a minute; 0 for no limit (default: 6000)")
    .action((_options, command: Command) => serve(command.optsWithGlobals()));
}

async function serve(flags: Flags & { http?: boolean }): Promise<void> {
  const app = new App(readSettings(flags, process.env));
  const { waitMs, http } = readServeSettings(flags, process.env);
  for (const name of app.settings.allowed) {
    if (app.toolbox.find(name) === undefined) process.stderr.write(`--allow ${name}: there is no such tool.\n`);
  }
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  const background = new AbortController();
  setTimeout(() => {
    app.link.start();
    void import("../app/spool-watch.ts").then(({ watchSpool }) => watchSpool(app, background.signal));
  }, backgroundDelayMs);

  if (http === undefined) {
    const { serveOverStdio } = await import("../mcp/stdio.ts");
    await Promise.race([stopped, serveOverStdio(app, waitMs)]);
    background.abort();
    return app.close();
  }
  const [{ serveOverHttp }, { McpOverHttp }] = await Promise.all([
    import("../rest/http-server.ts"),
    import("../mcp/http.ts"),
  ]);
  const server = await serveOverHttp(app, http, waitMs, new McpOverHttp(app, waitMs));
  print(server.lines.join("\n"));
  await stopped;
  background.abort();
  await server.close();
}
