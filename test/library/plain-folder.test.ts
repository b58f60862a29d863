import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { createEngine, requireState, wait } from "../../dist/index.js";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { cli } from "../support/entrances.ts";
import { engineWithList } from "../support/list-engine.ts";
import { makeProject, temporaryFolder, writeFiles } from "../support/project.ts";

function setUp(folder, options) {
  const made = engineWithList(folder, options);
  onTestFinished(() => made.engine.close());
  return made;
}

test("a plain MCP server gets the gate, dry runs and the journal in a folder that is no Unity project", async () => {
  const folder = temporaryFolder();
  const client = new Client({ name: "test", version: "1" });
  const server = join(repositoryRoot, "examples/wrap-mcp-server/server.mjs");
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [server], cwd: folder }));
  const call = async (name, args, _meta) => (await client.callTool({ name, arguments: args, _meta })).content[0].text;
  const note = { title: "Boss", text: "Three phases" };

  expect(await call("add_note", note, { "sceneward/dryRun": true })).toContain("Adds Notes/Boss.txt");
  expect(readdirSync(join(folder, "Notes"))).toEqual([]);
  expect(await call("add_note", note)).toBe("Added Boss");
  const refusal = await call("delete_note", { title: "Boss" });
  expect(refusal).toMatch(/^APPROVAL_REQUIRED.*sceneward approve/s);
  expect(refusal).not.toContain("Unity");
  await client.close();

  expect(readdirSync(folder).toSorted()).toEqual([".sceneward", "Notes"]);
  const { operations } = JSON.parse((await cli(["log", "--json"], { cwd: folder })).stdout);
  expect(operations.map(({ tool }) => tool)).toEqual(["delete_note", "add_note", "add_note"]);
});

test("a failed plan and a finished call are taken back by their own undo", async () => {
  const { engine, list } = setUp(temporaryFolder(), { allow: ["launch"] });
  const steps = ["a", "b", "bad"].map((item) => ({ tool: "push", args: { item } }));
  expect((await engine.call("run_plan", { steps })).error).toMatchObject({ revert: { complete: true } });
  expect(list).toEqual([]);

  const launch = { tool: "launch", args: { item: "rocket" } };
  const { operation } = await engine.call("run_plan", { steps: [steps[0], launch] });
  expect((await engine.call("revert", { operation, dryRun: true })).text).toMatch(/it has no undo.*Take back: push/s);
  expect(list).toEqual(["a"]);
  expect((await engine.call("revert", { operation })).result).toMatchObject({
    reverted: ["push"],
    notReverted: [{ what: "what launch did", why: "it has no undo" }],
  });
  expect(list).toEqual([]);
});

test("its policy is sceneward.json, and what needs Unity is refused", async () => {
  const folder = temporaryFolder();
  writeFiles(folder, { "sceneward.json": '{"rules": [{"rule": "deny", "tools": ["launch"]}]}' });
  const { engine } = setUp(folder, { rules: [requireState({ tools: ["push"], state: "saved" })] });
  const codeOf = async (answer) => (await answer).error.code;
  expect(await codeOf(engine.call("launch", { item: "a" }))).toBe("DENIED");
  expect(await codeOf(engine.call("push", { item: "a" }))).toBe("WRONG_STATE");
  expect(await codeOf(engine.call("get_hierarchy"))).toBe("UNKNOWN_TOOL");
  const waiting = engine.run("wait", async function* () {
    yield* wait("ready");
  });
  expect(await codeOf(waiting)).toBe("UNSUPPORTED");
});

test("a folder inside a Unity project is no plain folder, and the CLI starts no journal in one that is", async () => {
  expect(() => createEngine({ project: join(makeProject(), "Assets") })).toThrow("is no Unity project");
  const folder = temporaryFolder();
  expect((await cli(["log"], { cwd: folder })).stderr).toContain("NOT_A_PROJECT");
  expect(readdirSync(folder)).toEqual([]);
});
