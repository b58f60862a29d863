import type { Command } from "commander";
import { escapeControls } from "../common/control-characters.ts";
import { exitCodes, print } from "./output.ts";

export function addMergeDriverCommand(program: Command): void {
  program
    .command("merge-driver")
    .description("Merge three versions of a scene, prefab or asset into OURS, as Git's merge driver. Needs no project.")
    .argument("<base>", "the common ancestor")
    .argument("<ours>", "our version, which the result replaces")
    .argument("<theirs>", "their version")
    .argument("[path]", "the file's name, for messages")
    .action(
      async (base: string, ours: string, theirs: string, path: string | undefined, _options, command: Command) => {
        const { driverText, runMergeDriver } = await import("../features/merge/driver.ts");
        const outcome = await runMergeDriver({ base, ours, theirs }, path ?? ours);
        const text = driverText(outcome);
        if (command.optsWithGlobals<{ json?: boolean }>().json) print(JSON.stringify(outcome));
        else if (text) print(escapeControls(text));
        if (!outcome.merged) process.exitCode = exitCodes.findings;
      },
    );
}
