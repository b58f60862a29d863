import { estimateTokens } from "../../common/text-budget.ts";
import type { OfferedTool, Toolbox } from "../../engine/toolbox.ts";

const mostListed = 24;
/** The estimate errs higher for our tools than it may for a project's, so theirs can't have all the room that ours leave. */
const mostCustomTokens = 500;

function costOf({ tool, schema }: OfferedTool): number {
  return estimateTokens(JSON.stringify([tool.name, tool.description, schema]));
}

/** The tools that a client is shown unless it asks for all. Every other can be called all the same. */
export function defaultList(toolbox: Toolbox): OfferedTool[] {
  const listed = toolbox.all().filter(({ tool }) => tool.listed === "always");
  const optional = toolbox
    .all()
    .flatMap((offered) => (typeof offered.tool.listed === "object" ? { offered, ...offered.tool.listed } : []))
    .sort((a, b) => a.rank - b.rank)
    .map(({ offered }) => offered);
  if (toolbox.custom().length === 0) return [...listed, ...optional];
  let room = optional.reduce((sum, offered) => sum + costOf(offered), 0);
  let customRoom = mostCustomTokens;
  for (const offered of [...toolbox.custom(), ...optional]) {
    const cost = costOf(offered);
    if (cost > (offered.tool.custom ? customRoom : room) || listed.length === mostListed) continue;
    listed.push(offered);
    room -= cost;
    customRoom -= cost;
  }
  return listed;
}
