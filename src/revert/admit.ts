import { posix } from "node:path";
import type { ProjectContext } from "../backends/context.ts";
import { admitOutOfReach, isOutOfReach, mayBeLoaded } from "../backends/files/editor-guard.ts";
import type { Effect } from "../common/effects.ts";
import type { RevertJob } from "../engine/host.ts";
import { treeOf } from "../project/files/tree.ts";

/**
 * Puts a revert's writes to the gate and to the Editor guard, before any is made. It returns whether files that Unity
 * loads may be written although the Editor is out of reach.
 */
export async function admitRevert(job: RevertJob, context: ProjectContext): Promise<boolean> {
  const effects = job.effects.filter(({ reverted }) => !reverted);
  if (job.rollback === undefined) await context.admit({ paths: pathsWritten(effects) });
  const status = await context.editor.status();
  // An Editor that may hold the operation's edits in memory may need any of the files, so they all stay.
  if (!isOutOfReach(status) || effects.some(({ kind }) => kind === "edit")) return false;
  const loadedBy = (effect: Effect): string | undefined => filesOf(effect, job, context.folders.root).find(mayBeLoaded);
  if (job.rollback !== undefined) {
    const steps = job.steps.filter((step) => step.effects?.some(loadedBy));
    return (await Promise.all(steps.map(job.rollback.allowsDanger))).every(Boolean);
  }
  const loaded = effects.map(loadedBy).find(Boolean);
  if (loaded !== undefined) await admitOutOfReach(context, loaded, status);
  return loaded !== undefined;
}

/** As when they were made, a folder and a .meta that only came with a new file are not judged by themselves. */
function pathsWritten(effects: readonly Effect[]): string[] {
  const paths = effects.flatMap((effect) => {
    if (effect.kind === "move") return [effect.from, effect.to];
    if (effect.kind === "edit") return effect.scene || [];
    return effect.kind === "folder" || (effect.kind === "file" && effect.after !== "any") ? effect.path : [];
  });
  const parents = new Set(paths.map((path) => posix.dirname(path)));
  const made = new Set(effects.flatMap((effect) => (effect.kind === "folder" && effect.created ? effect.path : [])));
  return paths.filter((path) => !(made.has(path) && parents.has(path)));
}

function filesOf(effect: Effect, { discard }: RevertJob, root: string): string[] {
  if (effect.kind === "file") return [effect.path];
  if (effect.kind === "move") return [effect.to, ...treeOf(root, [effect.to]).files];
  return effect.kind === "snapshot" && discard ? [...effect.paths, ...treeOf(root, effect.paths).files] : [];
}
