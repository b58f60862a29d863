import { messageText } from "../../common/control-characters.ts";
import { asScenewardError, type ErrorReport, hasCode, ScenewardError } from "../../common/errors.ts";
import {
  type CheckedCall,
  callTogether,
  callTool,
  checkCalls,
  checkEffects,
  checkpoint,
  closeRun,
  idOfEdit,
  openRun,
  revertRun,
} from "../../engine/control.ts";
import type { DryRun } from "../../engine/dry-run.ts";
import type { Plan } from "../../engine/msg.ts";
import { PlanFailure } from "../../engine/plan-failure.ts";
import { dryRunOfPlan } from "./dry-run.ts";
import { mapReferences, plannedCall, type Reference, referencesIn, valueFor } from "./references.ts";
import {
  checkReferences,
  type PlanArguments,
  type PlanResult,
  type Step,
  type StepOutcome,
  type WholePlan,
  wholePlan,
} from "./steps.ts";

type Results = Map<string, unknown>;

const howToRetry =
  "To run the plan again, give run_plan this operation as retry, and in steps only those that change, each with its id or number as id.";

export async function* executePlan(args: PlanArguments): Plan<PlanResult | DryRun> {
  const plan = yield* wholePlan(args);
  checkReferences(plan);
  if (args.dryRun) return yield* dryRunOfPlan(plan);
  const toRun = plan.steps.filter(({ id }) => !plan.done.has(id));
  const checks = yield* checkWhole([...toRun, ...plan.finally], plan.done);

  const progress = new Progress(plan);
  let failure: ScenewardError | undefined;
  try {
    for (const group of groupsOf(toRun, checks)) {
      yield* checkpoint();
      yield* progress.run(group);
    }
    yield* checkEffects();
  } catch (error) {
    failure = asScenewardError(error);
  }
  const reverts = failure !== undefined && failure.code !== "STOPPED" && (!plan.keep || failure.code === "CANCELLED");
  const revert = reverts ? yield* revertRun() : undefined;
  for (const step of plan.finally) {
    try {
      yield* progress.run([step]);
    } catch (error) {
      failure ??= asScenewardError(error);
    }
  }
  const result = { ...progress.outcomes(), revert };
  if (failure === undefined) return result;
  throw new PlanFailure(progress.explain(failure, reverts), result, revert);
}

async function* checkWhole(steps: Step[], known: Results): Plan<CheckedCall[]> {
  const checks = yield* checkCalls(
    steps.map((step) => ({ ...plannedCall(step, known), shown: { step: step.id, args: step.args } })),
    true,
  );
  const problems = steps.flatMap(({ id, tool }, index) => {
    const problem = checks[index]?.problem;
    return problem === undefined ? [] : [{ ...problem, message: `Step ${id} (${tool}): ${problem.message}` }];
  });
  const [first, ...others] = problems;
  if (first === undefined) return checks;
  throw ScenewardError.from({
    ...first,
    message: `${first.message} No step has run.`,
    candidates: others.map(({ message }) => message),
  });
}

/** Consecutive edits of one batch command form one group, as long as all that they take from each other is an object's id. */
function groupsOf(steps: Step[], checks: CheckedCall[]): Step[][] {
  const groups: Step[][] = [];
  let open: Step[] | undefined;
  for (const [index, step] of steps.entries()) {
    const { batch, references: allowed } = checks[index] ?? {};
    const fits = ({ step: source, path, at }: Reference): boolean =>
      !open?.some(({ id }) => id === source) || (path.join(".") === "id" && allowed?.includes(String(at[0])) === true);
    const joins = allowed !== undefined && batch === checks[index - 1]?.batch;
    if (joins && open !== undefined && referencesIn(step.args).every(fits)) open.push(step);
    else {
      groups.push([step]);
      open = allowed && groups.at(-1);
    }
  }
  return groups;
}

/** What has become of each step so far. */
class Progress {
  readonly #results: Results;
  readonly #failures = new Map<string, { error: ErrorReport; result?: unknown }>();

  constructor(private readonly plan: WholePlan) {
    this.#results = new Map(plan.done);
  }

  /** Throws the failure of the first step that fails. */
  async *run(group: Step[]): Plan<void> {
    const [first] = group;
    if (first === undefined) return;
    yield* openRun(group.length === 1 ? first.id : `${first.id}..${group.at(-1)?.id}`);
    try {
      if (group.length > 1) return yield* this.#runTogether(group);
      const { result, failure } = yield* callTool(first.tool, this.#argumentsOf(first, []));
      if (failure !== undefined) throw new PlanFailure(new ScenewardError("STEP_FAILED", failure), result, undefined);
      this.#results.set(first.id, result);
    } catch (error) {
      const failed = group.find(({ id }) => !this.#results.has(id)) ?? first;
      const result = error instanceof PlanFailure ? error.result : undefined;
      this.#failures.set(failed.id, { error: asScenewardError(error).report(), result });
      throw error;
    } finally {
      yield* closeRun();
    }
  }

  outcomes(): Omit<PlanResult, "revert"> {
    const outcomeOf = ({ id, tool }: Step): StepOutcome => {
      if (this.#failures.has(id)) return { id, tool, status: "failed", ...this.#failures.get(id) };
      if (!this.#results.has(id)) return { id, tool, status: "skipped" };
      return { id, tool, status: this.plan.done.has(id) ? "kept" : "success", result: this.#results.get(id) };
    };
    const [failedStep] = this.#failures.keys();
    return { steps: this.plan.steps.map(outcomeOf), finally: this.plan.finally.map(outcomeOf), failedStep };
  }

  explain(failure: ScenewardError, reverted: boolean): ScenewardError {
    const { steps, finally: last, failedStep } = this.outcomes();
    const finished = `${steps.filter(({ status }) => status === "success" || status === "kept").length} of ${steps.length} steps had finished`;
    const summary = `${finished}${reverted ? "" : ", and their changes are kept"}.`;
    if (hasCode(failure, "CANCELLED", "STOPPED"))
      return new ScenewardError(failure.code, `${failure.message} ${summary}`);
    const failed = [...steps, ...last].filter(({ status }) => status === "failed");
    const lines = failed.map(
      ({ id, tool, error }) =>
        `Step ${id} (${tool}) failed: ${error?.code === "STEP_FAILED" ? "" : `${error?.code}: `}${error && messageText(error)}`,
    );
    const code = failure.code === "APPROVAL_REQUIRED" || failedStep === undefined ? failure.code : "STEP_FAILED";
    const cure = failure.code === "STEP_FAILED" ? "Mend the cause." : failure.next;
    const next = code === "STEP_FAILED" ? `${cure} ${howToRetry}` : failure.next;
    const parts = [summary, ...(lines.length > 0 ? lines : [failure.message])];
    return new ScenewardError(code, parts.join(code === "STEP_FAILED" ? "\n" : " "), {
      next,
      candidates: failure.candidates,
      cause: failure.cause,
    });
  }

  async *#runTogether(group: Step[]): Plan<void> {
    // A reference that leads nowhere ends the batch there, so that the steps before it fare as they would alone.
    const calls = [];
    let stuck: unknown;
    try {
      for (const step of group) calls.push({ tool: step.tool, args: this.#argumentsOf(step, group) });
    } catch (error) {
      stuck = error;
    }
    const { results, failure } = yield* callTogether(calls);
    for (const [index, { id }] of group.slice(0, results.length).entries()) this.#results.set(id, results[index]);
    if (failure !== undefined) throw ScenewardError.from(failure);
    if (stuck !== undefined) throw stuck;
  }

  #argumentsOf({ args }: Step, group: Step[]): unknown {
    return mapReferences(args, (reference) => {
      const index = group.findIndex(({ id }) => id === reference.step);
      if (index >= 0) return idOfEdit(index);
      if (!this.#results.has(reference.step))
        throw new ScenewardError("INVALID_ARGUMENT", `Step ${reference.step} has no result.`);
      return valueFor(reference, this.#results.get(reference.step));
    });
  }
}
