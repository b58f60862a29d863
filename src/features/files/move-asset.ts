import { join, posix } from "node:path";
import { assetPathOf } from "../../backends/asset-names.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { guardWrites } from "../../backends/files/editor-guard.ts";
import { stageWrites, withNewMetas } from "../../backends/files/file-writes.ts";
import { admitPaths, pruneIfDue } from "../../backends/files/recording.ts";
import { folderLines, PlannedChanges } from "../../backends/planned-changes.ts";
import { foldCase, isMeta, isWithin, tidyPath } from "../../common/asset-path.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { confine, isThere, unityPathOf } from "../../project/files/confine.ts";
import { guidAt, isTaken, renameWithMeta } from "../../project/files/meta.ts";
import { isCode, missingParents, treeOf } from "../../project/files/tree.ts";
import { mentionsOfOldPath, type PathMention } from "../../project/references/path-mentions.ts";
import { existingAsset } from "./existing-asset.ts";
import type { Imported } from "./imported.ts";
import { type Move, mendsFor } from "./mend-after-move.ts";
import { mentionLines, resourcesWarning } from "./path-risks.ts";

export interface MovedAsset extends Move, Imported {
  guid?: string;
  /** What was set inside files to fit the new path. Like the fields after it, it is left out for none. */
  mended?: string[];
  /** The first places that still name the old path, and how many there are. */
  mentions?: PathMention[];
  totalMentions?: number;
  /** How many scenes the saved build settings still list under the old path. */
  staleBuildScenes?: number;
  warnings?: string[];
}

const mostMentions = 200;

export async function prepareMove(args: Move, context: ProjectContext): Promise<PreparedChange<MovedAsset>> {
  const { root } = context.folders;
  const { from, to, parents, paths } = await check({ ...args, from: await assetPathOf(args.from, context) }, context);
  const { files, mended, warnings, staleBuildScenes } = await mendsFor({ from, to }, context);
  const inUnity = { from: unityPathOf(root, from), to: unityPathOf(root, to) };
  const mentions = await mentionsOfOldPath(await context.assets(), inUnity, context.signal);
  const others = files.map(({ path }) => path).filter((path) => path !== to);
  const guard = await guardWrites(context, {
    paths: [...paths, ...others],
    afterwards: "refresh",
    moved: { from, to },
  });
  const newPathOf = (path: string): string =>
    isWithin(path, inUnity.from) ? inUnity.to + path.slice(inUnity.from.length) : path;
  return {
    async preview() {
      await guard.check();
      const planned = PlannedChanges.of(context);
      for (const path of [from, to]) planned?.checkKnown(path);
      planned?.addUnknown([from, to, ...others]);
      const changes = [
        ...folderLines(context, parents),
        `Move ${from} → ${to}, with its GUID`,
        ...mended.map((what) => `Set ${what}`),
        ...resourcesWarning({ from, to }),
        ...warnings,
        ...mentionLines({ mentions }),
      ];
      return { changes };
    },
    async apply() {
      const guid = guidAt(root, from);
      const makeParents = await stageWrites(context, await withNewMetas(context, { files: [], folders: parents }));
      const mend = await stageWrites(context, { files, folders: [] });
      const notImported = await guard.run(async () => {
        await makeParents();
        await context.record({ kind: "move", from, to, guid });
        await renameWithMeta(root, from, to);
        // These come last, so that a revert which has to keep one of them can keep the move with it.
        await mend();
      });
      await pruneIfDue(context);
      const shown = mentions.slice(0, mostMentions).map((one) => ({ ...one, path: newPathOf(one.path) }));
      return {
        from,
        to,
        guid,
        needsCompile: paths.some(isCode),
        notImported,
        staleBuildScenes,
        ...(mended.length > 0 && { mended }),
        ...(mentions.length > 0 && { mentions: shown, totalMentions: mentions.length }),
        ...(warnings.length > 0 && { warnings }),
      };
    },
  };
}

async function check(args: Move, context: ProjectContext): Promise<Move & { parents: string[]; paths: string[] }> {
  const { root } = context.folders;
  const from = existingAsset(root, args.from);
  const found = confine(root, args.to);
  const name = posix.basename(tidyPath(args.to));
  const changesCase =
    found === from && name !== posix.basename(from) && foldCase(name) === foldCase(posix.basename(from));
  const to = changesCase ? `${posix.dirname(from)}/${name}` : found;
  const paths = treeOf(root, [from]).files;
  await admitPaths(context, [from, to, ...paths, ...paths.map((path) => to + path.slice(from.length))]);
  // A .meta that differs from its asset in letter case is that asset's own, and the move pairs the two again.
  const joinsItsMeta = changesCase && !isThere(join(root, `${from}.meta`));
  const taken = (joinsItsMeta ? [to] : [to, `${to}.meta`]).find((path) =>
    changesCase ? isTaken(root, path, from + path.slice(to.length)) : isThere(join(root, path)),
  );
  if (taken !== undefined)
    throw new ScenewardError("ALREADY_EXISTS", `${taken} already exists.`, {
      next: "Give the whole new path, with the name.",
    });
  if (isWithin(to, from)) throw new ScenewardError("INVALID_ARGUMENT", `${from} can't be moved into itself.`);
  if (isMeta(to) && !isMeta(from))
    throw new ScenewardError("PATH_REFUSED", `Unity would take ${to} for another asset's .meta.`);
  return { from, to, parents: missingParents(root, to), paths };
}
