import type { EditorAccess } from "../backends/editor/editor-access.ts";
import type { Effect, Preview } from "../common/effects.ts";
import type { ProjectFolders } from "../common/folders.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import type { Store } from "../store/store.ts";
import type { Hazard, Msg, MsgOptions } from "./msg.ts";
import type { OperationControl } from "./operation.ts";

/** The back ends, as one Msg may use them. */
export interface CommandContext {
  readonly folders: ProjectFolders;
  readonly editor: EditorAccess;
  readonly operations: OperationControl;
  readonly signal: AbortSignal;
  /** The index, with every write that had finished before this call. */
  assets(): Promise<AssetIndex>;
  /** Runs synchronous work on the store. Any failure but a ScenewardError becomes STORE_FAILED. */
  store<T>(work: (store: Store) => T): Promise<T>;
  progress(message: string): void;
  /**
   * Puts to the gate what the arguments did not show: the project's paths that are about to be written, or a higher
   * hazard. It throws the gate's refusal, so call it before any effect, in `preview` as in `run`.
   */
  admit(wish: { paths?: readonly string[]; hazard?: Hazard }): Promise<void>;
  /** Journals effects, for a revert. Where they are known beforehand, call it before causing them. */
  record(...effects: Effect[]): Promise<void>;
}

export interface CommandDefinition<Args, Result> {
  name: string;
  hazard: Hazard;
  /** In place of `hazard`, for these arguments. */
  hazardOf?(args: Args): Hazard;
  /**
   * A change that is more than one `editor.change`, or none. The Editor's ledger can't vouch for the whole of it, so
   * it is journaled before it starts and has the project to itself.
   */
  outsideEditor?: boolean;
  /** Somebody else's code, whose effects may not all be recorded. Once cut half way it is never begun again. */
  opaque?: boolean;
  /** It changes only Sceneward's own records, and so waits for no lease. */
  ownRecordsOnly?: boolean;
  /** It runs the project's code, which may write any file. Those that change meanwhile are listed by a revert. */
  writesAnywhere?: boolean;
  target?(args: Args): string | undefined;
  /** Loads what it needs with `await import()`, so that start-up pays for no back end. It returns plain JSON. */
  run(args: Args, context: CommandContext): Promise<Result>;
  /** For a dry run. It may only read, and throws what `run` would. Without it the change shows as unchecked. */
  preview?(args: Args, context: CommandContext): Promise<Preview>;
}

/** Called in a plan with `yield*`, it only yields a Msg. The engine alone calls `definition.run`. */
export interface Command<Args, Result> {
  (args: Args, options?: MsgOptions): Generator<Msg, Result, unknown>;
  readonly definition: CommandDefinition<Args, Result>;
}

export type AnyCommand = { readonly definition: CommandDefinition<unknown, unknown> };

export function defineCommand<Args, Result>(definition: CommandDefinition<Args, Result>): Command<Args, Result> {
  const send = (args: Args, options?: MsgOptions): Generator<Msg, Result, unknown> =>
    ask({ command: definition.name, target: definition.target?.(args), args, options });
  return Object.assign(send, { definition });
}

/** Yields one Msg and returns its result. */
export function* ask<Result>(msg: Msg): Generator<Msg, Result, unknown> {
  // A generator has one type for all that it is sent; the engine answers each Msg with its own command's result.
  return (yield msg) as Result;
}
