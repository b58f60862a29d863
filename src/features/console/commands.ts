import { defineCommand } from "../../engine/command.ts";
import type { ConsoleQuery } from "./read-console.ts";

export const editorConsole = {
  read: defineCommand({
    name: "read_console",
    hazard: "read",
    async run(query: ConsoleQuery, context) {
      const { readConsole } = await import("./read-console.ts");
      return readConsole(query, context);
    },
  }),

  clear: defineCommand({
    name: "clear_console",
    hazard: "write",
    async run(_args: undefined, { editor }) {
      const { cleared } = await editor.change("clearConsole", {});
      return { cleared };
    },
  }),
};
