import { readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { cli, startRest } from "../support/entrances.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { own, sharing } from "./support/cleanup.ts";
import { closeGate, during } from "./support/gates.ts";
import {
  endpointOf,
  endpointPath,
  linkedProject,
  mainScene,
  openEditor,
  packageFolder,
  timesCreated,
  toggleLink,
} from "./support/project.ts";
import { until, untilState } from "./support/waiting.ts";

const meanings = {
  no_editor: ["NO_EDITOR", /open the project/],
  package_missing: ["PACKAGE_MISSING", /sceneward init/],
  starting: ["EDITOR_STARTING", /again in a few seconds/],
  compiling: ["EDITOR_COMPILING", /when the compile ends/],
  importing: ["EDITOR_IMPORTING", /when the import ends/],
  reloading: ["EDITOR_RELOADING", /new domain/],
  blocked: ["EDITOR_BLOCKED", /dialog/],
  safe_mode: ["SAFE_MODE", /get_console_logs/],
  turned_off: ["USER_DISCONNECTED", /turn it on/],
  died: ["EDITOR_DIED", /in Unity again/],
};

/** Waits for the state, and checks its code and next step. */
async function expectState(server, state) {
  const [code, next] = meanings[state];
  expect(await untilState(server, state)).toMatchObject({ code, next: expect.stringMatching(next) });
}

/** In this state a change that needs the Editor is refused with the state's code, and a read is answered from files. */
async function expectAbsent(server, state) {
  await expectState(server, state);
  await expect(server.result("clear_console")).rejects.toMatchObject({
    code: meanings[state][0],
    message: expect.stringContaining("Nothing was changed."),
  });
  expect(await server.result("get_hierarchy", { scene: mainScene })).toMatchObject({ source: "files" });
}

/** Runs `action`, and waits for the events since then to be these. */
async function expectEvents(server, action, names) {
  const before = new Set((await server.result("ping")).events.map((event) => JSON.stringify(event)));
  await action();
  const since = async () =>
    (await server.result("ping")).events.filter((event) => !before.has(JSON.stringify(event))).map(({ name }) => name);
  expect(await until(since, (seen) => seen.length >= names.length)).toEqual(names);
}

const reloadEvents = ["DOMAIN_RELOAD", "CONNECTION_ESTABLISHED", "DOMAIN_RELOAD_RECOVERED"];

describe("one server through the life of a project", () => {
  const share = sharing();
  let root = null;
  let editor = null;
  let server = null;

  beforeAll(async () => {
    root = linkedProject();
    server = await share(startRest(root));
  });

  async function open(options) {
    editor = await share(openEditor(root, { ...options, flags: ["--no-reload-on-play"] }));
  }

  test("no Editor", () => expectAbsent(server, "no_editor"));

  test("starting: a change that is made once the package has loaded waits", async () => {
    const gate = closeGate(root, "load");
    await open({ waitForReady: false });
    await gate.reached();
    await expectState(server, "starting");
    await until(async () => (await server.result("ping")).editor);
    const made = server.result("create_game_object", { name: "Early" });
    await until(async () => (await server.result("list_operations", { status: "running" })).operations[0]?.progress);
    gate.open();
    expect(await made).toMatchObject({ name: "Early", scene: mainScene });
    await editor.ready;
    await editor.send("save");
    expect(await server.result("ping")).toMatchObject({ state: "ready", events: [{ name: "CONNECTION_ESTABLISHED" }] });
  });

  test.each([
    ["compile", "compiling"],
    ["import", "importing"],
    ["reload", "reloading"],
  ])("%s: a clean scene is read from files, and a change waits and runs once", async (gate, state) => {
    const { made } = await during(gate, { root, editor }, async () => {
      await expectState(server, state);
      const made = server.result("create_game_object", { name: state });
      const read = await server.result("get_hierarchy");
      expect(read).toMatchObject({ source: "files", note: expect.stringContaining(state) });
      await until(async () => (await server.result("list_operations", { status: "running" })).operations[0]?.progress);
      expect(timesCreated(root, state)).toBe(0);
      return { made };
    });
    expect(await made).toMatchObject({ name: state });
    expect(timesCreated(root, state)).toBe(1);
    await editor.send("save");
  });

  test("reloading: a read of unsaved work waits for the Editor, also in a server that starts meanwhile", async () => {
    await server.result("create_game_object", { name: "Unsaved" });
    const { reads } = await during("reload", { root, editor }, async () => {
      const reads = [server, await own(startRest(root))].map((one) => one.result("get_hierarchy"));
      const other = await server.result("get_hierarchy", { scene: "Assets/Scenes/Menu.unity" });
      expect(other.source).toBe("files");
      const running = () => server.result("list_operations", { status: "running", tool: "get_hierarchy" });
      await until(running, ({ operations }) => operations.length === 2);
      return { reads };
    });
    for (const { source, nodes } of await Promise.all(reads)) {
      expect([source, nodes.at(-1).name]).toEqual(["editor", "Unsaved"]);
    }
    await editor.send("save");
  });

  test("blocked: a refused change never runs, not even when the main thread is free again", async () => {
    await during("tick", { root, editor }, () => expectAbsent(server, "blocked"));
    await untilState(server, "ready");
    await server.result("get_console_logs");
    expect(timesCreated(root, "Refused")).toBe(0);
  });

  test.skipIf(process.platform === "win32")("blocked: the whole process stands still, as in a debugger", async () => {
    process.kill(editor.pid, "SIGSTOP");
    onTestFinished(() => void process.kill(editor.pid, "SIGCONT"));
    const [{ stdout }, read] = await Promise.all([
      cli(["ping", "--json", "--project", root]),
      server.result("get_hierarchy"),
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ code: "EDITOR_BLOCKED", message: expect.stringContaining("debugger") });
    expect(read).toMatchObject({ source: "files", note: expect.stringContaining("debugger") });
  });

  test("a reload is announced, and so is its end", async () => {
    await untilState(server, "ready");
    await expectEvents(server, () => editor.send("reload 0"), reloadEvents);
  });

  test("each change of play mode is pushed", async () => {
    for (const [line, playMode] of Object.entries({ play: "playing", pause: "paused", stop: "editing" })) {
      await editor.send(line);
      const { events } = await until(
        () => server.result("ping"),
        (ping) => ping.editor.playMode === playMode,
      );
      expect(events.at(-1).name).toBe("PLAY_MODE_CHANGED");
    }
  });

  test("turned off: it stays off across a reload and a restart, until the user turns it on", async () => {
    await expectEvents(server, () => editor.send(toggleLink), ["USER_DISCONNECT"]);
    await expectAbsent(server, "turned_off");
    await editor.send("reload 0");
    await expectState(server, "turned_off");
    await editor.quit();
    await expectState(server, "no_editor");
    await open();
    await expectState(server, "turned_off");
    await expectEvents(server, () => editor.send(toggleLink), ["CONNECTION_ESTABLISHED"]);
  });

  test("quitting is announced, and is not taken for starting while the process winds down", async () => {
    const gate = closeGate(root, "quit");
    await expectEvents(server, () => void editor.quit(), ["UNITY_SHUTDOWN"]);
    await gate.reached();
    await expectAbsent(server, "no_editor");
    gate.open();
    await editor.quit();
  });

  test("after a restart the link comes up by itself", () => expectEvents(server, open, ["CONNECTION_ESTABLISHED"]));

  test("died: a crash announces nothing, and is told apart", async () => {
    await expectEvents(server, () => editor.kill(), ["CONNECTION_LOST", "EDITOR_DIED"]);
    await expectAbsent(server, "died");
  });

  test("died: a crash in the middle of a reload ends the wait of a change", async () => {
    await open();
    await untilState(server, "ready");
    const gate = closeGate(root, "reload");
    editor.send("reload 0").catch(() => {});
    await gate.reached();
    await expectState(server, "reloading");
    const refused = server.call("clear_console");
    await editor.kill();
    gate.open();
    expect((await refused).error).toMatchObject({ code: "EDITOR_DIED" });
  });

  test.each(["listening", "reloading"])(
    "died: a stale file that says %s, and its process id reused",
    async (status) => {
      const instancePath = join(root, "Library", "EditorInstance.json");
      const instance = JSON.parse(readFileSync(instancePath, "utf8"));
      writeFileSync(instancePath, JSON.stringify({ ...instance, process_id: process.pid }));
      writeFileSync(endpointPath(root), JSON.stringify({ ...endpointOf(root), status, pid: process.pid }));
      const longAgo = new Date("2020-01-01");
      for (const file of [instancePath, endpointPath(root)]) utimesSync(file, longAgo, longAgo);
      const { stdout } = await cli(["ping", "--json", "--project", root]);
      expect(JSON.parse(stdout).state).toBe("died");
    },
  );
});

test("package missing, until `init` and a refresh", async () => {
  const root = copyExample();
  // So that the stand-in has no package but the project's own.
  const env = { STANDIN_PACKAGE: temporaryFolder() };
  const [editor, server] = await Promise.all([openEditor(root, { env }), startRest(root)].map(own));
  await expectAbsent(server, "package_missing");
  await cli(["init", "--client", "none", "--project", root]);
  await expectAbsent(server, "starting");
  await editor.send("refresh");
  await untilState(server, "ready");

  rmSync(packageFolder(root), { recursive: true });
  await editor.send("refresh");
  await expectAbsent(server, "package_missing");
});

test.each([
  ["the usual files", []],
  ["no instance file and a lock file that stays", ["no-instance-file-in-safe-mode", "lockfile-stays"]],
])(
  "probable Safe Mode, with %s: its errors can be read, and the link comes up after the fix",
  async (_name, quirks) => {
    const root = linkedProject();
    writeFiles(root, { "Assets/Broken.cs": "class Broken { Missing field; }\n" });
    const flags = quirks.flatMap((quirk) => ["--quirk", quirk]);
    let [editor, server] = await Promise.all([openEditor(root, { flags }), startRest(root)].map(own));
    await expectAbsent(server, "safe_mode");
    const { source, entries } = await server.result("get_console_logs", { text: "CS0246" });
    expect(source).toBe("files");
    expect(entries).toMatchObject([{ type: "error", file: "Assets/Broken.cs", line: 1 }]);

    await editor.quit();
    await expectState(server, "no_editor");
    editor = await own(openEditor(root, { flags }));
    await expectState(server, "safe_mode");
    rmSync(join(root, "Assets/Broken.cs"));
    await editor.send("refresh");
    await untilState(server, "ready");
  },
);
