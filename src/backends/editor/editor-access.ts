import type { CommandArgs, CommandName, CommandResult } from "../../link/commands.ts";
import type { LinkEvent } from "../../link/link-events.ts";
import type { LinkStatus } from "../../link/status.ts";

/** A read's result, with the back end that gave it. `note` says why files answered when that matters. */
export type Sourced<Result> = Result & { source: "editor" | "files"; note?: string };

export interface Read<Result> {
  /** The path of the scene or prefab that is read; "" for whatever is open; undefined when no scene is read. */
  scene?: string;
  editor(): Promise<Result>;
  /** `open` holds the paths of the scenes that a busy or reloading Editor has open. */
  files(open: readonly string[]): Promise<Result>;
}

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
  /** Answers from the Editor when it can, and from files when it can't or when it fails with SCENE_NOT_OPEN. */
  readEither<Result extends object>(read: Read<Result>): Promise<Sourced<Result>>;
}
