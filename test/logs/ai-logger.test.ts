import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { compileForMono } from "../../scripts/lib/dotnet.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { ensureToolchain } from "../../scripts/lib/toolchain.mjs";
import { send } from "../http/requests.ts";
import { until } from "../link/support/waiting.ts";
import { cli, startRest } from "../support/entrances.ts";
import { makeProject, writeFiles } from "../support/project.ts";

const runtimeSources = readdirSync(join(repositoryRoot, "unity/Runtime"))
  .filter((name) => name.endsWith(".cs"))
  .map((name) => `unity/Runtime/${name}`);

/** The runtime assembly alone, with no UnityEditor to refer to, and a game that calls it. */
function build(folder, defines) {
  const compile = (name, sources, references) =>
    compileForMono({ sources, output: `.build/ai-logger/${folder}/${name}`, references, defines });
  const engine = defines.length > 0 ? [compile("UnityEngine.dll", ["test/logs/csharp/Engine.cs"])] : [];
  const runtime = compile("Sceneward.Runtime.dll", runtimeSources, engine);
  return { runtime, game: compile("Game.exe", ["test/logs/csharp/Game.cs"], [runtime]) };
}
const inEditor = build("editor", ["UNITY_EDITOR"]);

function play(project, { game } = inEditor) {
  const child = spawn(ensureToolchain(["mono"]).mono.program, [game], {
    cwd: project,
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => child.kill("SIGKILL"));
  const died = once(child, "exit").then(([code]) => `exited with ${code}`);
  return async (line) => {
    child.stdin.write(`${line}\n`);
    expect(String(await Promise.race([once(child.stdout, "data"), died]))).toMatch(/^done/);
  };
}

async function serve(project) {
  const server = await startRest(project, { flags: ["--rate-limit", "0"] });
  onTestFinished(() => server.close());
  const read = async (name, query = "") =>
    (await send(server, "GET", `/logs/${encodeURIComponent(name)}${query}`)).body;
  return { ...server, read, messages: async (name) => (await read(name)).entries.map(({ message }) => message) };
}

const spoolOf = (project) => join(project, "UserSettings/Sceneward/spool");
const spooled = (project) => readdirSync(spoolOf(project)).map((name) => join(spoolOf(project), name));

test("a player holds no call, and no code behind it", async () => {
  const inPlayer = build("player", []);
  expect([inEditor, inPlayer].map(({ game }) => readFileSync(game).includes("AILogger"))).toEqual([true, false]);
  expect([inEditor, inPlayer].map(({ runtime }) => readFileSync(runtime).includes("SpoolFile"))).toEqual([true, false]);
  const project = makeProject();
  await play(project, inPlayer)("game 1 1 0");
  expect(existsSync(join(project, "UserSettings"))).toBe(false);
});

test("whatever is logged arrives as text, through the command line too", async () => {
  const project = makeProject();
  await play(project)("odd");
  const { stdout } = await cli(["get-logs", "--json", "--project", project]);
  expect(JSON.parse(stdout).logs.map(({ name }) => name)).toEqual(["../a\ufffdb", "default", "odd"]);
  const { entries } = await (await serve(project)).read("odd");
  expect(entries.map(({ message }) => message)).toEqual([
    "1.5",
    "null",
    '"扉"\\\r\n\0\ud800',
    "(Game+Faulty.ToString threw InvalidOperationException)",
    `${"x".repeat(16_384)}… (+3616 characters)`,
  ]);
  expect(new Date(entries[0].time).toISOString()).toBe(entries[0].time);
});

test("three servers, one of them killed, take two games' threads in once and in order", async () => {
  const project = makeProject();
  const servers = await Promise.all([0, 1, 2].map(() => serve(project)));
  let playing = true;
  const polls = servers.map(async (server, index) => {
    for (let round = 0; playing; round++) {
      const reading = server.call("get_logs");
      if (index === 0 && round === 5)
        return Promise.allSettled([reading, sleep(5).then(() => server.close("SIGKILL"))]);
      expect((await reading).result).toEqual({ logs: expect.any(Array) });
    }
  });
  await Promise.all(["one", "two"].map((log) => play(project)(`${log} 4 3000 100`)));
  playing = false;
  await Promise.all(polls);
  for (const log of ["one", "two"]) {
    const next = [0, 0, 0, 0];
    const pairs = (await servers[1].messages(log)).map((message) => message.split(" ", 2).map(Number));
    expect(pairs.filter(([thread, index]) => index !== next[thread]++)).toEqual([]);
    expect(next).toEqual([3000, 3000, 3000, 3000]);
  }
  expect(spooled(project)).toHaveLength(2);
});

test("past its bound the spool counts what it drops, and a running server empties it unasked", async () => {
  const project = makeProject();
  const game = play(project);
  await game("flood 1 4300 16000");
  await game("quiet 1 3 0");
  const mebibytes = spooled(project).reduce((sum, file) => sum + statSync(file).size, 0) / 2 ** 20;
  expect(Math.floor(mebibytes)).toBe(64);

  const server = await serve(project);
  await expect.poll(() => spooled(project).length, { timeout: 100_000, interval: 250 }).toBeLessThan(5);
  // After a refusal the spool drops entries for a moment, before it looks for room again.
  await until(async () => {
    await game("probe 1 1 0");
    return (await server.read("probe")).entries?.at(-1).message === "0 0";
  });
  await game("flood 1 1 0");
  const { entries, totalEntries } = await server.read("flood", "?limit=3&from=end");
  const kept = totalEntries - 2;
  expect(entries.map(({ message }) => message.trim())).toEqual([
    `0 ${kept - 1}`,
    expect.stringContaining(`${4300 - kept} entries were dropped`),
    "0 0",
  ]);
  expect((await server.read("quiet")).entries).toMatchObject([{ dropped: 3 }]);
  expect(spooled(project)).toHaveLength(1);
});

test("a spool that can't be written costs the game nothing, and the loss is noted later", async () => {
  const project = makeProject({ UserSettings: "a file in the folder's place" });
  const game = play(project);
  await game("game 2 5 0");
  rmSync(join(project, "UserSettings"));
  // After a refusal the spool drops entries for a moment, before it tries again.
  let dropped = 10;
  const segment = await until(async () => {
    await game("game 1 1 0");
    const written = existsSync(spoolOf(project)) && spooled(project).find((file) => file.endsWith(".jsonl"));
    if (!written) dropped++;
    return written;
  });
  rmSync(segment);
  await game("game 1 2 0");
  expect((await (await serve(project)).read("game")).entries).toMatchObject([
    { dropped },
    { message: "0 0" },
    { message: "0 1" },
  ]);
});

test("half a line waits for its end, a damaged one is noted, and an abandoned file is removed", async () => {
  const name = `${"1".repeat(19)}-abc.jsonl`;
  const line = (message) => `${JSON.stringify({ log: "game", time: "2030-01-01T00:00:00.000Z", message })}\n`;
  const project = makeProject();
  const file = join(spoolOf(project), name);
  writeFiles(spoolOf(project), { [name]: `${line("一")}\0\0\n${line("二").slice(0, 20)}` });
  const server = await serve(project);
  expect(await server.messages("game")).toEqual(["一"]);
  appendFileSync(file, line("二").slice(20));
  await send(server, "PATCH", "/logs/game", { message: "三" });
  utimesSync(file, 0, 0);
  expect(await server.messages("game")).toEqual(["一", "二", "三"]);
  expect((await server.read("default")).entries).toMatchObject([{ dropped: 1 }]);
  expect(spooled(project)).toEqual([]);
});
