import { Command } from "commander";
import { version } from "../common/release.ts";
import { addCommonFlags } from "./common-flags.ts";
import { addInitCommand } from "./init.ts";
import { exitCodes } from "./output.ts";
import { addServeCommand } from "./serve.ts";
import { addToolCommands } from "./tool-command.ts";

export function createProgram(): Command {
  const program = new Command("sceneward")
    .description("Lets AI agents work in a Unity project safely. Reads need no Editor.")
    .version(version)
    .configureHelp({ showGlobalOptions: true })
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? exitCodes.success : exitCodes.error));
  addCommonFlags(program);
  addServeCommand(program);
  addInitCommand(program);
  program.commandsGroup("Tools:");
  addToolCommands(program);
  return program;
}
