import type { Command } from "commander";
import type { Workspace } from "../app/workspace.ts";
import { escapeControls } from "../common/control-characters.ts";
import { ScenewardError } from "../common/errors.ts";
import { questionText } from "../engine/gate/approvals.ts";
import { emphasis, print } from "./output.ts";
import { withWorkspace } from "./with-workspace.ts";

export function addApproveCommand(program: Command): void {
  program
    .command("approve")
    .description("For a person at a terminal: answer the calls that are waiting for approval.")
    .action((_options, command: Command) => withWorkspace(command.optsWithGlobals(), approve));
}

async function approve({ gate: { approvals } }: Workspace): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new ScenewardError("DENIED", "Only a person can approve a call.", { next: "Ask the user." });
  }
  const pending = approvals.pending();
  if (pending.length === 0) return print("Nothing is waiting for approval.");
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const ended = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  for (const request of pending) {
    const tools = request.tools.join(", ");
    print(
      `\n${emphasis(escapeControls(`${request.client} wants to run ${tools}`))}\n${escapeControls(`${request.tool}${request.changes ? "\n" : " "}${questionText(request)}`)}`,
    );
    const question = terminal
      .question(`Allow it? [y] once, [a] always allow ${tools}, [n] no, [Enter] skip: `)
      .catch(() => "");
    const answer = (await Promise.race([question, ended])).trim().toLowerCase();
    if (/^(n|no)$/.test(answer)) approvals.decline(request);
    if (!/^(y|yes|a|always)$/.test(answer)) continue;
    const granted = approvals.grant(request, answer.startsWith("a"));
    print(granted ? "Approved. The agent can now make that call again." : "That question has expired.");
  }
  terminal.close();
}
