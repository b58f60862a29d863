import { join, posix } from "node:path";
import { assetPathOf } from "../../backends/asset-names.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { guardWrites } from "../../backends/files/editor-guard.ts";
import { admitPaths, newFolders } from "../../backends/files/recording.ts";
import { foldCase, isMeta, isWithin, tidyPath } from "../../common/asset-path.ts";
import { orUndefined, ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { UnityFile } from "../../formats/yaml/index.ts";
import { buildSettingsPath, scenesInBuild } from "../../project/check/check-settings.ts";
import { confine, isThere } from "../../project/files/confine.ts";
import { guidAt, isTaken, renameWithMeta } from "../../project/files/meta.ts";
import { isCode, missingParents, treeOf } from "../../project/files/tree.ts";
import { existingAsset } from "./existing-asset.ts";
import type { Imported } from "./imported.ts";
import { resourcesWarning } from "./path-risks.ts";

export interface Move {
  from: string;
  to: string;
}

export interface MovedAsset extends Move, Imported {
  guid?: string;
  /** How many scenes the saved build settings still list under the old path. Left out for none. */
  staleBuildScenes?: number;
}

export async function prepareMove(args: Move, context: ProjectContext): Promise<PreparedChange<MovedAsset>> {
  const { root } = context.folders;
  const { from, to, parents, paths } = await check({ ...args, from: await assetPathOf(args.from, context) }, context);
  const guard = await guardWrites(context, { paths, afterwards: "refresh", moved: { from, to } });
  return {
    async preview() {
      await guard.check();
      const folders = parents.map((folder) => `Create the folder ${folder}`);
      return { changes: [...folders, `Move ${from} → ${to}, with its GUID`, ...resourcesWarning({ from, to })] };
    },
    async apply() {
      const guid = guidAt(root, from);
      const notImported = await guard.run(async () => {
        await context.record(...newFolders(root, parents), { kind: "move", from, to, guid });
        await renameWithMeta(root, from, to);
      });
      return {
        from,
        to,
        guid,
        needsCompile: paths.some(isCode),
        notImported,
        staleBuildScenes: buildScenesWithin(root, from) || undefined,
      };
    },
  };
}

/** It reads the one file, so that a move needs no index of the project. */
function buildScenesWithin(root: string, path: string): number {
  const settings = orUndefined(() => scenesInBuild(UnityFile.read(buildSettingsPath, join(root, buildSettingsPath))));
  return settings?.filter((scene) => isWithin(scene.path, path)).length ?? 0;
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
