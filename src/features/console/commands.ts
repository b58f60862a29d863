import { defineChange, defineRead } from "../../backends/context.ts";
import { readConsole } from "./read-console.ts";

export const read = defineRead({ name: "read_console", run: readConsole });

export const clear = defineChange({
  name: "clear_console",
  durability: "ledger",
  traceable: true,
  prepare: async (_: undefined, { editor }) => ({
    preview: async () => ({ changes: ["Clear the Console"] }),
    apply: async () => ({ cleared: (await editor.change("clearConsole", {})).cleared }),
  }),
});
