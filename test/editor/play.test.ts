import { afterAll, expect, test } from "vitest";
import { openProject } from "./suite.ts";

const project = await openProject();
afterAll(project.close);

const playMode = async () => (await project.result("ping")).editor.playMode;

test("play, pause, step and stop each return once the state is reached", async () => {
  const { result, call } = project;
  expect((await call("set_play_mode", { mode: "step" })).error.code).toBe("NOT_IN_THIS_MODE");
  expect(await result("set_play_mode", { mode: "play" })).toMatchObject({ state: "playing", before: "editing" });
  expect(await playMode()).toBe("playing");
  const paused = await result("set_play_mode", { mode: "pause" });
  expect(paused.state).toBe("paused");
  expect(await result("set_play_mode", { mode: "step" })).toMatchObject({ state: "paused", frame: paused.frame + 1 });
  expect(await result("set_play_mode", { mode: "stop" })).toEqual({ state: "editing", before: "paused" });
  expect(await playMode()).toBe("editing");
});
