import { clip, listBudget, plural, takeWithinBudget } from "../../common/text-budget.ts";
import { dryRunText, isDryRun } from "../../engine/dry-run.ts";
import type { Family } from "../../engine/family.ts";
import { defineTool, type Tool } from "../../engine/tool.ts";
import type { Toolbox } from "../../engine/toolbox.ts";
import { executePlan } from "./execute.ts";
import { planInput } from "./steps.ts";

function planTools(toolbox: Toolbox): Tool[] {
  const runPlan = defineTool({
    name: "run_plan",
    description:
      'Run any tools as one unit, across compiles: if a step fails, all is reverted. {"fromStep":"door.id"} as a value takes part of an earlier step\'s result. Much faster than single calls.',
    hazard: "write",
    example: `--steps '[{"id": "a", "tool": "create_game_object"}, {"tool": "add_component", "args": {"target": {"fromStep": "a.id"}, "type": "Light"}}]'`,
    listed: "always",
    delegates: true,
    resumable: true,
    input: planInput,
    plan: executePlan,
    text(result) {
      if (isDryRun(result)) return dryRunText(result);
      const outcomes = [...result.steps, ...result.finally];
      const share = Math.max(30, listBudget / outcomes.length);
      const blocks = outcomes.map(({ id, tool, status, result: own }) => {
        const text =
          status === "kept"
            ? "kept from the earlier try"
            : (toolbox.find(tool)?.tool.text(own) ?? JSON.stringify(own) ?? "done");
        const lines = text.split("\n").map((line) => clip(line, 400));
        const shown = takeWithinBudget(lines, (line) => line, share);
        return `${id} ${tool}: ${[...shown, ...(lines.length > shown.length ? [`(${lines.length - shown.length} more lines)`] : [])].join("\n  ")}`;
      });
      const shown = takeWithinBudget(blocks, (block) => block, listBudget + 300);
      const rest = blocks.length > shown.length ? [`${blocks.length - shown.length} more not shown.`] : [];
      return [`${plural(outcomes.length, "step")} succeeded.`, ...shown, ...rest].join("\n");
    },
  });
  return [runPlan];
}

export const plans: Family = { tools: planTools, commands: () => import("../operations/commands.ts") };
