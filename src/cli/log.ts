import { once } from "node:events";
import type { Command } from "commander";
import type { AuditEntry } from "../app/audit.ts";
import type { Flags } from "../app/settings.ts";
import type { Workspace } from "../app/workspace.ts";
import { escapeControls, markLineBreaks } from "../common/control-characters.ts";
import { ScenewardError } from "../common/errors.ts";
import { clip } from "../common/text-budget.ts";
import { print } from "./output.ts";
import { withWorkspace } from "./with-workspace.ts";

type LogFlags = Flags & { json?: boolean; changes?: boolean; export?: boolean; limit?: string };

export function addLogCommand(program: Command): void {
  program
    .command("log")
    .description("Show the audit trail: who called what, the gate's verdict and the outcome.")
    .argument("[operation]", "show this one, with its Msgs and file diffs")
    .option("--changes", "leave out the calls that only read")
    .option("--limit <n>", "how many operations (default: 30, or all for --export)")
    .option("--export", "write JSON Lines: one for each operation, and one for each of its Msgs")
    .addHelpText("after", "\nExamples:\n  sceneward log --changes\n  sceneward log --export > audit.jsonl")
    .action((operation: string | undefined, _options, command: Command) => {
      const flags: LogFlags = command.optsWithGlobals();
      return withWorkspace(flags, (workspace) =>
        operation === undefined ? list(workspace, flags) : show(workspace, operation, flags),
      );
    });
}

function line(entry: AuditEntry): string {
  const { time, operation, msg, client, tool, command, target, verdict, outcome, error, ms } = markLineBreaks(entry);
  const what =
    msg === undefined ? [time.slice(0, 19).replace("T", " "), operation, client, tool] : [" ", command, target];
  const refused = verdict === error?.code;
  return escapeControls(
    [...what, verdict, !refused && (error?.code ?? outcome), ms !== undefined && `${ms} ms`].filter(Boolean).join("  "),
  );
}

async function list(workspace: Workspace, flags: LogFlags): Promise<void> {
  const { entriesOf, findOperation, listOperations } = await import("../app/audit.ts");
  const limit = Number(flags.limit ?? (flags.export ? Number.POSITIVE_INFINITY : 30));
  if (!(limit >= 1))
    throw new ScenewardError("INVALID_ARGUMENT", `--limit is ${flags.limit}, and must be a number from 1.`);
  const entries: AuditEntry[] = [];
  for await (const summary of listOperations(workspace, flags.changes === true, limit)) {
    if (!flags.export) entries.push(...entriesOf(summary));
    else {
      const lines = entriesOf(await findOperation(workspace, summary.id).catch(() => summary)).map((entry) =>
        JSON.stringify(entry),
      );
      if (!process.stdout.write(`${lines.join("\n")}\n`))
        await once(process.stdout, "drain").catch(() => process.exit());
    }
  }
  if (flags.export) return;
  print(
    flags.json
      ? JSON.stringify({ operations: entries })
      : entries.toReversed().map(line).join("\n") || "Nothing is journaled yet.",
  );
}

async function show(workspace: Workspace, id: string, flags: LogFlags): Promise<void> {
  const { diffsOf, entriesOf, findOperation } = await import("../app/audit.ts");
  const record = await findOperation(workspace, id);
  const entries = entriesOf(record);
  if (flags.export) return print(entries.map((entry) => JSON.stringify(entry)).join("\n"));
  const diffs = await diffsOf(workspace, record);
  if (flags.json) return print(JSON.stringify({ entries, diffs }));
  for (const [index, entry] of entries.entries()) {
    print(line(entry));
    if (index === 0) print(escapeControls(`  arguments: ${clip(JSON.stringify(record.args), 2000)}`));
    for (const effect of markLineBreaks(record.steps[index - 1]?.effects ?? [])) {
      const what =
        "path" in effect ? effect.path : "summary" in effect ? effect.summary : "what" in effect ? effect.what : "";
      print(escapeControls(`     ${effect.kind} ${what}${effect.reverted ? " (reverted)" : ""}`));
    }
  }
  if (record.error) print(escapeControls(`${record.error.code}: ${record.error.message}`));
  for (const { path, diff, byObject } of markLineBreaks(diffs))
    print(escapeControls(`\n${path}\n${(byObject ?? diff).trimEnd()}`));
}
