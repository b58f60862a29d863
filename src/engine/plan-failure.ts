import type { RevertReport } from "../common/effects.ts";
import { type ErrorReport, ScenewardError } from "../common/errors.ts";

/** A plan's failure that has a result all the same, and whose plan has seen to its own changes. */
export class PlanFailure extends ScenewardError {
  constructor(
    cause: ScenewardError,
    readonly result: unknown,
    readonly revert: RevertReport | undefined,
  ) {
    super(cause.code, cause.message, { next: cause.next, candidates: cause.candidates, cause: cause.cause });
  }

  override report(): ErrorReport {
    return { ...super.report(), revert: this.revert };
  }
}
