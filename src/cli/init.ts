import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { App } from "../app/app.ts";
import { type Flags, readSettings } from "../app/settings.ts";
import { print } from "./output.ts";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("Install or update the Unity package in the project.")
    .option("--force", "also over a newer package, or in a project older than Unity 2022.3")
    .action((_options, command: Command) => init(command.optsWithGlobals()));
}

async function init(flags: Flags & { force?: boolean; json?: boolean }): Promise<void> {
  // Every file of the bundle lies in dist, beside unity.
  const source = fileURLToPath(new URL("../unity", import.meta.url));
  const installation = await new App(readSettings(flags, process.env)).install(source, flags.force === true);
  const { action, version, path, previousVersion, backup } = installation;
  if (flags.json) print(JSON.stringify(installation));
  else if (action === "unchanged") print(`${path} ${version} is already installed.`);
  else {
    const replaced = `Updated ${path} from ${previousVersion ?? "an unknown version"} to ${version}. The old copy is in ${backup}.`;
    print(action === "updated" ? replaced : `Installed ${path} ${version}.`);
    print("Open the project in Unity, or click on Unity if it is open, so that it imports the package.");
  }
}
