import type { Effect, EffectOf } from "../common/effects.ts";

/** A part of a revert that has been decided and not yet done. Exactly one of its two functions is called. */
export interface RevertStep {
  /** Changes nothing. It tells the run what `apply` would revert, and what later steps would then find. */
  preview(): Promise<void>;
  apply(): Promise<void>;
}

export type RevertSteps = AsyncGenerator<RevertStep, void>;

/** All that a revert knows about one kind of effect. Consecutive effects with the same handler form a batch. */
export interface EffectHandler<One extends Effect, Run> {
  /** Most effects are reverted newest first. Those of the stage "late" follow, and then those of "last". */
  stage?: "late" | "last";
  /** Each effect is a batch of its own. */
  oneAtATime?: boolean;
  /** The revert may not be safe to repeat, so a failure is never retried. */
  neverRetry?: boolean;
  /** Names the effect in a report. */
  describe(effect: One): string;
  /**
   * Decides how to revert a batch, which is given oldest first. It only reads, and passes what has
   * to stay to `run.keep`. Each step that it yields is previewed or applied before it goes on.
   */
  prepareRevert(effects: readonly [One, ...One[]], run: Run): RevertSteps;
  /** Gets all of the handler's effects before any batch is reverted, to clear the way for the others. */
  prepareFirst?(effects: readonly [One, ...One[]], run: Run): RevertSteps;
}

export type HandlerTable<Run> = { [Kind in Effect["kind"]]: EffectHandler<EffectOf<Kind>, Run> };
