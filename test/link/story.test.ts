import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { cli, cliPath, connectMcp } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { own } from "./support/cleanup.ts";
import { linkedProject, mainScene, openEditor } from "./support/project.ts";
import { until } from "./support/waiting.ts";

const door = (greeting) => `using UnityEditor;
using UnityEngine;

[InitializeOnLoad]
public static class Door
{
    static Door() { Debug.Log(${greeting}); }
}
`;

test.each([
  ["legacy", false],
  ["modern", true],
])("an agent reads files, then compiles in an Editor that opens later (%s MCP)", async (era, modern) => {
  const root = copyExample();
  const agent = await own(connectMcp(root, { modern, name: "Story Agent" }));
  expect(agent.client.getProtocolEra()).toBe(era);
  const { tools } = await agent.client.listTools();

  const outline = await agent.call("get_hierarchy", { scene: mainScene });
  expect(outline.text).toContain("17 GameObjects, from files");
  expect(await agent.call("compile")).toEqual({
    isError: true,
    text: expect.stringMatching(/^NO_EDITOR: .*Nothing was changed.*\nNext: .*sceneward init/),
  });

  expect(await cli(["init", "--client", "none", "--project", root])).toMatchObject({ code: 0 });
  await own(openEditor(root));
  const ping = await until(
    () => agent.call("ping"),
    ({ text }) => text.startsWith("ready"),
  );
  expect(ping.text).toContain(`Open: ${mainScene} (active)`);
  const live = await agent.call("get_hierarchy");
  expect(live.text).toMatch(/17 GameObjects, from (the )?editor/);

  writeFiles(root, { "Assets/Editor/Door.cs": door("greeting") });
  const failed = await agent.call("compile");
  expect(failed.text).toMatch(/^Compile failed.* 1 error, 0 warnings.\n/);
  expect(failed.text).toContain("Assets/Editor/Door.cs(7,31): error CS0103: The name 'greeting' does not exist");
  expect(await agent.call("compile")).toEqual(failed);

  writeFiles(root, { "Assets/Editor/Door.cs": door('"The door is open"') });
  expect(await agent.call("compile")).toEqual({ text: "Compiled. The new scripts are loaded.", isError: false });
  const { text } = await agent.call("get_console_logs");
  expect(text).toContain("log: The door is open");
  expect(text).not.toContain("CS0103");

  expect((await agent.client.listTools()).tools).toEqual(tools);
  const { stdout } = await cli(["ping", "--json", "--project", root]);
  expect(JSON.parse(stdout).editor.clients).toEqual(["Story Agent", "cli"]);
});

test("standard output holds only protocol at LOG_LEVEL=debug, and the server exits when its input closes", async () => {
  const root = linkedProject();
  const editor = await own(openEditor(root));
  const server = spawn(process.execPath, [cliPath, "serve", "--project", root], {
    env: { ...process.env, LOG_LEVEL: "debug" },
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => void server.kill("SIGKILL"));
  const lines = [];
  createInterface({ input: server.stdout }).on("line", (line) => lines.push(line));
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  async function ask(id, method, params) {
    send({ id, method, params });
    await until(() => lines.length >= id);
  }

  const clientInfo = { name: "plain", version: "1" };
  await ask(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  await ask(2, "tools/call", { name: "create_game_object", arguments: { name: "Crate" } });
  await editor.send("reload 0");
  await ask(3, "tools/call", { name: "get_console_logs", arguments: {} });
  await ask(4, "tools/call", { name: "no_such_tool", arguments: {} });
  // A call that is still under way must not keep the server.
  send({
    id: 5,
    method: "tools/call",
    params: { name: "get_console_logs", arguments: { text: "~", waitSeconds: 30 } },
  });
  server.stdin.end();

  expect(await once(server, "close")).toEqual([0, null]);
  const messages = lines.map((line) => JSON.parse(line));
  expect(messages.slice(0, 4)).toMatchObject([1, 2, 3, 4].map((id) => ({ jsonrpc: "2.0", id, result: {} })));
  expect(messages.every(({ jsonrpc }) => jsonrpc === "2.0")).toBe(true);
  expect(readFileSync(join(root, "Library/Sceneward/logs/server.jsonl"), "utf8")).toContain('"level":"debug"');
});
