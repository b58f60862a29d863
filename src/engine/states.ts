import type { ControlRequest } from "../store/records.ts";

export type RunState = "running" | "pausing" | "paused" | "stopping" | "aborting" | "cleaning";

/** Requests come from callers. `checkpoint` is the plan reaching one, and `delivered` is the plan being told to end. */
export type RunEvent = ControlRequest | "checkpoint" | "delivered";

/** An event that a state doesn't list changes nothing. Once a plan is cleaning up, it is left to finish. */
const transitions: Record<RunState, Partial<Record<RunEvent, RunState>>> = {
  running: { pause: "pausing", stop: "stopping", cancel: "aborting" },
  pausing: { checkpoint: "paused", resume: "running", stop: "stopping", cancel: "aborting" },
  paused: { resume: "running", stop: "stopping", cancel: "aborting" },
  stopping: { cancel: "aborting", delivered: "cleaning" },
  aborting: { delivered: "cleaning" },
  cleaning: {},
};

export function nextState(state: RunState, event: RunEvent): RunState {
  return transitions[state][event] ?? state;
}
