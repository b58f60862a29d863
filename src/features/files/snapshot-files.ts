import { pruneIfDue, refuseIfTooLarge } from "../../backends/files/recording.ts";
import type { Preview } from "../../common/effects.ts";
import { plural } from "../../common/text-budget.ts";
import type { CommandContext } from "../../engine/command.ts";
import { confine } from "../../project/files/confine.ts";
import { snapshotTree, type Tree } from "../../project/files/tree.ts";
import { type Listing, SnapshotStore } from "../../project/snapshots/snapshot-store.ts";
import type { Snapshot } from "./commands.ts";

export async function snapshotFiles(typed: string[], context: CommandContext): Promise<Snapshot> {
  const { paths, tree } = plan(typed, context);
  const store = new SnapshotStore(context.folders);
  const listing: Listing = { files: {}, folders: tree.folders };
  for (const path of tree.files) {
    context.signal.throwIfAborted();
    const hash = await store.keepFile(path);
    if (hash !== null) listing.files[path] = hash;
  }
  const file = await store.keepBytes(Buffer.from(JSON.stringify(listing)));
  await store.flush();
  await context.record({ kind: "snapshot", paths, file });
  await pruneIfDue(context);
  return { paths, totalFiles: tree.files.length, bytes: tree.bytes, skippedLinks: tree.links };
}

export async function previewSnapshot(typed: string[], context: CommandContext): Promise<Preview> {
  const { paths, tree } = plan(typed, context);
  return {
    changes: [`Record ${plural(tree.files.length, "file")} of ${paths.join(", ")}; the project stays as it is`],
  };
}

function plan(typed: string[], { folders }: CommandContext): { paths: string[]; tree: Tree } {
  const paths = [...new Set(typed.map((path) => confine(folders.root, path)))];
  const tree = snapshotTree(folders.root, paths);
  refuseIfTooLarge(tree);
  return { paths, tree };
}
