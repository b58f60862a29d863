import { statSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import { join } from "node:path";
import { assetPathsOf } from "../../backends/asset-names.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { guardWrites, type WriteGuard } from "../../backends/files/editor-guard.ts";
import { removeFiles } from "../../backends/files/file-writes.ts";
import { admitPaths, pruneIfDue, refuseIfTooLarge } from "../../backends/files/recording.ts";
import { PlannedChanges } from "../../backends/planned-changes.ts";
import { retryIfLocked } from "../../common/atomic-write.ts";
import type { Effect, Preview } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import { plural } from "../../common/text-budget.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { unityPathOf } from "../../project/files/confine.ts";
import { permissionsOf } from "../../project/files/disk.ts";
import { inGroups } from "../../project/files/in-groups.ts";
import { isCode, type Tree, treeOf } from "../../project/files/tree.ts";
import { findUsers, type Users } from "../../project/references/find-users.ts";
import { SnapshotStore } from "../../project/snapshots/snapshot-store.ts";
import { existingAsset } from "./existing-asset.ts";
import type { Imported } from "./imported.ts";

export interface DeletedAssets extends Imported, Users {
  deleted: string[];
  totalFiles: number;
}

interface Deletion {
  paths: string[];
  tree: Tree;
  users: Users;
  guard: WriteGuard;
}

export async function prepareDelete(
  args: { paths: string[] },
  context: ProjectContext,
): Promise<PreparedChange<DeletedAssets>> {
  const deletion = await check(await assetPathsOf(args.paths, context), context);
  return { preview: () => preview(deletion, context), apply: () => apply(deletion, context) };
}

async function apply({ paths, tree, users, guard }: Deletion, context: ProjectContext): Promise<DeletedAssets> {
  const { root } = context.folders;
  const store = new SnapshotStore(context.folders);
  const snapshots = await inGroups(tree.files, async (path) => {
    context.signal.throwIfAborted();
    return store.keepFile(path);
  });
  const kept = snapshots.filter((file) => file !== undefined);
  await store.flush();
  const folders = tree.folders.toReversed();
  const modeOf = (path: string): number => permissionsOf(statSync(join(root, path)));
  const notImported = await guard.run(async () => {
    await context.record(
      ...kept.map(({ path, hash, mode }): Effect => ({ kind: "file", path, before: hash, after: null, mode })),
      ...folders.map((path): Effect => ({ kind: "folder", path, created: false, mode: modeOf(path) })),
    );
    await removeFiles(root, kept);
    for (const path of folders) await retryIfLocked(() => rmdir(join(root, path)));
  });
  await pruneIfDue(context);
  return {
    deleted: paths,
    totalFiles: tree.files.length,
    ...users,
    needsCompile: tree.files.some(isCode),
    notImported,
  };
}

async function preview({ paths, tree, users, guard }: Deletion, context: ProjectContext): Promise<Preview> {
  await guard.check();
  const planned = PlannedChanges.of(context);
  for (const path of paths) planned?.checkKnown(path);
  planned?.addUnknown(paths);
  return {
    changes: [
      `Delete ${paths.join(", ")} (${plural(tree.files.length, "file")})`,
      ...users.stillUsedBy.map(({ path, assets }) => `${path} still refers to ${assets.join(", ")}`),
    ],
    unchecked:
      users.unreadFiles > 0 ? `${plural(users.unreadFiles, "file")} could not be searched for references.` : undefined,
  };
}

async function check(typed: string[], context: ProjectContext): Promise<Deletion> {
  const { root } = context.folders;
  const paths = [...new Set(typed.map((path) => existingAsset(root, path)))];
  await admitPaths(context, paths);
  const tree = treeOf(root, paths);
  await admitPaths(context, [...tree.files, ...tree.folders]);
  refuseIfTooLarge(tree);
  if (tree.links[0] !== undefined) {
    throw new ScenewardError("PATH_REFUSED", `${tree.links[0]} is a link, which no revert could bring back.`, {
      next: "Leave links to the user.",
    });
  }
  const known = [...tree.files, ...tree.folders].map((path) => unityPathOf(root, path));
  const open = (await context.editor.status()).editor?.scenes.find((scene) => known.includes(scene.path));
  if (open) {
    throw new ScenewardError("NOT_IN_THIS_MODE", `${open.path} is open in the Editor.`, {
      next: "Close it, or open another in its place, then call again.",
    });
  }
  const guard = await guardWrites(context, { paths: tree.files, afterwards: "refresh" });
  return { paths, tree, guard, users: await findUsers(await context.assets(), known, context.signal) };
}
