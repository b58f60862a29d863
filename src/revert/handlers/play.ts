import type { EffectOf } from "../../common/effects.ts";
import type { EffectHandler } from "../handler.ts";
import type { ProjectRun } from "../project-run.ts";

const actions: Record<string, string> = { editing: "stop", playing: "play", paused: "pause" };

export const playHandler: EffectHandler<EffectOf<"play">, ProjectRun> = {
  stage: "last",
  describe: () => "play mode",

  /** Stops a game that the operation started: in play mode no scene can be reopened, and no earlier edit reached. */
  async *prepareFirst(effects, run) {
    const last = effects.at(-1)?.after;
    if (!effects.some(({ before }) => before === "editing") || last === "editing") return;
    if (!(await run.readEditor()).playing) return;
    yield {
      preview() {
        run.assumedInEditor.push(({ held }) => ({
          playing: false,
          held: held.filter(({ code }) => code !== "NOT_IN_THIS_MODE"),
        }));
        return run.markReverted([], [`Play mode: ${last} → editing`]);
      },
      async apply() {
        await run.job.undo("set_play_mode", { mode: "stop" });
        await run.markReverted([], ["Left play mode"]);
      },
    };
  },

  /** Returns to the mode that the operation began in. */
  async *prepareRevert(effects, run) {
    const wanted = effects[0].before;
    const { presence, why, playing } = await run.readEditor();
    if (presence === "unreachable") return run.keep("play mode", why, effects);
    const now = (playing && (await run.context.editor.status()).editor?.playMode) || "editing";
    const stopped = effects.some(({ after }) => after === "editing");
    // A game that a person has started or stopped since is left as it is.
    const isOurs = now === "editing" ? stopped : now === effects.at(-1)?.after;
    if (presence === "absent" || now === wanted || !isOurs) return yield run.alreadyUndone(effects);
    yield {
      preview: () => run.markReverted(effects, [`Play mode: ${now} → ${wanted}`]),
      async apply() {
        await run.job.undo("set_play_mode", { mode: actions[wanted] });
        await run.markReverted(effects, [
          `Play mode is ${wanted} again${stopped ? ", from the game's beginning" : ""}`,
        ]);
      },
    };
  },
};
