import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import { playTestFields } from "../play-test/arguments.ts";
import type * as playTestCommands from "../play-test/commands.ts";
import type * as commands from "./commands.ts";
import { profileText } from "./text.ts";

const send = senderFor<typeof commands & typeof playTestCommands>();

const defaultFrames = 120;

const isUnitys = (capture: string): boolean => /\.(data|raw)$/i.test(capture);

const profile = defineTool({
  name: "profile",
  description:
    "Measure the game with Unity's Profiler: frame times, allocation, counters and the costliest markers. It plays some frames or a play test, or reads a saved capture.",
  hazard: "write",
  hazardOf: ({ capture, discardCapture }) =>
    capture !== undefined && !isUnitys(capture) ? "read" : discardCapture ? "danger" : "write",
  risk: "It clears the capture that Unity's Profiler holds, which you may not have saved.",
  example: "--frames 20",
  input: () => {
    const { steps, ...settings } = playTestFields();
    return z.object({
      frames: z.int().min(1).max(10_000).optional().describe(`How many to measure; default ${defaultFrames}`),
      steps: steps.describe("Or measure these steps of play_test"),
      file: z.string().optional().describe("Or measure the play test in this file"),
      capture: z.string().optional().describe("Or read this: Unity's .data or .raw, or an earlier profile's file"),
      compareTo: z.string().optional().describe('An earlier profile\'s file, or "last"'),
      discardCapture: z.boolean().optional().describe("Clear what Unity's Profiler holds now; needs approval"),
      ...settings,
    });
  },
  async *plan({ file, capture, ...given }) {
    const { frames, steps } = given;
    if ([frames, steps, file, capture].filter((one) => one !== undefined).length > 1)
      throw new ScenewardError("INVALID_ARGUMENT", "Give only one of frames, steps, file and capture.");
    if (capture !== undefined)
      return yield* send(isUnitys(capture) ? "profile_saved_capture" : "read_profile", { ...given, capture });
    if (file !== undefined)
      return yield* send("profile_game", { ...(yield* send("read_play_test", { file })), ...given });
    return yield* send("profile_game", steps ? given : { ...given, frames: frames ?? defaultFrames });
  },
  text: profileText,
  failed: ({ summary, test }) => summary === undefined || test?.passed === false,
  image: ({ test }) => test?.lastPicture,
});

export const profiles: Family = { tools: () => [profile], commands: () => import("./commands.ts") };
