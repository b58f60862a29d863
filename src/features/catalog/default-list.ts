import { estimateTokens } from "../../common/text-budget.ts";
import type { OfferedTool, Toolbox } from "../../engine/toolbox.ts";

const mostListed = 24;

const always = [
  "ping",
  "get_hierarchy",
  "find_game_objects",
  "inspect",
  "find_references",
  "get_console_logs",
  "compile",
  "create_game_object",
  "add_component",
  "set_properties",
  "save_scene",
  "write_file",
  "run_tests",
  "execute_code",
  "run_plan",
  "revert",
  "get_result",
  "get_tool_details",
  "call_tool",
];

/** These give their places, and their tokens, to the project's own tools. The last goes first. */
const whileThereIsRoom = ["unity_search", "set_play_mode", "screenshot", "query", "delete_objects"];

function costOf({ tool, schema }: OfferedTool): number {
  return estimateTokens(JSON.stringify([tool.name, tool.description, schema]));
}

/** The tools that a client is shown unless it asks for all. Every other can be called all the same. */
export function defaultList(toolbox: Toolbox): OfferedTool[] {
  const named = (names: string[]): OfferedTool[] => names.flatMap((name) => toolbox.find(name) ?? []);
  const listed = named(always);
  const optional = named(whileThereIsRoom);
  if (toolbox.custom().length === 0) return [...listed, ...optional];
  let room = optional.reduce((sum, offered) => sum + costOf(offered), 0);
  for (const offered of [...toolbox.custom(), ...optional]) {
    const cost = costOf(offered);
    if (cost > room || listed.length === mostListed) continue;
    listed.push(offered);
    room -= cost;
  }
  return listed;
}
