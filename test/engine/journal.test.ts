import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { loadSqlite } from "../../src/store/sqlite.ts";
import { Store } from "../../src/store/store.ts";
import { cli, connectMcp, startRest } from "../support/entrances.ts";
import { engineWithList } from "../support/list-engine.ts";
import { makeProject, temporaryFolder } from "../support/project.ts";

const storeFile = (project) => join(project, "UserSettings/Sceneward/store.db");

async function exported(project) {
  const { stdout } = await cli(["log", "--export", "--project", project]);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("every call from every entrance is journaled, refusals too, with who made it", async () => {
  const project = makeProject();
  const mcp = await connectMcp(project, { name: "Robert'); DROP TABLE operations;--", flags: ["--read-only"] });
  await mcp.call("ping");
  await mcp.call("clear_console");
  await mcp.call("no_such\u0000tool\ud800");
  await mcp.close();
  const rest = await startRest(project);
  await rest.call("clear_console");
  await rest.close();
  await cli(["ping", "--project", project]);

  const calls = (await exported(project)).filter(({ msg }) => msg === undefined).toReversed();
  expect(calls.map(({ entrance, tool, verdict, outcome }) => [entrance, tool, verdict, outcome])).toEqual([
    ["mcp", "ping", "allowed", "success"],
    ["mcp", "clear_console", "READ_ONLY", "error"],
    ["mcp", "no_such\ufffdtool\ufffd", "UNKNOWN_TOOL", "error"],
    ["rest", "clear_console", "allowed", "error"],
    ["cli", "ping", "allowed", "success"],
  ]);
  expect(calls[0].client).toBe("Robert'); DROP TABLE operations;--");
});

test("a Msg and its verdict are on disk before its effect", async () => {
  const project = makeProject();
  const { engine, runs, letGo } = engineWithList(project);
  onTestFinished(() => engine.close());
  const answer = engine.call("push", { item: "a", held: true });
  await expect.poll(() => runs, { timeout: 30_000, interval: 1 }).toEqual(["a"]);
  const database = new Database(storeFile(project));
  expect(database.prepare("SELECT command, verdict, status, args FROM steps").all()).toEqual([
    { command: "push", verdict: "allowed", status: "running", args: '{"item":"a","held":true}' },
  ]);
  database.close();
  letGo();
  await answer;
  const { stdout } = await cli(["log", (await answer).operation, "--project", project]);
  expect(stdout).toMatch(/library {2}push a {2}done.*\n {4}item: a\n {4}held: true\n/);
});

test("a requestId is refused for another call, and is free again when nothing ran", async () => {
  const { engine, runs } = engineWithList(makeProject());
  onTestFinished(() => engine.close());
  expect((await engine.call("clear_console", { requestId: "r" })).error.code).toBe("NO_EDITOR");
  const answers = await Promise.all([1, 2, 3].map(() => engine.call("push", { item: "a", requestId: "r" })));
  expect(new Set(answers.map(({ operation }) => operation)).size).toBe(1);
  expect((await engine.call("push", { item: "b", requestId: "r" })).error.code).toBe("REQUEST_ID_REUSED");
  expect(runs).toEqual(["a"]);
});

function fromNewerRelease(file) {
  const database = new Database(file);
  database.exec("PRAGMA user_version = 99");
  database.close();
}

test.each([
  ["from a newer release", fromNewerRelease, "format 99"],
  [
    "that is damaged",
    (file) => writeFileSync(file, "not a database, and long enough to be looked at ".repeat(9)),
    "move",
  ],
])("a store %s is left as it is; reads work and changes are refused", async (_name, spoil, words) => {
  const project = makeProject();
  mkdirSync(join(storeFile(project), ".."), { recursive: true });
  spoil(storeFile(project));
  const before = readFileSync(storeFile(project));
  const { engine, runs } = engineWithList(project);
  onTestFinished(() => engine.close());
  expect((await engine.call("ping")).status).toBe("success");
  expect((await engine.call("push", { item: "a" })).text).toMatch(new RegExp(`STORE_FAILED.*${words}`, "s"));
  expect(runs).toEqual([]);
  expect(readFileSync(storeFile(project)).equals(before)).toBe(true);
});

test("finished operations go by age, count and size, reads never push out a change, and an unfinished plan stays", async () => {
  const store = new Store(temporaryFolder(), await loadSqlite());
  onTestFinished(() => store.close());
  const now = Date.now();
  const day = 86_400_000;
  const record = (id, hazard, age, more) => ({
    id,
    tool: "t",
    hazard,
    entrance: "cli",
    client: "c",
    status: "success",
    startedAt: now - age,
    steps: [],
    ...more,
  });
  store.save([
    record("old change", "write", 31 * day),
    record("old plan", "write", 90 * day, { status: "paused" }),
    record("change", "write", 29 * day),
    record("old read", "read", 8 * day),
    ...Array.from({ length: 5001 }, (_, index) => record(`read ${index}`, "read", 10_000 - index)),
  ]);
  const kept = (...ids) => ids.filter((id) => store.find(id));
  store.prune(now);
  expect(kept("old change", "old plan", "change", "old read", "read 0", "read 1")).toEqual([
    "old plan",
    "change",
    "read 1",
  ]);
  const result = "x".repeat(20 * 2 ** 20);
  store.save([record("large", "read", 2, { result }), record("larger", "read", 1, { result })]);
  store.prune(now);
  expect(kept("change", "read 5000", "large", "larger")).toEqual(["change", "larger"]);
});
