import { asScenewardError, ScenewardError } from "../../common/errors.ts";
import { plural } from "../../common/text-budget.ts";
import { type CommandContext, defineCommand } from "../../engine/command.ts";
import { NotRun } from "../../link/delivery.ts";
import type { LogRange, NamedLogs } from "../../store/named-logs.ts";

export type { LogRange };

interface Entries {
  name: string;
  entries: unknown[];
}

/** Takes in what AILogger has spooled, a file to a transaction, so that other servers get their turns. */
async function ingestSpool(context: CommandContext): Promise<void> {
  const { ingest, pendingFiles } = await import("../../store/named-logs-spool.ts");
  const { root } = context.folders;
  for (const file of await withLogs(context, (logs) => pendingFiles(logs, root))) {
    await withLogs(context, (logs) => ingest(logs, root, file));
    if (file.finished) await new Promise((resolve) => setTimeout(resolve, 2));
    context.signal.throwIfAborted();
  }
}

async function withLogs<T>(context: CommandContext, work: (logs: NamedLogs) => T): Promise<T> {
  const { NamedLogs } = await import("../../store/named-logs.ts");
  return context.store((store) => work(NamedLogs.of(store.database)));
}

/** What is stored can be read on a full disk too. */
async function readLogs<T extends object>(
  context: CommandContext,
  work: (logs: NamedLogs) => T,
): Promise<T & { note?: string }> {
  const trouble = await ingestSpool(context).then(() => undefined, asScenewardError);
  context.signal.throwIfAborted();
  const note = trouble && `Entries from AILogger are still waiting to be stored. ${trouble.message}`;
  return { ...(await withLogs(context, work)), note };
}

/** After the spool, so that entries keep their order, and none from before an overwrite turns up after it. */
async function changeLogs<T>(context: CommandContext, work: (logs: NamedLogs) => T): Promise<T> {
  const { transaction } = await import("../../store/database.ts");
  try {
    await ingestSpool(context);
    return await withLogs(context, (logs) => transaction(logs.database, () => work(logs)));
  } catch (error) {
    throw new NotRun(
      context.signal.aborted ? new ScenewardError("CANCELLED", "The call was cancelled.") : asScenewardError(error),
    );
  }
}

const notRevertible = "Named logs keep no earlier state.";
const countOf = (count: number): string => plural(count, "entry", "entries");

export const namedLogs = {
  list: defineCommand({
    name: "list_logs",
    hazard: "read",
    run: ({ after, limit }: { after: string; limit: number }, context) =>
      readLogs(context, (logs) => ({ logs: logs.list(after, limit) })),
  }),

  read: defineCommand({
    name: "read_log",
    hazard: "read",
    target: ({ name }: { name: string; range: LogRange; limit: number | undefined }) => name,
    run: ({ name, range, limit }, context) => readLogs(context, (logs) => logs.read(name, range, limit)),
  }),

  append: defineCommand({
    name: "append_log",
    hazard: "write",
    outsideEditor: true,
    ownRecordsOnly: true,
    opaque: true,
    target: ({ name }: Entries) => name,
    run: ({ name, entries }, context) => changeLogs(context, (logs) => logs.append(name, entries)),
    preview: async ({ name, entries }) => ({
      changes: [`Append ${countOf(entries.length)} to the log ${name}`],
      notRevertible,
    }),
  }),

  overwrite: defineCommand({
    name: "overwrite_log",
    hazard: "write",
    outsideEditor: true,
    ownRecordsOnly: true,
    opaque: true,
    target: ({ name }: Entries) => name,
    run: ({ name, entries }, context) => changeLogs(context, (logs) => logs.overwrite(name, entries)),
    preview: async ({ name, entries }) => ({
      changes: [`Overwrite the log ${name} with ${countOf(entries.length)}`],
      notRevertible,
    }),
  }),

  delete: defineCommand({
    name: "delete_log",
    hazard: "write",
    outsideEditor: true,
    ownRecordsOnly: true,
    opaque: true,
    target: ({ name }: { name: string }) => name,
    run: ({ name }, context) => changeLogs(context, (logs) => logs.delete(name)),
    async preview({ name }, context) {
      const { totalEntries } = await readLogs(context, (logs) => logs.read(name, { after: 0 }, 1));
      return { changes: [`Delete the log ${name} and its ${countOf(totalEntries)}`], notRevertible };
    },
  }),
};
