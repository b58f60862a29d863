import type { Command } from "commander";

export function addCommonFlags(program: Command): void {
  program
    .option("--project <dir>", "the Unity project (default: the one that holds the working folder)")
    .option("--read-only", "refuse every change")
    .option("--allow <tool>", "approve a dangerous tool; repeatable", (tool, others: string[] = []) => [
      ...others,
      tool,
    ])
    .option("--json", "print the structured result");
}
