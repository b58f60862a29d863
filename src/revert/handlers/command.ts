import type { EffectOf } from "../../common/effects.ts";
import type { EffectHandler } from "../handler.ts";
import type { RevertRun } from "../run.ts";

/** Runs the undo that a program declared for its own command. */
export const commandHandler: EffectHandler<EffectOf<"command">, RevertRun> = {
  oneAtATime: true,
  neverRetry: true,
  describe: ({ summary }) => summary,
  async *prepareRevert([effect], run) {
    yield {
      preview: () => run.markUndone([effect]),
      async apply() {
        await run.job.undo(effect.command, effect.args);
        await run.markUndone([effect]);
      },
    };
  },
};
