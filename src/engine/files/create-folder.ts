import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Preview } from "../../common/effects.ts";
import { confine } from "../../project/files/confine.ts";
import { missingParents } from "../../project/files/tree.ts";
import type { CommandContext } from "../command.ts";
import { admitPaths, newFolders } from "./recording.ts";
import { editorTakesPart, underEditor } from "./under-editor.ts";

export async function createFolder(
  typed: string,
  context: CommandContext,
): Promise<{ path: string; created: boolean; notImported?: string }> {
  const { path, missing } = await plan(typed, context);
  if (missing.length === 0) return { path, created: false };
  const { root } = context.folders;
  const takesPart = await editorTakesPart(context, missing, false);
  const notImported = await underEditor(context, takesPart, { paths: missing, afterwards: "import" }, async () => {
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
