import type { Effect, RevertReport } from "../common/effects.ts";
import { ScenewardError } from "../common/errors.ts";
import type { CommandContext } from "./command.ts";
import type { Definition } from "./command-runner.ts";
import type { Journal } from "./journal.ts";
import type { OperationRecord, StepRecord } from "./operation.ts";

export function effectsOf(steps: readonly StepRecord[]): Effect[] {
  return steps.flatMap(({ effects }) => effects ?? []);
}

/** Takes back the effects of some of an operation's steps, marking each in the journal as it goes. */
export async function revertSteps(
  record: OperationRecord,
  steps: readonly StepRecord[],
  context: CommandContext,
  { journal, commands }: { journal: Journal; commands: ReadonlyMap<string, Definition> },
  discard = false,
): Promise<RevertReport> {
  const effects = effectsOf(steps);
  if (effects.length === 0) return { complete: true, reverted: [], notReverted: [] };
  const { revertEffects } = await import("../revert/revert-effects.ts");
  // A revert is no effect of its own: were it one, a failure after it would bring the changes back.
  const reverting: CommandContext = { ...context, record: async () => {} };
  return revertEffects(
    {
      operation: record.id,
      effects,
      steps,
      discard,
      async settled(...done) {
        for (const effect of done) effect.reverted = true;
        await journal.write(record);
      },
      async undo(name, args) {
        const command = commands.get(name);
        if (command === undefined)
          throw new ScenewardError("DENIED", `Only the program that declared ${name} can run it.`);
        return command.run(args, reverting);
      },
    },
    reverting,
  );
}
