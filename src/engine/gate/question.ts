import { escapeControls } from "../../common/control-characters.ts";
import { oneLine, plural } from "../../common/text-budget.ts";
import { argumentsText, quoted, toolsText } from "../call-text.ts";
import type { Tool } from "../tool.ts";

/** A call, or a step of a plan, that can't run without a person's approval. */
export interface Need {
  tool: string;
  why: string;
  /** The id or number of a plan's step. */
  step?: string;
  call?: { tool: Pick<Tool, "hazard" | "custom">; args: unknown };
}

export interface QuestionParts {
  needs: readonly Need[];
  /** What a dry run says that the whole call would change. */
  changes?: string;
  /** The tools of a plan's steps. */
  planned?: readonly string[];
}

/** What a person reads before answering: what needs approval and why, then what would change, then the rest. */
export function questionText({ needs, changes, planned }: QuestionParts): string {
  const blocks = needs.flatMap(({ tool, why, step, call }, index) => {
    const isRepeat = needs.slice(0, index).some((earlier) => earlier.why === why);
    // The diff shows a file's new content better than the argument does. Code is always shown whole.
    const foldsTexts = changes !== undefined && call?.tool.hazard === "write" && !call.tool.custom;
    return [
      `${step === undefined ? tool : `Step ${oneLine(step)} (${tool})`} needs your approval${isRepeat ? " too." : `. ${why}`}`,
      call ? argumentsText(call.args, { foldsTexts }) : "",
    ];
  });
  if (changes !== undefined) blocks.push(`${planned ? "The plan" : "It"} would change this:`, quoted(changes));
  if (planned) blocks.push(`The plan has ${plural(planned.length, "step")}: ${toolsText(planned, 20)}.`);
  return escapeControls(blocks.filter((block) => block.trim() !== "").join("\n\n"));
}
