import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { ProjectContext } from "../../backends/context.ts";
import { editorTakesPart, withEditorGuard } from "../../backends/files/editor-guard.ts";
import { admitPaths, newFolders } from "../../backends/files/recording.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { confine } from "../../project/files/confine.ts";
import { missingParents } from "../../project/files/tree.ts";

export async function prepareFolder(
  args: { path: string },
  context: ProjectContext,
): Promise<PreparedChange<{ path: string; created: boolean; notImported?: string }>> {
  const { root } = context.folders;
  const path = confine(root, args.path);
  await admitPaths(context, [path]);
  const missing = missingParents(root, `${path}/`);
  return {
    preview: async () => ({ changes: missing.map((folder) => `Create the folder ${folder}`) }),
    async apply() {
      if (missing.length === 0) return { path, created: false };
      const takesPart = await editorTakesPart(context, missing, false);
      const notImported = await withEditorGuard(
        context,
        takesPart,
        { paths: missing, afterwards: "import" },
        async () => {
          await context.record(...newFolders(root, missing));
          await mkdir(join(root, path), { recursive: true });
        },
      );
      return { path, created: true, notImported };
    },
  };
}
