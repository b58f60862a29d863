import type { Effect, RevertReport } from "../common/effects.ts";
import { hasCode, messageOf, ScenewardError } from "../common/errors.ts";
import type { PreparedChange } from "../engine/command.ts";
import type { RevertJob } from "../engine/host.ts";
import type { EffectHandler, RevertStep } from "./handler.ts";
import { ownRecord, type RevertRun } from "./run.ts";

type HandlerOf<Run> = (effect: Effect) => EffectHandler<Effect, Run>;

interface Batch<Run> {
  handler: EffectHandler<Effect, Run>;
  effects: Effect[];
}

/** A dry run and a revert take the same batches through the same handlers. Both report failures and don't throw. */
export function prepareRevertWith<Run extends RevertRun>(
  job: RevertJob,
  startRun: (job: RevertJob) => Run,
  handlerOf: HandlerOf<Run>,
): PreparedChange<RevertReport> {
  async function perform(run: Run, mode: keyof RevertStep): Promise<Run> {
    for (const handler of new Set(run.pending().map(handlerOf))) {
      const effects = run.pending().filter((effect) => handlerOf(effect) === handler);
      await attempt({ handler, effects }, "prepareFirst", run, mode);
    }
    // Each batch is prepared only when its turn comes, because those before it change what it finds.
    for (const stage of [undefined, "late", "last"]) {
      const due = run.pending().filter((effect) => handlerOf(effect).stage === stage);
      const batches = batchesOf(due, handlerOf);
      for (const batch of stage ? batches : batches.reverse()) await attempt(batch, "prepareRevert", run, mode);
    }
    return run;
  }
  const refuse = (): Promise<never> => Promise.reject(new ScenewardError("DENIED", "A dry run has no effects."));
  const dryJob: RevertJob = { ...job, starting: async () => {}, settled: async () => {}, undo: refuse };
  return {
    preview: async () => (await perform(startRun(dryJob), "preview")).preview(),
    apply: async () => (await perform(startRun(job), "apply")).report(),
  };
}

function batchesOf<Run>(effects: readonly Effect[], handlerOf: HandlerOf<Run>): Batch<Run>[] {
  const batches: Batch<Run>[] = [];
  for (const effect of effects) {
    const handler = handlerOf(effect);
    if (handler.oneAtATime || handler !== batches.at(-1)?.handler) batches.push({ handler, effects: [] });
    batches.at(-1)?.effects.push(effect);
  }
  return batches;
}

/** After a failure that may pass, what is still pending is prepared once more. Any other failure keeps it. */
async function attempt<Run extends RevertRun>(
  { handler, effects }: Batch<Run>,
  prepare: "prepareFirst" | "prepareRevert",
  run: Run,
  mode: keyof RevertStep,
): Promise<void> {
  const pending = (): Effect[] => effects.filter((effect) => run.isPending(effect));
  async function takeSteps(): Promise<void> {
    const [first, ...rest] = pending();
    if (first === undefined) return;
    for await (const step of handler[prepare]?.([first, ...rest], run) ?? []) await step[mode]();
  }
  try {
    await takeSteps().catch((error) => {
      if (handler.neverRetry || !run.mayRetry(error)) throw error;
      return takeSteps();
    });
  } catch (error) {
    const what = hasCode(error, "STORE_FAILED") ? ownRecord : run.aftermath;
    if (pending().length === 0) run.keep(what, messageOf(error));
    for (const effect of pending()) run.keep(handler.describe(effect), messageOf(error), [effect]);
  }
}
