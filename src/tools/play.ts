import { z } from "zod";
import { play } from "../engine/commands/play.ts";
import { defineTool, type Tool } from "../engine/tool.ts";

const setPlayMode = defineTool({
  name: "set_play_mode",
  description: "Play, pause, step one frame, or stop. Returns once the Editor is in that state.",
  hazard: "write",
  input: z.object({ mode: z.enum(["play", "pause", "step", "stop"]) }),
  async *plan({ mode }) {
    return yield* play.setMode({ mode });
  },
  text({ state, before, frame }) {
    if (state === "editing") return before === "editing" ? "Not playing; nothing to stop." : "Stopped.";
    const note = before === "editing" ? " Scene edits made now are lost when play mode ends." : "";
    return `${state === "paused" ? "Paused" : "Playing"}, at frame ${frame}.${note}`;
  },
});

export const playTools: Tool[] = [setPlayMode];
