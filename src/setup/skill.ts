import { join } from "node:path";
import { launcherPath } from "./places.ts";
import type { Receipt } from "./receipt.ts";
import type { Outcome } from "./report.ts";
import { lineEndOf, readUtf8 } from "./text-file.ts";

const marker = "<!-- Written by `sceneward init`, which replaces it. Delete this line to keep your own edits. -->";

// It holds no path of this machine, so that a team can commit it.
const skill = `---
name: sceneward
description: Work in this Unity project from the shell, with or without the Editor open. Use it to read and edit scenes, prefabs and assets, find references, check, compare and merge a project, compile, play-test, and take changes back.
---
${marker}

# Sceneward

In the project's root, \`sceneward\` below stands for \`node ${launcherPath}\` (\`node.exe\` under WSL).
If that file is missing, ask the user to run \`sceneward init\`. If you have Sceneward's MCP tools, prefer them: a sandboxed shell can't reach the Editor.

Each tool is a subcommand in kebab case. \`sceneward --help\` lists them, and \`sceneward COMMAND --help\` gives the flags.
\`--args JSON\` passes all arguments at once, and \`--json\` prints the structured result.
The exit code is 0 for success, 1 for bad news such as compile errors, and 2 for an error, which names the next step.

- Change scenes, prefabs and .meta files through the tools, never as text. Name an object by its id or hierarchy path.
- Every change takes \`--dry-run\`, and its answer ends with its operation's id.
- Calls wait out compiles and reloads, and a change never runs twice. Don't retry unless an error says to, and never end Unity.
- When a call is refused or needs the user's consent, stop and tell the user. Don't look for another way.

## With or without the Editor

With no Editor, these read and edit the saved files, and an edit is saved at once. With one, finish with \`save-scene\`.

\`\`\`sh
sceneward get-project-info            # start here
sceneward ping                        # is the Editor there, and what is open?
sceneward get-hierarchy --scene Main --max-depth 1
sceneward inspect --target Player
sceneward find-game-objects --components Pickup --where 'points>1' --everywhere
sceneward find-references --asset Pickup.cs   # or --method, --field, --tag, --layer; do this before a rename or a deletion
sceneward set-properties --target Player --properties '{"mass": 5}'   # --targets changes many at once
sceneward migrate-member --script Pickup --from worth --to points     # after renaming a serialized field or an event's method
sceneward move-asset --from Assets/Materials --to Assets/Art/Materials
sceneward list-conflicts              # in a Git merge; then resolve-conflicts
sceneward diff                        # review your work, by object
sceneward check-project --since HEAD  # before you say that you are done
\`\`\`

Make a change of several steps one plan. If a step fails, all of it is taken back.

\`\`\`sh
sceneward run-plan --args '{"steps": [
  {"id": "door", "tool": "create_game_object", "args": {"name": "Door"}},
  {"tool": "add_component", "args": {"target": {"fromStep": "door.id"}, "type": "BoxCollider"}},
  {"tool": "save_scene", "args": {}}]}'
sceneward revert --operation ID       # takes a finished call or plan back
\`\`\`

## With the Editor

Ask the user before \`sceneward open\`. End a plan with \`play_test\`, and a feature that doesn't work is taken back.

\`\`\`sh
sceneward compile                     # after editing scripts
sceneward get-console-logs
sceneward query --expression 'Camera.main.transform.position.y > 0'
sceneward play-test --steps '[{"wait": {"frames": 5}}, {"expect": {"query": "Camera.main.enabled"}}]'
sceneward profile --frames 120
sceneward get-tool-details            # every other tool, such as run-tests, screenshot and the project's own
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
