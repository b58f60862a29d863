import type { ProjectContext } from "../../backends/context.ts";
import { prepareFileWrites } from "../../backends/files/file-writes.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { confine } from "../../project/files/confine.ts";
import { missingParents } from "../../project/files/tree.ts";

export async function prepareFolder(
  args: { path: string },
  context: ProjectContext,
): Promise<PreparedChange<{ path: string; created: boolean; notImported?: string }>> {
  const { root } = context.folders;
  const path = confine(root, args.path);
  const change = await prepareFileWrites(context, { files: [], folders: [path], addsMetas: true });
  const created = missingParents(root, `${path}/`).length > 0;
  const foresight = { seesEarlierSteps: true, isSeenByLaterSteps: true, result: { path, created } };
  if (context.dryRun) Object.assign(context.dryRun.foresight, foresight);
  return { ...change, apply: async () => ({ path, created, notImported: (await change.apply()).notImported }) };
}
