import { relative } from "node:path";
import type { ProjectContext } from "../../backends/context.ts";
import { type FileWrite, prepareFileWrites } from "../../backends/files/file-writes.ts";
import type { Effect } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import { plural } from "../../common/text-budget.ts";
import type { PreparedChange } from "../../engine/command.ts";
import { findUnmerged } from "../../project/git/unmerged.ts";
import type { Choice, Choices, Side } from "../../scene/merge/conflict.ts";
import { mergeStatus, pendingMerges, statusOf } from "./list.ts";
import type { Attempt, PendingMerge } from "./pending-merge.ts";
import type { FileStatus, MergeStatus } from "./results.ts";
import { readChoices, type SavedChoices, writeChoices } from "./saved-choices.ts";

export interface Resolution {
  path?: string;
  choices?: Choices;
  /** For every conflict that has no choice. */
  rest?: Side;
  overwrite?: boolean;
}

export interface Resolved extends MergeStatus {
  needsCompile: boolean;
  notImported?: string;
}

export interface ChoicesOfFile {
  path: string;
  saved: SavedChoices | null;
}

export async function prepareResolve(args: Resolution, context: ProjectContext): Promise<PreparedChange<Resolved>> {
  const { folders, signal } = context;
  const unmerged = await findUnmerged(folders.root, signal);
  const merges: PendingMerge[] = [];
  for await (const merge of pendingMerges(unmerged, args.path, context)) merges.push(merge);
  const files: FileStatus[] = [];
  const status = await mergeStatus(unmerged, files, merges.length === 0 ? args.path : undefined);
  if (Object.keys(args.choices ?? {}).length > 0 && merges.length !== 1) {
    const message =
      merges.length === 0 ? "No file is unmerged." : "choices and values are for one file, which path must name.";
    throw new ScenewardError("INVALID_ARGUMENT", message, {
      candidates: merges.slice(0, 20).map((one) => one.unmerged.path),
    });
  }
  const writes: FileWrite[] = [];
  const toSave: ChoicesOfFile[] = [];
  for (const merge of merges) {
    const { attempt, choices } = await settle(merge, args);
    const { path, file } = merge.unmerged;
    files.push(
      statusOf(
        merge.unmerged,
        attempt,
        choices,
        attempt.bytes !== undefined ? "written" : merge.isEdited ? "edited" : "unwritten",
      ),
    );
    if (attempt.bytes === undefined) continue;
    if (merge.isEdited && !args.overwrite) {
      throw new ScenewardError(
        "FILE_CHANGED",
        `${path} has been edited since the merge, and resolving would discard that.`,
        {
          next: "If the file is as it should be, the user can stage it. Otherwise call again with overwrite.",
        },
      );
    }
    const after = attempt.bytes && merge.asCheckedOut(attempt.bytes);
    writes.push({ path: relative(folders.root, file), before: merge.onDisk, after });
    toSave.push({ path, saved: { versions: merge.versions, choices } });
  }
  const prepared = await prepareFileWrites(context, { files: writes });
  return {
    durability: "write-ahead",
    async preview() {
      const preview = await prepared.preview();
      const lines = files.map(
        ({ path, settled, conflicts }) =>
          `Settle ${settled} of ${plural(settled + conflicts.length, "conflict")} in ${path}`,
      );
      return { ...preview, changes: [...lines, ...preview.changes] };
    },
    async apply() {
      const { needsCompile, notImported } = await prepared.apply();
      for (const { path, saved } of toSave) {
        await context.record(undoOf({ path, saved: readChoices(folders, path) }));
        await writeChoices(folders, path, saved);
      }
      return { ...status, needsCompile, notImported };
    },
  };
}

function undoOf(args: ChoicesOfFile): Effect {
  return { kind: "command", summary: `Settled conflicts in ${args.path}`, command: "restore_merge_choices", args };
}

/** A choice can bring up a further conflict, such as between an object that is kept and one that it needs. */
async function settle(
  merge: PendingMerge,
  { choices: given = {}, rest }: Resolution,
): Promise<{ attempt: Attempt; choices: Choices }> {
  const choices: Record<string, Choice> = { ...merge.choices, ...given };
  let attempt = Object.keys(given).length > 0 ? await merge.attempt(choices) : merge.current;
  const open = (): string[] => attempt.conflicts.flatMap(({ id }) => (choices[id] === undefined ? id : []));
  while (rest && open().length > 0) {
    for (const id of open()) choices[id] = rest;
    attempt = await merge.attempt(choices);
  }
  const { path } = merge.unmerged;
  const known = new Set([...merge.current.conflicts, ...attempt.conflicts].map(({ id }) => id));
  const unknown = Object.keys(given).find((id) => !known.has(id));
  if (unknown !== undefined) {
    throw new ScenewardError("INVALID_ARGUMENT", `${path} has no conflict ${JSON.stringify(unknown)}.`, {
      next: "list_conflicts gives the ids.",
    });
  }
  if (attempt.unsound) {
    throw new ScenewardError(
      "INVALID_ARGUMENT",
      `With these choices, in ${path} ${attempt.unsound}. Nothing was written.`,
      {
        next: "Choose the same side for the conflicts about those objects, or ask the user to take one side's whole file.",
      },
    );
  }
  return { attempt, choices };
}
