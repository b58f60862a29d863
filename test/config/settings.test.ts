import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readServeSettings, readSettings } from "../../src/app/settings.ts";
import { ProjectFolders } from "../../src/common/folders.ts";
import { Log } from "../../src/common/log.ts";
import { cli } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";

const ownFile = "UserSettings/Sceneward/config.json";

function read(flags = {}, env = {}, file) {
  const content = typeof file === "string" || Buffer.isBuffer(file) ? file : JSON.stringify(file);
  const all = { project: makeProject(file === undefined ? {} : { [ownFile]: content }), http: true, ...flags };
  const { waitMs, http } = readServeSettings(all, env);
  return { ...readSettings(all, env), waitMs, ...http };
}

test("the defaults", () => {
  expect(read({}, { PORT: "", HOST: "my-laptop" })).toEqual({
    root: expect.any(String),
    readOnly: false,
    allowed: [],
    allTools: false,
    logLevel: "info",
    logMode: "production",
    waitMs: 40_000,
    host: "127.0.0.1",
    port: 8080,
    allowedHosts: [],
    rateLimit: 6000,
  });
});

test("a flag comes before the environment, and that before the file", () => {
  const file = { unityPort: 4, port: 4, tools: "all", readOnly: true, allowedHosts: ["a", "::1"] };
  const env = { UNITY_PORT: "2", UNITY_TCP_PORT: "3" };
  expect(read({ unityPort: "1" }, env, file).unityPort).toBe(1);
  expect(read({}, env, file).unityPort).toBe(2);
  expect(read({}, { UNITY_TCP_PORT: "3" }, file).unityPort).toBe(3);
  expect(read({}, {}, file)).toMatchObject({
    unityPort: 4,
    allTools: true,
    readOnly: true,
    allowedHosts: ["a", "::1"],
  });
  expect(read({ port: "0", tools: "default" }, { PORT: "9" }, file)).toMatchObject({ port: 0, allTools: false });
});

test("--config takes the place of the project's file", () => {
  const config = join(makeProject({ "other.json": '{"port": 1}' }), "other.json");
  expect(read({ config }, {}, { port: 2, wait: 2 })).toMatchObject({ port: 1, waitMs: 40_000 });
});

test.for(["utf8", "utf16le"])("a file in %s with a byte order mark and CRLF is read", (encoding) => {
  const file = Buffer.from('\ufeff{\r\n"unityProjectRoot": "C:\\\\ゲーム"\r\n}\r\n', encoding);
  expect(read({}, {}, file).unityProjectRoot).toBe("C:\\ゲーム");
});

test.for([
  [{ port: "http" }, {}, undefined, /^--port is "http", and must be a whole number/],
  [{}, { PORT: "65536" }, undefined, /^PORT is "65536"/],
  [{}, { UNITY_TCP_PORT: "-1" }, undefined, /^UNITY_TCP_PORT is "-1"/],
  [{}, { UNITY_HOST: "http://host:1" }, undefined, /^UNITY_HOST is .* no scheme or port/],
  [{}, { UNITY_PROJECT_ROOT: "Game" }, undefined, /^UNITY_PROJECT_ROOT is "Game"/],
  [{}, { LOG_LEVEL: "loud" }, undefined, /^LOG_LEVEL is "loud", and must be one of trace/],
  [{}, { NODE_ENV: "staging" }, undefined, /^NODE_ENV is "staging"/],
  [
    {},
    { SCENEWARD_TOKEN: "秘密" },
    undefined,
    /^SCENEWARD_TOKEN must be printable ASCII, since it travels in a header.$/,
  ],
  [{ allowedHosts: "a,,b" }, {}, undefined, /^--allowed-hosts is "a,,b"/],
  [{}, {}, { port: [80] }, /^port in .*config.json is \[80\]/],
  [{}, {}, { readOnly: "yes" }, /^readOnly in .*config.json is "yes"/],
  [{}, {}, { readonly: true }, /config.json has the unknown setting readonly. Did you mean readOnly\?/],
  [{}, {}, '{"port": 1,}', /config.json is not JSON/],
  [{}, {}, [], /config.json must hold a JSON object/],
  [{ config: "missing.json" }, {}, undefined, /^missing.json can't be read/],
])("a bad value names itself: %j %j %j", ([flags, env, file, message]) => {
  expect(() => read(flags, env, file)).toThrow(message);
});

test("the command line obeys the file, and minds PORT only when it would listen", async () => {
  const project = makeProject({ [ownFile]: '{"readOnly": true}' });
  const env = { PORT: "http" };
  expect((await cli(["delete-log", "--name", "a", "--project", project], { env })).stderr).toMatch(/^READ_ONLY/);
  expect(await cli(["serve", "--http", "--project", project], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('PORT is "http"'),
  });
});

test.for([
  ["production", /^\{"level":"error".*"message":"Broke"\}\n$/],
  [
    "development",
    /^[\d:.]+ INFO {2}link: Connected token="\[Redacted\]"\n[\d:.]+ ERROR ping: Broke\nError: at somewhere\n$/,
  ],
  ["test", /^$/],
])("what standard error shows in %s", async ([mode, shown]) => {
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  const root = makeProject();
  const log = new Log(new ProjectFolders(root), "info", mode);
  log.write("debug", "Hidden", { operation: "link" });
  log.write("info", "Connected", { operation: "link", token: "secret" });
  log.write("error", "Broke", { operation: "ping", stack: "Error: at somewhere" });
  await log.flush();
  const text = stderr.mock.calls.join("");
  expect(text).toMatch(shown);
  expect(text.includes("somewhere")).toBe(mode === "development");
  expect(readFileSync(join(root, "Library/Sceneward/logs/server.jsonl"), "utf8")).toMatch(
    /^.*Connected.*\n.*somewhere.*\n$/,
  );
});
