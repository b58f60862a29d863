import { assetPathsOf } from "../../backends/asset-names.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { pruneIfDue, refuseIfTooLarge } from "../../backends/files/recording.ts";
import { plural } from "../../common/text-budget.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { confine } from "../../project/files/confine.ts";
import { inGroups } from "../../project/files/in-groups.ts";
import { snapshotTree } from "../../project/files/tree.ts";
import { type Listing, SnapshotStore } from "../../project/snapshots/snapshot-store.ts";

export interface Snapshot {
  paths: string[];
  totalFiles: number;
  bytes: number;
  skippedLinks: string[];
}

export async function prepareSnapshot(
  args: { paths: string[] },
  context: ProjectContext,
): Promise<PreparedChange<Snapshot>> {
  const { root } = context.folders;
  const paths = [...new Set((await assetPathsOf(args.paths, context)).map((path) => confine(root, path)))];
  const tree = snapshotTree(root, paths);
  refuseIfTooLarge(tree);
  return {
    preview: async () => ({
      changes: [`Record ${plural(tree.files.length, "file")} of ${paths.join(", ")}; the project stays as it is`],
    }),
    async apply() {
      const store = new SnapshotStore(context.folders);
      const snapshots = await inGroups(tree.files, async (path) => {
        context.signal.throwIfAborted();
        return store.keepFile(path);
      });
      const kept = snapshots.filter((one) => one !== undefined);
      const listing: Listing = {
        files: Object.fromEntries(kept.map(({ path, hash }) => [path, hash])),
        folders: tree.folders,
        modes: Object.fromEntries(kept.map(({ path, mode }) => [path, mode])),
      };
      const file = await store.keepBytes(Buffer.from(JSON.stringify(listing)));
      await store.flush();
      await context.record({ kind: "snapshot", paths, file });
      await pruneIfDue(context);
      return { paths, totalFiles: tree.files.length, bytes: tree.bytes, skippedLinks: tree.links };
    },
  };
}
