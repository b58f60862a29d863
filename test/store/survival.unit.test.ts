import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, readlinkSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { orUndefined } from "../../src/common/errors.ts";
import { createEngine, defineTool, nothing, z } from "../../src/library/index.ts";
import { loadSqlite } from "../../src/store/sqlite.ts";
import { Store } from "../../src/store/store.ts";
import { engineWithList } from "../support/list-engine.ts";
import { makeProject, temporaryFolder, writeFiles } from "../support/project.ts";

const connect = await loadSqlite();
const stateOf = (project) => join(project, "UserSettings/Sceneward");
const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });
const write = (engine, name) => engine.call("write_file", { path: `Assets/${name}.txt`, content: name });
const record = (id, more) => ({
  id,
  tool: "t",
  hazard: "read",
  entrance: "cli",
  client: "c",
  status: "success",
  startedAt: Date.now(),
  steps: [],
  ...more,
});

function open(project, options) {
  const engine = createEngine({ project, ...options });
  onTestFinished(() => engine.close());
  return engine;
}

function openStore(folder) {
  const store = new Store(folder, connect);
  onTestFinished(() => store.close());
  return store;
}

/** Another process that runs SQL on a file, and keeps it open until `end`. */
async function holdOpen(file, sql) {
  const code = `const db = new (require("libsql"))(process.argv[1]); db.exec(process.argv[2]); console.log("open");
    process.stdin.on("end", () => db.close()).resume();`;
  const child = spawn(process.execPath, ["-e", code, file, sql], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void child.kill());
  await once(child.stdout, "data");
  return { end: () => Promise.all([once(child, "exit"), child.stdin.end()]) };
}

describe.skipIf(process.platform === "win32")("while a server has the store open", () => {
  const remove = (project, pattern) => {
    for (const name of readdirSync(stateOf(project)).filter((one) => pattern.test(one)))
      rmSync(join(stateOf(project), name), { recursive: true });
  };
  const losses = {
    "the database is deleted": (project) => remove(project, /^store\.db/),
    "the lease queue is deleted": (project) => remove(project, /^lease\.db/),
    "the owners' locks are deleted": (project) => remove(project, /^owners/),
    "UserSettings is moved": (project) => renameSync(join(project, "UserSettings"), join(project, "Old")),
    "git cleans the project": (project) => {
      git(project, "init");
      git(project, "add", "Assets", "Packages", "ProjectSettings");
      git(project, "clean", "-xfd");
    },
  };

  test.each(Object.keys(losses))("%s, and other servers see and can revert what follows", async (loss) => {
    const project = makeProject();
    const engine = open(project);
    await write(engine, "first");
    losses[loss](project);
    const { operation, status } = await write(engine, "second");
    expect(status).toBe("success");
    const append = { name: "log", entries: [1], requestId: "once" };
    await engine.call("append_log", append);

    const other = open(project);
    await other.call("append_log", append);
    expect((await other.call("get_log_by_name", { name: "log" })).result.entries).toEqual([1]);
    expect((await other.call("revert", { operation })).result.complete).toBe(true);
    expect(existsSync(join(project, "Assets/second.txt"))).toBe(false);
    expect(readFileSync(join(stateOf(project), ".gitignore"), "utf8")).toBe("*\n");
  });

  test.each(Object.keys(losses))("%s, and a running change keeps its record and its lease", async (loss) => {
    const project = makeProject();
    const { engine, runs, letGo } = engineWithList(project);
    onTestFinished(() => engine.close());
    let operation;
    const held = engine.call("push", { item: "a", held: true }, { onStart: (id) => (operation = id) });
    await expect.poll(() => runs, { timeout: 30_000 }).toEqual(["a"]);
    losses[loss](project);
    await engine.call("list_operations");

    const store = openStore(stateOf(project));
    expect(store.find(operation).steps).toMatchObject([{ command: "push", status: "running" }]);
    expect(store.orphans()).toEqual([]);
    expect(store.leases.ask({ operation: "other", holder: "other", exclusive: true })).toContain(operation);
    letGo();
    expect((await held).status).toBe("success");
  });
});

test("a .gitignore that a full disk left empty is written again", async () => {
  const project = makeProject({ "UserSettings/Sceneward/.gitignore": "" });
  await write(open(project), "a");
  git(project, "init");
  expect(git(project, "status", "--porcelain", "--untracked-files=all")).not.toContain("UserSettings");
});

test("calls whose arguments or result are no plain JSON are journaled, and so are those after them", async () => {
  const odd = defineTool({
    name: "odd",
    description: "",
    hazard: "read",
    input: z.object({}),
    async *plan() {
      yield* nothing();
      return { count: 1n };
    },
    text: () => "",
  });
  const project = makeProject();
  const engine = open(project, { tools: [odd] });
  const properties = JSON.parse(`${'{"a":'.repeat(10_000)}1${"}".repeat(10_000)}`);
  const { error } = await engine.call("set_properties", { target: "A", properties, requestId: "deep" });
  expect(error).toMatchObject({ code: "INVALID_ARGUMENT", message: expect.stringContaining("levels deep") });
  await engine.call("odd");
  await engine.call("ping");
  await engine.close();
  const { operations } = (await open(project).call("list_operations")).result;
  expect(operations.map(({ tool }) => tool)).toEqual(["ping", "odd", "set_properties"]);
});

test("a record that the store refuses keeps no other out", () => {
  const store = openStore(temporaryFolder());
  const records = ["a", "b", "c", "d", "e"].map((id) => record(id, id === "b" || id === "e" ? { requestId: "r" } : {}));
  expect([...store.saveEach(records).keys()]).toEqual([records[4]]);
  expect(records.map(({ id }) => store.find(id)?.id)).toEqual(["a", "b", "c", "d", undefined]);
});

test("a plan's arguments are serialised once and its finished steps are passed over, yet it reads back whole", () => {
  const store = openStore(temporaryFolder());
  const args = { text: "x".repeat(100_000) };
  const looks = { args: 0, firstStep: 0 };
  const step = (more) => ({ command: "c", tool: "t", hazard: "write", status: "running", startedAt: 1, ...more });
  const plan = record("plan", { status: "running", args: { toJSON: () => ++looks.args && args } });
  const finished = Object.defineProperty(step(), "status", { get: () => ++looks.firstStep && "success" });
  plan.steps.push(finished);
  store.save([plan]);
  const atFirst = { ...looks };
  for (let count = 0; count < 5; count++) {
    plan.steps.push(step());
    store.save([plan], "running");
    plan.steps.at(-1).status = "success";
  }
  expect(looks).toEqual(atFirst);
  const found = store.find("plan");
  expect(found.args).toEqual(args);
  expect(found.steps.map(({ status }) => status)).toEqual([...Array(5).fill("success"), "running"]);
});

test("the store has a rollback journal, and flushes the drive's cache at each commit", () => {
  const { database } = openStore(temporaryFolder());
  const settings = ["file.journal_mode", "file.synchronous", "fullfsync"].map((name) => database.all(`PRAGMA ${name}`));
  expect(settings.flat()).toEqual([{ journal_mode: "persist" }, { synchronous: 2 }, { fullfsync: 1 }]);
});

test("a store that an older server holds in WAL mode is shared, and leaves that mode when the server ends", async () => {
  const project = makeProject({ "UserSettings/Sceneward/store.db": "" });
  const file = join(stateOf(project), "store.db");
  const older = await holdOpen(file, "PRAGMA journal_mode = WAL; CREATE TABLE theirs (a)");
  const engines = [open(project), open(project)];
  const { operation } = await write(engines[0], "a");
  expect((await write(engines[1], "b")).status).toBe("success");
  expect(existsSync(`${file}-wal`)).toBe(true);
  await older.end();
  expect((await engines[1].call("revert", { operation })).result.complete).toBe(true);
  expect(readdirSync(stateOf(project)).filter((name) => /-(wal|shm)$/.test(name))).toEqual([]);
  expect(existsSync(`${file}-journal`)).toBe(true);
});

test("a store that was locked for too long works again afterwards, and keeps no lock", async () => {
  const folder = temporaryFolder();
  const store = openStore(folder);
  store.find("a");
  store.database.exec("PRAGMA busy_timeout = 0");
  const other = await holdOpen(join(folder, "store.db"), "BEGIN EXCLUSIVE");
  expect(() => store.find("a")).toThrow("database is locked");
  await other.end();
  store.save([record("a")]);
  openStore(folder).save([record("b")]);
  expect(store.find("b").id).toBe("b");
});

test("the store is refused while a server on another system uses it and its lock can't be seen", async () => {
  const project = makeProject();
  const lock = "UserSettings/Sceneward/owners/1-0123456789ab@00000000";
  writeFiles(project, { [lock]: "" });
  const engine = open(project);
  expect((await write(engine, "a")).text).toMatch(/^STORE_FAILED: A server on another system/);
  expect(existsSync(join(stateOf(project), "store.db"))).toBe(false);

  const holder = await holdOpen(join(project, lock), "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  expect((await write(engine, "a")).status).toBe("success");
  await holder.end();
  utimesSync(join(project, lock), new Date(0), new Date(0));
  expect((await write(open(project), "b")).status).toBe("success");
});

test.runIf(process.platform === "linux")(
  "no file of the store stays open after close, or after a refusal",
  async () => {
    const project = makeProject();
    const openFiles = () =>
      readdirSync("/proc/self/fd").filter((fd) =>
        orUndefined(() => readlinkSync(`/proc/self/fd/${fd}`).startsWith(stateOf(project))),
      );
    const engine = open(project);
    await write(engine, "a");
    expect(openFiles()).not.toEqual([]);
    await engine.close();
    expect(openFiles()).toEqual([]);

    const newer = connect(join(stateOf(project), "store.db"));
    newer.exec("PRAGMA user_version = 99");
    newer.close();
    expect((await write(open(project), "b")).text).toContain("format 99");
    expect(openFiles()).toEqual([]);
  },
);
