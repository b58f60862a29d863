import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cli, cliPath, connectMcp } from "../support/entrances.ts";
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
    expect(await approveAtTerminal(project, "y")).toContain('"item": "a\ufffd"');
    expect([await launch("b"), await launch("a\u202e"), await launch("a\u202e")]).toEqual([
      "APPROVAL_REQUIRED",
      "ran",
      "APPROVAL_REQUIRED",
    ]);
    expect(runs).toHaveLength(1);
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
