import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { isSettled } from "../../src/project/index/file-stamp.ts";
import { until } from "../link/support/waiting.ts";
import { cli } from "../support/entrances.ts";
import { makeProject, temporaryFolder, writeFiles } from "../support/project.ts";
import { guid, meta, serve, userOf, withMetas } from "./fixtures.ts";

const a = "Assets/A.shader";
const b = "Assets/B.shader";
const project = (files = {}) => makeProject(withMetas({ [a]: "", [b]: "", ...files }));
const link = (target, path) => symlinkSync(target, path, "junction");

async function usersIn(server, asset = a) {
  return (await server.result("find_references", { asset, limit: 10_000 })).files.map(({ path }) => path);
}

async function usersByCli(root, asset = a) {
  const { stdout, stderr } = await cli(["find-references", "--project", root, "--asset", asset, "--json"]);
  expect(stderr).toBe("");
  return JSON.parse(stdout).files.map(({ path }) => path);
}

/** A file that was written just now is not cached. */
async function untilCacheable(root, paths = readdirSync(root, { recursive: true })) {
  await until(() => paths.every((path) => isSettled(statSync(join(root, path)))));
}

describe("a running server", () => {
  test("sees each write at once, even one that keeps the file's size and time", async () => {
    const root = project({ "Assets/Deep/User.mat": userOf(a) });
    const server = await serve(root);
    for (let round = 0; round < 150; round++) {
      const file = join(root, "Assets/Deep/User.mat");
      writeFileSync(file, userOf(round % 2 ? a : b));
      utimesSync(file, 1e9, 1e9);
      expect(await usersIn(server), `round ${round}`).toHaveLength(round % 2);
    }
  });

  test("answers overlapping calls, each with the write that came before it", async () => {
    const root = project();
    const server = await serve(root);
    const calls = [];
    for (let round = 0; round < 30; round++) {
      writeFiles(root, { [`Assets/F${round}/User.mat`]: userOf(a) });
      calls.push(usersIn(server).then((users) => expect(users).toContain(`Assets/F${round}/User.mat`)));
      await setTimeout(round % 3);
    }
    await Promise.all(calls);
  });

  test("agrees with the disk after any series of writes, moves and deletions", async () => {
    const root = project();
    const server = await serve(root);
    const folder = fc
      .constantFrom("Assets/X", "Assets/Y", "Assets/X/X", "Assets/Y/Z", "Assets/Y/Z/Z")
      .map((path) => join(root, path));
    const step = fc.tuple(fc.constantFrom("a", "a", "b", "remove", "renew", "move", "swap", "out"), folder, folder);
    const outside = join(root, "Outside");
    const steps = {
      a: (from) => writeFiles(from, { "User.mat": userOf(a) }),
      b: (from) => writeFiles(from, { "User.mat": userOf(b) }),
      remove: (from) => rmSync(from, { recursive: true }),
      renew: (from) => [rmSync(from, { recursive: true }), mkdirSync(from)],
      move: (from, to) => renameSync(from, to),
      swap: (from, to) => [
        rmSync(outside, { recursive: true, force: true }),
        renameSync(from, outside),
        renameSync(to, from),
        renameSync(outside, to),
      ],
      out: (from) => [
        rmSync(outside, { recursive: true, force: true }),
        renameSync(from, outside),
        writeFiles(outside, { "New/User.mat": userOf(a) }),
        renameSync(outside, from),
      ],
    };
    const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 4 }), async (series) => {
      for (const [name, from, to] of series) {
        try {
          steps[name](from, to);
        } catch (error) {
          // A step may not fit the tree as it is, and whatever it did must still be seen.
          if (!error.syscall) throw error;
        }
      }
      const onDisk = readdirSync(join(root, "Assets"), { recursive: true })
        .map((path) => `Assets/${path.replaceAll("\\", "/")}`)
        .filter((path) => path.endsWith(".mat") && readFileSync(join(root, path), "utf8") === userOf(a));
      expect(await usersIn(server)).toEqual(onDisk.sort());
    });
    await fc.assert(property, { seed: 4, numRuns: 300, endOnFailure: true });
  });

  test("follows a branch switch, with its changed GUIDs", async () => {
    const root = project({ "Assets/Old/User.mat": userOf(a) });
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
    const git = (...args) => execFileSync("git", ["-C", root, ...identity, ...args], { stdio: "ignore" });
    const commit = () => [git("add", "Assets"), git("commit", "-m", "Change")];
    git("init", "-b", "first");
    commit();
    git("switch", "-c", "second");
    rmSync(join(root, "Assets/Old"), { recursive: true });
    writeFiles(root, { "Assets/New/User.mat": userOf("other"), [`${a}.meta`]: meta(guid("other")) });
    commit();
    const server = await serve(root);
    for (const branch of ["second", "first", "second", "first"]) {
      git("switch", branch);
      expect(await usersIn(server)).toEqual([`Assets/${branch === "first" ? "Old" : "New"}/User.mat`]);
    }
  });

  test.skipIf(process.platform === "win32")("sees a write whose event was lost in a full queue", async () => {
    const root = project({ "Assets/Quiet/User.mat": userOf(b) });
    const server = await serve(root);
    expect(await usersIn(server)).toEqual([]);
    process.kill(server.pid, "SIGSTOP");
    try {
      for (let event = 0; event < 20_000; event++) utimesSync(join(root, event % 2 ? a : b), event, event);
      writeFiles(root, { "Assets/Quiet/User.mat": userOf(a) });
    } finally {
      process.kill(server.pid, "SIGCONT");
    }
    expect(await usersIn(server)).toEqual(["Assets/Quiet/User.mat"]);
    writeFiles(root, { "Assets/Quiet/User.mat": userOf(b) });
    expect(await usersIn(server)).toEqual([]);
  });

  test("goes on when Library or Assets is deleted and made again", async () => {
    const root = project();
    const server = await serve(root);
    for (const [round, folder] of ["Library", "Assets", "Library", "Assets"].entries()) {
      await usersIn(server, guid(a));
      rmSync(join(root, folder), { recursive: true, maxRetries: 5 });
      for (const name of [`First${round}`, `Second${round}`]) {
        writeFiles(root, { [`Assets/${name}.mat`]: userOf(a) });
        expect(await usersIn(server, guid(a))).toContain(`Assets/${name}.mat`);
      }
    }
  });

  test("walks instead where no marker can be written", async () => {
    const root = project({ Library: "not a folder", "Assets/User.mat": userOf(a) });
    const nowhere = join(root, "Library", "nowhere");
    const server = await serve(root, { env: { HOME: nowhere, XDG_CACHE_HOME: nowhere, LOCALAPPDATA: nowhere } });
    for (let round = 0; round < 40; round++) {
      writeFiles(root, { "Assets/User.mat": userOf(round % 2 ? a : b) });
      expect(await usersIn(server)).toHaveLength(round % 2);
    }
  });

  test("follows the manifest, and packages as they come and go", async () => {
    const root = project();
    const server = await serve(root);
    const put = (folder, name) =>
      writeFiles(join(root, folder), { "package.json": JSON.stringify({ name }), "User.mat": userOf(a) });
    const want = (dependencies) => writeFiles(root, { "Packages/manifest.json": JSON.stringify({ dependencies }) });
    put("../Local", "com.a.local");
    put("Library/PackageCache/com.a.unwanted@1.0.0", "com.a.unwanted");
    expect(await usersIn(server)).toEqual([]);
    want({ "com.a.local": "file:../../Local", "com.a.cached": "2.0.0" });
    expect(await usersIn(server)).toEqual(["Packages/com.a.local/User.mat"]);
    put("Library/PackageCache/com.a.cached@2.0.0", "com.a.cached");
    writeFiles(root, { "Library/PackageCache/com.a.cached@1.0.0/package.json": "{}" });
    put("Packages/Any Folder Name", "com.a.embedded");
    writeFiles(root, { "../Local/User.mat": userOf(b) });
    expect(await usersIn(server)).toEqual(["Packages/com.a.cached/User.mat", "Packages/com.a.embedded/User.mat"]);
    want({});
    expect(await usersIn(server)).toEqual(["Packages/com.a.embedded/User.mat"]);
  });

  test("follows links once, sees writes behind them, and refuses loops", async () => {
    const root = project({ "Assets/Real/User.mat": userOf(a) });
    const shared = temporaryFolder("Shared");
    writeFiles(shared, { "User.mat": userOf(a) });
    link(shared, join(root, "Assets/Shared"));
    link(join(root, "Assets/Real"), join(root, "Assets/Alias"));
    link(join(root, "Assets"), join(shared, "Back"));
    link(root, join(root, "Assets/Real/Up"));
    link(join(root, "Assets/Self"), join(root, "Assets/Self"));
    const server = await serve(root);
    expect(await usersIn(server)).toEqual(["Assets/Real/User.mat", "Assets/Shared/User.mat"]);
    writeFiles(shared, { "User.mat": userOf(b) });
    expect(await usersIn(server)).toEqual(["Assets/Real/User.mat"]);
    const { findings } = await server.result("check_project", { kinds: ["unreadable"] });
    expect(findings.map(({ path }) => path)).toEqual([
      "Assets/Alias",
      "Assets/Real/Up",
      "Assets/Self",
      "Assets/Shared/Back",
    ]);
  });

  test.skipIf(process.platform === "win32")(
    "is not held up by a pipe, and sees a linked file's target change",
    async () => {
      const root = project();
      execFileSync("mkfifo", [join(root, "Assets/Pipe.prefab")]);
      writeFiles(root, { "Elsewhere.mat": userOf(a) });
      symlinkSync(join(root, "Elsewhere.mat"), join(root, "Assets/User.mat"));
      const server = await serve(root);
      expect(await usersIn(server)).toEqual(["Assets/User.mat"]);
      writeFiles(root, { "Elsewhere.mat": userOf(b) });
      expect(await usersIn(server)).toEqual([]);
    },
  );
});

describe("the cache", () => {
  const cacheFile = (root, name) => join(root, "Library/Sceneward", `${name}.index`);

  async function cachedProject() {
    const root = project({ "Assets/User.mat": userOf(a), "Assets/Gone.mat": userOf(a) });
    await untilCacheable(root);
    expect(await usersByCli(root)).toEqual(["Assets/Gone.mat", "Assets/User.mat"]);
    return root;
  }

  test("is used as it is while nothing changes", async () => {
    const root = await cachedProject();
    const written = () => ["guids", "references"].map((name) => statSync(cacheFile(root, name)).mtimeMs);
    const before = written();
    expect(await usersByCli(root)).toHaveLength(2);
    expect(written()).toEqual(before);
  });

  test("doesn't hide a change made while no server ran, even with the old size and time", async () => {
    const root = await cachedProject();
    const file = join(root, "Assets/User.mat");
    const { atimeMs, mtimeMs } = statSync(file);
    writeFileSync(file, userOf(b));
    utimesSync(file, atimeMs / 1000, mtimeMs / 1000);
    renameSync(join(root, "Assets/Gone.mat"), join(root, "Assets/Moved.mat"));
    expect(await usersByCli(root)).toEqual(["Assets/Moved.mat"]);
  });

  test.each([
    ["cut short", (text) => text.slice(0, text.length / 2)],
    ["still JSON but wrong", (text) => text.replace(guid(a), guid("wrong"))],
    ["all zeros", (text) => "\0".repeat(text.length)],
  ])("is made again when it is %s", async (_, damage) => {
    const root = await cachedProject();
    const files = ["guids", "references"].map((name) => cacheFile(root, name));
    for (const file of files) writeFileSync(file, damage(readFileSync(file, "utf8")));
    for (const users of await Promise.all([usersByCli(root), usersByCli(root)])) expect(users).toHaveLength(2);
    for (const file of files) expect(readFileSync(file, "utf8")).toContain(guid(a));
  });

  test("gets no references from a call that needs none", async () => {
    const root = project({ "Assets/User.mat": userOf(a) });
    await untilCacheable(root);
    expect((await cli(["resolve-assets", "--project", root, "--args", '{"assets":["A"]}'])).stdout).toContain(guid(a));
    expect(readdirSync(join(root, "Library/Sceneward")).filter((name) => name.endsWith(".index"))).toEqual([
      "guids.index",
    ]);
  });
});

test.skipIf(process.platform === "win32")("a read-only project works for a user who isn't root", async () => {
  const root = project({
    "Assets/User.mat": userOf(a),
    "Assets/Secret.mat": userOf(a),
    "Assets/Shut/User.mat": userOf(a),
  });
  // The user `nobody` may not be able to reach the checkout, or root's own Node.
  const home = temporaryFolder("home");
  cpSync(join(repositoryRoot, "dist"), join(home, "dist"), {
    recursive: true,
    filter: (path) => !path.endsWith(".tmp"),
  });
  for (const name of ["libsql", "@libsql", "@neon-rs", "detect-libc"]) {
    cpSync(join(repositoryRoot, "node_modules", name), join(home, "node_modules", name), { recursive: true });
  }
  writeFiles(home, { "package.json": '{"type":"module"}' });
  const asRoot = process.getuid() === 0;
  const node = asRoot ? join(home, "node") : process.execPath;
  if (asRoot) cpSync(process.execPath, node);
  for (const folder of [dirname(root), dirname(home)]) chmodSync(folder, 0o755);
  chmodSync(home, 0o777);
  execFileSync("chmod", ["-R", "a+rX,a-w", root]);
  const closed = ["Assets/Secret.mat", "Assets/Shut"];
  for (const path of closed) chmodSync(join(root, path), 0);
  await untilCacheable(root, closed);
  const run = (...args) => {
    const options = { env: { HOME: home }, cwd: home, encoding: "utf8", ...(asRoot && { uid: 65534, gid: 65534 }) };
    return JSON.parse(
      spawnSync(node, [join(home, "dist/cli.js"), ...args, "--project", root, "--json"], options).stdout,
    );
  };
  try {
    expect(run("find-references", "--asset", a)).toMatchObject({
      totalFiles: 1,
      unread: { files: [{ path: "Assets/Secret.mat", cause: "can't be opened (EACCES)" }] },
    });
    expect(run("check-project").findings).toMatchObject([{ path: "Assets/Secret.mat" }, { path: "Assets/Shut" }]);
    expect(run("unity-search", "--query", "User", "--save-as", "csv").savedTo).toContain(home);
    expect(readdirSync(home, { recursive: true }).filter((path) => path.endsWith(".index"))).toHaveLength(2);
    expect(readdirSync(root).sort()).toEqual(["Assets", "Packages", "ProjectSettings"]);
  } finally {
    execFileSync("chmod", ["-R", "u+rwX", root]);
  }
});
