import { serverClosing } from "../common/delivery.ts";
import type { Preview, RevertReport } from "../common/effects.ts";
import { randomBytes } from "../common/hashes.ts";
import { Notifier } from "../common/waiting.ts";
import type { ControlRequest, OperationRecord, StepRecord } from "../store/records.ts";
import type { OperationFilter } from "../store/store.ts";
import type { ApprovalRequest, Consent } from "./gate/approvals.ts";
import { nextState, type RunEvent, type RunState } from "./states.ts";
import type { Tool } from "./tool.ts";

export type { OperationRecord, StepRecord };

/** Who is calling. An entrance keeps one for as long as it talks to the same client. */
export interface Caller {
  readonly entrance: "mcp" | "cli" | "rest" | "library";
  name: string;
}

/** What an entrance gets back, and translates. */
export interface Answer extends Pick<OperationRecord, "tool" | "status" | "result" | "error" | "progress"> {
  operation: string;
  /** It has left effects that a revert could take back. */
  revertible?: boolean;
  /** A reason to check this answer, from the host. */
  caveat?: string;
  /** With APPROVAL_REQUIRED, for an entrance that can ask a person. It is never shown to the agent. */
  approval?: ApprovalRequest;
}

/** An operation as another one sees it. */
export type SeenOperation = OperationRecord & {
  /** Its server ended before it did, and nothing goes on until somebody resumes or reverts it. */
  interrupted?: boolean;
};

/** Operations, as the commands about them may use them. */
export interface OperationAccess {
  /** The operation once it has ended or paused, or as it is after `waitMs`. */
  follow(id: string, waitMs: number): Promise<SeenOperation>;
  list(filter: OperationFilter): Promise<SeenOperation[]>;
  /** Those whose server ended before they did: plans, which are `paused`, and single calls that had begun a change. */
  interrupted(): Promise<SeenOperation[]>;
  request(id: string, request: ControlRequest): Promise<void>;
  revert(id: string, discard: boolean): Promise<RevertReport>;
  previewRevert(id: string, discard: boolean): Promise<Preview>;
  nameCaller(name: string): void;
}

/**
 * How an operation came to this process. One that is taken over has its journaled Msgs answered and never made again;
 * when it is only being `settled`, it learns what became of the change in flight and starts no other.
 */
export type Origin = "called" | "resumed" | "settled";

/** An operation that this process is running. */
export class LiveOperation {
  /** Notified when its state changes, and when it ends. */
  readonly changed = new Notifier();
  readonly progressListeners = new Set<(message: string) => void>();
  /** It has taken long enough to be put in the journal while it runs. */
  shown = false;
  /** Its server is closing, so it sends no further Msg and is left for another to resume. */
  suspended = false;
  /** A person's answer, brought by the entrance, to the approval that this call asked for before. */
  consent: Consent | undefined;
  /** What it was refused for want of. */
  approval: ApprovalRequest | undefined;
  /** Says what the call would change, where a dry run can tell. */
  describeChanges: (() => Promise<string | undefined>) | undefined;
  /** The call that last came to the gate, and the tools of a plan's steps. A question for approval shows them. */
  latestCall: { tool: Tool; args: unknown } | undefined;
  planned: string[] | undefined;
  /** While a nested call with `approveAs` runs: that name, by its tool. */
  readonly approvalNames = new Map<string, string>();
  #state: RunState = "running";
  #abort: AbortController | undefined;

  constructor(
    readonly record: OperationRecord,
    readonly caller: Caller,
    readonly origin: Origin,
    readonly resumable: boolean,
  ) {}

  get state(): RunState {
    return this.#state;
  }

  /** Aborted from a cancellation until the plan has been told of it, so that its cleanup can run. */
  get signal(): AbortSignal {
    this.#abort ??= new AbortController();
    if (this.#state === "aborting") this.#abort.abort();
    return this.#abort.signal;
  }

  /** As a cancellation, but what a back end is already doing goes on. */
  letGo(): void {
    this.#abort ??= new AbortController();
    this.#abort.abort(serverClosing);
    this.on("cancel");
  }

  on(event: RunEvent): void {
    const state = nextState(this.#state, event);
    if (state === this.#state) return;
    this.#state = state;
    if (this.record.finishedAt === undefined) this.record.status = state === "paused" ? "paused" : "running";
    if (state === "aborting") this.#abort?.abort();
    if (state === "cleaning") this.#abort = undefined;
    this.changed.notify();
  }

  progress(message: string): void {
    this.record.progress = message;
    for (const listener of this.progressListeners) listener(message);
  }
}

/** Letters only, so that no client takes it for a number. */
export function newOperationId(seed: Uint8Array = randomBytes(12)): string {
  return `op_${String.fromCharCode(...seed.subarray(0, 12).map((byte) => 97 + (byte % 26)))}`;
}

export function answerOf(record: OperationRecord): Answer {
  const { id, tool, status, result, error, progress } = record;
  return { operation: id, tool, status, result, error, progress, revertible: hasRevertibleEffects(record.steps) };
}

/** The tool that was called, and those that it has called. */
export function toolsOf({ tool, steps }: OperationRecord): string[] {
  return [tool, ...steps.map((step) => (step.command === "admit_call" && step.target) || step.tool)];
}

export function hasRevertibleEffects(steps: readonly StepRecord[]): boolean {
  return steps.some(({ effects }) =>
    effects?.some(({ kind, reverted }) => !reverted && kind !== "irreversible" && kind !== "unknown"),
  );
}

/** Whether the operation has had an effect, or may have. Only then does it keep its requestId. */
export function mayHaveActed({ steps }: OperationRecord): boolean {
  return steps.some(({ hazard, status }) => hazard !== "read" && status !== "not_run");
}
