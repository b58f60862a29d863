import { readFile } from "node:fs/promises";
import { writeAtomically } from "../../common/atomic-write.ts";
import { messageOf, ScenewardError } from "../../common/errors.ts";
import { someLines } from "../../common/more-lines.ts";
import { showPath } from "../../common/show-name.ts";
import { plural } from "../../common/text-budget.ts";
import { UnreadableFile } from "../../formats/yaml/index.ts";
import { mergeLines } from "../../project/git/merge-lines.ts";
import type { Conflict, Three } from "../../scene/merge/conflict.ts";
import { conflictText } from "../../scene/merge/conflict-text.ts";
import { mergeFile } from "../../scene/merge/merge-file.ts";
import { opaqueKind } from "./opaque.ts";

export interface DriverOutcome {
  path: string;
  merged: boolean;
  conflicts: Conflict[];
  /** Why the file was not merged by object, and what it holds instead. */
  note?: string;
}

/** Git's merge driver: the result replaces `files.ours`. `path` is the name for messages. */
export async function runMergeDriver(files: Three<string>, path: string): Promise<DriverOutcome> {
  const versions = { base: await read(files.base), ours: await read(files.ours), theirs: await read(files.theirs) };
  const { bytes, ...outcome } = await merge(path, versions);
  if (!bytes.equals(versions.ours)) await writeAtomically(files.ours, bytes);
  return { path, ...outcome };
}

export function driverText({ path, conflicts, note }: DriverOutcome): string {
  const name = showPath(path);
  const next = "list_conflicts shows them all";
  return [
    ...(note ? [`${name}: ${note}`] : []),
    ...(conflicts.length > 0
      ? [
          `${name}: ${plural(conflicts.length, "conflict")}.${note ? "" : " The file has ours for these, and all else is merged."}`,
          ...someLines(conflicts.map(conflictText), { noun: "conflict", next, budget: 100_000 }),
          "Settle them with `sceneward resolve-conflicts` before you stage the file. It has no markers.",
        ]
      : []),
  ].join("\n");
}

async function merge(path: string, files: Three<Buffer>): Promise<Omit<DriverOutcome, "path"> & { bytes: Buffer }> {
  try {
    const { bytes, conflicts, unsound } = mergeFile(path, files);
    const note = unsound && `It is left as ours has it, since in a merged file ${unsound}.`;
    return { bytes, merged: conflicts.length === 0 && !unsound, conflicts, note };
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    const kind = opaqueKind(files);
    if (kind) {
      const note = `Both sides changed it, and it is ${kind}, so it can't be merged. It is left as ours has it.`;
      return { bytes: files.ours, merged: false, conflicts: [], note };
    }
    const { bytes, conflicts } = await mergeLines(files);
    const left = conflicts > 0 ? `, and left markers for ${plural(conflicts, "conflict")}` : "";
    const note = `Git merged it line by line${left}. A version can't be read at line ${error.line}: ${error.reason}`;
    return { bytes, merged: conflicts === 0, conflicts: [], note };
  }
}

function read(file: string): Promise<Buffer> {
  return readFile(file).catch((cause) => {
    throw new ScenewardError("INVALID_ARGUMENT", `${showPath(file)} can't be read: ${messageOf(cause)}.`, { cause });
  });
}
