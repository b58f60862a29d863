import type { CommandArgs, CommandName, CommandResult } from "../../link/commands.ts";
import type { LinkEvent } from "../../link/link-events.ts";
import type { LinkStatus } from "../../link/status.ts";

/** The Editor, as one Msg may use it. */
export interface EditorAccess {
  /** The link's state and newest events, with no wait for the main thread. */
  status(): Promise<LinkStatus & { events: readonly LinkEvent[] }>;
  /** Resolves when the Editor logs something, or after `ms`. */
  nextLog(ms: number): Promise<void>;
  /** Sends a command that changes nothing. It waits out reloads, and throws a state's error when no Editor can answer. */
  read<Name extends CommandName>(name: Name, args: CommandArgs<Name>): Promise<CommandResult<Name>>;
  /** Runs a changing command at most once. */
  change<Name extends CommandName>(name: Name, args: CommandArgs<Name>): Promise<CommandResult<Name>>;
  /** The link's state as it was last reported. It asks no Editor that is connected. */
  lastStatus(): Promise<LinkStatus>;
  /** Whether this Msg's change was sent already, by this server or by one that has ended. */
  hasSent(): boolean;
  /** An access whose reads don't wait for a busy Editor while `canDoWithout` holds, but throw its state's error. */
  unlessBusy(canDoWithout: (status: LinkStatus) => boolean): Promise<EditorAccess>;
}
