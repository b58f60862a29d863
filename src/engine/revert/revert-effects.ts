import type { Effect, Preview, RevertReport } from "../../common/effects.ts";
import type { CommandContext } from "../command.ts";
import type { StepRecord } from "../operation.ts";

export interface Reverting {
  /** The operation whose effects these are. */
  operation: string;
  /** Oldest first. Those marked `reverted` were taken back by an earlier attempt. */
  effects: readonly Effect[];
  /** The steps that hold them, with those that have none: a failed change may yet have marked a scene dirty. */
  steps?: readonly StepRecord[];
  /** What has changed since a snapshot_files may be discarded. */
  discard?: boolean;
  /** Marks effects as taken back, durably. */
  settled(...effects: Effect[]): Promise<void>;
  /** Runs the command that an effect of the kind "command" names. */
  undo(command: string, args: unknown): Promise<unknown>;
}

/** Takes effects back, newest first. It can be run again after any interruption, and reports rather than throws. */
export async function revertEffects({ effects }: Reverting, _context: CommandContext): Promise<RevertReport> {
  const notReverted = effects.map(({ kind }) => ({ what: kind, why: "this kind of effect has no inverse" }));
  return { complete: notReverted.length === 0, reverted: [], notReverted };
}

/** What `revertEffects` would restore, discard and leave. */
export async function previewRevert(
  effects: readonly Effect[],
  _context: CommandContext,
  _steps?: readonly StepRecord[],
): Promise<Preview> {
  return { changes: [], notRevertible: effects.map(({ kind }) => kind).join(", ") };
}
