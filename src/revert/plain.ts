import type { Effect, RevertReport } from "../common/effects.ts";
import { ScenewardError } from "../common/errors.ts";
import type { PreparedChange } from "../engine/command.ts";
import type { RevertJob } from "../engine/host.ts";
import type { EffectHandler, HandlerTable } from "./handler.ts";
import { commandHandler } from "./handlers/command.ts";
import { irreversibleHandler } from "./handlers/irreversible.ts";
import { unknownHandler } from "./handlers/unknown.ts";
import { prepareRevertWith } from "./prepare.ts";
import { RevertRun } from "./run.ts";

const handlers: Partial<HandlerTable<RevertRun>> = {
  command: commandHandler,
  unknown: unknownHandler,
  irreversible: irreversibleHandler,
};

/** The journal holds other kinds only if the folder was once a Unity project. */
const needsProject: EffectHandler<Effect, RevertRun> = {
  describe: ({ kind }) => `the effects of the kind "${kind}"`,
  prepareRevert() {
    throw new ScenewardError("UNSUPPORTED", "they can be reverted only in a Unity project");
  },
};

/** Prepares a revert in a folder that is no Unity project. This module loads none of the code for Unity. */
export async function preparePlainRevert(job: RevertJob): Promise<PreparedChange<RevertReport>> {
  const startRun = (runJob: RevertJob): RevertRun => new RevertRun(runJob);
  return prepareRevertWith<RevertRun>(job, startRun, ({ kind }) => handlers[kind] ?? needsProject);
}
