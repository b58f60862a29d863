import { releaseReserveIfFull } from "../common/disk-space.ts";
import type { RevertReport } from "../common/effects.ts";
import { ScenewardError } from "../common/errors.ts";
import { type CommandContext, isChange, type PreparedChange } from "./command.ts";
import type { RevertJob } from "./host.ts";
import type { LiveOperation, OperationRecord, StepRecord } from "./operation.ts";
import type { EngineServices } from "./services.ts";

const nothingToRevert: PreparedChange<RevertReport> = {
  preview: async () => ({ changes: [] }),
  apply: async () => ({ complete: true, reverted: [], notReverted: [] }),
};

interface RevertOptions {
  discard?: boolean;
  /** The running operation, if it takes back its own steps. */
  rollbackOf?: LiveOperation;
}

/** Prepares to take back the effects of some of an operation's steps. Applying it marks each in the journal. */
export async function prepareRevertOfSteps(
  record: OperationRecord,
  steps: readonly StepRecord[],
  context: CommandContext,
  { journal, commands, host, gate, folders }: EngineServices,
  { discard, rollbackOf }: RevertOptions,
): Promise<PreparedChange<RevertReport>> {
  const effects = steps.flatMap(({ effects }) => effects ?? []);
  if (effects.length === 0) return nothingToRevert;
  if (rollbackOf) releaseReserveIfFull(folders.state);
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
    rollback: rollbackOf && {
      allowsDanger: ({ tool }) =>
        gate.check({ tool, hazard: "danger" }, rollbackOf).then(
          (verdict) => verdict !== "needs approval",
          () => false,
        ),
    },
    async starting(due) {
      for (const effect of due) effect.reverting = true;
      // Without the note a later attempt only reports more cautiously, so a full disk must not stop this one.
      await journal.write(record).catch(() => {});
    },
    async settled(done) {
      for (const effect of done) Object.assign(effect, { reverting: undefined, reverted: true });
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
