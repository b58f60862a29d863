import { type GetPromptResult, type Prompt, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { didYouMean } from "../common/nearest-name.ts";
import { clip } from "../common/text-budget.ts";

interface PromptTemplate extends Prompt {
  steps(args: Record<string, string | undefined>): string[];
}

const templates: PromptTemplate[] = [
  {
    name: "fix_compile_errors",
    description: "Compile the project's scripts, and fix the errors until it compiles.",
    steps: () => [
      "Make this Unity project's scripts compile.",
      "1. Call compile. If the Editor is in Safe Mode, get_console_logs has the errors too.",
      "2. Fix the first error in each file at its cause; later ones often follow from it. Don't delete or comment out code to silence one.",
      "3. Keep the names of serialized fields and script files: scenes and prefabs refer to them.",
      "4. Call compile again until it succeeds, then say what you changed and why.",
    ],
  },
  {
    name: "diagnose_problem",
    description: "Find the cause of an error or of wrong behaviour, from the Console, the logs and the scene.",
    arguments: [{ name: "symptom", description: "What goes wrong; by default, the Console's newest error" }],
    steps: ({ symptom }) => [
      `Find the cause of this in the Unity project: ${symptom || "the Console's newest error"}`,
      "1. Call ping for the Editor's state, then get_console_logs with stackTraces.",
      "2. Read the scripts that the trace names. Find the objects that use them with get_hierarchy and find_references, and check their fields for missing references.",
      '3. If that is not enough, add Sceneward.AILogger.Log("debug", value) to the script, compile, have the problem reproduced, and read it with get_log_by_name. Take those lines out afterwards.',
      "4. Report the cause, the evidence for it, and the smallest fix.",
    ],
  },
  {
    name: "check_asset_use",
    description: "Learn what would break if an asset were changed or deleted.",
    arguments: [{ name: "asset", description: "The asset's path or GUID", required: true }],
    steps: ({ asset }) => [
      `Find out what depends on this Unity asset, and change nothing: ${asset}`,
      "1. Call find_references for it, and again for each prefab or material among the results.",
      "2. Search the scripts for its name: what is loaded by a string, as with Resources.Load, leaves no reference in a file.",
      "3. Report the scenes, prefabs and scripts that would be affected, and whether it is safe to delete.",
    ],
  },
];

export const prompts: Prompt[] = templates.map(({ steps, ...prompt }) => prompt);

export function getPrompt(name: string, args: Record<string, string> = {}): GetPromptResult {
  const template = templates.find((candidate) => candidate.name === name);
  if (template === undefined) {
    const hint = didYouMean(
      name,
      prompts.map((prompt) => prompt.name),
    );
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no prompt ${clip(name, 80)}.${hint}`);
  }
  const missing = template.arguments?.find((argument) => argument.required && !args[argument.name]);
  if (missing) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `${name} needs the argument ${missing.name}.`);
  const text = template.steps(args).join("\n");
  return { description: template.description, messages: [{ role: "user", content: { type: "text", text } }] };
}
