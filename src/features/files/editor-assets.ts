import { join } from "node:path";
import { admitPaths, pruneIfDue } from "../../backends/files/recording.ts";
import type { Preview } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { CommandContext } from "../../engine/command.ts";
import { toValueMap } from "../../link/values.ts";
import { confine, isThere, unityPathOf } from "../../project/files/confine.ts";
import { isImported, missingParents, treeOf } from "../../project/files/tree.ts";
import type { NewAsset } from "./commands.ts";

export async function createAsset(
  args: NewAsset,
  context: CommandContext,
): Promise<{ path: string; guid: string; type: string }> {
  const path = unityPathOf(context.folders.root, await newAssetPath(args, context));
  const { type, shader, properties } = args;
  const made = await context.editor.change("createAsset", {
    path,
    type,
    shader,
    properties: toValueMap(properties ?? {}),
  });
  await pruneIfDue(context);
  return { path, guid: made.guid, type: made.type };
}

export async function previewAsset(args: NewAsset, context: CommandContext): Promise<Preview> {
  const { root } = context.folders;
  const path = await newAssetPath(args, context);
  if (isThere(join(root, path))) throw new ScenewardError("ALREADY_EXISTS", `${path} already exists.`);
  return {
    changes: [
      ...missingParents(root, path).map((folder) => `Create the folder ${folder}`),
      `Create the ${args.type} ${path}`,
      ...Object.entries(args.properties ?? {}).map(([name, value]) => `${name} = ${JSON.stringify(value)}`),
    ],
    unchecked: "Whether that type has these properties.",
  };
}

export async function importAssets(
  typed: string[],
  context: CommandContext,
): Promise<{ imported: string[]; reopened: string[]; compiling: boolean }> {
  const paths = importPaths(typed, context);
  const { reopened, compiling } = await context.editor.change("importAssets", { paths });
  return { imported: paths, reopened, compiling };
}

export async function previewImport(typed: string[], context: CommandContext): Promise<Preview> {
  const paths = importPaths(typed, context);
  if (paths.length > 0) return { changes: paths.map((path) => `Import ${path}`) };
  return { changes: ["Refresh the asset database"], unchecked: "Which files Unity will find changed." };
}

async function newAssetPath({ path: typed, type }: NewAsset, context: CommandContext): Promise<string> {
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

function importPaths(typed: string[], { folders: { root } }: CommandContext): string[] {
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
