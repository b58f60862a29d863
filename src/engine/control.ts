import type { Preview, RevertReport } from "../common/effects.ts";
import type { ErrorReport } from "../common/errors.ts";
import { ask, type Foresight } from "./command.ts";
import type { Hazard, Msg, MsgOptions } from "./msg.ts";
import type { ToolCall } from "./tool.ts";

/* The Msgs that the engine answers itself. Like commands, each is called in a plan with `yield*`. */

export interface Called {
  result: unknown;
  /** The tool's text form, when it calls its result bad news. */
  failure?: string;
}

export interface NestedCall extends ToolCall {
  /** A person who is asked approves this name, so that their "always" doesn't grant the tool itself. */
  approveAs?: string;
}

/** A call whose arguments lack the values at `later`, which earlier steps will give. */
export interface PlannedCall extends ToolCall {
  later?: (string | number)[][];
  /** For a step of a plan's dry run: whether an earlier one would have changed something. */
  followsChanges?: boolean;
  /** For a person who is asked to approve it: the step's name, and its arguments as the plan has them. */
  shown?: { step: string; args: unknown };
}

export interface CheckedCall {
  hazard?: Hazard;
  /** Why it can't run. The want of an approval is no such reason. */
  problem?: ErrorReport;
  needsApproval?: boolean;
  /** For a call that can be batched: the command of its batch, and its `Batching.references`. */
  batch?: string;
  references?: readonly string[];
}

export interface PreviewedCall extends Preview {
  tool: string;
  hazard?: Hazard;
  /** "allowed", "needs approval", or the code of a refusal. */
  verdict: string;
  /** Why it would fail. */
  problem?: ErrorReport;
  /** A read is simply made. */
  result?: unknown;
}

export interface ControlMsgs {
  null: [undefined, undefined];
  sleep: [{ ms: number }, undefined];
  wait: [{ until: string }, undefined];
  checkpoint: [undefined, undefined];
  check_edits: [undefined, undefined];
  pause: [undefined, undefined];
  open_run: [{ name: string }, undefined];
  close_run: [undefined, undefined];
  call: [NestedCall, Called];
  admit_call: [ToolCall, undefined];
  call_together: [{ calls: ToolCall[] }, { results: unknown[]; failure?: ErrorReport }];
  check_calls: [{ calls: PlannedCall[]; approve: boolean }, CheckedCall[]];
  preview_call: [PlannedCall, PreviewedCall & { foresight?: Foresight }];
  revert_run: [{ run?: string }, RevertReport];
}

type Sending<Name extends keyof ControlMsgs> = Generator<Msg, ControlMsgs[Name][1], unknown>;

function send<Name extends keyof ControlMsgs>(
  command: Name,
  args: ControlMsgs[Name][0],
  more: Partial<Msg> = {},
): Sending<Name> {
  return ask({ command, args, ...more });
}

/** Does nothing. */
export const nothing = (): Sending<"null"> => send("null", undefined);

export const sleep = (ms: number): Sending<"sleep"> => send("sleep", { ms });

/** Waits until the host is in that state. */
export const wait = (until: string, options?: MsgOptions): Sending<"wait"> =>
  send("wait", { until }, { options, target: until });

/** A pause or a stop that was asked for takes effect here. */
export const checkpoint = (): Sending<"checkpoint"> => send("checkpoint", undefined);

/** Fails if the host has lost effects of this operation. A checkpoint does so too. */
export const checkEffects = (): Sending<"check_edits"> => send("check_edits", undefined);

/** Pauses here, until somebody resumes the operation. */
export const pause = (): Sending<"pause"> => send("pause", undefined);

/** Msgs from here to `closeRun` belong to this run. Runs nest, and their names are then joined by "/". */
export const openRun = (name: string): Sending<"open_run"> => send("open_run", { name }, { target: name });

export const closeRun = (): Sending<"close_run"> => send("close_run", undefined);

/** Takes back what the named run has changed; by default, all that this operation has. */
export const revertRun = (run?: string): Sending<"revert_run"> => send("revert_run", { run }, { target: run });

/** Runs a tool inside this operation. The gate judges it as if it had been called. */
export const callTool = (tool: string, args?: unknown, approveAs?: string): Sending<"call"> =>
  send("call", { tool, args, approveAs }, { target: tool });

/** Sends calls that share a `batch` command as one Msg. It stops at the first that fails. */
export const callTogether = (calls: ToolCall[]): Sending<"call_together"> => send("call_together", { calls });

/** Checks calls without making them. With `approve`, and no problem, it asks once for all the approval they need. */
export const checkCalls = (calls: PlannedCall[], approve: boolean): Sending<"check_calls"> =>
  send("check_calls", { calls, approve });

export const previewCall = (call: PlannedCall): Sending<"preview_call"> =>
  send("preview_call", call, { target: call.tool });

/** In `callTogether`, stands for the id of what the edit at this index makes. The batch's command replaces it. */
export function idOfEdit(index: number): string {
  return `\u0001${index}`;
}
