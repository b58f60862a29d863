import { defineChange } from "../../backends/context.ts";
import { prepareFileWrites } from "../../backends/files/file-writes.ts";
import { PlannedChanges } from "../../backends/planned-changes.ts";
import { caveatLines, renamedText } from "./migration-text.ts";
import { planMigration } from "./plan-migration.ts";
import { resolveRename } from "./rename.ts";
import type { MigrateArgs } from "./results.ts";

export const migrateMember = defineChange({
  name: "migrate_member",
  durability: "write-ahead",
  async prepare(args: MigrateArgs, context) {
    // What is read from here on is written back, so nobody else may change the project meanwhile.
    await context.takeProject();
    const index = await context.assets();
    // In a plan, the step that renames the member in its script comes first.
    const types = await (PlannedChanges.of(context)?.types(context) ?? context.types());
    const rename = resolveRename(index, types, args);
    const { migration, writes } = await planMigration(index, rename, context.signal);
    const change = await prepareFileWrites(context, { files: writes });
    return {
      ...change,
      async preview() {
        const { changes, diffs } = await change.preview();
        const summary = writes.length > 0 ? [`Rename ${renamedText(migration)}`] : [];
        return { changes: [...summary, ...caveatLines(migration, 1000), ...changes], diffs };
      },
      apply: async () => ({ ...migration, notImported: (await change.apply()).notImported }),
    };
  },
  target: ({ script }) => script,
});
