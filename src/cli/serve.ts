import type { Command } from "commander";
import { App } from "../app/app.ts";
import { type Flags, parseNumber, readSettings } from "../app/settings.ts";
import { print } from "./output.ts";

/** Long enough for a client to have its tool list before the link's code is loaded. */
const linkDelayMs = 250;
const longestWaitSeconds = 86_400;

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("Serve MCP on standard input and output, or REST with --http.")
    .option("--http", "serve on 127.0.0.1, with the bearer token of SCENEWARD_TOKEN or a generated one")
    .option("--port <n>", "for --http (default: PORT, else 8080)")
    .option("--wait <seconds>", "how long a call may take before it answers with its operation's id", "40")
    .action((_options, command: Command) => serve(command.optsWithGlobals()));
}

async function serve(flags: Flags & { http?: boolean; port?: string; wait?: string }): Promise<void> {
  const { env } = process;
  const app = new App(readSettings(flags, env));
  const waitMs = parseNumber("--wait", flags.wait, longestWaitSeconds) * 1000;
  for (const name of app.settings.allowed) {
    if (app.toolbox.find(name) === undefined) process.stderr.write(`--allow ${name}: there is no such tool.\n`);
  }
  const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  setTimeout(() => app.link.start(), linkDelayMs);

  if (flags.http) {
    const port = flags.port ? parseNumber("--port", flags.port, 65535) : parseNumber("PORT", env.PORT || "8080", 65535);
    const { serveOverHttp } = await import("../rest/http-server.ts");
    print((await serveOverHttp(app, { port, token: env.SCENEWARD_TOKEN, waitMs })).join("\n"));
    await stopped;
  } else {
    const { serveOverStdio } = await import("../mcp/stdio.ts");
    await Promise.race([stopped, serveOverStdio(app, waitMs)]);
  }
  await app.close();
}
