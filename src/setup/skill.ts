import { join } from "node:path";
import { launcherPath } from "./places.ts";
import type { Receipt } from "./receipt.ts";
import type { Outcome } from "./report.ts";
import { lineEndOf, readUtf8 } from "./text-file.ts";

const marker = "<!-- Written by `sceneward init`, which replaces it. Delete this line to keep your own edits. -->";

// It holds no path of this machine, so that a team can commit it.
const skill = `---
name: sceneward
description: Work in this Unity project from the shell, with or without the Editor open. Use it to read scenes, prefabs, references and the console, to compile, edit objects and assets, run tests, and take changes back.
---
${marker}

# Sceneward

In the project's root, \`sceneward\` below stands for \`node ${launcherPath}\` (\`node.exe\` under WSL).
If that file is missing, ask the user to run \`sceneward init\`. If you have Sceneward's MCP tools, prefer them: a sandboxed shell can't reach the Editor.

Each tool is a subcommand in kebab case. \`sceneward --help\` lists them, and \`sceneward COMMAND --help\` gives the flags.
\`--args JSON\` passes all arguments at once, and \`--json\` prints the structured result.
The exit code is 0 for success, 1 for bad news such as compile errors, and 2 for an error, which names the next step.

\`\`\`sh
sceneward ping                        # is the Editor there, and what is open?
sceneward get-tool-details            # every tool, the project's own too
sceneward get-hierarchy --scene Assets/Scenes/Main.unity --max-depth 1
sceneward find-references --asset Assets/Prefabs/Coin.prefab
sceneward compile                     # after editing scripts
sceneward get-console-logs
\`\`\`

- Reads and edits work from files when no Editor answers. For what needs one, ask the user before \`sceneward open\`.
- Change scenes, prefabs and .meta files through the tools, never as text. Name an object by its id or hierarchy path.
- Calls wait out compiles and reloads, and a change never runs twice. Don't retry unless an error says to, and never end Unity.
- When a call is refused or needs the user's consent, stop and tell the user. Don't look for another way.

Make a change of several steps one plan. If a step fails, all of it is taken back. Add \`"dryRun": true\` to preview it.

\`\`\`sh
sceneward run-plan --args '{"steps": [
  {"id": "door", "tool": "create_game_object", "args": {"name": "Door"}},
  {"tool": "add_component", "args": {"target": {"fromStep": "door.id"}, "type": "BoxCollider"}},
  {"tool": "save_scene", "args": {}}]}'
sceneward list-operations
sceneward revert --operation ID       # takes a finished call or plan back
\`\`\`
`;

export function skillFile(root: string, folder: string): string {
  return join(root, folder, "skills", "sceneward", "SKILL.md");
}

export async function installSkill(file: string, receipt: Receipt): Promise<Outcome> {
  const current = readUtf8(file);
  if (current !== undefined && !current.includes(marker)) return { action: "kept", reason: "it is your own" };
  return receipt.write(file, current, skill.replaceAll("\n", lineEndOf(current ?? "")), current !== undefined);
}

export async function removeSkill(file: string, receipt: Receipt): Promise<Outcome | undefined> {
  const current = readUtf8(file);
  if (current === undefined) return undefined;
  return current.includes(marker) ? receipt.takeBack(file, undefined) : { action: "kept", reason: "it is your own" };
}
