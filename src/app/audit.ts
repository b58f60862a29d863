import type { FileDiff } from "../common/effects.ts";
import { ScenewardError } from "../common/errors.ts";
import { isRefusalCode } from "../engine/gate/gate.ts";
import type { OperationRecord, StepRecord } from "../engine/operation.ts";
import { mayHoldObjects } from "../project/diff/compare-file.ts";
import { diffOfEffect } from "../project/snapshots/diff.ts";
import { App } from "./app.ts";
import type { Workspace } from "./workspace.ts";

const pageSize = 500;

/** An operation or one of its Msgs: who, what, the gate's verdict, the outcome, and when. */
export interface AuditEntry extends Pick<OperationRecord, "client" | "entrance" | "tool" | "hazard" | "verdict"> {
  time: string;
  operation: string;
  /** The Msg's place in its operation. An operation's own entry has none. */
  msg?: number;

  command?: string;
  run?: string;
  target?: string;
  args?: unknown;

  outcome: string;
  error?: { code: string; message: string };
  ms?: number;
  effects?: unknown[];
}

function entryOf({ id, client, entrance }: OperationRecord, part: OperationRecord | StepRecord): AuditEntry {
  const { tool, hazard, verdict, status, args, error, startedAt, finishedAt } = part;
  return {
    time: new Date(startedAt).toISOString(),
    operation: id,
    client,
    entrance,
    tool,
    args,
    hazard,
    verdict,
    outcome: status,
    error: error && { code: error.code, message: error.message },
    ms: finishedAt === undefined ? undefined : finishedAt - startedAt,
  };
}

export function entriesOf(record: OperationRecord): AuditEntry[] {
  const msgs = record.steps.map((step, msg) => {
    const { command, run, target } = step;
    const effects = step.effects?.map((effect) => ({ ...effect, inverse: undefined }));
    return { ...entryOf(record, step), msg, command, run, target, effects };
  });
  return [{ ...entryOf(record, record), verdict: verdictOf(record) }, ...msgs];
}

/** The gate's last word. A call that it let start may have been refused, or approved, for what it then went on to do. */
export function verdictOf({ verdict, error, steps }: OperationRecord): string | undefined {
  if (error && isRefusalCode(error.code)) return error.code;
  return steps.some((step) => step.verdict === "approved") ? "approved" : verdict;
}

/** Whether it changed something or tried to. A plan of reads did neither, and nor did a call that could not be parsed. */
function isChange({ status, verdict, error, steps }: OperationRecord): boolean {
  if (steps.some(({ hazard }) => hazard !== "read")) return true;
  return status !== "success" && (verdict !== undefined || error?.code !== "INVALID_ARGUMENT");
}

/** Newest first. */
export async function* listOperations(
  workspace: Workspace,
  changesOnly: boolean,
  limit: number,
): AsyncGenerator<OperationRecord> {
  let before: string | undefined;
  for (let left = limit; ; ) {
    const page = await workspace.journal.consult((store) => store.list({ changesOnly, before, limit: pageSize }));
    for (const summary of page) {
      // It may have been pruned since it was listed.
      const record = await workspace.journal.consult((store) => store.find(summary.id));
      if (record === undefined || (changesOnly && !isChange(record))) continue;
      yield record;
      if (--left < 1) return;
    }
    if (page.length < pageSize) return;
    before = page.at(-1)?.id;
  }
}

export async function findOperation(workspace: Workspace, id: string): Promise<OperationRecord> {
  const record = await workspace.journal.consult((store) => store.find(id));
  if (record === undefined)
    throw new ScenewardError("OPERATION_NOT_FOUND", `There is no operation ${id}.`, {
      next: "`sceneward log` lists them.",
    });
  return record;
}

export async function diffsOf(workspace: Workspace, { steps }: OperationRecord): Promise<FileDiff[]> {
  const writes = steps.flatMap(({ effects = [] }) => effects.filter((effect) => effect.kind === "file"));
  const needsNames = workspace instanceof App && writes.some(({ path }) => mayHoldObjects(path));
  const catalog = needsNames ? await workspace.assets() : undefined;
  return writes.flatMap((effect) => diffOfEffect(workspace.folders, effect, catalog) ?? []);
}
