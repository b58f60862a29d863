import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { roslyn } from "../../scripts/lib/dotnet.mjs";
import { cli, startRest } from "../support/entrances.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { compilerProcesses, until } from "./fixtures.ts";

const flags = ["--allow", "execute_code"];
let root;
let install;
let editor;
let server;

const make = (name) => `Undo.RegisterCreatedObjectUndo(new GameObject("${name}"), "Make");`;
const read = async (expression) => (await server.result("query", { expression })).value;
const exists = (name) => read(`GameObject.Find("${name}")?.activeSelf`);
const workersOf = ({ pid }) => compilerProcesses().filter(({ parent }) => parent === pid);
const runOnce = (code, ...more) =>
  cli(["execute-code", "--code", code, "--project", root, "--json", ...flags, ...more]);
const launches = () => readFileSync(join(install, "launches"), "utf8").length;

/** Runs `before`, waits in this way until it is let go, and runs `after`. */
async function heldAt(before, wait, after, more = {}) {
  const gate = join(root, "Temp", "gate");
  const code = `${before}\nSystem.IO.File.WriteAllText("Temp/gate", "");\nwhile (System.IO.File.Exists("Temp/gate")) ${wait};\n${after}`;
  const answer = server.call("execute_code", { code, ...more });
  await until(() => existsSync(gate));
  return { answer, letGo: () => rmSync(gate) };
}

beforeAll(async () => {
  root = copyExample();
  // An install of Unity whose dotnet counts its launches, and can be made to fail as a worker.
  install = temporaryFolder("Unity データ");
  const script = `echo >> "${install}/launches"\n[ -n "$DOTNET_STARTUP_HOOKS" -a -e "${install}/broken" ] && exit 1`;
  mkdirSync(join(install, "NetCoreRuntime"));
  writeFileSync(join(install, "NetCoreRuntime/dotnet"), `#!/bin/sh\n${script}\nexec "${roslyn().host}" "$@"\n`, {
    mode: 0o755,
  });
  symlinkSync(join(realpathSync(roslyn().host), "../shared"), join(install, "NetCoreRuntime/shared"));
  symlinkSync(join(roslyn().csc, ".."), join(install, "DotNetSdkRoslyn"));
  editor = await startStandin(root, { env: { STANDIN_CONTENTS: install } });
  server = await startRest(root, { flags });
});
afterAll(async () => {
  await server?.close();
  await editor?.kill();
});

test("the Editor's own compiler stays warm, and nothing reloads", async () => {
  for (const number of [1, 2, 3])
    expect((await server.result("execute_code", { code: `${number}` })).value).toBe(number);
  // One launch builds the worker, and one is the worker.
  expect(launches()).toBe(2);
  expect(workersOf(server)).toHaveLength(1);
  expect((await editor.send("stats")).domains).toBe(1);
});

test("a person's edit during an await is neither joined nor taken back", async () => {
  const x = () => read("SceneManager.GetActiveScene().GetRootGameObjects()[0].transform.position.x");
  const before = await x();
  const failing = await heldAt(make("Early"), "await Task.Delay(5)", `${make("Late")} throw new Exception("no");`);
  await editor.send("dirty");
  await editor.send("log log not the snippet's");
  failing.letGo();
  const { error } = await failing.answer;
  expect(error.message).toBe(
    "line 4: Exception: no\nWhat it recorded with Undo was taken back only as far as somebody else's edit.",
  );
  expect([await exists("Early"), await x(), await exists("Late")]).toEqual([true, before + 1, null]);

  const ending = await heldAt(make("One"), "await Task.Delay(5)", make("Two"));
  await editor.send("dirty");
  ending.letGo();
  expect((await ending.answer).result.undoSplit).toBe(true);
  await editor.send("undo");
  expect([await exists("One"), await x(), await exists("Two")]).toEqual([true, before + 2, null]);
});

test("a snippet that awaits can be cancelled", async () => {
  const { answer, letGo } = await heldAt(make("Dropped"), "await Task.Delay(5)", make("Never"));
  const { operations } = await server.result("list_operations");
  const { operation, id } = operations.find(({ tool, status }) => tool === "execute_code" && status === "running");
  await server.call("cancel_operation", { operation: operation ?? id });
  expect((await answer).status).toBe("cancelled");
  letGo();
  await editor.send("block 30");
  expect([await exists("Dropped"), await exists("Never")]).toEqual([null, null]);
});

test("a snippet that blocks is reported to its caller and to others", async () => {
  const { answer, letGo } = await heldAt("", "System.Threading.Thread.Sleep(5)", "", { blockSeconds: 1 });
  expect((await answer).error).toMatchObject({
    code: "EDITOR_BLOCKED",
    message: expect.stringContaining("The snippet has been blocking"),
  });
  expect((await cli(["ping", "--project", root])).stdout).toMatch(/EDITOR_BLOCKED.*run_code/);
  letGo();
  await until(async () => (await server.result("ping")).state === "ready");
  expect((await server.result("execute_code", { code: "1" })).value).toBe(1);
});

test("a reload under an await leaves the outcome unknown, and a later call needs no compile", async () => {
  const { answer, letGo } = await heldAt("", "await Task.Delay(5)", "");
  await editor.send("reload 0");
  expect((await answer).error.code).toBe("OUTCOME_UNKNOWN");
  letGo();
  const before = launches();
  expect(JSON.parse((await runOnce("2")).stdout).value).toBe(2);
  expect((await server.result("execute_code", { code: "1" })).value).toBe(1);
  expect(launches()).toBe(before);
});

test("csc itself compiles when the worker fails, with the same errors", async () => {
  const code = "var a = 1;\n  a + b";
  const warm = (await server.call("execute_code", { code })).error;
  writeFiles(install, { broken: "" });
  process.kill(workersOf(server)[0].pid, "SIGKILL");
  expect((await server.call("execute_code", { code })).error).toEqual(warm);
  expect(workersOf(server)).toEqual([]);
  rmSync(join(install, "broken"));
});

test("the worker ends with a server that is killed", async () => {
  expect((await server.result("execute_code", { code: "4" })).value).toBe(4);
  const [worker] = workersOf(server);
  await server.close("SIGKILL");
  await until(() => compilerProcesses().every(({ pid }) => pid !== worker.pid));
  expect(readdirSync(join(root, "Library/Sceneward/snippets")).filter((name) => name.startsWith("scratch"))).toEqual(
    [],
  );
});

test("a single call ends although its snippet never does", async () => {
  const { code, stdout, stderr } = await runOnce(
    "while (true) System.Threading.Thread.Sleep(50);",
    "--block-seconds",
    "1",
  );
  expect(code).not.toBe(0);
  expect(stdout + stderr).toContain("EDITOR_BLOCKED");
});
