import type { Command } from "commander";
import { escapeControls } from "../common/control-characters.ts";
import { print } from "./output.ts";

export function addDiffDriverCommand(program: Command): void {
  program
    .command("diff-driver")
    .description("For Git, as diff.<driver>.command: show one file's changes by object.")
    .argument("<arguments...>", "those that Git appends; put -- before them")
    .action(async (args: string[]) => {
      const { diffForGit } = await import("../features/diff/for-cli.ts");
      // Git's pager passes escape sequences on to the terminal.
      print(escapeControls(await diffForGit(args)));
    });
}
