import { ProjectFolders, plainLayout } from "../common/folders.ts";
import { Log } from "../common/log.ts";
import type { Rule } from "../engine/gate/rules.ts";
import type { Host } from "../engine/host.ts";
import { plainFamilies } from "../features/index.ts";
import { App } from "./app.ts";
import type { Settings } from "./settings.ts";
import { Workspace } from "./workspace.ts";

/** A program's own commands name no paths to the gate, and their changes are taken back by their own `undo`. */
const plainHost: Host = {
  extendContext: (context) => context,
  prepareRevert: async (job) => (await import("../revert/plain.ts")).preparePlainRevert(job),
  guards: { states: {}, approvalPlace: "for `sceneward approve`", isInside: () => false },
};

/** The workspace of a Unity project or, in any other folder, one with only the tools about plans and operations. */
export function openWorkspace(settings: Settings, rules: readonly Rule[] = []): Workspace {
  if (!settings.plain) return new App(settings, rules);
  const folders = new ProjectFolders(settings.root, undefined, plainLayout);
  const log = new Log(folders, settings.logLevel, settings.logMode);
  return new Workspace(settings, folders, log, plainHost, plainFamilies, rules);
}
