import { join } from "node:path";
import { withEditorGuard } from "../backends/files/editor-guard.ts";
import { foldCase } from "../common/asset-path.ts";
import type { EffectOf } from "../common/effects.ts";
import { isThere, realPathOf } from "../project/files/confine.ts";
import { guidAt, renameWithMeta } from "../project/files/meta.ts";
import { isCode, treeOf } from "../project/files/tree.ts";
import { leaveHeldMove } from "./dependents.ts";
import { holding, loadCode } from "./files.ts";
import { describe, type Reversal } from "./reversal.ts";
import { reloadOwnScenes } from "./scenes.ts";

/** What was changed in the files since goes back with them. */
export async function revertMove(effect: EffectOf<"move">, reversal: Reversal): Promise<void> {
  const { from, to } = effect;
  const { context } = reversal;
  const { root } = context.folders;
  if (leaveHeldMove(effect, reversal)) return;
  await reloadOwnScenes(reversal);
  const view = await reversal.look();
  const paths = treeOf(root, [to]).files;
  const why = moveConflict(root, effect) ?? paths.map(holding(view, reversal)).find((reason) => reason !== undefined);
  if (why !== undefined) return reversal.leave(describe(effect), why, [effect]);
  const takesPart = view.presence === "there";
  const writes = { paths, afterwards: "refresh", moved: { from: to, to: from } } as const;
  const problem = await withEditorGuard(context, takesPart, writes, () => renameWithMeta(root, to, from));
  await reversal.notImported(`${from} is`, problem);
  await reversal.done([`Moved ${to} back to ${from}`], [effect]);
  if (takesPart && problem === undefined && paths.some(isCode)) await loadCode(reversal, []);
}

/** None also when the move, or its revert, was cut between the asset and its .meta. */
export function moveConflict(root: string, { from, to, guid }: EffectOf<"move">): string | undefined {
  if ([from, to].some((path) => realPathOf(root, path) === undefined))
    return "it now leads through a link to a place outside the project";
  const has = (path: string): boolean => isThere(join(root, path));
  if (!has(from) && !has(to)) return `${to} has been moved or deleted since`;
  const isOneFile = foldCase(from) === foldCase(to) && realPathOf(root, from) === realPathOf(root, to);
  const taken = ["", ".meta"].find((suffix) => has(from + suffix) && has(to + suffix));
  if (taken !== undefined && !isOneFile) return `there is another ${from}${taken} now`;
  const found = guidAt(root, to) ?? guidAt(root, from);
  return guid !== undefined && found !== guid ? "it has been replaced by another asset since" : undefined;
}
