import type { Command } from "commander";
import type { Workspace } from "../app/workspace.ts";
import { escapeControls } from "../common/control-characters.ts";
import { ScenewardError } from "../common/errors.ts";
import { oneLine } from "../common/text-budget.ts";
import type { ApprovalRequest } from "../engine/gate/approvals.ts";
import { emphasis, print } from "./output.ts";
import { withWorkspace } from "./with-workspace.ts";

const expired = "That question has expired.";

export function addApproveCommand(program: Command): void {
  program
    .command("approve")
    .description("For a person at a terminal: answer the calls that are waiting for approval.")
    .action((_options, command: Command) => withWorkspace(command.optsWithGlobals(), approve));
}

async function approve({ gate }: Workspace): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new ScenewardError("DENIED", "Only a person can approve a call.", { next: "Ask the user." });
  }
  const { approvals } = gate;
  const pending = approvals.pending();
  if (pending.length === 0) return print("Nothing is waiting for approval.");
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const ended = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const read = async (prompt: string): Promise<string> =>
    (await Promise.race([terminal.question(prompt).catch(() => ""), ended])).trim().toLowerCase();
  for (const request of pending) {
    const answer = await ask(request, read);
    if (/^(n|no)$/.test(answer)) {
      print(approvals.decline(request) ? "Declined. The agent is told so if it makes that call again." : expired);
      await gate.journalDeclined();
    } else if (/^(y|yes|a|always)$/.test(answer)) {
      const granted = approvals.grant(request, answer.startsWith("a"));
      print(granted ? "Approved. The agent can now make that call again." : expired);
    }
  }
  terminal.close();
}

async function ask(request: ApprovalRequest, read: (prompt: string) => Promise<string>): Promise<string> {
  const tools = request.tools.join(", ");
  print(`\n${emphasis(escapeControls(`${oneLine(request.client)} wants to run ${tools}`))}\n`);
  print(escapeControls(request.question ?? request.arguments));
  for (;;) {
    const answer = await read(
      `\nAllow it? [y] once, [a] always allow ${tools}, [n] no, [v] view all arguments, [Enter] skip: `,
    );
    if (answer !== "v") return answer;
    print(escapeControls(`${request.tool} ${request.arguments}`));
  }
}
