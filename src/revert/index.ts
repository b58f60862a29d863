import type { ProjectContext } from "../backends/context.ts";
import type { RevertReport } from "../common/effects.ts";
import type { PreparedChange } from "../engine/command.ts";
import type { RevertJob } from "../engine/host.ts";
import { admitRevert } from "./admit.ts";
import type { HandlerTable } from "./handler.ts";
import { commandHandler } from "./handlers/command.ts";
import { editHandler } from "./handlers/edit.ts";
import { fileHandler } from "./handlers/file.ts";
import { irreversibleHandler } from "./handlers/irreversible.ts";
import { moveHandler } from "./handlers/move.ts";
import { playHandler } from "./handlers/play.ts";
import { scenesHandler } from "./handlers/scenes.ts";
import { snapshotHandler } from "./handlers/snapshot.ts";
import { unknownHandler } from "./handlers/unknown.ts";
import { prepareRevertWith } from "./prepare.ts";
import { ProjectRun } from "./project-run.ts";
import { afterReloadingScenes } from "./unsaved-changes.ts";

const handlers: HandlerTable<ProjectRun> = {
  file: fileHandler,
  folder: fileHandler,
  move: moveHandler,
  snapshot: snapshotHandler,
  edit: editHandler,
  scenes: scenesHandler,
  play: playHandler,
  command: commandHandler,
  unknown: afterReloadingScenes(unknownHandler),
  irreversible: afterReloadingScenes(irreversibleHandler),
};

/** Prepares a revert in a Unity project. After any interruption it can be prepared and applied again. */
export async function prepareRevert(job: RevertJob, context: ProjectContext): Promise<PreparedChange<RevertReport>> {
  const mayPassEditor = await admitRevert(job, context);
  const startRun = (runJob: RevertJob): ProjectRun => new ProjectRun(runJob, context, mayPassEditor);
  return prepareRevertWith<ProjectRun>(job, startRun, ({ kind }) => handlers[kind]);
}
