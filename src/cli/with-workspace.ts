import { existsSync } from "node:fs";
import { join } from "node:path";
import { App } from "../app/app.ts";
import { openWorkspace } from "../app/open-workspace.ts";
import { type Flags, readSettings } from "../app/settings.ts";
import type { Workspace } from "../app/workspace.ts";
import { plainLayout } from "../common/folders.ts";

export function withApp(flags: Flags, work: (app: App) => Promise<void>): Promise<void> {
  return useAndClose(new App(readSettings(flags, process.env)), work);
}

/** Works in a Unity project, or in a folder where a program has used the library. */
export function withWorkspace(flags: Flags, work: (workspace: Workspace) => Promise<void>): Promise<void> {
  const hasJournal = (folder: string): boolean => existsSync(join(folder, plainLayout.state));
  return useAndClose(openWorkspace(readSettings(flags, process.env, hasJournal)), work);
}

async function useAndClose<One extends Workspace>(
  workspace: One,
  work: (workspace: One) => Promise<void>,
): Promise<void> {
  workspace.host.nameClient?.("cli");
  try {
    await work(workspace);
  } finally {
    await workspace.close();
  }
}
