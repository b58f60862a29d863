import { previewCall } from "../../engine/control.ts";
import type { DryRun } from "../../engine/dry-run.ts";
import type { Plan } from "../../engine/msg.ts";
import { plannedCall } from "./references.ts";
import type { WholePlan } from "./steps.ts";

/** What an earlier step of the plan could mend before this one runs. */
const circumstantial =
  /NOT_FOUND$|^(STALE_ID|AMBIGUOUS|SCENE_NOT_OPEN|ALREADY_EXISTS|FILE_CHANGED|UNSAVED_WORK|WRONG_STATE|NOT_IN_THIS_MODE|COMPILE_FAILED|SAFE_MODE|UNSUPPORTED|UNREADABLE_FILE)$/;

/** Previews each step on top of the earlier ones where it can, and says of the others that it could not. */
export async function* dryRunOfPlan(plan: WholePlan): Plan<DryRun> {
  const known = new Map(plan.done);
  const steps: DryRun["steps"] = [];
  let followsChanges = false;
  let areAllForeseen = true;
  for (const step of [...plan.steps, ...plan.finally].filter(({ id }) => !plan.done.has(id))) {
    const { foresight, ...previewed } = yield* previewCall({ ...plannedCall(step, known), followsChanges });
    const { problem, changes, hazard } = previewed;
    const isExact = !followsChanges || (areAllForeseen && foresight?.seesEarlierSteps === true);
    const isRead = "result" in previewed;
    const shown: DryRun["steps"][number] = { ...previewed, id: step.id };
    if (!isExact && problem && (circumstantial.test(problem.code) || foresight?.failsOnState)) {
      shown.problem = undefined;
      shown.unchecked = `It depends on the steps before it. As things stand: ${problem.message}`;
    } else if (!isExact && isRead) shown.unchecked = "What it will read after the earlier steps.";
    else if (!isExact && changes.length > 0) shown.asThingsStand = true;
    steps.push(shown);

    if (isRead && isExact) known.set(step.id, previewed.result);
    if (isExact && foresight?.result !== undefined) known.set(step.id, foresight.result);
    if (isRead || (hazard === "read" && problem === undefined)) continue;
    followsChanges = true;
    areAllForeseen &&= problem === undefined && foresight?.isSeenByLaterSteps === true;
  }
  return { dryRun: true, steps };
}
