import type { Effect, Preview } from "../common/effects.ts";
import type { ProjectFolders } from "../common/folders.ts";
import type { Durability } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Hazard, Msg, Plan } from "./msg.ts";
import type { OperationAccess } from "./operation.ts";

/** What a command puts to the gate while it prepares a change. */
export interface Wish {
  paths?: readonly string[];
  hazard?: Hazard;
  /** A sentence that says why the hazard is higher than the tool's own. A refusal begins with it. */
  reason?: string;
  /** The change also does what this tool does, so the rules about that tool apply too. */
  actsAs?: string;
}

/** What a previewed change tells a plan's dry run about itself. */
export interface Foresight {
  /** It was checked on top of what the earlier steps have left in the dry run's memory. */
  seesEarlierSteps?: boolean;
  /** It has left all that it would do in that memory. */
  isSeenByLaterSteps?: boolean;
  /** What it would return. A new object's id in it holds only for this dry run. */
  result?: unknown;
  /** It would fail for what the project holds now, and not for its arguments alone. */
  failsOnState?: boolean;
}

export interface DryRunStep {
  /** The steps of one dry run share it, so that one can build on what another would do. */
  readonly memory: Map<unknown, unknown>;
  /** An earlier step would have changed something. */
  readonly followsChanges: boolean;
  readonly foresight: Foresight;
}

/** Thrown in a dry run by a change whose preview would be false, because of an earlier step. */
export class CannotPreview extends Error {}

/** What the engine gives a command for one Msg. A host adds its back ends. */
export interface CommandContext {
  readonly folders: ProjectFolders;
  readonly operations: OperationAccess;
  readonly signal: AbortSignal;
  /** Runs synchronous work on the store. Any failure but a ScenewardError becomes STORE_FAILED. */
  store<T>(work: (store: Store) => T): Promise<T>;
  progress(message: string): void;
  /**
   * Puts to the gate what the arguments did not show: the paths that will be written, or a higher hazard. It throws the
   * gate's refusal, so call it while the change is prepared.
   */
  admit(wish: Wish): Promise<void>;
  /** Takes the lease for itself while it prepares, so a change that turns out to write ahead is prepared only once. */
  takeProject(): Promise<void>;
  /** Only in a dry run. */
  readonly dryRun?: DryRunStep;
  /** Journals effects, for a revert. Where they are known beforehand, call it before causing them. */
  record(...effects: Effect[]): Promise<void>;
}

interface Declaration<Name extends string, Args> {
  /** Journals hold it, so a released name never changes. */
  name: Name;
  /** The object or path that the audit trail names. */
  target?(args: Args): string | undefined;
}

export interface ReadCommand<Name extends string, Args, Result, Context> extends Declaration<Name, Args> {
  /** Returns plain JSON. */
  run(args: Args, context: Context): Promise<Result>;
}

export interface ChangeCommand<Name extends string, Args, Result, Context> extends Declaration<Name, Args> {
  /** Checks all that can be checked, and changes nothing. A dry run and the real call both start here. */
  prepare(args: Args, context: Context): Promise<PreparedChange<Result>>;
  /** The usual one. A prepared change may choose another. */
  durability: Durability;
  /** With neither of these, the hazard is `write`. */
  hazard?: "danger";
  hazardOf?(args: Args): Hazard;
  /** It is somebody else's code, whose effects may not all be recorded. Once cut half way it is never begun again. */
  opaque?: boolean;
  /** It changes only Sceneward's own records, and so waits for no lease. */
  ownRecordsOnly?: boolean;
  /** It goes to a ledger, and has another way while that ledger's back end is away. */
  hasFallback?: boolean;
  /** It has to work on a full disk, so the space that was held back is freed for it. */
  usesReserve?: boolean;
  /** It runs the project's code, which may write any file. A revert lists those that changed meanwhile. */
  writesAnywhere?: boolean;
  /** It records each file before it writes it, so a revert can clean up even when its outcome is unknown. */
  traceable?: boolean;
}

/** A dry run is a change that is prepared and not applied. */
export interface PreparedChange<Result> {
  durability?: Durability;
  /** It may only read, and throws what `apply` would. */
  preview(): Promise<Preview>;
  /** Returns plain JSON. After a crash, a `ledger` change is prepared and applied again to get the ledger's answer. */
  apply(): Promise<Result>;
}

export type AnyChange = ChangeCommand<string, unknown, unknown, CommandContext>;
export type AnyCommand = ReadCommand<string, unknown, unknown, CommandContext> | AnyChange;

export interface CommandDefiners<Context> {
  defineRead<const Name extends string, Args, Result>(
    command: ReadCommand<Name, Args, Result, Context>,
  ): ReadCommand<Name, Args, Result, Context>;
  defineChange<const Name extends string, Args, Result>(
    command: ChangeCommand<Name, Args, Result, Context>,
  ): ChangeCommand<Name, Args, Result, Context>;
}

/** The functions that declare commands for a host whose context is `Context`. They only infer types. */
export function commandDefiners<Context extends CommandContext>(): CommandDefiners<Context> {
  return { defineRead: (command) => command, defineChange: (command) => command };
}

export const { defineRead, defineChange } = commandDefiners<CommandContext>();

export function isChange(command: AnyCommand): command is AnyChange {
  return "prepare" in command;
}

export function hazardOfCommand(command: AnyCommand, args: unknown): Hazard {
  if (!isChange(command)) return "read";
  // Whatever its arguments say, a change never passes for a read.
  return (command.hazardOf?.(args) ?? command.hazard ?? "write") === "write" ? "write" : "danger";
}

/** Yields one Msg and returns its result. */
export function* ask<Result>(msg: Msg): Generator<Msg, Result, unknown> {
  // A generator has one type for all that it is sent; the engine answers each Msg with its own command's result.
  return (yield msg) as Result;
}

export async function* asPlan<Result>(msgs: Generator<Msg, Result, unknown>): Plan<Result> {
  return yield* msgs;
}
