import { ScenewardError } from "../../common/errors.ts";
import { statusError } from "../../editor/status.ts";
import { defineCommand } from "../command.ts";

const stateAfter = { play: "playing", pause: "paused", step: "paused", stop: "editing" } as const;

export type PlayAction = keyof typeof stateAfter;

export const play = {
  setMode: defineCommand({
    name: "set_play_mode",
    hazard: "write",
    writesAnywhere: true,
    target: ({ mode }: { mode: PlayAction }) => mode,
    async run({ mode }: { mode: PlayAction }, { editor, record }) {
      const { PlayState } = await import("../../generated/sceneward/v1/editor_control_pb.ts");
      const { playModeOf } = await import("../../editor/connection.ts");
      const wanted = { playing: PlayState.PLAYING, paused: PlayState.PAUSED, editing: PlayState.EDITING };
      const reply = await editor.change("setPlayMode", { wanted: wanted[stateAfter[mode]], step: mode === "step" });
      const [before, state] = [playModeOf(reply.before), playModeOf(reply.after)];
      if (before !== state) await record({ kind: "play", before, after: state });
      return { state, before, frame: state === "editing" ? undefined : reply.frame };
    },
    async preview({ mode }, { editor }) {
      const status = await editor.status();
      if (status.editor === undefined) throw statusError(status);
      const [before, after] = [status.editor.playMode, stateAfter[mode]];
      if (before === "editing" && mode === "step") {
        throw new ScenewardError("NOT_IN_THIS_MODE", "Only a game that is playing or paused can be stepped.");
      }
      if (before === "editing" && after !== "editing" && status.editor.compileFailed) {
        throw new ScenewardError("COMPILE_FAILED", "Unity does not enter play mode while scripts have compile errors.");
      }
      const changes = before === after ? [] : [`Play mode: ${before} → ${after}`];
      return {
        changes: mode === "step" ? [...changes, "The game advances by one frame"] : changes,
        notRevertible:
          before !== "editing" && mode === "stop"
            ? "The game's state: a revert starts it from the beginning."
            : undefined,
      };
    },
  }),
};
