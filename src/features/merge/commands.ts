import { defineChange, defineRead } from "../../backends/context.ts";
import { listConflicts } from "./list.ts";
import { type ChoicesOfFile, prepareResolve } from "./resolve.ts";
import { writeChoices } from "./saved-choices.ts";

export const list = defineRead({ name: "list_conflicts", run: listConflicts, target: ({ path }) => path });

export const resolve = defineChange({
  name: "resolve_conflicts",
  durability: "write-ahead",
  prepare: prepareResolve,
  target: ({ path }) => path,
});

/** A revert of `resolve_conflicts` sends it. */
export const restoreChoices = defineChange({
  name: "restore_merge_choices",
  durability: "write-ahead",
  ownRecordsOnly: true,
  prepare: async ({ path, saved }: ChoicesOfFile, { folders }) => ({
    preview: async () => ({ changes: [`Reopen conflicts in ${path}`] }),
    apply: () => writeChoices(folders, path, saved),
  }),
});
