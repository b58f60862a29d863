import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { PublicErrors } from "../../src/app/public-errors.ts";
import { createToolbox } from "../../src/features/index.ts";
import { cli, cliPath, startRest } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { send, slowCall } from "./requests.ts";

const project = makeProject();
const editor = await startStandin(project);
const server = await startRest(project, { flags: ["--wait", "3", "--allowed-hosts", "sceneward.test"] });
afterAll(() => Promise.all([server.close(), editor.quit()]));

async function another(flags, root = makeProject()) {
  const started = await startRest(root, { flags });
  onTestFinished(() => started.close());
  return { ...started, root };
}

async function refusals(root) {
  const args = ["list-operations", "--tool", "refused_request", "--limit", "1000", "--json", "--project", root];
  return JSON.parse((await cli(args)).stdout).operations.map(({ error }) => error.message);
}

test("a result has the form of its call, also when that failed", async () => {
  for (const [tool, parameters, status] of [
    ["append_log", { name: "a", entries: [1] }, "success"],
    ["append_log", { nmae: "a" }, "error"],
  ]) {
    const answer = await server.call(tool, parameters);
    expect(answer).toMatchObject({ status, is_complete: true });
    expect(await send(server, "GET", `/results/${answer.log_id}`)).toMatchObject({ status: 200, body: answer });
  }
  expect((await send(server, "GET", "/results/op_none")).status).toBe(404);
});

test("a running call is listed, and can be cancelled", async () => {
  const { log_id, ...answer } = await server.call("get_console_logs", slowCall);
  expect(answer).toMatchObject({ status: "running", is_complete: false });
  const listed = await send(server, "GET", "/operations?status=running");
  expect(listed.body.operations.map(({ operation }) => operation)).toEqual([log_id]);
  const cancelled = await send(server, "POST", `/operations/${log_id}/cancel`);
  expect(cancelled.body).toMatchObject({ log_id, is_complete: true });
  expect((await send(server, "POST", "/operations/op_none/cancel")).status).toBe(404);
});

test.for([
  ["POST", "/tools", "{", 400, "must be JSON"],
  ["POST", "/tools", { tool_id: "ping", params: {} }, 400, "{tool_id, parameters}"],
  ["POST", "/tools", { tool_id: "pong" }, 404, "Did you mean ping?"],
  ["POST", "/logs/a", "", 400, "must be JSON"],
  ["POST", "/logs/a", Buffer.from('"\xe9"', "latin1"), 400, "UTF-8"],
  ["POST", "/logs/a?name=b", [], 400, "given twice"],
  ["GET", "/logs/a?limit=1&limit=2", undefined, 400, "given twice"],
  ["GET", "/logs/a?limt=1", undefined, 400, "Did you mean limit?"],
  ["GET", "/logs/a%00", undefined, 400, "control characters"],
  ["GET", "/operations?limit=many", undefined, 400, "limit"],
  ["PUT", "/logs/a", [], 405, "PATCH"],
  ["GET", "/nowhere", undefined, 404, "no such route"],
])("%s %s with %j is refused", async ([method, path, body, status, cause]) => {
  const error = { message: expect.stringContaining(cause) };
  expect(await send(server, method, path, body)).toMatchObject({ status, body: { status: "error", error } });
});

test.for(["/logs", "/mcp", "/openapi.json"])("%s needs the token, a known Host and a known Origin", async (path) => {
  const statusWith = async (headers) => (await send(server, "GET", path, undefined, headers)).status;
  for (const authorization of [undefined, "Bearer wrong", "Basic abc"])
    expect(await statusWith({ authorization })).toBe(401);
  for (const host of ["other.test", "localhost.other.test"]) expect(await statusWith({ host })).toBe(403);
  for (const origin of ["http://other.test", "null"]) expect(await statusWith({ origin })).toBe(403);
  const usual = await statusWith({});
  expect(usual).toBe(path === "/mcp" ? 400 : 200);
  expect(await statusWith({ host: "sceneward.test:80", origin: "http://localhost:3000" })).toBe(usual);
});

test("health needs no token, and tells nothing of the project", async () => {
  const { status, body } = await send(server, "GET", "/health", undefined, { authorization: undefined });
  expect([status, body]).toEqual([200, { status: "ok" }]);
});

test("a body past the limit gets 413, whether or not it states its length", async () => {
  const body = JSON.stringify("x".repeat(16 * 1024 * 1024));
  expect((await send(server, "POST", "/logs/big", body)).status).toBe(413);
  expect((await send(server, "POST", "/mcp", body, { "transfer-encoding": "chunked" })).status).toBe(413);
  expect((await send(server, "POST", "/logs/big", "1".padEnd(16 * 1024 * 1024))).body).toEqual({
    name: "big",
    totalEntries: 1,
  });
});

test("past the rate a client gets 429, and a stranger can't bring that about", async () => {
  const limited = await another(["--rate-limit", "2"]);
  for (let count = 0; count < 5; count++) await send(limited, "GET", "/logs", undefined, { authorization: undefined });
  const answers = [];
  for (let count = 0; count < 3; count++) answers.push(await send(limited, "GET", "/logs"));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 429]);
  expect(Number(answers[2].headers["retry-after"])).toBeGreaterThan(0);
  await limited.close();
  expect((await refusals(limited.root))[0]).toMatch(/^GET \/logs got 429/);
});

test("every request is audited, and a flood of refused ones is counted", async () => {
  const audited = await another([]);
  await send(audited, "GET", "/openapi.json");
  await send(audited, "GET", "/nowhere");
  for (let count = 0; count < 300; count++)
    await send(audited, "GET", "/logs", undefined, { authorization: "Bearer guess" });
  await audited.close();
  const [summary, ...single] = await refusals(audited.root);
  expect(single.at(-1)).toBe("GET /nowhere got 404: There is no such route.");
  expect(single.length).toBeLessThan(55);
  expect(summary).toBe(`${301 - single.length} more requests got 401.`);
  const log = readFileSync(join(audited.root, "Library/Sceneward/logs/server.jsonl"), "utf8");
  expect(log).toContain("GET /openapi.json");
  expect(log.split("\n").length).toBeLessThan(65);
  expect(log).not.toMatch(/guess|a-token-for-tests/);
});

test("a read-only server refuses every change to a log, and journals that", async () => {
  await send(server, "POST", "/logs/kept", [1]);
  const reader = await another(["--read-only"], project);
  for (const method of ["POST", "PATCH", "DELETE"]) {
    const { status, body } = await send(reader, method, "/logs/kept", method === "DELETE" ? undefined : [2]);
    expect([status, body.error.code]).toEqual([403, "READ_ONLY"]);
    expect((await send(server, "GET", `/results/${body.log_id}`)).body.error.code).toBe("READ_ONLY");
  }
  expect((await send(reader, "GET", "/logs/kept")).body.entries).toEqual([1]);
});

test("no route shows a machine path in a tool's error", async () => {
  const { log_id, error } = await server.call("delete_log", { name: join(project, "x") });
  expect(error.message).toContain("<project>");
  const later = [
    await send(server, "GET", `/results/${log_id}`),
    await send(server, "GET", "/operations"),
    await server.call("get_result", { operation: log_id }),
  ].map((answer) => JSON.stringify(answer));
  for (const text of later) expect([text.includes("<project>"), text.includes("ゲーム")]).toEqual([true, false]);
});

test.for([
  ["EACCES: open '/srv/My Game/Assets/a.cs'", "EACCES: open '<project>/Assets/a.cs'"],
  ["Locked: D:/Game/Assets/a.cs", "Locked: <project>/Assets/a.cs"],
  ["ENOENT: stat '/var/lib/some thing/x'", "ENOENT: stat '<path>'"],
  ["No compiler at C:\\Program Files\\Unity\\csc.dll. Sorry.", "No compiler at <path>. Sorry."],
  ["See /opt/unity/Editor.log, then retry.", "See <path>, then retry."],
  [`${homedir()}/a is read-only`, "<home>/a is read-only"],
  [
    "Failed\n    at run (file:///x/cli.js:1:2)\n  at Door.Open () [0x00000]\nDoor:Open () (at Assets/Door.cs:3)",
    "Failed",
  ],
  ["No object /Level/Door in Assets/data/a.unity; see https://example.test/a", undefined],
])("the error %j leaves as %j", ([message, shown = message]) => {
  const errors = new PublicErrors({ root: "/srv/My Game", unityProjectRoot: "D:\\Game" });
  const error = { code: "EDITOR_ERROR", message, next: message };
  expect(errors.answer({ error }).error).toEqual({ code: "EDITOR_ERROR", message: shown, next: shown });
  expect(error.message).toBe(message);
});

test("the OpenAPI document has every tool, and each of its routes is served", async () => {
  const { body: document } = await send(server, "GET", "/openapi.json");
  const { schemas } = document.components;
  for (const { tool } of createToolbox().all())
    expect(schemas[`tool.${tool.name}`].properties.parameters.type).toBe("object");
  for (const [, pointer] of JSON.stringify(document).matchAll(/"\$ref":"#\/([^"]*)"/g))
    expect(
      pointer.split("/").reduce((part, key) => part?.[key], document),
      pointer,
    ).toBeDefined();
  const { log_id } = await server.call("append_log", { name: "described", entries: [] });
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, { requestBody, responses }] of Object.entries(methods)) {
      const url = path.replace("{logId}", log_id).replace("{logName}", "described");
      const { status, body } = await send(server, method, url, requestBody && { tool_id: "ping" });
      const { schema } = responses[200].content["application/json"];
      const { required, properties } = schemas[schema.$ref?.split("/").at(-1)] ?? schema;
      expect(status, `${method} ${path}`).toBe(200);
      expect(Object.keys(body)).toEqual(expect.arrayContaining(required));
      expect(Object.keys(properties)).toEqual(expect.arrayContaining(Object.keys(body)));
    }
  }
});

test("SIGTERM answers the call in flight, ends open streams and exits with 0", async () => {
  const env = { ...process.env, SCENEWARD_TOKEN: "" };
  const child = spawn(process.execPath, [cliPath, "serve", "--http", "--port", "0", "--project", project], { env });
  onTestFinished(() => child.kill("SIGKILL"));
  const url = /http:\S+/.exec(await once(child.stdout, "data"))[0];
  const token = readFileSync(join(project, "UserSettings/Sceneward/http-token"), "utf8");
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "a", version: "1" } };
  const begun = await send({ url, headers }, "POST", "/mcp", { jsonrpc: "2.0", id: 1, method: "initialize", params });
  const stream = await fetch(`${url}/mcp`, {
    headers: { ...headers, "mcp-session-id": begun.headers["mcp-session-id"] },
  });
  const call = send({ url, headers }, "POST", "/tools", { tool_id: "get_console_logs", parameters: slowCall });
  const running = async () => (await send({ url, headers }, "GET", "/operations?status=running")).body.operations;
  await expect.poll(running, { timeout: 20_000 }).toHaveLength(1);
  const exited = once(child, "exit");
  child.kill("SIGTERM");
  expect((await call).body.is_complete).toBe(true);
  await expect(stream.text()).resolves.toBeTypeOf("string");
  expect(await exited).toEqual([0, null]);
});
