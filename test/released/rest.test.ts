import { afterAll, expect, test } from "vitest";
import { startRest } from "../support/entrances.ts";
import { unpackProject } from "./recorded.ts";

const server = await startRest(unpackProject("project"));
afterAll(() => server.close());

const text = expect.any(String);

async function send(method, path, body, headers = server.headers) {
  const response = await fetch(server.url + path, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, body: await response.json() };
}

async function succeed(method, path, body) {
  const answer = await send(method, path, body);
  expect(answer.status).toBe(200);
  return answer.body;
}

test("the health route needs no token, and the others do", async () => {
  expect(await send("GET", "/health", undefined, {})).toMatchObject({ status: 200, body: { status: "ok" } });
  expect(await send("GET", "/logs", undefined, {})).toMatchObject({
    status: 401,
    body: { error: { code: "UNAUTHENTICATED" } },
  });
});

test("a call is made, fetched, listed and cancelled", async () => {
  const answer = await succeed("POST", "/tools", { tool_id: "create_folder", parameters: { path: "Assets/New" } });
  const { log_id } = answer;
  expect(answer).toMatchObject({ status: "success", log_id: text, is_complete: true, result: {} });
  expect(await succeed("GET", `/results/${log_id}?waitSeconds=1`)).toMatchObject(answer);
  expect(await succeed("GET", "/operations?tool=create_folder&status=success&limit=5")).toMatchObject({
    operations: [{ operation: log_id, tool: "create_folder", status: "success", client: "rest", startedAt: text }],
  });
  expect(await succeed("POST", `/operations/${log_id}/cancel`)).toMatchObject({ log_id, is_complete: true });
});

test("a named log is written, appended to, read, listed and deleted", async () => {
  expect(await succeed("POST", "/logs/a", [1, 2])).toMatchObject({ name: "a", totalEntries: 2 });
  expect(await succeed("PATCH", "/logs/a", { n: 3 })).toMatchObject({ name: "a", totalEntries: 3 });
  expect(await succeed("GET", "/logs/a")).toMatchObject({ entries: [1, 2, { n: 3 }], newerCursor: text });
  expect(await succeed("GET", "/logs/a?limit=1")).toMatchObject({ entries: [1], hasNewer: true });
  expect(await succeed("GET", "/logs")).toMatchObject({ logs: [{ name: "a", totalEntries: 3, updatedAt: text }] });
  expect(await succeed("DELETE", "/logs/a")).toMatchObject({ name: "a", deletedEntries: 3 });
});

test.for([
  ["POST", "/tools", { tool_id: "read_file", parameters: { path: "Assets/None.txt" } }, 200, "ASSET_NOT_FOUND"],
  ["POST", "/tools", { tool_id: "read_file" }, 400, "INVALID_ARGUMENT"],
  ["POST", "/tools", { tool_id: "execute_code", parameters: { code: "1" } }, 403, "APPROVAL_REQUIRED"],
  ["POST", "/tools", { tool_id: "no_such_tool" }, 404, "UNKNOWN_TOOL"],
  ["GET", "/results/op_none", undefined, 404, "OPERATION_NOT_FOUND"],
  ["GET", "/logs/none", undefined, 404, "LOG_NOT_FOUND"],
  ["PUT", "/logs/a", [], 405, "INVALID_ARGUMENT"],
])("%s %s with %j answers %i and %s", async ([method, path, body, status, code]) => {
  expect(await send(method, path, body)).toMatchObject({
    status,
    body: { status: "error", is_complete: true, error: { code, message: text, next: text } },
  });
});
