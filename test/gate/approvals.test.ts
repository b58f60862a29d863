import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cli, cliPath, connectMcp, startRest } from "../support/entrances.ts";
import { engineWithList } from "../support/list-engine.ts";
import { makeProject } from "../support/project.ts";

const askingProject = () =>
  makeProject({
    "ProjectSettings/Sceneward.json":
      '{"rules": [{"rule": "requireApproval", "tools": ["append_log", "overwrite_log"]}]}',
  });
const append = (entry) => ({ name: "notes", entries: [{ entry }] });

describe.each([false, true])("elicitation, modern: %s", (modern) => {
  async function connect(project, answer) {
    const options = {
      capabilities: { elicitation: { form: {} } },
      ...(modern && { versionNegotiation: { mode: "auto" } }),
    };
    const client = new Client({ name: "asker", version: "1" }, options);
    const asked = vi.fn(answer);
    client.setRequestHandler("elicitation/create", asked);
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [cliPath, "serve", "--project", project] }),
    );
    onTestFinished(() => client.close());
    const call = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;
    return { call, asked };
  }

  test("a yes is for one call, shows its arguments, and a plan asks once", async () => {
    const { call, asked } = await connect(askingProject(), () => ({ action: "accept", content: {} }));
    expect(await call("append_log", append("first"))).not.toContain("APPROVAL");
    expect(asked.mock.calls[0][0].params.message).toContain('"first"');
    await call("append_log", append("first"));
    expect(asked).toHaveBeenCalledTimes(2);
    const steps = ["append_log", "overwrite_log", "append_log"].map((tool) => ({ tool, args: append("x") }));
    expect(await call("run_plan", { steps })).toContain("3 steps succeeded");
    expect(asked).toHaveBeenCalledTimes(3);
  });

  test("always is one click, and outlives the server", async () => {
    const project = askingProject();
    await (await connect(project, () => ({ action: "accept", content: { always: true } }))).call(
      "append_log",
      append("a"),
    );
    expect((await cli(["append-log", "--project", project, "--args", JSON.stringify(append("b"))])).code).toBe(0);
    expect((await cli(["overwrite-log", "--project", project, "--args", JSON.stringify(append("b"))])).code).toBe(2);
  });

  test.each([
    ["decline", "DENIED: The user declined"],
    ["cancel", "APPROVAL_REQUIRED"],
  ])("%s changes nothing", async (action, expected) => {
    const { call } = await connect(askingProject(), () => ({ action }));
    expect(await call("append_log", append("a"))).toContain(expected);
    expect(await call("get_logs", {})).not.toContain("notes");
  });
});

test("a client that can't ask is refused, and told no way to approve itself", async () => {
  const client = await connectMcp(askingProject());
  onTestFinished(() => client.close());
  const { text, isError } = await client.call("append_log", append("a"));
  expect(isError).toBe(true);
  expect(text).toContain("APPROVAL_REQUIRED");
  expect(text).not.toMatch(/--allow|sceneward approve|UserSettings/);
});

describe("at a terminal", () => {
  /** `script` gives the command a real terminal. */
  async function approveAtTerminal(project, keys) {
    const env = { ...process.env, NODE: process.execPath, CLI: cliPath };
    const child = spawn("script", ["-qec", '"$NODE" "$CLI" approve', "/dev/null"], { cwd: project, env });
    let screen = "";
    child.stdout.on("data", (data) => {
      screen += data;
      if (String(data).includes("[Enter] skip")) child.stdin.write(`${keys}\r`);
    });
    await once(child, "exit");
    return screen;
  }

  function setUp() {
    const project = makeProject();
    const { engine, runs } = engineWithList(project);
    onTestFinished(() => engine.close());
    return { project, runs, launch: async (item) => (await engine.call("launch", { item })).error?.code ?? "ran" };
  }

  test("approve refuses to run without one", async () => {
    const { project, launch } = setUp();
    await launch("a");
    expect(await cli(["approve", "--project", project])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Only a person"),
    });
    expect(await launch("a")).toBe("APPROVAL_REQUIRED");
  });

  test.runIf(process.platform === "linux")("an approval fits its exact arguments, once", async () => {
    const { project, launch, runs } = setUp();
    await launch("a\u202e");
    expect(await approveAtTerminal(project, "y")).toContain("item: a\\u202e");
    expect([await launch("b"), await launch("a\u202e"), await launch("a\u202e")]).toEqual([
      "APPROVAL_REQUIRED",
      "ran",
      "APPROVAL_REQUIRED",
    ]);
    expect(runs).toHaveLength(1);
  });

  test.runIf(process.platform === "linux")("a no is in the audit trail, and the agent is told once", async () => {
    const { project, launch, runs } = setUp();
    await launch("a");
    await approveAtTerminal(project, "n");
    expect((await cli(["log", "--changes", "--project", project])).stdout).toMatch(/user {2}launch a {2}declined\n$/);
    expect([await launch("a"), await launch("a")]).toEqual(["DENIED", "APPROVAL_REQUIRED"]);
    expect(runs).toEqual([]);
  });

  test.runIf(process.platform === "linux")("an approval expires", async () => {
    const { project, launch } = setUp();
    await launch("a");
    await approveAtTerminal(project, "y");
    const folder = join(project, "UserSettings/Sceneward/approvals");
    const file = join(folder, readdirSync(folder)[0]);
    const granted = JSON.parse(readFileSync(file, "utf8"));
    expect(granted.expiresAt).toBeLessThanOrEqual(Date.now() + 10 * 60_000);
    writeFileSync(file, JSON.stringify({ ...granted, expiresAt: Date.now() - 1 }));
    expect(await launch("a")).toBe("APPROVAL_REQUIRED");
    expect(existsSync(file)).toBe(false);
  });
});

test.each([false, true])("elicitation works over HTTP too, modern: %s", async (modern) => {
  const server = await startRest(askingProject());
  onTestFinished(() => server.close());
  const options = {
    capabilities: { elicitation: { form: {} } },
    ...(modern && { versionNegotiation: { mode: "auto" } }),
  };
  const client = new Client({ name: "asker", version: "1" }, options);
  const asked = vi.fn(() => ({ action: "accept", content: {} }));
  client.setRequestHandler("elicitation/create", asked);
  const requestInit = { headers: { authorization: server.headers.authorization } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit }));
  expect((await client.callTool({ name: "append_log", arguments: append("a") })).isError).toBeFalsy();
  expect(asked).toHaveBeenCalledTimes(1);
  await client.close();
  const refused = await server.call("append_log", append("a"));
  expect(refused.error.code).toBe("APPROVAL_REQUIRED");
  expect(JSON.stringify(refused)).not.toContain("nonce");
});

test("an answer that was not asked for, or was given for other arguments, approves nothing", async () => {
  const child = spawn(process.execPath, [cliPath, "serve", "--project", askingProject()]);
  onTestFinished(() => child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": { name: "raw", version: "1" },
    "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
  };
  let id = 0;
  async function call(entry, more = {}) {
    const params = { name: "append_log", arguments: append(entry), _meta, ...more };
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method: "tools/call", params })}\n`);
    return JSON.parse((await lines.next()).value).result;
  }
  const yes = (requestState) => ({ requestState, inputResponses: { approval: { action: "accept", content: {} } } });
  expect((await call("a", yes("made up"))).content[0].text).toContain("APPROVAL_REQUIRED");
  const { requestState } = await call("a");
  expect((await call("b", yes(requestState))).content[0].text).toContain("APPROVAL_REQUIRED");
  expect((await call("a", yes(requestState))).isError).toBeFalsy();
  expect((await call("a", yes(requestState))).content[0].text).toContain("APPROVAL_REQUIRED");
});
