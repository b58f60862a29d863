import type { EditorCondition } from "../app/editor-states.ts";
import { ScenewardError } from "../common/errors.ts";
import { callTool, closeRun, openRun, wait as waitFor } from "../engine/control.ts";
import type { Msg, MsgOptions, Plan } from "../engine/msg.ts";

/** A plan, or a single command. */
type Steps<Result> = Plan<Result> | Generator<Msg, Result, unknown>;

/** Calls any tool as a step. Bad news, such as compile errors or a failed test, is thrown as STEP_FAILED. */
export async function* tool<Result = Record<string, unknown>>(
  name: string,
  args?: Record<string, unknown>,
): Plan<Result> {
  const { result, failure } = yield* callTool(name, args);
  if (failure !== undefined)
    throw new ScenewardError("STEP_FAILED", `${name}: ${failure}`, { next: "Mend the cause and run it again." });
  // The caller names the result's type, as with JSON.parse.
  return result as Result;
}

/** Waits until the Editor is idle, and in that mode if one is named. */
export const wait: (until: EditorCondition, options?: MsgOptions) => Generator<Msg, undefined, unknown> = waitFor;

/** Runs `cleanup` after `plan` however that ends, also when it is cancelled. The plan's own failure is the one thrown. */
export async function* withCleanup<Result>(plan: Steps<Result>, cleanup: () => Steps<unknown>): Plan<Result> {
  const result = yield* onFailure(plan, cleanup);
  yield* cleanup();
  return result;
}

/** Runs `cleanup` only when `plan` fails or is cancelled, and then throws that failure. */
export async function* onFailure<Result>(
  plan: Steps<Result>,
  cleanup: (error: unknown) => Steps<unknown>,
): Plan<Result> {
  try {
    return yield* plan;
  } catch (error) {
    try {
      yield* cleanup(error);
    } catch {
      // The journal has this second failure; the first is the one that explains what happened.
    }
    throw error;
  }
}

/** Runs `plan` as a named run, which `revertRun(name)` can take back by itself. */
export async function* inRun<Result>(name: string, plan: Steps<Result>): Plan<Result> {
  yield* openRun(name);
  return yield* withCleanup(plan, closeRun);
}
