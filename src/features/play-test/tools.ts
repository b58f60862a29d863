import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import { playTestFields } from "./arguments.ts";
import type * as commands from "./commands.ts";
import { playTestText } from "./text.ts";

const send = senderFor<typeof commands>();

const playTest = defineTool({
  name: "play_test",
  description: "Play the game by steps, with real input, then put the mode back. A Console error fails it.",
  hazard: "write",
  risk: "It runs the game, and presses its keys and buttons.",
  example: `--steps '[{"wait":{"frames":5}},{"expect":{"query":"Camera.main.enabled","equals":true}}]'`,
  listed: "always",
  input: () => z.object({ ...playTestFields(), file: z.string().optional().describe("Or JSON in Assets") }),
  async *plan({ file, ...given }) {
    if ((file === undefined) === (given.steps === undefined))
      throw new ScenewardError("INVALID_ARGUMENT", "Give either steps or a file that holds them.");
    const kept = file === undefined ? {} : yield* send("read_play_test", { file });
    return yield* send("play_test", { ...kept, ...given });
  },
  text: playTestText,
  failed: ({ passed }) => !passed,
  badNews: "did not pass",
  image: ({ lastPicture }) => lastPicture,
});

export const playTests: Family = { tools: () => [playTest], commands: () => import("./commands.ts") };
