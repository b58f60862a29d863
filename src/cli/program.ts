import { Command, Option } from "commander";
import { version } from "../common/release.ts";
import { firstProject } from "../setup/project-from.ts";
import { addApproveCommand } from "./approve.ts";
import { addCommonFlags, collect } from "./common-flags.ts";
import { addDiffDriverCommand } from "./diff-driver.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addInitCommand } from "./init.ts";
import { addLogCommand } from "./log.ts";
import { addMergeDriverCommand } from "./merge-driver.ts";
import { addOpenCommand } from "./open.ts";
import { exitCodes } from "./output.ts";
import { addPlanCommand } from "./plan.ts";
import { addSelfTestCommand } from "./selftest.ts";
import { addServeCommand } from "./serve.ts";
import { addToolCommands } from "./tool-command.ts";
import { addUninstallCommand } from "./uninstall.ts";

export function createProgram(): Command {
  const program = new Command("sceneward")
    .description("Lets AI agents work in a Unity project safely. Most tools need no Editor.")
    .version(version)
    .addHelpText("afterAll", ({ command }) => (command.parent ? commonFlagsText(command.parent) : ""))
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? exitCodes.success : exitCodes.error));
  addCommonFlags(program);
  addProjectFromFlag(program);
  addServeCommand(program);
  addInitCommand(program);
  addUninstallCommand(program);
  addOpenCommand(program);
  addDoctorCommand(program);
  addSelfTestCommand(program);
  addPlanCommand(program);
  addLogCommand(program);
  addApproveCommand(program);
  addDiffDriverCommand(program);
  addMergeDriverCommand(program);
  program.commandsGroup("Tools:");
  addToolCommands(program, process.argv.slice(2));
  return program;
}

/** With no explanations, which would bury the subcommand's own. */
function commonFlagsText({ options }: Command): string {
  const flags = options.filter(({ hidden }) => !hidden).map((option) => `  ${option.flags}`);
  return ["", "Options of every command, which `sceneward --help` explains:", ...flags].join("\n");
}

/** For the entries that `init` writes: not every client starts a server in the folder that it has open. */
function addProjectFromFlag(program: Command): void {
  const option = new Option("--project-from <dir>").argParser(collect);
  program.addOption(option.hideHelp()).hook("preAction", () => {
    const { project, projectFrom } = program.opts<{ project?: string; projectFrom?: string[] }>();
    if (project !== undefined || projectFrom === undefined) return;
    program.setOptionValue("project", firstProject(projectFrom));
  });
}
