import { defineChange, defineRead } from "../../backends/context.ts";
import { NotRun } from "../../common/delivery.ts";
import { hasCode } from "../../common/errors.ts";
import { statusError } from "../../link/status.ts";
import { fromValue } from "../../link/values.ts";
import { parseFields } from "../../scene/given-value.ts";

export interface CustomCall {
  name: string;
  arguments: Record<string, unknown>;
}

type CustomChange = CustomCall & { hazard: "write" | "danger" };

const whyIrreversible = "the project's own code records no inverse, so more may remain than Sceneward saw it change";

export const read = defineRead({
  name: "read_custom_tool",
  async run(call: CustomCall, { editor }) {
    const reply = await editor.read("readCustomTool", { name: call.name, arguments: parseFields(call.arguments) });
    return { value: fromValue(reply.value) };
  },
  target: ({ name }) => name,
});

export const run = defineChange({
  name: "run_custom_tool",
  durability: "ledger",
  writesAnywhere: true,
  prepare: async ({ name, hazard, arguments: given }: CustomChange, { editor, record }) => ({
    async preview() {
      const status = await editor.status();
      if (status.editor === undefined) throw statusError(status);
      return {
        changes: [`Runs the project's own tool ${name}`],
        notRevertible: `What it does: ${whyIrreversible}.`,
        unchecked: "What it does, and whether the objects that it names exist.",
      };
    },
    async apply() {
      const recordRun = (): Promise<void> =>
        record({ kind: "irreversible", what: `what ${name} did`, why: whyIrreversible });
      const reply = await editor
        .change("runCustomTool", { name, arguments: parseFields(given), admittedAsDanger: hazard === "danger" })
        .catch(async (error: unknown) => {
          if (!(error instanceof NotRun) && hasCode(error, "CODE_FAILED", "CANCELLED")) await recordRun();
          throw error;
        });
      await recordRun();
      return { value: fromValue(reply.value) };
    },
  }),
  hazardOf: ({ hazard }) => hazard,
  target: ({ name }) => name,
});
