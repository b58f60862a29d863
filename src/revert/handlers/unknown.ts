import type { EffectOf } from "../../common/effects.ts";
import type { EffectHandler } from "../handler.ts";
import type { RevertRun } from "../run.ts";

/** A command that may or may not have run is listed, unless all that it could have changed is known to be gone. */
export const unknownHandler: EffectHandler<EffectOf<"unknown">, RevertRun> = {
  stage: "late",
  describe: ({ command }) => command,
  async *prepareRevert(effects, run) {
    for (const effect of effects) {
      // A traceable command records each file before it writes it, so all else that it did was in memory.
      if (run.job.isTraceable(effect.command) && (await run.isGoneFromMemory(effect)))
        yield run.alreadyUndone([effect]);
      else run.keep(effect.command, "nobody knows whether it ran, or what it changed", [effect]);
    }
  },
};
