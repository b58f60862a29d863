import type { EffectOf } from "../../common/effects.ts";
import type { EffectHandler } from "../handler.ts";
import type { RevertRun } from "../run.ts";

/** What has no undo is listed, unless it is a write to a file that an earlier step recorded and that is restored. */
export const irreversibleHandler: EffectHandler<EffectOf<"irreversible">, RevertRun> = {
  stage: "late",
  describe: ({ what }) => what,
  async *prepareRevert(effects, run) {
    const all = run.job.effects;
    // For example, one step writes a script and a later one makes Unity write the script's .meta.
    const isRestored = (write: EffectOf<"irreversible">): boolean =>
      all
        .slice(0, all.indexOf(write))
        .some((one) => one.kind === "file" && one.path === write.what && run.isReverted(one));
    yield run.alreadyUndone(effects.filter(isRestored));
    for (const effect of effects) if (run.isPending(effect)) run.keep(effect.what, effect.why, [effect]);
  },
};
