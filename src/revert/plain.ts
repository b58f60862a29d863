import type { RevertReport } from "../common/effects.ts";
import { messageOf } from "../common/errors.ts";
import type { CommandContext, PreparedChange } from "../engine/command.ts";
import type { RevertJob } from "../engine/host.ts";
import { outcomeUnknown } from "./leftovers.ts";

/** Reverts in a folder that is no Unity project, where all effects come from a program's own commands. */
export async function preparePlainRevert(job: RevertJob, _: CommandContext): Promise<PreparedChange<RevertReport>> {
  const pending = job.effects.filter(({ reverted }) => !reverted).toReversed();
  const undoable = pending.filter((effect) => effect.kind === "command");
  const notReverted = pending.flatMap((effect) => {
    if (effect.kind === "unknown") return { what: effect.command, why: outcomeUnknown };
    return effect.kind === "irreversible" ? { what: effect.what, why: effect.why } : [];
  });
  return {
    preview: async () => ({
      changes: undoable.map(({ summary }) => `Take back: ${summary}`),
      notRevertible: notReverted.map(({ what, why }) => `${what}: ${why}`).join("; ") || undefined,
    }),
    async apply() {
      const reverted: string[] = [];
      for (const effect of undoable) {
        try {
          await job.undo(effect.command, effect.args);
          await job.settled(effect);
          reverted.push(effect.summary);
        } catch (error) {
          notReverted.push({ what: effect.summary, why: messageOf(error) });
        }
      }
      return { complete: notReverted.length === 0, reverted, notReverted };
    },
  };
}
