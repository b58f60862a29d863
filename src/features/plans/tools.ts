import { dryRunText, isDryRun } from "../../engine/dry-run.ts";
import { defineTool, type Family } from "../../engine/family.ts";
import type { Tool } from "../../engine/tool.ts";
import type { Toolbox } from "../../engine/toolbox.ts";
import { executePlan } from "./execute.ts";
import { planInput } from "./steps.ts";
import { planText } from "./text.ts";

function planTools(toolbox: Toolbox): Tool[] {
  const runPlan = defineTool({
    name: "run_plan",
    description:
      'Run any tools as one unit, across compiles: if a step fails, all is reverted. {"fromStep":"door.id"} as a value takes part of an earlier step\'s result, and "find.objects[*].id" a list. Much faster than single calls.',
    hazard: "write",
    example: `--steps '[{"id": "a", "tool": "create_game_object"}, {"tool": "add_component", "args": {"target": {"fromStep": "a.id"}, "type": "Light"}}]'`,
    help: { steps: "The calls to make, in order" },
    listed: "always",
    delegates: true,
    resumable: true,
    input: planInput,
    plan: executePlan,
    text: (result) => (isDryRun(result) ? dryRunText(result) : planText(result, toolbox)),
  });
  return [runPlan];
}

export const plans: Family = { tools: planTools, commands: () => import("../operations/commands.ts") };
