import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { flagsOf } from "./command-help.ts";
import { recorded, unpackProject } from "./recorded.ts";

const { common, commands } = recorded("cli");
const root = unpackProject("project");
const run = (args, env) => cli(args, { cwd: root, env });

test.for(Object.entries(commands))("sceneward %s has its flags", async ([command, flags]) => {
  expect(await flagsOf(command)).toMatchObject({ ...common, ...flags });
});

test("the client entries that init wrote still find their project", async () => {
  const { stdout } = await cli(["read-file", "--path", "Pickup.cs", "--project-from", root]);
  expect(stdout).toContain("class Pickup");
});

test("a tool is called by either form of its name, and with its arguments as JSON", async () => {
  const { code, stdout } = await run(["resolve_assets", "--args", '{"assets": ["Gold.mat"]}', "--json"]);
  expect(code).toBe(0);
  expect(stdout).toContain("Assets/Materials/Gold.mat");
});

test("bad news exits with 1, and an error or a wrong command line with 2", async () => {
  const broken = unpackProject("project");
  rmSync(join(broken, "Assets/Materials/Gold.mat"));
  expect((await cli(["check-project", "--project", broken])).code).toBe(1);
  const failed = await run(["read-file", "--path", "Assets/None.txt", "--json"]);
  expect(failed.code).toBe(2);
  expect(JSON.parse(failed.stdout)).toMatchObject({
    status: "error",
    operation: expect.any(String),
    error: { code: "ASSET_NOT_FOUND" },
  });
  expect((await run(["ping", "--no-such-flag"])).code).toBe(2);
});

// A refusal that names the variable shows that it is read, with no server to start.
test.for([
  ["SCENEWARD_TOOLS", "some"],
  ["SCENEWARD_WAIT", "long"],
  ["LOG_LEVEL", "loud"],
  ["NODE_ENV", "other"],
  ["UNITY_HOST", "not a host"],
  ["UNITY_PORT", "none"],
  ["UNITY_TCP_PORT", "none"],
  ["UNITY_PROJECT_ROOT", "relative"],
  ["PORT", "none"],
  ["SCENEWARD_HOST", "not a host"],
  ["SCENEWARD_ALLOWED_HOSTS", "not a host"],
  ["SCENEWARD_RATE_LIMIT", "many"],
  ["SCENEWARD_TOKEN", "ü"],
])("%s is read", async ([name, value]) => {
  const { code, stderr } = await cli(["serve", "--http"], {
    cwd: root,
    env: { PORT: "0", [name]: value },
    timeout: 60_000,
  });
  expect(stderr).toMatch(new RegExp(`INVALID_ARGUMENT.*\\b${name}\\b`));
  expect(code).toBe(2);
});

test("a settings file with every key is taken", async () => {
  const settings = {
    readOnly: true,
    tools: "all",
    wait: 10,
    logLevel: "debug",
    nodeEnv: "test",
    unityHost: "127.0.0.1",
    unityPort: 0,
    unityProjectRoot: root,
    port: 0,
    host: "127.0.0.1",
    allowedHosts: ["sceneward.test"],
    rateLimit: 100,
  };
  writeFiles(root, { "settings.json": JSON.stringify(settings) });
  const { stdout } = await run(["create-folder", "--path", "Assets/New", "--config", "settings.json", "--json"]);
  expect(JSON.parse(stdout).error.code).toBe("READ_ONLY");
});
