import { ofHero, openGame } from "../test/play/game.ts";
import { removeTemporaryFolders } from "../test/support/project.ts";
import { elapsed, race, reportRatio } from "./measure.ts";

const rounds = 20;
// A press takes two frames, and a hold and a release one each.
const framesWaited = rounds * 7;
const steps = Array.from({ length: rounds }, (_, round) => [
  { press: "space" },
  { hold: "w" },
  { wait: { frames: 3 } },
  { release: "w" },
  { expect: { query: ofHero("jumps"), equals: round + 1 } },
]).flat();

// The Editor ignores requests to wake, so that a frame takes as long in a test as outside one.
const { result, close } = await openGame(["--tick", "16", "--deaf"]);
try {
  const frame = async () => (await result("query", { expression: "Time.frameCount" })).value;
  await result("set_play_mode", { mode: "play" });
  const first = await frame();
  let last = first;
  const time = await elapsed(async () => {
    while (last < first + framesWaited) last = await frame();
  });
  await result("set_play_mode", { mode: "stop" });

  const [test, enterAndLeave] = await race(
    [
      async () => {
        if (!(await result("play_test", { steps })).passed) throw new Error("The play test failed.");
      },
      async () => {
        for (const mode of ["play", "stop"]) await result("set_play_mode", { mode });
      },
    ],
    5,
  );
  reportRatio(`A play test of ${steps.length} steps, less entering and leaving play mode`, {
    ours: test - enterAndLeave,
    baseline: (time / (last - first)) * framesWaited,
    against: `the ${framesWaited} frames that it waits for`,
    atMost: 1.2,
  });
} finally {
  await close();
  removeTemporaryFolders();
}
