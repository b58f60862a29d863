import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { startRest } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { ofHero, openGame, playerSettings } from "./game.ts";

const { root, editor, engine, play, result, settings, close } = await openGame();
const editing = await settings();
afterAll(close);
beforeEach(() => editor.send("stop").then(() => editor.send("blur")));

/** One step of each kind that takes time, with the frame in which a fault hits it. */
const hitAt = [
  [{ hold: "w" }, 1],
  [{ hold: "mouse/left" }, 2],
  [{ hold: { control: "gamepad/leftStick", value: [1, 0] } }, 3],
  [{ press: { control: "space", frames: 2 } }, 5],
  [{ touch: { from: [0, 0], to: [1, 1], frames: 1 } }, 8],
  [{ wait: { frames: 1 } }, 10],
  [{ record: { query: ofHero("walked"), frames: 1 } }, 11],
  [{ screenshot: {} }, 12],
  [{ wait: { until: ofHero("jumps"), equals: 9 } }, 13],
];
const steps = hitAt.map(([step]) => step);
const fixed = { frameTime: 0.02, seed: 1 };
const endless = [{ hold: "w" }, { wait: { frames: 1_000_000 } }];
const reasons = { error: "error_logged", pause: "paused", stop: "stopped", reload: "reloaded" };

async function failAt(fault, frame) {
  writeFiles(root, { "Temp/fault.txt": `${fault} ${frame}` });
  return (await play(steps, fixed)).result.failure;
}

/** A person's game keeps all that is not put back, while the end of play mode would hide some of it. */
async function startByHand() {
  await editor.send("play");
  await editor.send("blur");
  return settings();
}

const walking = async () => (await result("query", { expression: ofHero("walking") })).value;
const untilWalking = () => expect.poll(walking, { timeout: 60_000 }).toBe(true);

test.each(["error", "pause", "reload"])(
  "after a fault (%s) at each step, a running game is as it was",
  async (fault) => {
    const before = await startByHand();
    for (const [index, [, frame]] of hitAt.entries()) {
      const failure = await failAt(fault, frame);
      expect(failure.reason).toBe(reasons[fault]);
      // A reload comes after the frame, when the next step may have begun.
      expect(fault === "reload" ? [index + 1, index + 2] : [index + 1]).toContain(failure.step);
      expect(await settings()).toEqual(before);
      // Before a reload there is no frame left in which the game could see the release.
      if (fault !== "reload") expect(await walking()).toBe(false);
    }
  },
);

test("after the game is stopped at each step, nothing of the test is left", async () => {
  for (const [, frame] of hitAt) {
    expect((await failAt("stop", frame)).reason).toBe("stopped");
    expect(await settings()).toEqual(editing);
  }
});

test.each(["error", "pause", "reload"])("a game that the test started is stopped after a fault (%s)", async (fault) => {
  expect((await failAt(fault, 4)).reason).toBe(reasons[fault]);
  expect(await settings()).toEqual(editing);
});

test("a cancel lets go of the key, and a keyboard that lost the focus works when that is back", async () => {
  const before = await startByHand();
  const cancel = new AbortController();
  const running = engine.call("play_test", { steps: endless, ...fixed }, { signal: cancel.signal });
  await untilWalking();
  expect(await settings()).toMatchObject({ runInBackground: "True", background: "IgnoreFocus" });
  expect((await engine.call("create_game_object", { name: "Late" })).error.code).toBe("PROJECT_BUSY");
  await editor.send("focus");
  cancel.abort();
  expect((await running).error.code).toBe("CANCELLED");
  expect([await settings(), await walking()]).toEqual([before, false]);
  await editor.send("menu Probe/Keyboard");
  expect(readFileSync(join(root, "Temp/keyboard.txt"), "utf8")).toBe("True");
});

test("the Editor ends a test by itself when its server is killed", async () => {
  const server = await startRest(root);
  const untilSpawned = { wait: { until: 'GameObject.Find("Hero").activeSelf', equals: false, timeout: 3 } };
  server.call("play_test", { steps: [{ hold: "w" }, untilSpawned], seed: 1 }).catch(() => {});
  await untilWalking();
  await server.close("SIGKILL");
  await expect.poll(settings, { timeout: 60_000 }).toEqual(editing);
});

test("an Editor that quits in the middle of a test does not save Run In Background", async () => {
  const saved = readFileSync(join(root, playerSettings), "utf8");
  const running = play(endless);
  await untilWalking();
  await editor.quit();
  expect((await running).error.code).toBe("OUTCOME_UNKNOWN");
  expect(readFileSync(join(root, playerSettings), "utf8")).toBe(saved);
});
