import { hasCode } from "../../common/errors.ts";
import { defineCommand } from "../../engine/command.ts";
import { NotRun } from "../../link/delivery.ts";
import { statusError } from "../../link/status.ts";

export interface CustomCall {
  name: string;
  arguments: Record<string, unknown>;
}

type CustomChange = CustomCall & { hazard: "write" | "danger" };

const whyIrreversible = "the project's own code records no inverse, so more may remain than Sceneward saw it change";

export const customTools = {
  read: defineCommand({
    name: "read_custom_tool",
    hazard: "read",
    target: ({ name }: CustomCall) => name,
    async run(call: CustomCall, { editor }) {
      const { fromValue, toValueMap } = await import("../../link/values.ts");
      const reply = await editor.read("readCustomTool", { name: call.name, arguments: toValueMap(call.arguments) });
      return { value: fromValue(reply.value) };
    },
  }),

  run: defineCommand({
    name: "run_custom_tool",
    hazard: "danger",
    hazardOf: ({ hazard }: CustomChange) => hazard,
    writesAnywhere: true,
    target: ({ name }: CustomChange) => name,
    async run({ name, hazard, arguments: given }: CustomChange, { editor, record }) {
      const { fromValue, toValueMap } = await import("../../link/values.ts");
      const recordRun = (): Promise<void> =>
        record({ kind: "irreversible", what: `what ${name} did`, why: whyIrreversible });
      const reply = await editor
        .change("runCustomTool", { name, arguments: toValueMap(given), admittedAsDanger: hazard === "danger" })
        .catch(async (error: unknown) => {
          if (!(error instanceof NotRun) && hasCode(error, "CODE_FAILED", "CANCELLED")) await recordRun();
          throw error;
        });
      await recordRun();
      return { value: fromValue(reply.value) };
    },
    async preview({ name }, { editor }) {
      const status = await editor.status();
      if (status.editor === undefined) throw statusError(status);
      return {
        changes: [`Runs the project's own tool ${name}`],
        notRevertible: `What it does: ${whyIrreversible}.`,
        unchecked: "What it does, and whether the objects that it names exist.",
      };
    },
  }),
};
