import type { Command } from "commander";

/** Commander's parser for a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addCommonFlags(program: Command): void {
  program
    .option("--project <dir>", "the Unity project (default: the one that holds the working folder)")
    .option("--read-only", "refuse every change")
    .option("--allow <tool>", "approve a dangerous tool; repeatable", collect)
    .option("--json", "print the structured result")
    .option("--config <file>", "settings in JSON (default: UserSettings/Sceneward/config.json)")
    .option("--unity-host <name>", "the Editor's machine (default: UNITY_HOST, else this one)")
    .option("--unity-port <n>", "the Editor's port (default: UNITY_PORT, UNITY_TCP_PORT, else its endpoint file)")
    .option("--unity-project-root <path>", "the Editor's path for the project, if it differs (UNITY_PROJECT_ROOT)")
    .option("--log-level <level>", "of Sceneward's own log (default: LOG_LEVEL, else info)")
    .option("--node-env <mode>", "production, development or test (default: NODE_ENV, else production)");
}
