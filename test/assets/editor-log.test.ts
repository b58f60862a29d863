import { symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { readEditorLog } from "../../src/link/editor-log.ts";
import { cli } from "../support/entrances.ts";
import { makeProject, temporaryFolder, writeFiles } from "../support/project.ts";

const userFolder = { win32: "Unity/Editor", darwin: "Library/Logs/Unity" }[process.platform] ?? "unity3d";
const header = (path) =>
  `COMMAND LINE ARGUMENTS:\nUnity\n-projectpath\n${path}\n-accessToken\nsecret\nSuccessfully changed project path to: ${path}\n${path}\n`;
const logged = (message, call = "Log") =>
  `${message}\nUnityEngine.Debug:${call} (object)\nDoor:Open () (at Assets/Door.cs:7)\n\n(Filename: Assets/Door.cs Line: 7)\n\n`;
const error = (line) => `Assets/My Code/Door (old).cs(${line},9): error CS0103: The name 'x' does not exist`;
const start = "[ScriptCompilation] Requested script compilation because: a script changed\n";
const failed = (...errors) => {
  const lines = errors.map((text) => `${text.replaceAll("/", "\\")}\n`).join("");
  return `${start}##### Output\n${lines}*** Tundra build failed (1.2 seconds)\n## Output:\n${lines}\n${lines}`;
};
const succeeded = `${start}*** Tundra build success (0.5 seconds)\n`;

let root = null;
let home = null;
beforeEach(() => {
  root = makeProject();
  home = temporaryFolder("home");
  for (const name of ["HOME", "XDG_CONFIG_HOME", "LOCALAPPDATA"]) vi.stubEnv(name, home);
});
afterEach(() => vi.unstubAllEnvs());

function put(file, text, time = 1000) {
  writeFiles("", { [file]: text });
  utimesSync(file, time, time);
  return file;
}
const own = () => join(root, "Logs", "Editor.log");
const shared = (name = "Editor.log") => join(home, userFolder, name);

function read(body) {
  put(own(), header(root) + body);
  return readEditorLog(root);
}

describe("which log", () => {
  test("is the newest that names this project", async () => {
    expect(await readEditorLog(root)).toBeUndefined();
    put(own(), header(root), 1000);
    put(shared("Editor-prev.log"), header(`${root}/`), 2000);
    put(shared(), header("/other/project"), 3000);
    expect(await readEditorLog(root)).toMatchObject({ path: shared("Editor-prev.log"), modifiedAt: 2_000_000 });
  });

  test("is never a copied one, one whose path only starts alike, or one that merely mentions this project", async () => {
    for (const text of [
      header(`${root}2`),
      header(join(root, "Nested")),
      header("."),
      "",
      header("/other") + header(root),
    ]) {
      put(own(), text + logged(root));
      expect(await readEditorLog(root)).toBeUndefined();
    }
  });

  test("may name the project through a link, relatively, or by the path declared for a container", async () => {
    symlinkSync(root, join(home, "link"), "junction");
    for (const text of [
      header(join(home, "link")),
      `Successfully changed project path to: .\n${root}\n`,
      header("C:/Game"),
    ]) {
      put(own(), text);
      expect(await readEditorLog(root, "C:\\Game")).toMatchObject({ path: own() });
    }
  });
});

test.each(["\n", "\r\n"])("gives entries with their kind, place and offset (%j)", async (lineEnd) => {
  const exception =
    "NullReferenceException: no object\n  at Door.Update () [0x00001] in /p/Assets/Door.cs:9 \n \n(Filename: Assets/Door.cs Line: 9)\n\n";
  const body = `${logged("扉\nsecond line")}Asset Pipeline Refresh (id=1): Total: 0.1 seconds\n${logged("careful", "LogWarning")}Unloading 3 unused Assets\n\n${logged("bad", "LogErrorFormat")}noise\n${exception}`;
  const text = (header(root) + body).replaceAll("\n", lineEnd);
  put(own(), text);
  const { entries } = await readEditorLog(root);
  expect(entries.map(({ kind, message, file, line }) => [kind, message, `${file}:${line}`])).toEqual([
    ["log", "扉\nsecond line", "Assets/Door.cs:7"],
    ["warning", "careful", "Assets/Door.cs:7"],
    ["error", "bad", "Assets/Door.cs:7"],
    ["error", "NullReferenceException: no object", "Assets/Door.cs:9"],
  ]);
  expect(entries[1].stackTrace).toBe("UnityEngine.Debug:LogWarning (object)\nDoor:Open () (at Assets/Door.cs:7)");
  for (const { offset, message } of entries) {
    expect(Buffer.from(text).subarray(offset).toString().startsWith(message.split("\n")[0])).toBe(true);
  }
});

test.each([
  ["one failed compile", failed(error(1), error(2)), [error(1), error(2)]],
  ["a later failed one", failed(error(1), error(2)) + failed(error(2)), [error(2)]],
  ["a later one that succeeded", failed(error(1)) + succeeded, []],
  ["a later one that still runs", failed(error(1)) + start, [error(1)]],
  [
    "an error with no file",
    failed("error CS2001: Source file 'A.cs' could not be found"),
    ["error CS2001: Source file 'A.cs' could not be found"],
  ],
  ["warnings alone", `${start}Assets/A.cs(1,1): warning CS0168: unused\n*** Tundra build success\n`, []],
  [
    "an Editor from before 2021",
    `- Starting script compilation\n${error(1)}\n- Finished script compilation\n- Starting script compilation\n- Finished script compilation\n`,
    [],
  ],
])("knows the compile errors after %s", async (_, body, compileErrors) => {
  expect((await read(body)).compileErrors).toEqual(compileErrors);
});

test("reads only the end of a huge log", async () => {
  const log = await read(`${logged("early")}Unloading 1${"x".repeat(6 << 20)}\n\n${logged("late")}${failed(error(1))}`);
  expect(log).toMatchObject({ truncated: true, entries: [{ message: "late" }, { message: error(1), line: 1 }] });
  expect(log.entries[0].offset).toBeGreaterThan(6 << 20);
});

test("get_console_logs gives an agent the errors with no Editor", async () => {
  put(shared(), header(root) + failed(error(3)));
  const { stdout } = await cli(["get-console-logs", "--project", root]);
  expect(stdout).toContain(error(3));
  expect(stdout).not.toContain("secret");
});
