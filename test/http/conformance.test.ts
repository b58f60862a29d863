import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { startRest } from "../support/entrances.ts";
import { copyExample, temporaryFolder } from "../support/project.ts";

const suite = join(repositoryRoot, "node_modules/@modelcontextprotocol/conformance/dist/index.js");
const both = [
  "tools-list",
  "resources-list",
  "prompts-list",
  "dns-rebinding-protection",
  "server-sse-multiple-streams",
];
const scenarios = {
  "2025-11-25": [...both, "server-initialize", "server-session-lifecycle", "ping"],
  "2026-07-28": [...both, "caching", "http-header-validation", "sep-2164-resource-not-found", "server-stateless"],
};
/** These call tools that only the suite's own example server has. */
const needFixtures = [
  "server-rejects-undeclared-capability",
  "missing-capability-http-400",
  "http-server-no-independent-requests-on-stream",
  "server-no-log-without-loglevel",
  "server-sends-tools-list-changed-on-subscription",
  "server-sends-prompts-list-changed-on-subscription",
].map((id) => `sep-2575-${id}`);

const server = await startRest(copyExample());
// The suite can't send a token. This adds it, and passes on all else as it came, the Host header too.
const proxy = createServer((incoming, outgoing) => {
  const headers = [...incoming.rawHeaders, "Authorization", server.headers.authorization];
  const upstream = request(server.url + incoming.url, { method: incoming.method, headers }, (response) => {
    outgoing.writeHead(response.statusCode, response.rawHeaders).flushHeaders();
    response.pipe(outgoing);
  });
  incoming.pipe(upstream).on("error", () => outgoing.destroy());
  outgoing.on("close", () => upstream.destroy());
});
await once(proxy.listen(0, "127.0.0.1"), "listening");

afterAll(async () => {
  proxy.close().closeAllConnections();
  await server.close();
});

/** The checks that the suite made. Its exit code can't tell a pass from a scenario that checked nothing. */
async function run(url, scenario, revision) {
  const folder = temporaryFolder();
  const args = ["server", "--url", url, "--scenario", scenario, "--spec-version", revision, "--output-dir", folder];
  const stub = new URL("glob-stub.mjs", import.meta.url).href;
  const output = await new Promise((resolve) =>
    execFile(process.execPath, ["--import", stub, suite, ...args], (_error, stdout, stderr) =>
      resolve(stdout + stderr),
    ),
  );
  const file = readdirSync(folder, { recursive: true }).find((name) => name.endsWith("checks.json"));
  if (file === undefined) throw new Error(output);
  return JSON.parse(readFileSync(join(folder, file), "utf8"));
}

describe.each(Object.entries(scenarios))("revision %s", (revision, names) => {
  test.for(names)("%s", async (scenario) => {
    const checks = await run(`http://127.0.0.1:${proxy.address().port}/mcp`, scenario, revision);
    const unmet = checks.filter(
      ({ id, status }) => !["SUCCESS", "INFO"].includes(status) && !needFixtures.includes(id),
    );
    expect(unmet).toEqual([]);
    expect(checks.map(({ status }) => status)).toContain("SUCCESS");
  });
});

test("a scenario fails against a server that refuses it", async () => {
  const checks = await run(`${server.url}/mcp`, "tools-list", "2025-11-25");
  expect(checks.map(({ status }) => status)).toContain("FAILURE");
});
