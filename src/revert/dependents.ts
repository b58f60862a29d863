import { posix } from "node:path";
import { isWithin, withoutMeta } from "../common/asset-path.ts";
import type { Effect, EffectOf } from "../common/effects.ts";
import type { DiskEffect } from "./file-decisions.ts";
import type { ProjectRun } from "./project-run.ts";

/* When a revert keeps an effect, it also keeps the older effects that this one depends on. */

export function describeDiskChange(effect: DiskEffect | EffectOf<"move">): string {
  return effect.kind === "move" ? `the move of ${effect.from} to ${effect.to}` : effect.path;
}

/** Keeps a move if a kept effect concerns what it moved, since a later revert would look for that at the new path. */
export function keepMoveIfNeeded(move: EffectOf<"move">, run: ProjectRun): void {
  const dependent = run
    .kept()
    .filter((kept) => kept.kind === "file" || kept.kind === "folder" || kept.kind === "move")
    .find((kept) =>
      kept.kind === "move"
        ? [kept.from, kept.to].some((path) => isWithin(path, move.to) || isWithin(move.to, path))
        : isWithin(withoutMeta(kept.path), move.to),
    );
  if (dependent !== undefined)
    run.keep(describeDiskChange(move), `it stays with ${describeDiskChange(dependent)}`, [move]);
}

/** Keeps the effects on whatever a kept move has taken elsewhere, and on the folders that it would move back into. */
export function keepWithKeptMoves(effects: readonly DiskEffect[], run: ProjectRun): void {
  const moves = run.kept().filter((effect) => effect.kind === "move");
  for (const effect of effects) {
    const path = withoutMeta(effect.path);
    const movedOut = moves.find(({ from }) => isWithin(from, path));
    if (moves.some(({ from }) => isWithin(path, from))) run.keepUnlisted([effect]);
    else if (movedOut) run.keep(path, `it stays with ${describeDiskChange(movedOut)}`, [effect]);
  }
}

/** Returns a test of whether a path is a script or asset that the operation made, and that a kept edit names. */
export function usedByKeptEdits(run: ProjectRun): (path: string) => boolean {
  const edits = run.kept().filter((effect) => effect.kind === "edit");
  const editArguments = edits.map((edit) => JSON.stringify(run.stepOf(edit)?.args) ?? "");
  const madeBy = (effect: Effect): string[] => (effect.kind === "file" && effect.before === null ? [effect.path] : []);
  const made = new Set(run.job.effects.flatMap(madeBy));
  return (path) => {
    if (edits.length === 0 || !made.has(path)) return false;
    // A script is named by its class, and any other asset by its file name or GUID.
    const name = posix.basename(path, ".cs");
    const names = path.endsWith(".cs") ? [`"${name}"`, `.${name}"`] : [name, run.disk.guidOf(path)];
    return editArguments.some((text) => names.some((one) => one !== undefined && text.includes(one)));
  };
}
