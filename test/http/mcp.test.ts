import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { App } from "../../src/app/app.ts";
import { readSettings } from "../../src/app/settings.ts";
import { McpOverHttp } from "../../src/mcp/http.ts";
import { sessionLimits } from "../../src/mcp/sessions.ts";
import { connectMcp, startRest } from "../support/entrances.ts";
import { copyExample, makeProject } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { slowCall } from "./requests.ts";

const project = copyExample();
const editor = await startStandin(project);
const scene = `Assets/Scenes/${readdirSync(join(project, "Assets/Scenes")).find((name) => name.endsWith(".unity"))}`;
const server = await startRest(project);
afterAll(() => Promise.all([server.close(), editor.quit()]));

async function connect(name, modern) {
  const client = new Client({ name, version: "1.0.0" }, modern ? { versionNegotiation: { mode: "auto" } } : {});
  const requestInit = { headers: { authorization: server.headers.authorization } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { requestInit }));
  return client;
}

const latest = async (tool) => (await server.result("list_operations", { tool, limit: 1 })).operations[0];

describe.each([
  ["legacy", false],
  ["modern", true],
])("a %s client", (era, modern) => {
  test("is journaled under its own name, also once it has changed it", async () => {
    const [first, second] = [await connect(`${era} one`, modern), await connect(`${era} two`, modern)];
    expect(first.getNegotiatedProtocolVersion()).toBe(modern ? "2026-07-28" : "2025-11-25");
    await first.callTool({ name: "set_client_name", arguments: { name: "Level designer" } });
    await second.callTool({ name: "ping", arguments: {} });
    expect((await latest("ping")).client).toBe(`${era} two`);
    await first.callTool({ name: "ping", arguments: {} });
    expect((await latest("ping")).client).toBe("Level designer");
    await Promise.all([first.close(), second.close()]);
  });

  test("reads resources as journaled calls", async () => {
    const client = await connect(`${era} reader`, modern);
    const { resources } = await client.listResources();
    expect(resources.map(({ name }) => name)).toEqual(["hierarchy", "console", "state"]);
    for (const [uri, name, args] of [
      ["sceneward://hierarchy", "get_hierarchy", {}],
      ["sceneward://state", "ping", {}],
      ["sceneward://console", "get_console_logs", {}],
      [`sceneward://hierarchy/${encodeURI(scene)}`, "get_hierarchy", { scene }],
    ]) {
      const { contents } = await client.readResource({ uri });
      expect(await latest(name)).toMatchObject({ client: `${era} reader`, status: "success" });
      const { content } = await client.callTool({ name, arguments: args });
      expect(contents[0].text.split("\n")[0]).toBe(content[0].text.split("\n")[0]);
    }
    for (const uri of ["sceneward://nothing", "sceneward://hierarchy/%zz", "sceneward://hierarchy/Assets/No.unity"])
      await expect(client.readResource({ uri })).rejects.toMatchObject({ data: { uri } });
    await client.close();
  });

  test("can cancel a call", async () => {
    const client = await connect(`${era} quitter`, modern);
    const stop = new AbortController();
    const call = client.callTool({ name: "get_console_logs", arguments: slowCall }, { signal: stop.signal });
    await expect.poll(() => latest("get_console_logs"), { timeout: 20_000 }).toMatchObject({ status: "running" });
    stop.abort();
    await expect(call).rejects.toThrow();
    await expect.poll(async () => (await latest("get_console_logs")).status, { timeout: 20_000 }).not.toBe("running");
    await client.close();
  });

  test("sees no machine path in an error", async () => {
    const client = await connect(era, modern);
    const { content } = await client.callTool({ name: "get_log_by_name", arguments: { name: `${project}/x` } });
    expect(content[0].text).toContain('"<project>/x"');
    await client.close();
  });
});

test("prompts are served on stdio too, and check their arguments", async () => {
  const { client, close } = await connectMcp(project);
  const { prompts } = await client.listPrompts();
  expect(prompts).toHaveLength(3);
  const { messages } = await client.getPrompt({ name: "check_asset_use", arguments: { asset: "Assets/扉.prefab" } });
  expect(messages[0].content.text).toContain("Assets/扉.prefab");
  await expect(client.getPrompt({ name: "check_asset_use" })).rejects.toThrow("needs the argument asset");
  await expect(client.getPrompt({ name: "fix_compile_error" })).rejects.toThrow("Did you mean fix_compile_errors?");
  await close();
});

describe("what the endpoint holds", () => {
  const clientInfo = { name: "test", version: "1" };
  const initialize = { method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo } };

  function open() {
    const app = new App(readSettings({ project: makeProject() }, {}));
    const subscribe = vi.spyOn(app.toolbox, "subscribe");
    const mcp = new McpOverHttp(app, 1000);
    onTestFinished(async () => {
      vi.useRealTimers();
      await mcp.close();
      await app.close();
    });

    function post(message, own = {}, ended = Promise.resolve()) {
      const headers = { "content-type": "application/json", accept: "application/json, text/event-stream", ...own };
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, ...message });
      return mcp.fetch(new Request("http://localhost/mcp", { method: "POST", headers }), body, ended);
    }
    async function begin(ended) {
      const response = await post(initialize, {}, ended);
      await response.text();
      return response.headers.get("mcp-session-id");
    }
    async function statusOf(session) {
      const response = await post({ method: "ping" }, { "mcp-session-id": session });
      await response.text();
      return response.status;
    }
    return { mcp, subscribe, post, begin, statusOf };
  }

  test("past the limit, the longest idle session makes room", async () => {
    const { begin, statusOf } = open();
    const listening = await begin(new Promise(() => {}));
    const [used, idle, younger] = [await begin(), await begin(), await begin()];
    await statusOf(used);
    for (let count = 4; count <= sessionLimits.count; count++) await begin();
    expect(await Promise.all([listening, used, idle, younger].map(statusOf))).toEqual([200, 200, 404, 200]);
  });

  test("an idle session expires, and one with an open stream does not", async () => {
    const { begin, statusOf } = open();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const [listening, idle] = [await begin(new Promise(() => {})), await begin()];
    await vi.advanceTimersByTimeAsync(sessionLimits.idleMs - 1);
    expect(await statusOf(idle)).toBe(200);
    await vi.advanceTimersByTimeAsync(sessionLimits.idleMs + 1);
    expect([await statusOf(listening), await statusOf(idle)]).toEqual([200, 404]);
  });

  test("one subscription tells clients of both eras that the tools changed", async () => {
    const { mcp, subscribe, post, begin } = open();
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientInfo": clientInfo,
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    const method = "subscriptions/listen";
    const params = { _meta, notifications: { toolsListChanged: true } };
    const modern = await post({ method, params }, { "mcp-protocol-version": "2026-07-28", "mcp-method": method });
    const headers = { accept: "text/event-stream", "mcp-session-id": await begin() };
    const legacy = await mcp.fetch(new Request("http://localhost/mcp", { headers }), "", new Promise(() => {}));
    expect(subscribe).toHaveBeenCalledOnce();
    subscribe.mock.calls[0][0]();
    await new Promise(setImmediate);
    await mcp.close();
    for (const stream of [modern, legacy]) expect(await stream.text()).toContain("notifications/tools/list_changed");
  });
});
