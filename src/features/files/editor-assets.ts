import { join } from "node:path";
import { assetPathsOf } from "../../backends/asset-names.ts";
import type { ProjectContext } from "../../backends/context.ts";
import { admitPaths, pruneIfDue } from "../../backends/files/recording.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { confine, isThere, unityPathOf } from "../../project/files/confine.ts";
import { isImported, missingParents, treeOf } from "../../project/files/tree.ts";
import { parseFields } from "../../scene/given-value.ts";

export interface NewAsset {
  path: string;
  type: string;
  shader?: string;
  properties?: Record<string, unknown>;
}

export async function prepareAsset(
  args: NewAsset,
  context: ProjectContext,
): Promise<PreparedChange<{ path: string; guid: string; type: string }>> {
  const { root } = context.folders;
  const { type, shader, properties = {} } = args;
  const file = await newAssetPath(args, context);
  return {
    async preview() {
      if (isThere(join(root, file))) throw new ScenewardError("ALREADY_EXISTS", `${file} already exists.`);
      return {
        changes: [
          ...missingParents(root, file).map((folder) => `Create the folder ${folder}`),
          `Create the ${type} ${file}`,
          ...Object.entries(properties).map(([name, value]) => `${name} = ${JSON.stringify(value)}`),
        ],
        unchecked: "Whether that type has these properties.",
      };
    },
    async apply() {
      const path = unityPathOf(root, file);
      const made = await context.editor.change("createAsset", {
        path,
        type,
        shader,
        properties: parseFields(properties),
      });
      await pruneIfDue(context);
      return { path, guid: made.guid, type: made.type };
    },
  };
}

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

async function newAssetPath({ path: typed, type }: NewAsset, context: ProjectContext): Promise<string> {
  const path = confine(context.folders.root, typed);
  const extension = /^(UnityEngine\.)?Material$/i.test(type) ? ".mat" : ".asset";
  if (!path.endsWith(extension) || path.startsWith("ProjectSettings/")) {
    throw new ScenewardError(
      "INVALID_ARGUMENT",
      `The path of a ${type} is in Assets or a package, and ends in ${extension}.`,
    );
  }
  await admitPaths(context, [path]);
  return path;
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
