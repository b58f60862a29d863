import { basename } from "node:path";
import { defineChange, defineRead } from "../../backends/context.ts";
import { hasCode } from "../../common/errors.ts";
import { version } from "../../common/release.ts";
import { checkScripts } from "../../compiler/check.ts";
import { readCompileReply } from "../../link/compile-result.ts";
import { statusReport } from "../../link/status.ts";

export const status = defineRead({
  name: "editor_status",
  async run(_args: undefined, { editor, folders, operations }) {
    const { events, ...status } = await editor.status();
    const trouble = statusReport(status);
    return {
      state: status.state,
      code: trouble?.code,
      message: trouble?.message ?? "The Editor is ready.",
      next: trouble?.next,
      project: basename(folders.root),
      serverVersion: version,
      editor: status.editor,
      events: [...events],
      interrupted: (await operations.interrupted()).map(({ id, tool, client, status }) => ({
        operation: id,
        tool,
        client,
        resumable: status === "paused",
      })),
    };
  },
});

export const compile = defineChange({
  name: "compile",
  durability: "ledger",
  traceable: true,
  prepare: async ({ clean }: { clean: boolean }, context) => ({
    preview: async () => ({ changes: [], unchecked: "compile can't tell beforehand what it would do." }),
    async apply() {
      try {
        return readCompileReply(await context.editor.change("compile", { clean }));
      } catch (error) {
        if (!hasCode(error, "NO_EDITOR", "SAFE_MODE", "EDITOR_DIED")) throw error;
        return checkScripts(error, clean, context);
      }
    },
  }),
});
