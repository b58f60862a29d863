import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { ProjectContext } from "../../backends/context.ts";
import { prepareFileWrites } from "../../backends/files/file-writes.ts";
import { admitPaths } from "../../backends/files/recording.ts";
import { PlannedChanges } from "../../backends/planned-changes.ts";
import { loadEncoding } from "../../common/encodings.ts";
import { ScenewardError } from "../../common/errors.ts";
import { sha256 } from "../../common/hashes.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { confine } from "../../project/files/confine.ts";
import { statOf } from "../../project/files/disk.ts";
import { encodeLike } from "../../project/files/text-form.ts";
import { isCode } from "../../project/files/tree.ts";
import type { Imported } from "./imported.ts";

export interface FileToWrite {
  path: string;
  content: string;
  expectedHash?: string;
  encoding?: string;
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
}

const largestReplaced = 256 * 2 ** 20;

export async function prepareWrite(args: FileToWrite, context: ProjectContext): Promise<PreparedChange<WrittenFile>> {
  const { path, old, bytes } = await check(args, context);
  const change = await prepareFileWrites(context, {
    files: [{ path, before: old ?? null, after: bytes }],
    addsMetas: true,
    areConfined: true,
  });
  const written = { path, hash: sha256(bytes), bytes: bytes.length, created: old === undefined };
  return {
    ...change,
    preview() {
      const result = { ...written, changed: !old?.equals(bytes), needsCompile: isCode(path) };
      // Edits read settings, GUIDs and assemblies from the disk, even in a dry run.
      const isSeenByLaterSteps = path.endsWith(".cs") || !(isCode(path) || /^ProjectSettings\/|\.meta$/.test(path));
      if (context.dryRun) Object.assign(context.dryRun.foresight, { isSeenByLaterSteps, result });
      return change.preview();
    },
    async apply() {
      const { changed, ...imported } = await change.apply();
      return { ...written, changed: changed.length > 0, ...imported };
    },
  };
}

async function check(
  { path: typed, content, expectedHash, encoding }: FileToWrite,
  context: ProjectContext,
): Promise<CheckedWrite> {
  const { root } = context.folders;
  const path = confine(root, typed);
  await admitPaths(context, [path]);
  const stats = statOf(join(root, path));
  if (stats && !stats.isFile()) throw new ScenewardError("ALREADY_EXISTS", `${path} is a folder.`);
  if (stats && stats.size > largestReplaced)
    throw new ScenewardError("LIMIT_EXCEEDED", `${path} is larger than 256 MB.`);
  if (context.dryRun) context.dryRun.foresight.seesEarlierSteps = true;
  const old = PlannedChanges.of(context)?.bytesAt(path) ?? (stats && (await readFile(join(root, path))));
  if (expectedHash !== undefined && !(old && sha256(old).startsWith(expectedHash.toLowerCase()))) {
    throw new ScenewardError(
      "FILE_CHANGED",
      `${path} ${old ? "no longer has that hash" : "does not exist"}. Nothing was written.`,
    );
  }
  return { path, old, bytes: encodeLike(old, content, path, await loadEncoding(encoding)) };
}
