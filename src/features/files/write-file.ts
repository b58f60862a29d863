import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { checkWrites, editorTakesPart, withEditorGuard } from "../../backends/files/editor-guard.ts";
import { admitPaths, newFolders, newMeta, pruneIfDue } from "../../backends/files/recording.ts";
import { withoutMeta } from "../../common/asset-path.ts";
import { writeAtomically } from "../../common/atomic-write.ts";
import type { Preview } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { CommandContext } from "../../engine/command.ts";
import { confine } from "../../project/files/confine.ts";
import { hashOfBytes, hashOfFile, isReadOnly, statOf } from "../../project/files/disk.ts";
import { encodeLike } from "../../project/files/text-form.ts";
import { isCode, missingParents } from "../../project/files/tree.ts";
import { SnapshotStore } from "../../project/snapshots/snapshot-store.ts";
import type { FileToWrite, WrittenFile } from "./commands.ts";

interface Planned {
  path: string;
  old: Buffer | undefined;
  bytes: Buffer;
  parents: string[];
}

const largestReplaced = 256 * 2 ** 20;

export async function writeFile(args: FileToWrite, context: CommandContext): Promise<WrittenFile> {
  const { path, old, bytes, parents } = await plan(args, context);
  const { root } = context.folders;
  const written = { path, hash: hashOfBytes(bytes), bytes: bytes.length, created: old === undefined };
  if (old?.equals(bytes)) return { ...written, changed: false, needsCompile: false };

  const store = new SnapshotStore(context.folders);
  const before = old === undefined ? null : await store.keepBytes(old);
  const after = await store.keepBytes(bytes);
  await store.flush();
  const file = join(root, path);
  const writes = {
    paths: [...parents, ...new Set([withoutMeta(path), path])],
    afterwards: isCode(path) ? "nothing" : path.startsWith("ProjectSettings/") ? "refresh" : "import",
  } as const;
  const notImported = await withEditorGuard(context, await needsEditor(context, path), writes, async () => {
    await context.record(
      ...newFolders(root, parents),
      { kind: "file", path, before, after },
      ...(old ? [] : newMeta(root, path)),
    );
    await mkdir(dirname(file), { recursive: true });
    await writeAtomically(file, bytes, {
      beforeRename: async () => {
        if ((await hashOfFile(file)) !== before)
          throw new ScenewardError("FILE_CHANGED", `Another program has just written ${path}.`);
      },
    });
  });
  await pruneIfDue(context);
  return { ...written, changed: true, needsCompile: isCode(path), notImported };
}

export async function previewWrite(args: FileToWrite, context: CommandContext): Promise<Preview> {
  const { path, old, bytes, parents } = await plan(args, context);
  if (old?.equals(bytes)) return { changes: [] };
  await checkWrites(context, await needsEditor(context, path), [path]);
  const { diffOf } = await import("../../project/snapshots/diff.ts");
  return {
    changes: [...parents.map((folder) => `Create the folder ${folder}`), `${old ? "Replace" : "Create"} ${path}`],
    diffs: [diffOf(path, old ?? null, bytes)],
  };
}

async function plan({ path: typed, content, expectedHash }: FileToWrite, context: CommandContext): Promise<Planned> {
  const { root } = context.folders;
  const path = confine(root, typed);
  await admitPaths(context, [path]);
  const parents = missingParents(root, path);
  const stats = statOf(join(root, path));
  if (stats && !stats.isFile()) throw new ScenewardError("ALREADY_EXISTS", `${path} is a folder.`);
  if (stats && stats.size > largestReplaced)
    throw new ScenewardError("LIMIT_EXCEEDED", `${path} is larger than 256 MB.`);
  const old = stats && (await readFile(join(root, path)));
  if (expectedHash !== undefined && !(old && hashOfBytes(old).startsWith(expectedHash.toLowerCase()))) {
    throw new ScenewardError(
      "FILE_CHANGED",
      `${path} ${old ? "no longer has that hash" : "does not exist"}. Nothing was written.`,
    );
  }
  return { path, old, bytes: encodeLike(old, content), parents };
}

/** A script is the Editor's business only at the next compile, or when it has to be checked out. */
async function needsEditor(context: CommandContext, path: string): Promise<boolean> {
  const locked = isReadOnly(join(context.folders.root, path));
  if (isCode(path) && !locked) return false;
  return editorTakesPart(context, [path], locked || /\.(unity|prefab|asset|mat)$/i.test(path));
}
