import { setTimeout as sleep } from "node:timers/promises";
import { ScenewardError } from "../common/errors.ts";
import { statusError } from "../link/status.ts";
import { defaultTimeoutMs, type Turn } from "./command-runner.ts";
import type { ControlMsgs } from "./control.ts";
import type { Hazard } from "./msg.ts";
import { admitCall, callNested, callTogether, checkCalls, previewCall } from "./nested-calls.ts";
import { hasRevertibleEffects, type LiveOperation } from "./operation.ts";
import type { PlanRun, RunParts } from "./plan-run.ts";
import { revertSteps } from "./revert-steps.ts";
import { beginAgain, cancelled } from "./step.ts";

export interface ControlHandler<Args = unknown, Result = unknown> {
  hazard?: Hazard;
  /** When a plan is run again from its journal, this Msg is handled again: it only leads to other Msgs. */
  reenters?: boolean;
  /** It runs even when a cancellation is waiting to be delivered. */
  cleansUp?: boolean;
  /** `again` is true when the journal already holds this Msg. */
  run(args: Args, turn: Turn, run: PlanRun, again: boolean): Promise<Result>;
}

/** A paused plan keeps others out for this long, in case it is only being looked at. */
const pausedLeaseMs = 30_000;
const waitPollMs = 50;
const transient = ["starting", "compiling", "importing", "reloading", "blocked"];

async function atCheckpoint({ operation }: Turn, { parts }: PlanRun): Promise<undefined> {
  operation.on("checkpoint");
  if (operation.state === "paused") {
    await parts.journal.write(operation.record);
    await operation.changed.wait(operation.state === "paused" ? pausedLeaseMs : 0);
    if (operation.state === "paused") await parts.leases.give(operation);
    while (operation.state === "paused") await operation.changed.wait(pausedLeaseMs);
    parts.journal.writeSoon(operation.record);
  }
  if (operation.state === "stopping") throw new ScenewardError("STOPPED", "The operation was stopped.");
  if (operation.state === "aborting") throw cancelled();
  return operation.state === "cleaning" ? undefined : checkEdits(operation, parts);
}

async function checkEdits({ record }: LiveOperation, { backEnds }: RunParts): Promise<undefined> {
  if (hasRevertibleEffects(record.steps))
    await (await import("../backends/editor/lost-edits.ts")).refuseIfEditsAreLost(record, backEnds);
  return undefined;
}

const handlers: { [Name in keyof ControlMsgs]: ControlHandler<ControlMsgs[Name][0], ControlMsgs[Name][1]> } = {
  null: { run: async () => undefined },

  sleep: { run: ({ ms }, { operation }) => sleep(ms, undefined, { signal: operation.signal }) },

  wait: {
    async run({ until }, { operation, msg }, { parts }) {
      for (const deadline = Date.now() + (msg.options?.timeoutMs ?? defaultTimeoutMs); ; ) {
        const status = await parts.backEnds.link.status();
        const playing = status.editor?.playMode !== "editing";
        if (status.state === "ready" && (until === "ready" || playing === (until === "playing"))) return undefined;
        const trouble = statusError(status);
        if (trouble !== undefined && !transient.includes(status.state)) throw trouble;
        if (Date.now() >= deadline) throw new ScenewardError("TIMEOUT", `The Editor did not become ${until} in time.`);
        await sleep(waitPollMs, undefined, { signal: operation.signal });
      }
    },
  },

  checkpoint: { run: (_args, turn, run) => atCheckpoint(turn, run) },

  check_edits: { run: (_args, { operation }, { parts }) => checkEdits(operation, parts) },

  pause: {
    run(_args, turn, run, again) {
      // Met again, it is the pause that is now being resumed.
      if (!again) turn.operation.on("pause");
      return atCheckpoint(turn, run);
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
    async run({ run: name }, turn, { parts }, again) {
      const { operation, step } = turn;
      const steps = operation.record.steps.filter(({ run }) => name === undefined || `${run}/`.startsWith(`${name}/`));
      operation.on("delivered");
      if (again) beginAgain(step);
      if (steps.some(({ effects }) => effects?.length)) await parts.runner.takeLease(turn, true);
      step.verdict = "allowed";
      return revertSteps(
        operation.record,
        steps,
        parts.runner.context(turn, { signal: new AbortController().signal }),
        parts,
      );
    },
  },
};

export const controlHandlers: Record<keyof ControlMsgs, ControlHandler> = handlers;

export function isControl(command: string): command is keyof ControlMsgs {
  return Object.hasOwn(handlers, command);
}
