import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { editorTakesPart, withEditorGuard } from "../../backends/files/editor-guard.ts";
import { admitPaths, newFolders } from "../../backends/files/recording.ts";
import type { Preview } from "../../common/effects.ts";
import type { CommandContext } from "../../engine/command.ts";
import { confine } from "../../project/files/confine.ts";
import { missingParents } from "../../project/files/tree.ts";

export async function createFolder(
  typed: string,
  context: CommandContext,
): Promise<{ path: string; created: boolean; notImported?: string }> {
  const { path, missing } = await plan(typed, context);
  if (missing.length === 0) return { path, created: false };
  const { root } = context.folders;
  const takesPart = await editorTakesPart(context, missing, false);
  const notImported = await withEditorGuard(context, takesPart, { paths: missing, afterwards: "import" }, async () => {
    await context.record(...newFolders(root, missing));
    await mkdir(join(root, path), { recursive: true });
  });
  return { path, created: true, notImported };
}

export async function previewFolder(typed: string, context: CommandContext): Promise<Preview> {
  return { changes: (await plan(typed, context)).missing.map((folder) => `Create the folder ${folder}`) };
}

async function plan(typed: string, context: CommandContext): Promise<{ path: string; missing: string[] }> {
  const path = confine(context.folders.root, typed);
  await admitPaths(context, [path]);
  return { path, missing: missingParents(context.folders.root, `${path}/`) };
}
