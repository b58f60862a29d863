import type { ProjectContext } from "../backends/context.ts";
import { isLostEditor } from "../backends/files/editor-guard.ts";
import type { Effect, EffectOf, RevertReport } from "../common/effects.ts";
import { hasCode, messageOf } from "../common/errors.ts";
import type { RevertJob } from "../engine/host.ts";
import { revertSceneEdits } from "./edits.ts";
import { revertFiles } from "./files.ts";
import { judgeLeftovers } from "./leftovers.ts";
import { revertMove } from "./moves.ts";
import { leavePlayMode, restorePlayMode } from "./play.ts";
import { describe, Reversal } from "./reversal.ts";
import { revertScenes } from "./scenes.ts";
import { revertSnapshot } from "./snapshots.ts";

/** Neighbours of one family are taken back together, with one visit to the Editor. */
const families: Partial<Record<Effect["kind"], string>> = {
  file: "disk",
  folder: "disk",
  edit: "edit",
  scenes: "scenes",
};

/** Takes effects back, newest first. It can be run again after any interruption, and reports rather than throws. */
export async function revertEffects(job: RevertJob, context: ProjectContext): Promise<RevertReport> {
  const reversal = new Reversal(job, context);
  const play = ofKind(reversal.pending(), "play");
  await attempt(reversal, play, () => leavePlayMode(play, reversal));
  for (const batch of batchesOf(reversal.pending()).reverse()) {
    await attempt(reversal, batch, (effects) => revertBatch(effects, reversal));
  }
  await attempt(reversal, ofKind(job.effects, "unknown", "irreversible"), (effects) =>
    judgeLeftovers(effects, reversal),
  );
  await attempt(reversal, play, (effects) => restorePlayMode(effects, reversal));
  return reversal.report();
}

function batchesOf(effects: readonly Effect[]): Effect[][] {
  const batches: Effect[][] = [];
  let family: string | undefined;
  for (const effect of ofKind(effects, "file", "folder", "edit", "scenes", "move", "snapshot", "command")) {
    if (family === undefined || family !== families[effect.kind]) batches.push([]);
    family = families[effect.kind];
    batches.at(-1)?.push(effect);
  }
  return batches;
}

async function revertBatch(effects: Effect[], reversal: Reversal): Promise<void> {
  const [first] = effects;
  switch (first?.kind) {
    case "file":
    case "folder":
      return revertFiles(ofKind(effects, "file", "folder"), reversal);
    case "edit":
      return revertSceneEdits(ofKind(effects, "edit"), reversal);
    case "scenes":
      return revertScenes(ofKind(effects, "scenes"), reversal);
    case "move":
      return revertMove(first, reversal);
    case "snapshot":
      return revertSnapshot(first, reversal);
    case "command":
      await reversal.job.undo(first.command, first.args);
      return reversal.done([first.summary], effects);
  }
}

/** If the Editor is lost half way, or a person begins to edit, the work is begun once more, from how things then stand. */
async function attempt<One extends Effect>(
  reversal: Reversal,
  effects: readonly One[],
  work: (effects: One[]) => Promise<void>,
): Promise<void> {
  const pending = (): One[] => effects.filter((effect) => reversal.isPending(effect));
  if (pending().length === 0) return;
  try {
    await work(pending()).catch((error) => {
      // Somebody else's undo may not bear repeating.
      const mayPass = isLostEditor(error) || hasCode(error, "UNSAVED_WORK");
      if (!mayPass || effects.some(({ kind }) => kind === "command")) throw error;
      return work(pending());
    });
  } catch (error) {
    const left = pending();
    for (const what of new Set(left.length > 0 ? left.map(describe) : ["what the Editor shows"]))
      reversal.leave(what, messageOf(error));
    reversal.leaveUnsaid(left);
  }
}

function ofKind<Kind extends Effect["kind"]>(effects: readonly Effect[], ...kinds: Kind[]): EffectOf<Kind>[] {
  return effects.filter((effect): effect is EffectOf<Kind> => kinds.some((kind) => kind === effect.kind));
}
