import { NotRun } from "../common/delivery.ts";
import { ScenewardError } from "../common/errors.ts";
import type { StepRecord } from "./operation.ts";

/** Gives a step new change ids, so that nothing it now sends is taken for a repeat. */
export function beginAgain(step: StepRecord): void {
  step.attempt = (step.attempt ?? 0) + 1;
  step.sent = undefined;
}

export function certainlyNotRun(step: StepRecord, thrown: unknown): boolean {
  if (step.effects?.length) return false;
  const sent = step.sent?.length ?? 0;
  if (thrown instanceof NotRun) return sent <= 1;
  return sent === 0 && thrown instanceof ScenewardError && thrown.code !== "OUTCOME_UNKNOWN";
}

export function cancelled(): ScenewardError {
  return new ScenewardError("CANCELLED", "The call was cancelled.");
}

export function wasAdmitted({ verdict }: StepRecord): boolean {
  return verdict === "allowed" || verdict === "approved";
}
