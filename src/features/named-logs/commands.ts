import { NotRun } from "../../common/delivery.ts";
import { asScenewardError, ScenewardError } from "../../common/errors.ts";
import { plural } from "../../common/text-budget.ts";
import { type CommandContext, defineChange, defineRead } from "../../engine/command.ts";
import { type LogRange, NamedLogs } from "../../store/named-logs.ts";
import { ingest, pendingFiles } from "../../store/named-logs-spool.ts";

interface Entries {
  name: string;
  entries: unknown[];
}

/** Takes in what AILogger has spooled, a file to a transaction, so that other servers get their turns. */
async function ingestSpool(context: CommandContext): Promise<void> {
  const { root } = context.folders;
  for (const file of await withLogs(context, (logs) => pendingFiles(logs, root))) {
    await withLogs(context, (logs) => ingest(logs, root, file));
    if (file.finished) await new Promise((resolve) => setTimeout(resolve, 2));
    context.signal.throwIfAborted();
  }
}

function withLogs<T>(context: CommandContext, work: (logs: NamedLogs) => T): Promise<T> {
  return context.store((store) => work(new NamedLogs(store.database)));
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
  try {
    await ingestSpool(context);
    return await withLogs(context, (logs) => logs.database.transaction(() => work(logs)));
  } catch (error) {
    throw new NotRun(
      context.signal.aborted ? new ScenewardError("CANCELLED", "The call was cancelled.") : asScenewardError(error),
    );
  }
}

const notRevertible = "Named logs keep no earlier state.";

/** A log is changed in one transaction, which nothing takes back. */
const logChange = { durability: "write-ahead", ownRecordsOnly: true, opaque: true } as const;

export const list = defineRead({
  name: "list_logs",
  run: ({ after, limit }: { after: string; limit: number }, context) =>
    readLogs(context, (logs) => ({ logs: logs.list(after, limit) })),
});

export const read = defineRead({
  name: "read_log",
  run: ({ name, range, limit }: { name: string; range: LogRange; limit: number | undefined }, context) =>
    readLogs(context, (logs) => logs.read(name, range, limit)),
  target: ({ name }) => name,
});

export const append = defineChange({
  name: "append_log",
  ...logChange,
  prepare: async ({ name, entries }: Entries, context) => ({
    preview: async () => ({ changes: [`Append ${plural(entries.length, "entry")} to the log ${name}`], notRevertible }),
    apply: () => changeLogs(context, (logs) => logs.append(name, entries)),
  }),
  target: ({ name }) => name,
});

export const overwrite = defineChange({
  name: "overwrite_log",
  ...logChange,
  prepare: async ({ name, entries }: Entries, context) => ({
    preview: async () => ({
      changes: [`Overwrite the log ${name} with ${plural(entries.length, "entry")}`],
      notRevertible,
    }),
    apply: () => changeLogs(context, (logs) => logs.overwrite(name, entries)),
  }),
  target: ({ name }) => name,
});

export const remove = defineChange({
  name: "delete_log",
  ...logChange,
  prepare: async ({ name }: { name: string }, context) => ({
    async preview() {
      const { totalEntries } = await readLogs(context, (logs) => logs.read(name, { after: 0 }, 1));
      return { changes: [`Delete the log ${name} and its ${plural(totalEntries, "entry")}`], notRevertible };
    },
    apply: () => changeLogs(context, (logs) => logs.delete(name)),
  }),
  target: ({ name }) => name,
});
