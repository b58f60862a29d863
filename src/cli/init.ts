import { fileURLToPath } from "node:url";
import { App } from "../app/app.ts";
import { type Flags, readSettings } from "../app/settings.ts";
import { print } from "./output.ts";

export async function init(flags: Flags & { force?: boolean; json?: boolean }): Promise<void> {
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
