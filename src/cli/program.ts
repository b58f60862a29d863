import { Command } from "commander";
import { version } from "../common/release.ts";
import { Toolbox } from "../engine/toolbox.ts";
import { tools } from "../tools/index.ts";
import { init } from "./init.ts";
import { exitCodes } from "./output.ts";
import { serve } from "./serve.ts";
import { addToolCommand } from "./tool-command.ts";

export function createProgram(): Command {
  const program = new Command("sceneward")
    .description("Lets AI agents work in a Unity project safely. Reads need no Editor.")
    .version(version)
    .option("--project <dir>", "the Unity project (default: the one that holds the working folder)")
    .option("--read-only", "refuse every change")
    .option("--allow <tool>", "approve a dangerous tool; repeatable", (tool, others: string[] = []) => [
      ...others,
      tool,
    ])
    .option("--json", "print the structured result")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? exitCodes.success : exitCodes.error));

  program
    .command("serve")
    .description("Serve MCP on standard input and output, or REST with --http.")
    .option("--http", "serve on 127.0.0.1, with the bearer token of SCENEWARD_TOKEN or a generated one")
    .option("--port <n>", "for --http (default: PORT, else 8080)")
    .option("--wait <seconds>", "how long a call may take before it answers with its operation's id", "40")
    .action((_options, command: Command) => serve(command.optsWithGlobals()));

  program
    .command("init")
    .description("Install or update the Unity package in the project.")
    .option("--force", "also over a newer package, or in a project older than Unity 2022.3")
    .action((_options, command: Command) => init(command.optsWithGlobals()));

  program.commandsGroup("Tools:");
  for (const offered of new Toolbox(tools).all()) addToolCommand(program, offered);
  return program;
}
