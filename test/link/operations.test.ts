import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { connectMcp, startRest } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { own, sharing } from "./support/cleanup.ts";
import { closeGate, during, holdCreation } from "./support/gates.ts";
import { endpointOf, linkedProject, logLines, openEditor, timesCreated } from "./support/project.ts";
import { until, untilState } from "./support/waiting.ts";

const share = sharing();
const env = { LOG_LEVEL: "debug" };
const impatient = { flags: ["--wait", "1"], env };
let root = null;
let editor = null;
let other = null;

beforeAll(async () => {
  root = linkedProject();
  [editor, other] = await Promise.all([openEditor(root, { env }), startRest(root, { env })].map(share));
});
beforeEach(() => untilState(other, "ready"));

const idIn = ({ text }) => /^Still running as operation (op_[a-z]+)\./.exec(text)[1];
const untilRunning = (tool) =>
  until(async () => (await other.result("list_operations", { status: "running", tool })).operations[0]);
const outcomeOf = (operation) => other.result("get_result", { operation, waitSeconds: 30 });

test.each([
  ["SIGTERM", false],
  ["SIGKILL", true],
])("a long compile gives its id and progress, and its result outlives a server's %s", async (signal, modern) => {
  const agent = await own(connectMcp(root, { ...impatient, modern, name: "Builder" }));
  const gate = closeGate(root, "compile");
  writeFiles(root, { "Assets/Editor/Long.cs": `class ${signal} { }\n` });
  const operation = idIn(await agent.call("compile"));
  await gate.reached();
  await until(async () => (await untilRunning("compile")).progress);
  expect(await untilRunning("compile")).toMatchObject({ operation, client: "Builder" });
  expect((await agent.call("get_result", { operation })).text).toMatch(/compile running.*\n {2}compile: running\nNext/);

  const closed = new Promise((resolve) => {
    agent.client.onclose = resolve;
  });
  process.kill(agent.pid, signal);
  await closed;
  gate.open();
  const restarted = await own(connectMcp(root, { modern }));
  expect((await restarted.call("get_result", { operation, waitSeconds: 40 })).text).toBe(
    "compile: success\nCompiled. The new scripts are loaded.",
  );
});

test.each([false, true])(
  "MCP progress says what a call waits for, and MCP cancellation takes it back (modern: %s)",
  async (modern) => {
    const agent = await own(connectMcp(root, { modern }));
    const name = `Cancelled ${modern}`;
    await during("import", { root, editor }, async () => {
      const abort = new AbortController();
      const progress = [];
      const options = { signal: abort.signal, onprogress: ({ message }) => progress.push(message) };
      const call = agent.call("create_game_object", { name }, options);
      await until(() => progress.includes("The Editor is importing assets."));
      const { operation } = await untilRunning("create_game_object");
      abort.abort();
      await expect(call).rejects.toThrow();
      expect(await outcomeOf(operation)).toMatchObject({ status: "cancelled", steps: [{ status: "not_run" }] });
    });
    expect((await agent.call("create_game_object", { name: "Next" })).isError).toBe(false);
    expect(timesCreated(root, name)).toBe(0);
  },
);

test.each(["import", "reload"])(
  "another server cancels a change that waits for the %s, and it never runs",
  async (gate) => {
    const first = await own(startRest(root, impatient));
    const name = `Dropped in ${gate}`;
    await during(gate, { root, editor }, async () => {
      const answer = await first.call("create_game_object", { name });
      expect(answer).toMatchObject({ status: "running", is_complete: false });
      await other.result("cancel_operation", { operation: answer.log_id });
      expect(await outcomeOf(answer.log_id)).toMatchObject({
        status: "cancelled",
        error: { message: expect.stringContaining("Nothing was changed") },
      });
    });
    await other.result("create_game_object");
    expect(timesCreated(root, name)).toBe(0);
  },
);

test("cancelling a change that has started does not hide that it ran", async () => {
  const gate = await holdCreation({ root, editor });
  const made = other.call("create_game_object", { name: "Started" });
  await gate.reached();
  const { operation } = await untilRunning("create_game_object");
  const canceller = await own(startRest(root, impatient));
  expect(await canceller.call("cancel_operation", { operation })).toMatchObject({ status: "running" });
  gate.open();
  expect(await made).toMatchObject({ log_id: operation });
  expect((await outcomeOf(operation)).steps[0].status).toBe("success");
  expect(timesCreated(root, "Started")).toBe(1);
});

test("an id that no operation has is named as such", async () => {
  for (const tool of ["get_result", "cancel_operation"]) {
    await expect(other.result(tool, { operation: "op_none" })).rejects.toMatchObject({ code: "OPERATION_NOT_FOUND" });
  }
});

const logFolder = () => join(root, "Library", "Sceneward", "logs");
const logText = (name) => readFileSync(join(logFolder(), name), "utf8");

test("both halves log JSON lines under one correlation id", async () => {
  const { log_id } = await other.call("create_game_object");
  for (const name of ["server.jsonl", "editor.jsonl"]) {
    const lines = await until(
      () => logLines(root, name).filter(({ correlationId }) => correlationId === log_id),
      (found) => found.some(({ message }) => /finished/i.test(message)),
    );
    const time = expect.stringMatching(/^\d{4}-.*Z$/);
    for (const line of lines)
      expect(line).toMatchObject({ time, level: expect.any(String), operation: expect.any(String) });
  }
});

test("full logs are rotated, and none holds a token", async () => {
  const filler = `${JSON.stringify({ message: "x".repeat(1024) })}\n`.repeat(5 * 1024);
  for (const name of ["server.jsonl", "editor.jsonl"]) appendFileSync(join(logFolder(), name), filler);
  await editor.send("reload 0");
  const { log_id } = await other.call("create_game_object");
  for (const half of ["server", "editor"]) {
    await until(() => logText(`${half}.jsonl`).includes(log_id));
    expect(logText(`${half}.jsonl`).length).toBeLessThan(filler.length);
    expect(logText(`${half}.1.jsonl`).length).toBeGreaterThan(filler.length);
  }
  const tokens = [endpointOf(root).token, other.headers.authorization.split(" ")[1]];
  for (const name of readdirSync(logFolder())) {
    expect(tokens.filter((token) => logText(name).includes(token))).toEqual([]);
  }
});
