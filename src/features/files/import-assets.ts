import { join } from "node:path";
import { assetPathsOf } from "../../backends/asset-names.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { confine, isThere, unityPathOf } from "../../project/files/confine.ts";
import { isImported, treeOf } from "../../project/files/tree.ts";

export async function prepareImport(
  args: { paths: string[] },
  context: ProjectContext,
): Promise<PreparedChange<{ imported: string[]; reopened: string[]; compiling: boolean }>> {
  const paths = importPaths(await assetPathsOf(args.paths, context), context);
  return {
    async preview() {
      if (paths.length > 0) return { changes: paths.map((path) => `Import ${path}`) };
      return { changes: ["Refresh the asset database"], unchecked: "Which files Unity will find changed." };
    },
    async apply() {
      const { reopened, compiling } = await context.editor.change("importAssets", { paths });
      return { imported: paths, reopened, compiling };
    },
  };
}

function importPaths(typed: string[], { folders: { root } }: ProjectContext): string[] {
  const paths = typed.map((path) => confine(root, path).replace(/\.meta$/, ""));
  const missing = paths.find((path) => !isThere(join(root, path)));
  if (missing !== undefined) {
    throw new ScenewardError("ASSET_NOT_FOUND", `There is nothing at ${missing}.`, {
      next: "With no paths, Unity also notices deleted files.",
    });
  }
  const { files, folders } = treeOf(root, paths);
  const found = [...folders, ...files].filter(isImported);
  if (typed.length > 0 && found.length === 0) {
    throw new ScenewardError(
      "INVALID_ARGUMENT",
      "Those paths hold no asset. With no paths, Unity looks at everything.",
    );
  }
  return found.map((path) => unityPathOf(root, path));
}
