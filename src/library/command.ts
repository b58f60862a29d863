import type { Preview } from "../common/effects.ts";
import { ask } from "../engine/command.ts";
import type { Hazard, Msg, MsgOptions } from "../engine/msg.ts";

/** A command of your own. Its arguments and result are journaled, so both should be plain JSON. */
export interface CommandDeclaration<Args = unknown, Result = unknown> {
  name: string;
  hazard: Hazard;
  run(args: Args, context: { signal: AbortSignal; progress(message: string): void }): Result | Promise<Result>;
  /** Takes a successful `run` back. Without it, a revert lists the change as one that remains. */
  undo?(args: Args, result: Result): unknown;
  /** For a dry run. Without it the change shows as unchecked. */
  preview?(args: Args): Preview | Promise<Preview>;
}

/** Called in a plan with `yield*`, it only yields a Msg. An engine runs it if it is among its `commands`. */
export interface Command<Args = never, Result = unknown> {
  (args: Args, options?: MsgOptions): Generator<Msg, Result, unknown>;
  readonly declaration: CommandDeclaration;
}

export function defineCommand<Args, Result>(declaration: CommandDeclaration<Args, Result>): Command<Args, Result> {
  const send = (args: Args, options?: MsgOptions): Generator<Msg, Result, unknown> =>
    ask({ command: declaration.name, args, options });
  return Object.assign(send, { declaration });
}
