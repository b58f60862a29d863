import type * as z from "zod";
import { clip, listBudget, takeWithinBudget } from "../../common/text-budget.ts";
import { type Family, senderFor } from "../../engine/family.ts";
import type { Hazard } from "../../engine/msg.ts";
import type { Tool } from "../../engine/tool.ts";
import type * as commands from "./commands.ts";

const send = senderFor<typeof commands>();

const pieces = /.{1,200}/gsu;

/** One of the project's own tools. */
export function customTool(
  { name, description, hazard }: { name: string; description: string; hazard: Hazard },
  input: () => z.ZodObject,
): Tool<z.ZodObject, { value: unknown }> {
  return {
    name,
    description,
    hazard,
    custom: true,
    risk: "It is one of the project's own tools and is not declared safe. It can't be wholly reverted.",
    input,
    async *plan(args) {
      const call = { name, arguments: args };
      return yield* hazard === "read" ? send("read_custom_tool", call) : send("run_custom_tool", { ...call, hazard });
    },
    text({ value }) {
      if (value === null) return `${name} is done.`;
      const whole = typeof value === "string" ? value : JSON.stringify(value);
      const shown = takeWithinBudget(whole.match(pieces) ?? [], (piece) => piece, listBudget).join("");
      const more = shown.length < whole.length ? "\nAsk the tool for less, or call it with the CLI's --json." : "";
      // Never bare: Gemini CLI fails a call whose text is a JSON array or number.
      return `${name}: ${clip(whole, shown.length)}${more}`;
    },
  };
}

/** Its tools are the project's own, so `CustomToolWatcher` puts them in the toolbox as they come and go. */
export const customTools: Family = { tools: () => [], commands: () => import("./commands.ts") };
