import type { RequestContext, Ticket } from "../common/delivery.ts";
import type { Effect, RevertReport } from "../common/effects.ts";
import type { ErrorReport } from "../common/errors.ts";
import type { CommandContext, PreparedChange } from "./command.ts";
import type { OperationRecord, StepRecord } from "./operation.ts";

/** All that the engine needs of the world that it changes. */
export interface Host<Context extends CommandContext = CommandContext> {
  /** Adds the host's back ends to one Msg's context. Only a Msg that may make a change has a slot. */
  extendContext(context: CommandContext, request: RequestContext, slot: ChangeSlot | undefined): Context;
  prepareRevert(job: RevertJob, context: Context): Promise<PreparedChange<RevertReport>>;
  readonly guards: Guards;
  readonly ledger?: Ledger;
  /** Resolves once the host is in that state. */
  waitFor?(state: string, request: RequestContext): Promise<void>;
  /** Throws if effects of this operation were lost, so that its later steps must not go on. */
  checkEffects?(operation: OperationRecord): Promise<void>;
  /** Starts watching files. The function that it returns lists those that have changed with no recorded effect. */
  watchWrites?(): Promise<(command: string, recorded: readonly Effect[]) => Promise<Effect[]>>;
  /** For a dry run: if the error only means that a back end is busy, and a real call would wait for it, says so. */
  explainAbsence?(error: unknown): string | undefined;
  /** For a dry run: why a change could not be sent to the ledger now, even after a wait. */
  whyUnreachable?(): Promise<ErrorReport | undefined>;
  /** For a dry run: whether an argument was refused for what the project holds, which an earlier step might change. */
  dependsOnState?(error: unknown): boolean;
  /** What the caller of these tools should know about how far they can be trusted here. */
  caveatFor?(tools: readonly string[]): string | undefined;
  nameClient?(name: string): void;
}

/** What the gate asks of a host. */
export interface Guards {
  /** The states that a `requireState` rule may name. `words` complete "It may run only …". */
  readonly states: Record<string, { words: string; holds(): Promise<boolean> }>;
  /** Where a person finds a call that waits for approval. */
  readonly approvalPlace: string;
  /** The first of these paths that no tool may write. */
  firstProtected?(paths: readonly string[]): string | undefined;
  /** Whether a path counts as inside a folder or file that a `confinePaths` rule names. */
  isInside(path: string, fence: string): boolean;
}

/** A back end's record of the changes that it was sent, which outlives our process. */
export interface Ledger {
  /** Withdraws the change unless it has started, and waits for its end. */
  settle(ticket: Ticket, request: RequestContext): Promise<unknown>;
  /** The effects that the back end itself recorded for a change. */
  effectsOf(changeId: string): Effect[];
}

/** The journal's side of the changes that one Msg sends to a ledger. */
export interface ChangeSlot {
  /** The id for the Msg's next change, and its ticket if an earlier server has sent it. */
  next(): { id: string; sent: Ticket | undefined };
  /** Whether any change of this Msg has been sent. */
  hasSent(): boolean;
  remember(ticket: Ticket): Promise<void>;
  /** Called when the back end has done all that it will for that change, however it ended. */
  ended(id: string): Promise<void>;
}

/** What one revert is to take back. */
export interface RevertJob {
  /** The operation whose effects these are. */
  operation: string;
  /** Oldest first. Those marked `reverted` were taken back by an earlier attempt. */
  effects: readonly Effect[];
  /** The steps that hold them, and those that have none: a failed change may still have left a trace. */
  steps: readonly StepRecord[];
  /** What others have changed since a snapshot may be discarded. */
  discard?: boolean;
  /** Set when an operation takes back its own changes. That passes no gate, and can ask nobody. */
  rollback?: {
    /** Whether the gate lets the tool of this step do something dangerous, as things stand. */
    allowsDanger(step: StepRecord): Promise<boolean>;
  };
  /** Notes that these effects are about to be taken back, for an attempt that follows an interrupted one. */
  starting(effects: readonly Effect[]): Promise<void>;
  /** Marks effects as taken back, durably. */
  settled(effects: readonly Effect[]): Promise<void>;
  /** Runs a command that takes something back. */
  undo(command: string, args: unknown): Promise<unknown>;
  /** Whether the command of an `unknown` effect is declared `traceable`. */
  isTraceable(command: string): boolean;
}
