import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, expect, test } from "vitest";
import { cli, connectMcp } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { ofHero, openGame, playerSettings } from "./game.ts";

const { root, editor, engine, play, result, settings, close } = await openGame();
const untouched = await settings();
afterAll(close);
afterEach(async () => {
  await editor.send("stop");
  await editor.send("blur");
  expect(await settings()).toEqual(untouched);
});

const is = (member, equals) => ({ expect: { query: ofHero(member), equals } });
const frames = () => result("query", { expression: "Time.frameCount" }).then(({ value }) => value);

test("keys reach a game that has no focus, each edge once and for the frames asked", async () => {
  const { text, result } = await play(
    [
      { press: "space" },
      { press: "Space" },
      is("jumps", 2),
      is("landings", 2),
      { hold: "w" },
      { press: "ctrl+s" },
      { release: "w" },
      is("walked", 3),
      { press: { control: "<Keyboard>/w", frames: 10 } },
      is("walked", 13),
      is("saves", 1),
    ],
    { frameTime: 0.02 },
  );
  expect(text).toBe(
    "Passed: 11 steps in 19 frames (0.38 s of game time).\n" +
      "Delivered: press space (frames 1-2), press space (frames 3-4), hold w (frame 5), press leftCtrl+s (frames 6-7), release w (frame 8), press w (frames 9-19)",
  );
  expect(result).toMatchObject({ passed: true, playMode: { before: "editing", after: "editing" } });
});

test("the mouse, a gamepad and a finger reach it too", async () => {
  const { text } = await play([
    { press: "mouse/left" },
    is("mouse", [960, 540]),
    { move: [0.25, 0.25] },
    { scroll: 120 },
    { press: "mouse/leftButton" },
    is("mouse", [480, 810]),
    is("moved", { x: -480, y: 270 }),
    is("scrolled", [0, 120]),
    is("clicks", 2),
    { hold: { control: "gamepad/leftStick", value: [0.5, -1] } },
    { hold: { control: "gamepad/rightTrigger", value: 0.25 } },
    is("stick", [0.5, -1]),
    is("trigger", 0.25),
    { release: "gamepad/leftStick" },
    { hold: "gamepad/leftStick/left" },
    is("stick", [-1, 0]),
    { touch: [0.5, 0.5] },
    { touch: { from: [0, 0], to: [1, 1], frames: 3 } },
    is("touches", 2),
    is("finger", [1920, 0]),
  ]);
  expect(text).toMatch(/^Passed: 20 steps/);
});

test("a value that differs fails at its step and frame, with the logs and a picture", async () => {
  const client = await connectMcp(root);
  const steps = [{ press: "space" }, is("jumps", 2), { press: "space" }];
  const { content } = await client.client.callTool({
    name: "call_tool",
    arguments: { tool: "play_test", args: { steps } },
  });
  await client.close();
  expect(content[0].text.split("\n")).toEqual([
    `Failed at step 2 of 3, frame 2. ${ofHero("jumps")} is 1, not 2.`,
    "Delivered: press space (frames 1-2)",
    "[log, frame 1] jump 1",
    expect.stringMatching(/^Picture of the failure: .*\.jpg$/),
  ]);
  expect(content[1]).toMatchObject({ type: "image", mimeType: "image/jpeg" });
});

test("waits count frames and game time, and a wait for a value ends at its limit", async () => {
  const spawned = { until: 'GameObject.Find("Spawned").name', equals: "Spawned", timeout: 0.1 };
  const waits = [{ wait: { frames: 7 } }, { wait: { seconds: 1 } }, { wait: { until: ofHero("frames"), equals: 60 } }];
  expect((await play(waits, { frameTime: 0.02 })).result).toMatchObject({ passed: true, frames: 59 });
  expect((await play([{ press: "d" }, { wait: spawned }])).result.passed).toBe(true);
  expect((await play([{ wait: spawned }], { frameTime: 0.02 })).result.failure).toEqual({
    reason: "step_failed",
    step: 1,
    frame: 5,
    message: 'OBJECT_NOT_FOUND: GameObject.Find("Spawned") is null.',
  });
  const frozen = await play([{ press: "a" }, { wait: { seconds: 1 } }], { timeout: 2 });
  expect(frozen.result.failure.reason).toBe("timed_out");
});

test("an error in the Console fails the test unless it is expected", async () => {
  const { result } = await play([{ wait: { frames: 2 } }, { press: "e" }, { press: "space" }]);
  expect(result.failure).toEqual({ reason: "error_logged", step: 2, frame: 3, message: "An error was logged." });
  expect(result.errors).toMatchObject([
    { message: expect.stringContaining("no door"), at: expect.stringMatching(/^Assets\/Hero\.cs:\d+$/) },
  ]);
  const allowed = await play([{ press: "e" }], { allowErrors: ["no door"] });
  expect(allowed.text).toMatch(/^Passed.* No step expects anything/);
  const twice = await play([{ press: "e" }, { expect: { log: "no door" } }, { expect: { log: "no door" } }]);
  expect(twice.result.failure).toMatchObject({ step: 3, message: 'No line with "no door" was logged.' });
});

test("values are recorded as they change, and a screenshot is kept", async () => {
  const { result, text } = await play([
    { hold: "w" },
    { record: { query: [ofHero("walked"), ofHero("jumps")], frames: 2 } },
    { screenshot: {} },
  ]);
  expect(text).toContain(`${ofHero("walked")} by frame: 1: 1, 2: 2, 3: 3\n${ofHero("jumps")} by frame: 1: 0\n`);
  expect(result.pictures).toEqual([{ step: 3, file: expect.any(String) }]);
  expect(existsSync(result.pictures[0].file)).toBe(true);
});

test("a game that replaces its player loop is still followed", async () => {
  expect((await play([{ press: "escape" }, { press: "space" }, is("jumps", 1)])).text).toMatch(/^Passed/);
});

test("input waits for a game that reads it in FixedUpdate, and says so if it never does", async () => {
  await editor.send("play");
  await editor.send("menu Probe/Fixed Input");
  const taps = await play([{ press: "space" }, { press: "space" }, is("jumps", 2)], { frameTime: 0.005 });
  expect(taps.text).toMatch(/^Passed/);
  const { result } = await play([{ press: "a" }]);
  expect(result.failure.message).toMatch(/did not read the input.*FixedUpdate.*time scale 0/);
});

test("a running or paused game goes on as it was, and sees the release of what was held", async () => {
  await editor.send("play");
  await editor.send("blur");
  await editor.send("pause");
  const before = await settings();
  const {
    result: test,
    text,
    operation,
  } = await play([{ hold: "w" }, is("walking", true)], { frameTime: 0.01, seed: 1 });
  expect([test.passed, await settings()]).toEqual([true, before]);
  expect(text).toContain("The game was running already, and is paused now.");
  expect((await result("query", { expression: ofHero("walking") })).value).toBe(false);
  expect((await engine.call("revert", { operation })).text).toContain("can't be wound back");
});

test("a query runs no code, and obeys the policy and the user's switch for query", async () => {
  const getter = await play([{ expect: { query: ofHero("Mood"), equals: "" } }]);
  expect(getter.result.failure.message).toMatch(/^The query was not read, as Hero.Mood runs a getter/);
  const code = await play([{ expect: 'new GameObject("x") != null' }]);
  expect(code.error).toMatchObject({ code: "INVALID_ARGUMENT", next: expect.stringContaining("runs no C#") });
  for (const files of [
    { "ProjectSettings/Sceneward.json": '{"rules": [{"rule": "deny", "tools": ["query"]}]}' },
    { "UserSettings/Sceneward/off/code": "" },
  ]) {
    writeFiles(root, files);
    const refused = await play([is("jumps", 0)]);
    const allowed = await play([{ wait: { frames: 1 } }]);
    rmSync(join(root, Object.keys(files)[0]));
    expect([refused.error?.code, allowed.result?.passed]).toEqual(["DENIED", true]);
  }
});

test("a test in a file plays the same each time, and its result is the CLI's exit code", async () => {
  const steps = [{ record: { query: [ofHero("roll"), "Time.deltaTime"], frames: 1 } }];
  writeFiles(root, {
    "Assets/Plays/roll.json": `// A comment.\n${JSON.stringify(steps)}`,
    "Assets/Plays/wrong.json": JSON.stringify({ seed: 5, steps: [is("jumps", 1)] }),
  });
  const recorded = async (more) =>
    (await result("play_test", { file: "Assets/Plays/roll.json", ...more })).recorded.map(({ values }) => values);
  const first = await recorded();
  expect(first[1]).toEqual([{ frame: 0, value: 0.02 }]);
  expect((await recorded({ seed: 1 }))[0]).not.toEqual(first[0]);
  const run = (file) => cli(["play-test", "--project", root, "--file", `Assets/Plays/${file}`, "--json"]);
  const again = await run("roll.json");
  expect([again.code, JSON.parse(again.stdout).recorded.map(({ values }) => values)]).toEqual([0, first]);
  expect((await run("wrong.json")).code).toBe(1);
});

test("a person's game stands still without the focus, and ping says so", async () => {
  await editor.send("play");
  await editor.send("blur");
  const before = await frames();
  await editor.send("select");
  expect(await frames()).toBe(before);
  await expect
    .poll(async () => (await engine.call("ping")).text, { timeout: 30_000 })
    .toContain(`frame ${before}, halted`);
});

test("a game that we start runs in the background with no call pending, and the setting is never saved", async () => {
  const saved = readFileSync(join(root, playerSettings), "utf8");
  // With the Editor's own ticks this far apart, only signalled ones can bring the frames.
  await editor.send("tick 600000");
  await result("set_play_mode", { mode: "play" });
  await editor.send("menu Probe/Save");
  expect(readFileSync(join(root, playerSettings), "utf8")).toBe(saved);
  const wanted = (await frames()) + 30;
  const frameInStatus = async () => (await result("ping")).editor.game.frame;
  await expect.poll(frameInStatus, { timeout: 30_000 }).toBeGreaterThan(wanted);
  await editor.send("tick 100");
  await editor.send("reload");
  expect((await settings()).runInBackground).toBe("True");
});
