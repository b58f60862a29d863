import type { Command } from "commander";
import { emphasis, exitCodes, print } from "./output.ts";
import { withApp } from "./with-workspace.ts";

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("Check the whole set-up with a real round trip, and give the cure for each fault.")
    .action((_options, command: Command) => {
      const flags = command.optsWithGlobals();
      return withApp(flags, async (app) => {
        const { runDoctor } = await import("../setup/doctor.ts");
        const findings = await runDoctor(app, process.env);
        const lines = findings.flatMap(({ check, status, detail, cure }) => {
          const line = `${status.padEnd(8)}${check.padEnd(15)}${detail}`;
          return [status === "fault" ? emphasis(line) : line, ...(cure ? [`${"".padEnd(23)}${cure}`] : [])];
        });
        print(flags.json ? JSON.stringify({ findings }) : lines.join("\n"));
        if (findings.some(({ status }) => status === "fault")) process.exitCode = exitCodes.findings;
      });
    });
}
