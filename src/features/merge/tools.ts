import * as z from "zod";
import { moreLine, nextPageLine, someNames } from "../../common/more-lines.ts";
import { pageArguments, pageOf, parseCursor, versionOf } from "../../common/paging.ts";
import { showPath } from "../../common/show-name.ts";
import { oneLine, plural } from "../../common/text-budget.ts";
import { defineTool, type Family, senderFor } from "../../engine/family.ts";
import type { Conflict } from "../../scene/merge/conflict.ts";
import { conflictText } from "../../scene/merge/conflict-text.ts";
import type * as commands from "./commands.ts";
import type { FileStatus, MergeStatus } from "./results.ts";

const send = senderFor<typeof commands>();

interface StatusPage extends Omit<MergeStatus, "files"> {
  totalFiles: number;
  /** Those that have no choice yet. */
  totalConflicts: number;
  /** `open` counts all of a file's conflicts, and `conflicts` holds those of this page. */
  files: (FileStatus & { open: number })[];
  omitted: number;
  nextCursor?: string;
}

const sideNotes = {
  merge: "In this merge, ours is the branch that is checked out.",
  rebase: "In this rebase, ours is the branch being rebased onto, and theirs is the commit being replayed.",
  "cherry-pick": "In this cherry-pick, ours is the branch that is checked out, and theirs is the picked commit.",
  revert: "In this revert, ours is the branch that is checked out, and theirs is without the reverted commit.",
};

function pageOfStatus({ files, ...status }: MergeStatus, args: { limit?: number; cursor?: string }): StatusPage {
  const rows = files.flatMap((file): { file: FileStatus; conflict?: Conflict }[] =>
    file.conflicts.length > 0 ? file.conflicts.map((conflict) => ({ file, conflict })) : [{ file }],
  );
  const cursor = parseCursor(args.cursor);
  const version = versionOf(rows, ({ file, conflict }) => file.path + conflict?.id);
  const { shown, ...page } = pageOf(
    rows.slice(cursor?.offset ?? 0),
    { cursor, limit: args.limit, total: rows.length, version },
    ({ file, conflict }) =>
      (conflict === file.conflicts[0] ? fileLine({ ...file, open: 0 }) : "") + (conflict ? conflictText(conflict) : ""),
  );
  return {
    ...status,
    totalFiles: files.length,
    totalConflicts: rows.filter(({ conflict }) => conflict).length,
    files: [...new Set(shown.map(({ file }) => file))].map((file) => ({
      ...file,
      open: file.conflicts.length,
      conflicts: shown.flatMap((row) => (row.file === file && row.conflict) || []),
    })),
    ...page,
  };
}

function fileLine({ path, open, settled, onDisk, unsound }: StatusPage["files"][number]): string {
  const counts = `${showPath(path)}: ${open} open, ${settled} settled.`;
  if (unsound) return `${counts} As it stands, ${oneLine(unsound)}.`;
  if (onDisk === "edited") return `${counts} The file has been edited since the merge.`;
  if (open > 0) return counts;
  return `${counts} ${onDisk === "written" ? "It is ready for the user to stage." : "resolve_conflicts writes the merged file."}`;
}

function statusText(status: StatusPage, ending: string[]): string {
  const { isRepository, operation, totalFiles, totalConflicts, others } = status;
  if (!isRepository) return "The project is not in a Git repository, so nothing is being merged.";
  const summary = `${plural(totalConflicts, "open conflict")} in ${plural(totalFiles, "unmerged file")}.`;
  const elsewhere = someNames(
    others.map((path) => showPath(path)),
    10,
  );
  return [
    totalFiles === 0 ? "No file of the project is unmerged." : summary,
    ...(operation && totalConflicts > 0 ? [sideNotes[operation]] : []),
    ...status.files.flatMap((file) => [fileLine(file), ...file.conflicts.map(conflictText)]),
    ...ending,
    ...(others.length > 0 ? [`Also unmerged, and to be settled with Git: ${elsewhere}.`] : []),
  ].join("\n");
}

const listConflicts = defineTool({
  name: "list_conflicts",
  description: "List the conflicts of a Git merge, rebase or cherry-pick by object, with their base, ours and theirs.",
  hazard: "read",
  example: "",
  input: () =>
    z.object({ path: z.string().max(1000).optional().describe("Only this folder or file"), ...pageArguments }),
  async *plan({ path, ...page }) {
    return pageOfStatus(yield* send("list_conflicts", { path }), page);
  },
  text: (status) => statusText(status, nextPageLine(status)),
});

const resolveConflicts = defineTool({
  name: "resolve_conflicts",
  description: "Settle conflicts from list_conflicts, and write the merged file. It doesn't stage or commit.",
  hazard: "write",
  example: "--rest ours",
  input: () =>
    z.object({
      path: z.string().max(1000).optional().describe("Only this folder or file"),
      choices: z
        .record(z.string(), z.enum(["ours", "theirs", "both"]))
        .optional()
        .describe("The side to take, by conflict id, for one file"),
      values: z.record(z.string(), z.unknown()).optional().describe("A value of your own, by conflict id"),
      rest: z.enum(["ours", "theirs"]).optional().describe("The side for every conflict that is still open"),
      overwrite: z.boolean().optional().describe("Discard edits made to the file since the merge"),
    }),
  async *plan({ values = {}, ...args }) {
    const own = Object.entries(values).map(([id, value]) => [id, { value }]);
    const choices = { ...args.choices, ...Object.fromEntries(own) };
    const { needsCompile, notImported, ...status } = yield* send("resolve_conflicts", { ...args, choices });
    return { ...pageOfStatus(status, {}), nextCursor: undefined, needsCompile, notImported };
  },
  text: (result) =>
    statusText(result, [
      ...moreLine(result.omitted, { next: "list_conflicts shows them" }),
      ...(result.notImported ? [`Unity has not imported the change: ${result.notImported}`] : []),
      ...(result.needsCompile ? ["Scripts changed, and need a compile."] : []),
    ]),
});

export const merge: Family = {
  tools: () => [listConflicts, resolveConflicts],
  commands: () => import("./commands.ts"),
};
