import { type OperationRecord, type StepRecord, toJsonColumn, toJsonColumnOrNote, toTextColumn } from "./records.ts";
import type { SqlValue } from "./sqlite.ts";

/** An operation's arguments as its row holds them, which is "null" for large ones, and their whole length. */
export interface StoredArguments {
  column: string;
  length: number;
}

export const saveOperation = `
  INSERT INTO operations (id, tool, hazard, verdict, approved, args, entrance, client, request_id, status, progress,
    result, error, owner, started_at, finished_at, bytes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT (id) DO UPDATE SET hazard = excluded.hazard, verdict = excluded.verdict, approved = excluded.approved,
    request_id = excluded.request_id, status = excluded.status, progress = excluded.progress, result = excluded.result,
    error = excluded.error, owner = excluded.owner, finished_at = excluded.finished_at, bytes = excluded.bytes`;

export function operationValues(operation: OperationRecord, args: StoredArguments, owner: string | null): SqlValue[] {
  const result = toJsonColumnOrNote(operation.result);
  return [
    operation.id,
    toTextColumn(operation.tool),
    operation.hazard,
    operation.verdict ?? null,
    toJsonColumn(operation.approved),
    args.column,
    operation.entrance,
    toTextColumn(operation.client),
    toTextColumn(operation.requestId),
    operation.status,
    toTextColumn(operation.progress),
    result,
    toJsonColumn(operation.error),
    owner,
    operation.startedAt,
    operation.finishedAt ?? null,
    // A change's steps hold its arguments and result once more.
    (args.length + (result?.length ?? 0)) * (operation.hazard === "read" ? 1 : 2),
  ];
}

export const saveStep = `
  INSERT OR REPLACE INTO steps (operation, position, command, tool, run, hazard, verdict, target, args, status, attempt,
    durability, sent, effects, result, error, started_at, finished_at)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;

export function stepValues(operation: string, position: number, step: StepRecord): SqlValue[] {
  return [
    operation,
    position,
    toTextColumn(step.command),
    toTextColumn(step.tool),
    toTextColumn(step.run),
    step.hazard,
    step.verdict ?? null,
    toTextColumn(step.target),
    toJsonColumn(step.args),
    step.status,
    step.attempt ?? null,
    step.durability ?? null,
    toJsonColumn(step.sent),
    toJsonColumn(step.effects),
    toJsonColumnOrNote(step.result),
    toJsonColumn(step.error),
    step.startedAt,
    step.finishedAt ?? null,
  ];
}

/** Differs whenever the step has changed in any of the ways that a step can. */
export function revisionOf({
  status,
  verdict,
  attempt,
  durability,
  sent,
  effects = [],
  finishedAt,
}: StepRecord): string {
  const reverted = effects.filter((effect) => effect.reverted).length;
  const reverting = effects.filter((effect) => effect.reverting).length;
  return [status, verdict, attempt, durability, sent?.length, effects.length, reverting, reverted, finishedAt].join();
}
