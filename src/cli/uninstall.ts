import type { Command } from "commander";
import { runSetup, type SetupFlags } from "./init.ts";

export function addUninstallCommand(program: Command): void {
  program
    .command("uninstall")
    .description("Take out what init put in. The journal, snapshots and policy stay unless you purge them.")
    .option("--dry-run", "list the files that would change, and change none")
    .option("--purge", "also delete the journal, snapshots, settings and ProjectSettings/Sceneward.json")
    .action(async (_options, command: Command) => {
      const flags = command.optsWithGlobals<SetupFlags & { purge?: boolean }>();
      const { uninstall } = await import("../setup/uninstall.ts");
      await runSetup(flags, (setup) => uninstall({ ...setup, purge: flags.purge === true }));
    });
}
