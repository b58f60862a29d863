import { once } from "node:events";
import { cpSync, existsSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { startRest } from "../support/entrances.ts";
import { temporaryFolder } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { own, sharing } from "./support/cleanup.ts";
import { creations, endpointOf, endpointPath, linkedProject, openEditor } from "./support/project.ts";
import { untilState } from "./support/waiting.ts";

describe("a call reaches its own project or none", () => {
  const share = sharing();
  let root = null;
  let copy = null;
  let editor = null;

  beforeAll(async () => {
    root = linkedProject(temporaryFolder("MVP"));
    editor = await share(openEditor(root));
    copy = temporaryFolder("MVP");
    cpSync(root, copy, { recursive: true });
  });

  async function expectRefused(project, env) {
    const server = await own(startRest(project, { env }));
    await expect(server.result("clear_console")).rejects.toMatchObject({ code: "LINK_REFUSED" });
    await expect(server.result("create_game_object")).rejects.toMatchObject({ code: "APPROVAL_REQUIRED" });
    expect(await server.result("get_hierarchy")).toMatchObject({ source: "files" });
    expect(creations(root)).toEqual([]);
  }

  test("a copy of an open project, with its Library, is refused", () => expectRefused(copy));

  test("so is one whose declared root is not the Editor's", () => expectRefused(copy, { UNITY_PROJECT_ROOT: "/game" }));

  test("the project under another path is served, by a link or by UNITY_PROJECT_ROOT", async () => {
    const alias = join(temporaryFolder(), "alias");
    symlinkSync(root, alias, "junction");
    await untilState(await own(startRest(alias)), "ready");
    await untilState(await own(startRest(copy, { env: { UNITY_PROJECT_ROOT: root } })), "ready");
  });

  test("two Editors of one name each get their own changes, and neither stands in for the other", async () => {
    const second = await own(openEditor(copy));
    const sides = [
      { project: root, side: "first", editor },
      { project: copy, side: "second", editor: second },
    ];
    const servers = await Promise.all(sides.map(({ project }) => own(startRest(project))));
    await Promise.all(
      sides.map(async ({ side, editor }, index) => {
        for (let round = 0; round < 50; round++) {
          const reload = round % 20 === 10 ? editor.send("reload 0") : undefined;
          await Promise.all([servers[index].result("create_game_object", { name: side }), reload]);
        }
      }),
    );
    const misled = await own(startRest(copy, { env: { UNITY_PORT: String(endpointOf(root).port) } }));
    await expect(misled.result("clear_console")).rejects.toMatchObject({ code: "LINK_REFUSED" });
    await second.quit();
    await expect(servers[1].result("clear_console")).rejects.toMatchObject({ code: "NO_EDITOR" });
    for (const { project, side } of sides) expect(creations(project)).toEqual(Array(50).fill(side));
  });

  test.each(["--import-worker", "--clone"])("%s leaves the main Editor's link alone", async (flag) => {
    const before = endpointOf(root);
    const helper = await own(startStandin(root, { flags: [flag], env: { SCENEWARD_BATCH: "1" } }));
    await helper.send("reload 0");
    expect(endpointOf(root)).toEqual(before);
    await helper.quit();
    expect(endpointOf(root)).toEqual(before);
  });
});

test("batch mode listens only on request", async () => {
  const root = linkedProject();
  const build = await own(openEditor(root, { flags: ["--batch"] }));
  expect(existsSync(endpointPath(root))).toBe(false);
  const server = await own(startRest(root));
  expect(await server.result("ping")).toMatchObject({
    code: "LINK_REFUSED",
    message: expect.stringContaining("batch"),
  });
  await build.quit();
  await own(openEditor(root, { flags: ["--batch"], env: { SCENEWARD_BATCH: "1" } }));
  await untilState(server, "ready");
  expect(await server.result("create_game_object", { name: "Headless" })).toMatchObject({ name: "Headless" });
});

test("UNITY_TCP_PORT fixes the port, also when it is free only later and across reloads", async () => {
  const root = linkedProject();
  const holder = await own(createServer().listen(0, "127.0.0.1"));
  if (!holder.listening) await once(holder, "listening");
  const { port } = holder.address();
  const editor = await own(openEditor(root, { env: { UNITY_TCP_PORT: String(port) } }));
  expect(existsSync(endpointPath(root)) && endpointOf(root).status).not.toBe("listening");
  holder.close();
  const server = await own(startRest(root));
  for (let round = 0; round < 2; round++) {
    await editor.send("reload 0");
    await untilState(server, "ready");
    expect(endpointOf(root).port).toBe(port);
  }
});
