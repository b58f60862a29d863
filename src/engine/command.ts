import type { ProjectFolders } from "../common/folders.ts";
import type { AssetIndex } from "../project/index/asset-index.ts";
import type { Store } from "../store/store.ts";
import type { EditorAccess } from "./editor-access.ts";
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
}

export interface CommandDefinition<Args, Result> {
  name: string;
  hazard: Hazard;
  /** A change that is not made by one `editor.change`, so that the Editor's ledger knows nothing of it. */
  outsideEditor?: boolean;
  target?(args: Args): string | undefined;
  /** Loads what it needs with `await import()`, so that start-up pays for no back end. A change returns plain JSON. */
  run(args: Args, context: CommandContext): Promise<Result>;
}

/** Called in a plan with `yield*`, it only yields a Msg. The engine alone calls `definition.run`. */
export interface Command<Args, Result> {
  (args: Args, options?: MsgOptions): Generator<Msg, Result, unknown>;
  readonly definition: CommandDefinition<Args, Result>;
}

export type AnyCommand = { readonly definition: CommandDefinition<unknown, unknown> };

export function defineCommand<Args, Result>(definition: CommandDefinition<Args, Result>): Command<Args, Result> {
  function* send(args: Args, options?: MsgOptions): Generator<Msg, Result, unknown> {
    const result = yield { command: definition.name, target: definition.target?.(args), args, options };
    // A generator has one type for all that it is sent; the engine answers this Msg with this command's result.
    return result as Result;
  }
  return Object.assign(send, { definition });
}
