import { type Command, Option } from "commander";
import type { Flags } from "../app/settings.ts";
import { escapeControls } from "../common/control-characters.ts";
import { hasCode } from "../common/errors.ts";
import { collect } from "./common-flags.ts";
import { exitCodes, print, printProblem, printProgress, reportFailure } from "./output.ts";
import { withApp } from "./with-workspace.ts";

interface SelfTestFlags extends Flags {
  only?: string[];
  ignoreUnsavedAssets?: boolean;
  clean?: boolean;
  guard?: boolean;
  json?: boolean;
}

export function addSelfTestCommand(program: Command): void {
  program
    .command("selftest")
    .description("Try the tools in the open Editor, in a scratch scene, and print a report. Takes about two minutes.")
    .option("--only <probe>", "run only this probe; repeatable", collect)
    .option("--ignore-unsaved-assets", "run although Unity marks assets as unsaved; they stay as they are")
    .addOption(new Option("--clean", "only remove what a self-test that was cut off has left").conflicts("only"))
    .addOption(new Option("--guard").hideHelp())
    .action(async (_options, command: Command) => {
      const flags = command.optsWithGlobals<SelfTestFlags>();
      await selfTest(flags).catch((error) => {
        if (!hasCode(error, "CANCELLED")) throw error;
        reportFailure(error.report(), flags.json === true);
        process.exitCode = exitCodes.cancelled;
      });
    });
}

async function selfTest(flags: SelfTestFlags): Promise<void> {
  const selftest = await import("../setup/selftest/index.ts");
  // Running the command approves its work, as --allow does. The policy's denials still apply.
  await withApp({ ...flags, allow: [...selftest.usedTools] }, async (app) => {
    if (flags.guard) return selftest.guard(app, process.stdin);
    const interrupt = new AbortController();
    // Only the first, so that a second Ctrl+C ends the process at once. The guard process then cleans up.
    for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interrupt.abort());
    const options = { signal: interrupt.signal, onProgress: process.stderr.isTTY ? printProgress : () => {} };
    if (flags.clean) {
      const cleanUp = await selftest.cleanUpEarlierRun(app, options);
      const text = cleanUp ? selftest.cleanUpLines(cleanUp).join("\n") : "No self-test has left anything.";
      print(flags.json ? JSON.stringify({ cleanUp: cleanUp ?? null }) : escapeControls(text));
      if (cleanUp?.problems.length) process.exitCode = exitCodes.error;
      return;
    }
    const guardArguments = [...process.execArgv, ...process.argv.slice(1), "--guard"];
    const { report, privateNotes } = await selftest.runSelfTest(app, { ...flags, ...options, guardArguments });
    for (const note of privateNotes) printProblem(note);
    print(flags.json ? JSON.stringify(report) : escapeControls(selftest.reportText(report)));
    if (interrupt.signal.aborted) process.exitCode = exitCodes.cancelled;
    else if (report.stopped || report.cleanUp.problems.length > 0) process.exitCode = exitCodes.error;
    else if (report.probes.some(({ status }) => status === "differs")) process.exitCode = exitCodes.findings;
  });
}
