import type { RevertReport } from "../common/effects.ts";
import { ScenewardError } from "../common/errors.ts";
import { type CommandContext, isChange, type PreparedChange } from "./command.ts";
import type { RevertJob } from "./host.ts";
import type { OperationRecord, StepRecord } from "./operation.ts";
import type { EngineServices } from "./services.ts";

const nothingToRevert: PreparedChange<RevertReport> = {
  preview: async () => ({ changes: [] }),
  apply: async () => ({ complete: true, reverted: [], notReverted: [] }),
};

/** Prepares to take back the effects of some of an operation's steps. Applying it marks each in the journal. */
export async function prepareRevertOfSteps(
  record: OperationRecord,
  steps: readonly StepRecord[],
  context: CommandContext,
  { journal, commands, host }: EngineServices,
  discard = false,
): Promise<PreparedChange<RevertReport>> {
  const effects = steps.flatMap(({ effects }) => effects ?? []);
  if (effects.length === 0) return nothingToRevert;
  const traceable = new Set<string>();
  for (const effect of effects.filter((one) => one.kind === "unknown")) {
    const command = await commands.find(effect.command);
    if (command && isChange(command) && command.traceable) traceable.add(command.name);
  }
  // A revert is no effect of its own: were it one, a failure after it would bring the changes back.
  const reverting: CommandContext = { ...context, record: async () => {} };
  const job: RevertJob = {
    operation: record.id,
    effects,
    steps,
    discard,
    async settled(...done) {
      for (const effect of done) effect.reverted = true;
      await journal.write(record);
    },
    async undo(name, args) {
      const command = await commands.find(name);
      if (command === undefined || !isChange(command))
        throw new ScenewardError("DENIED", `Only the program that declared ${name} can run it.`);
      return (await command.prepare(args, reverting)).apply();
    },
    isTraceable: (command) => traceable.has(command),
  };
  return host.prepareRevert(job, reverting);
}
