import type { Effect, EffectOf } from "../common/effects.ts";
import type { Reversal } from "./reversal.ts";
import { reloadOwnScenes } from "./scenes.ts";
import { locator } from "./whereabouts.ts";

export const outcomeUnknown = "nobody knows whether it ran, or what it changed";

/** Effects with no inverse, which the rest of the revert may have wiped out all the same. */
export async function judgeLeftovers(
  effects: readonly EffectOf<"unknown" | "irreversible">[],
  reversal: Reversal,
): Promise<void> {
  const isTraceable = (effect: Effect): boolean =>
    effect.kind === "unknown" && reversal.job.isTraceable(effect.command);
  if (effects.length > 0) await reloadOwnScenes(reversal);
  const locate = effects.some(isTraceable) ? locator(await reversal.look(), reversal) : undefined;
  const gone = effects.filter((effect) =>
    effect.kind === "unknown" ? isTraceable(effect) && locate?.(effect) === "gone" : isRestored(effect, reversal),
  );
  await reversal.done([], gone);
  for (const effect of effects.filter((one) => reversal.isPending(one))) {
    if (effect.kind === "unknown") reversal.leave(effect.command, outcomeUnknown, [effect]);
    else reversal.leave(effect.what, effect.why, [effect]);
  }
}

/** It names a file that an earlier step had recorded, as when a later one made Unity write the .meta of our script. */
function isRestored(stray: EffectOf<"irreversible">, { job: { effects } }: Reversal): boolean {
  return effects
    .slice(0, effects.indexOf(stray))
    .some((effect) => effect.reverted && effect.kind === "file" && effect.path === stray.what);
}
