import { setTimeout as sleep } from "node:timers/promises";
import { ScenewardError } from "../common/errors.ts";
import type { ControlMsgs } from "./control.ts";
import type { Hazard } from "./msg.ts";
import { admitCall, callNested, callTogether, checkCalls, previewCall } from "./nested-calls.ts";
import { hasRevertibleEffects } from "./operation.ts";
import { prepareRevertOfSteps } from "./revert-steps.ts";
import type { Run } from "./run.ts";
import type { StepContext } from "./services.ts";
import { beginAgain, cancelled } from "./step.ts";

export interface ControlHandler<Args = unknown, Result = unknown> {
  hazard?: Hazard;
  /** When a plan is run again from its journal, this Msg is handled again: it only leads to other Msgs. */
  reenters?: boolean;
  /** It runs even when a cancellation is waiting to be delivered. */
  cleansUp?: boolean;
  /** `again` is true when the journal already holds this Msg. */
  run(args: Args, current: StepContext, run: Run, again: boolean): Promise<Result>;
}

/** A paused plan keeps others out for this long, in case it is only being looked at. */
const pausedLeaseMs = 30_000;

async function atCheckpoint(run: Run): Promise<undefined> {
  const { operation, services } = run;
  operation.on("checkpoint");
  if (operation.state === "paused") {
    await services.journal.write(operation.record);
    await operation.changed.wait(operation.state === "paused" ? pausedLeaseMs : 0);
    if (operation.state === "paused") await services.leases.give(operation);
    while (operation.state === "paused") await operation.changed.wait(pausedLeaseMs);
    services.journal.writeSoon(operation.record);
  }
  if (operation.state === "stopping") throw new ScenewardError("STOPPED", "The operation was stopped.");
  if (operation.state === "aborting") throw cancelled();
  return operation.state === "cleaning" ? undefined : checkEffects(run);
}

async function checkEffects({ operation: { record }, services }: Run): Promise<undefined> {
  if (hasRevertibleEffects(record.steps)) await services.host.checkEffects?.(record);
  return undefined;
}

const handlers: { [Name in keyof ControlMsgs]: ControlHandler<ControlMsgs[Name][0], ControlMsgs[Name][1]> } = {
  null: { run: async () => undefined },

  sleep: { run: ({ ms }, { operation }) => sleep(ms, undefined, { signal: operation.signal }) },

  wait: {
    async run({ until }, current, { services: { host }, runner }) {
      if (host.waitFor === undefined) throw new ScenewardError("UNSUPPORTED", `Nothing here can become ${until}.`);
      await host.waitFor(until, runner.request(current));
      return undefined;
    },
  },

  checkpoint: { run: (_args, _current, run) => atCheckpoint(run) },

  check_edits: { run: (_args, _current, run) => checkEffects(run) },

  pause: {
    run(_args, current, run, again) {
      // Met again, it is the pause that is now being resumed.
      if (!again) current.operation.on("pause");
      return atCheckpoint(run);
    },
  },

  open_run: {
    reenters: true,
    async run({ name }, { step }, { runs }) {
      step.verdict = "allowed";
      runs.push(name);
      return undefined;
    },
  },

  close_run: {
    reenters: true,
    cleansUp: true,
    async run(_args, { step }, { runs }) {
      if (runs.pop() === undefined) throw new ScenewardError("INVALID_ARGUMENT", "close_run came with no run open.");
      step.verdict = "allowed";
      return undefined;
    },
  },

  call: { reenters: true, run: callNested },
  admit_call: { run: admitCall },
  call_together: { reenters: true, run: callTogether },
  check_calls: { run: checkCalls },
  preview_call: { run: previewCall },

  // Not put to the gate: it only takes back what the gate let this very operation do.
  revert_run: {
    hazard: "write",
    cleansUp: true,
    async run({ run: name }, current, { services, runner }, again) {
      const { operation, step } = current;
      const steps = operation.record.steps.filter(({ run }) => name === undefined || `${run}/`.startsWith(`${name}/`));
      operation.on("delivered");
      if (again) beginAgain(step);
      if (steps.some(({ effects }) => effects?.length)) await runner.takeLease(current, true);
      step.verdict = "allowed";
      const context = runner.context(current, new AbortController().signal);
      return (
        await prepareRevertOfSteps(operation.record, steps, context, services, { rollbackOf: operation })
      ).apply();
    },
  },
};

export const controlHandlers: Record<keyof ControlMsgs, ControlHandler> = handlers;

export function isControl(command: string): command is keyof ControlMsgs {
  return Object.hasOwn(handlers, command);
}
