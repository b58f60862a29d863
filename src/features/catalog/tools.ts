import * as z from "zod";
import { ScenewardError } from "../../common/errors.ts";
import { someNames } from "../../common/more-lines.ts";
import { takeWithinBudget } from "../../common/text-budget.ts";
import { defineTool, type Family } from "../../engine/family.ts";
import type { Tool } from "../../engine/tool.ts";
import type { Toolbox } from "../../engine/toolbox.ts";
import { defaultList } from "./default-list.ts";

/** The two tools that reach every other, also from a client that never lists tools a second time. */
function catalogTools(toolbox: Toolbox): Tool[] {
  const getToolDetails = defineTool({
    name: "get_tool_details",
    description:
      "List all tools, or give the arguments of some. More exist than are listed: C#, tests, screenshots, profiling, prefabs, files, renames, merges, builds, the project's own.",
    hazard: "read",
    example: "--names move_asset",
    help: { names: "The tools whose arguments to show; with none, it lists all tools" },
    listed: "always",
    delegates: true,
    input: () => z.object({ names: z.array(z.string().max(100)).max(200).optional() }),
    async *plan({ names }) {
      const chosen = names?.length ? names.map((name) => toolbox.get(name)) : toolbox.all();
      const tools = chosen.map(({ tool: { name, description, hazard, custom }, schema }) => ({
        name,
        description,
        hazard,
        custom,
        inputSchema: names?.length ? schema : undefined,
      }));
      return { tools, problems: names?.length ? [] : [...toolbox.problems] };
    },
    text({ tools: all, problems }) {
      // A client has the descriptions of these already.
      const isWholeList = !all[0]?.inputSchema;
      const listed = isWholeList ? defaultList(toolbox).map(({ tool }) => tool.name) : [];
      const tools = all.filter(({ name }) => !listed.includes(name));
      const lines = tools.map(({ name, description, hazard, inputSchema }) =>
        inputSchema
          ? `${name} (${hazard}): ${description}\n  ${JSON.stringify(inputSchema)}`
          : `${name}: ${description.split(/(?<=\.) /)[0]}`,
      );
      const shown = takeWithinBudget(lines, (line) => line, 2600);
      const rest = tools.slice(shown.length).map(({ name }) => name);
      const namesThatFit = takeWithinBudget(rest, (name) => name, 700).length;
      return [
        ...(isWholeList ? [`In the default list: ${listed.join(", ")}`] : []),
        ...shown,
        ...(rest.length > 0 ? [`Also: ${someNames(rest, namesThatFit)}`] : []),
        ...takeWithinBudget(
          problems.map((problem) => `Broken: ${problem}`),
          (line) => line,
          400,
        ),
        isWholeList ? "Give names for their arguments; call any with call_tool." : "Call any of them with call_tool.",
      ].join("\n");
    },
  });

  const callTool = defineTool({
    name: "call_tool",
    description: "Call any tool by name, listed or not.",
    hazard: "danger",
    example: `--tool get_dependencies --args '{"asset": "Coin.prefab"}'`,
    help: { tool: "The tool's name", args: "Its arguments" },
    listed: "always",
    delegates: true,
    input: () => z.object({ tool: z.string().max(100), args: z.record(z.string(), z.unknown()).optional() }),
    forward: (call) => call,
    plan() {
      throw new ScenewardError("INTERNAL", "call_tool has no plan: the engine makes the call that it names.");
    },
    text: () => "",
  });

  return [getToolDetails, callTool];
}

export const catalog: Family = { tools: catalogTools };
