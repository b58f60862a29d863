import { once } from "node:events";
import type { Command } from "commander";
import type { Flags } from "../app/settings.ts";
import type { Workspace } from "../app/workspace.ts";
import { ScenewardError } from "../common/errors.ts";
import { targetOf } from "../engine/call-text.ts";
import { print } from "./output.ts";
import { withWorkspace } from "./with-workspace.ts";

type LogFlags = Flags & { json?: boolean; changes?: boolean; export?: boolean; limit?: string };

export function addLogCommand(program: Command): void {
  program
    .command("log")
    .description("Show the audit trail: who called what, and what came of it.")
    .argument("[operation]", "show this one, with its steps and changes")
    .option("--changes", "leave out the calls that only read")
    .option("--limit <n>", "how many operations (default: 30, or all for --export)")
    .option("--export", "write JSON Lines: one for each operation, and one for each of its internal steps")
    .addHelpText("after", "\nExamples:\n  sceneward log --changes\n  sceneward log --export > audit.jsonl")
    .action((operation: string | undefined, _options, command: Command) => {
      const flags: LogFlags = command.optsWithGlobals();
      return withWorkspace(flags, async (workspace) => {
        await workspace.gate.journalDeclined();
        return operation === undefined ? list(workspace, flags) : show(workspace, operation, flags);
      });
    });
}

async function list(workspace: Workspace, flags: LogFlags): Promise<void> {
  const { entriesOf, listOperations } = await import("../app/audit.ts");
  const { operationLine, outcomeText } = await import("../app/audit-text.ts");
  const limit = Number(flags.limit ?? (flags.export ? Number.POSITIVE_INFINITY : 30));
  if (!(limit >= 1))
    throw new ScenewardError("INVALID_ARGUMENT", `--limit is ${flags.limit}, and must be a number from 1.`);
  const lines: string[] = [];
  const operations: unknown[] = [];
  for await (const record of listOperations(workspace, flags.changes === true, limit)) {
    const tool = workspace.toolbox.find(record.tool)?.tool;
    if (flags.export) {
      const entries = entriesOf(record).map((entry) => `${JSON.stringify(entry)}\n`);
      if (!process.stdout.write(entries.join(""))) await once(process.stdout, "drain").catch(() => process.exit());
    } else if (flags.json) {
      const [entry] = entriesOf(record);
      operations.push({ ...entry, args: undefined, target: targetOf(record.args), summary: outcomeText(record, tool) });
    } else lines.unshift(operationLine(record, tool));
  }
  if (flags.export) return;
  print(flags.json ? JSON.stringify({ operations }) : lines.join("\n") || "Nothing is journaled yet.");
}

async function show(workspace: Workspace, id: string, flags: LogFlags): Promise<void> {
  const { diffsOf, entriesOf, findOperation } = await import("../app/audit.ts");
  const { operationText } = await import("../app/audit-text.ts");
  const record = await findOperation(workspace, id);
  const entries = entriesOf(record);
  if (flags.export) return print(entries.map((entry) => JSON.stringify(entry)).join("\n"));
  const diffs = await diffsOf(workspace, record);
  if (flags.json) return print(JSON.stringify({ entries, diffs }));
  print(operationText(record, workspace.toolbox.find(record.tool)?.tool, diffs));
}
