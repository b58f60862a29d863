import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { type Flags, readSettings } from "../app/settings.ts";
import { ScenewardError } from "../common/errors.ts";
import { type Report, reportText, type Setup } from "../setup/report.ts";
import { collect } from "./common-flags.ts";
import { exitCodes, print } from "./output.ts";

export interface SetupFlags extends Flags {
  dryRun?: boolean;
  json?: boolean;
}

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("Install or update the Unity package and the skill, and set up your MCP clients.")
    .option(
      "--client <name>",
      "claude-code, claude-desktop, cursor, vscode, codex, gemini, windsurf, all or none; repeatable (default: those found)",
      collect,
    )
    .option("--files-only", "install no package in Unity, so that agents use only the project's files")
    .option("--no-files-only", "install the package after an earlier --files-only")
    .option("--git", "also install the merge and diff drivers, for this clone only")
    .option("--dry-run", "list the files that would change, and change none")
    .option("--force", "also over a newer release, or in a project older than Unity 2022.3")
    .addHelpText("after", "\nExamples:\n  sceneward init --dry-run\n  sceneward init --client claude-code,cursor")
    .action(async (_options, command: Command) => {
      const flags = command.optsWithGlobals<
        SetupFlags & { client?: string[]; force?: boolean; filesOnly?: boolean; git?: boolean }
      >();
      const { init } = await import("../setup/init.ts");
      await runSetup(flags, (setup) =>
        init({
          ...setup,
          clients: flags.client,
          force: flags.force === true,
          filesOnly: flags.filesOnly,
          git: flags.git,
        }),
      );
    });
}

/** What `init` and `uninstall` have in common. */
export async function runSetup(flags: SetupFlags, work: (setup: Setup) => Promise<Report>): Promise<void> {
  const { root, readOnly } = readSettings(flags, process.env);
  const dryRun = flags.dryRun === true;
  if (readOnly && !dryRun)
    throw new ScenewardError("READ_ONLY", "This changes the project, and Sceneward is set to read only.", {
      next: "Preview it with --dry-run.",
    });
  // Every file of the bundle lies in dist.
  const source = fileURLToPath(new URL("..", import.meta.url));
  const report = await work({ root, source, env: process.env, dryRun });
  print(flags.json ? JSON.stringify(report) : reportText(report));
  if (report.changes.some(({ action }) => action === "failed")) process.exitCode = exitCodes.findings;
}
