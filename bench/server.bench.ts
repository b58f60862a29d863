import module from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { bundle } from "../scripts/lib/bundle.mjs";
import { repositoryRoot } from "../scripts/lib/paths.mjs";
import { cliPath } from "../test/support/entrances.ts";
import { copyExample, removeTemporaryFolders } from "../test/support/project.ts";
import { startStandin } from "../test/support/standin.ts";
import { median, race, reportRatio, reportValue } from "./measure.ts";
import { residentMebibytes } from "./processes.ts";

const echoFolder = join(repositoryRoot, ".build", "echo");
await bundle({ echo: "bench/echo-server.ts" }, echoFolder);
const project = copyExample();
const servers = [[cliPath, "serve", "--project", project], [join(echoFolder, "echo.js")]];
const against = "an echo server";

async function open(args) {
  const start = performance.now();
  const transport = new StdioClientTransport({ command: process.execPath, args });
  const client = new Client({ name: "bench", version: "1.0.0" });
  await client.connect(transport);
  await client.listTools();
  return { client, pid: transport.pid, ms: performance.now() - start };
}

const starts = [[], []];
for (let round = 0; round < 31; round++) {
  for (const [index, args] of servers.entries()) {
    const { client, ms } = await open(args);
    starts[index].push(ms);
    await client.close();
  }
}
// Node 20 has no compile cache, so there every start compiles the program anew.
const atMost = "enableCompileCache" in module ? 1.3 : 1.8;
reportRatio("spawn to tools/list", { ours: median(starts[0]), baseline: median(starts[1]), against, atMost });

async function measurePing(situation, state) {
  const [ours, echo] = [await open(servers[0]), await open(servers[1])];
  const { content } = await ours.client.callTool({ name: "ping", arguments: {} });
  if (!content[0].text.startsWith(state)) throw new Error(content[0].text);
  await sleep(3000);
  reportValue(`resident when idle, ${situation}`, { value: residentMebibytes(ours.pid), unit: "MiB", atMost: 110 });

  // Whole batches are timed, so that the journal's deferred writes are in the figure.
  const batch = 1000;
  const calls = (server, name) => async () => {
    for (let call = 0; call < batch; call++) await server.client.callTool({ name, arguments: {} });
  };
  const [pings, echoes] = await race([calls(ours, "ping"), calls(echo, "echo")], 9);
  reportRatio(`ping, ${situation}`, { ours: pings / batch, baseline: echoes / batch, against, atMost: 2 });
  await Promise.all([ours.client.close(), echo.client.close()]);
}

await measurePing("no Editor", "NO_EDITOR");
const editor = await startStandin(project);
await measurePing("Editor connected", "ready");
await editor.quit();
removeTemporaryFolders();
