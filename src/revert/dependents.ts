import { join, posix } from "node:path";
import { isWithin, withoutMeta } from "../common/asset-path.ts";
import type { Effect, EffectOf } from "../common/effects.ts";
import { isThere } from "../project/files/confine.ts";
import { guidAt } from "../project/files/meta.ts";
import type { DiskEffect } from "./judge-files.ts";
import { describe, type Reversal } from "./reversal.ts";

/* An effect that stays can keep older ones from being taken back. They wait for a later revert, in their order. */

function pathsOf(effect: Effect): string[] {
  if (effect.kind === "move") return [effect.from, effect.to];
  return effect.kind === "file" || effect.kind === "folder" ? [withoutMeta(effect.path)] : [];
}

/** True if it has to stay: the effects that stay would no longer be found where they were made. */
export function leaveHeldMove(move: EffectOf<"move">, reversal: Reversal): boolean {
  const holder = reversal
    .left()
    .find((left) =>
      pathsOf(left).some((path) => isWithin(path, move.to) || (left.kind === "move" && isWithin(move.to, path))),
    );
  if (holder === undefined) return false;
  if (isThere(join(reversal.context.folders.root, move.to)))
    reversal.leave(describe(move), `it stays with ${describe(holder)}`, [move]);
  else reversal.leaveUnsaid([move]);
  return true;
}

/** Leaves the effects on what a move that stays has carried off, and on the folders that it would come back to. */
export function leaveBehindMoves(effects: readonly DiskEffect[], reversal: Reversal): DiskEffect[] {
  const moves = reversal.left().filter((effect) => effect.kind === "move");
  for (const effect of effects) {
    const path = withoutMeta(effect.path);
    const home = moves.find(({ from }) => isWithin(from, path));
    if (moves.some(({ from }) => isWithin(path, from))) reversal.leaveUnsaid([effect]);
    else if (home) reversal.leave(path, `it stays with ${describe(home)}`, [effect]);
  }
  return effects.filter((effect) => reversal.isPending(effect));
}

/** Says why a script or asset that the operation made must not be removed: an edit that stays was made with it. */
export function neededByEdits(reversal: Reversal): (path: string) => string | undefined {
  const edits = reversal.left().filter((effect) => effect.kind === "edit");
  const given = edits.map((edit) => JSON.stringify(reversal.stepOf(edit)?.args) ?? "");
  const made = new Set(
    reversal.job.effects.flatMap((effect) => (effect.kind === "file" && effect.before === null ? effect.path : [])),
  );
  return (path) => {
    if (edits.length === 0 || !made.has(path)) return undefined;
    // A script is named by its class, and any other asset by its file name or GUID.
    const name = posix.basename(path, ".cs");
    const names = path.endsWith(".cs")
      ? [`"${name}"`, `.${name}"`]
      : [name, guidAt(reversal.context.folders.root, path)];
    const isNamed = given.some((text) => names.some((one) => one !== undefined && text.includes(one)));
    return isNamed ? "an edit that stays uses it" : undefined;
  };
}
