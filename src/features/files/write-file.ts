import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ProjectContext } from "../../backends/context.ts";
import { checkWrites, editorTakesPart, withEditorGuard } from "../../backends/files/editor-guard.ts";
import { admitPaths, newFolders, newMeta, pruneIfDue } from "../../backends/files/recording.ts";
import { withoutMeta } from "../../common/asset-path.ts";
import { writeAtomically } from "../../common/atomic-write.ts";
import type { Preview } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import { sha256 } from "../../common/hashes.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { confine } from "../../project/files/confine.ts";
import { hashOfFile, isReadOnly, statOf } from "../../project/files/disk.ts";
import { encodeLike } from "../../project/files/text-form.ts";
import { isCode, missingParents } from "../../project/files/tree.ts";
import { diffOf } from "../../project/snapshots/diff.ts";
import { SnapshotStore } from "../../project/snapshots/snapshot-store.ts";
import type { Imported } from "./imported.ts";

export interface FileToWrite {
  path: string;
  content: string;
  expectedHash?: string;
}

export interface WrittenFile extends Imported {
  path: string;
  /** The SHA-256 of the bytes on disk. */
  hash: string;
  bytes: number;
  created: boolean;
  changed: boolean;
}

interface CheckedWrite {
  path: string;
  old: Buffer | undefined;
  bytes: Buffer;
  parents: string[];
}

const largestReplaced = 256 * 2 ** 20;

export async function prepareWrite(args: FileToWrite, context: ProjectContext): Promise<PreparedChange<WrittenFile>> {
  const write = await check(args, context);
  return { preview: () => preview(write, context), apply: () => apply(write, context) };
}

async function apply({ path, old, bytes, parents }: CheckedWrite, context: ProjectContext): Promise<WrittenFile> {
  const { root } = context.folders;
  const written = { path, hash: sha256(bytes), bytes: bytes.length, created: old === undefined };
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

async function preview({ path, old, bytes, parents }: CheckedWrite, context: ProjectContext): Promise<Preview> {
  if (old?.equals(bytes)) return { changes: [] };
  await checkWrites(context, await needsEditor(context, path), [path]);
  return {
    changes: [...parents.map((folder) => `Create the folder ${folder}`), `${old ? "Replace" : "Create"} ${path}`],
    diffs: [diffOf(path, old ?? null, bytes)],
  };
}

async function check(
  { path: typed, content, expectedHash }: FileToWrite,
  context: ProjectContext,
): Promise<CheckedWrite> {
  const { root } = context.folders;
  const path = confine(root, typed);
  await admitPaths(context, [path]);
  const parents = missingParents(root, path);
  const stats = statOf(join(root, path));
  if (stats && !stats.isFile()) throw new ScenewardError("ALREADY_EXISTS", `${path} is a folder.`);
  if (stats && stats.size > largestReplaced)
    throw new ScenewardError("LIMIT_EXCEEDED", `${path} is larger than 256 MB.`);
  const old = stats && (await readFile(join(root, path)));
  if (expectedHash !== undefined && !(old && sha256(old).startsWith(expectedHash.toLowerCase()))) {
    throw new ScenewardError(
      "FILE_CHANGED",
      `${path} ${old ? "no longer has that hash" : "does not exist"}. Nothing was written.`,
    );
  }
  return { path, old, bytes: encodeLike(old, content), parents };
}

/** A script is the Editor's business only at the next compile, or when it has to be checked out. */
async function needsEditor(context: ProjectContext, path: string): Promise<boolean> {
  const locked = isReadOnly(join(context.folders.root, path));
  if (isCode(path) && !locked) return false;
  return editorTakesPart(context, [path], locked || /\.(unity|prefab|asset|mat)$/i.test(path));
}
