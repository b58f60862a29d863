import { basename } from "node:path";
import { hasCode } from "../../common/errors.ts";
import { version } from "../../common/release.ts";
import { defineCommand } from "../../engine/command.ts";
import { statusReport } from "../../link/status.ts";

export const control = {
  status: defineCommand({
    name: "editor_status",
    hazard: "read",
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
        interrupted: (await operations.interrupted()).map(({ id, tool, client }) => ({ operation: id, tool, client })),
      };
    },
  }),

  compile: defineCommand({
    name: "compile",
    hazard: "write",
    async run({ clean }: { clean: boolean }, context) {
      const { readCompileReply } = await import("../../link/compile-result.ts");
      try {
        return readCompileReply(await context.editor.change("compile", { clean }));
      } catch (error) {
        if (!hasCode(error, "NO_EDITOR", "SAFE_MODE", "EDITOR_DIED")) throw error;
        const { checkScripts } = await import("../../compiler/check.ts");
        return checkScripts(error, clean, context);
      }
    },
  }),
};
