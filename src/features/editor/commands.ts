import { basename } from "node:path";
import { defineChange, defineRead } from "../../backends/context.ts";
import { hasCode } from "../../common/errors.ts";
import { version } from "../../common/release.ts";
import { checkScripts, requireLastBuild } from "../../compiler/check.ts";
import { readCompileReply } from "../../link/compile-result.ts";
import { statusError, statusReport } from "../../link/status.ts";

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

/** In these states the scripts are checked with no Editor. */
const checkedAlone = ["NO_EDITOR", "SAFE_MODE", "EDITOR_DIED"] as const;

export const compile = defineChange({
  name: "compile",
  durability: "ledger",
  traceable: true,
  hasFallback: true,
  prepare: async ({ clean }: { clean: boolean }, context) => ({
    async preview() {
      const absence = statusError(await context.editor.status());
      if (absence) {
        if (!hasCode(absence, ...checkedAlone)) throw absence;
        requireLastBuild(absence, context.folders.root);
        // A check writes nothing into the project.
        if (context.dryRun) context.dryRun.foresight.isSeenByLaterSteps = true;
      }
      return { changes: [], unchecked: "Whether the scripts compile." };
    },
    async apply() {
      try {
        return readCompileReply(await context.editor.change("compile", { clean }));
      } catch (error) {
        if (!hasCode(error, ...checkedAlone)) throw error;
        return checkScripts(error, clean, context);
      }
    },
  }),
});
