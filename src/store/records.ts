import * as z from "zod";
import { effectSchema, revertReportSchema } from "../common/effects.ts";
import { type ErrorCode, isErrorCode, messageOf } from "../common/errors.ts";
import type { SqlValue } from "./sqlite.ts";

export const operationStatuses = ["running", "paused", "success", "error", "cancelled"] as const;
export type OperationStatus = (typeof operationStatuses)[number];

/** What any server may ask of an operation's owner. */
export const controlRequests = ["pause", "resume", "stop", "cancel"] as const;
export type ControlRequest = (typeof controlRequests)[number];

/** `not_run` is certain: the step was refused or taken back before it could have an effect. */
const stepStatuses = ["running", "success", "error", "not_run"] as const;

/**
 * How a change outlives a crash. With `ledger`, a back end makes it whole and can tell its outcome later, so such
 * changes can share the project. With `write-ahead`, it is journaled before it starts and has the project to itself.
 */
const durabilities = ["ledger", "write-ahead"] as const;
export type Durability = (typeof durabilities)[number];

const optional = <T extends z.ZodType>(type: T) => z.preprocess((value) => value ?? undefined, type.optional());
const json = <T extends z.ZodType>(type: T) =>
  z.preprocess((text) => (typeof text === "string" ? JSON.parse(text) : undefined), type.optional());

const errorReport = z.object({
  code: z.string().transform((code): ErrorCode => (isErrorCode(code) ? code : "INTERNAL")),
  message: z.string(),
  next: z.string(),
  candidates: z.array(z.string()).optional(),
  revert: revertReportSchema.optional(),
});

const outcome = {
  args: json(z.unknown()),
  result: json(z.unknown()),
  error: json(errorReport),
  hazard: z.string(),
  /** What the gate decided: "allowed", "approved", or the code of its refusal. */
  verdict: optional(z.string()),
  startedAt: z.number(),
  finishedAt: optional(z.number()),
};

const operationRow = z.object({
  ...outcome,
  id: z.string(),
  tool: z.string(),
  entrance: z.string(),
  client: z.string(),
  requestId: optional(z.string()),
  status: z.enum(operationStatuses),
  progress: optional(z.string()),
  /** While it runs: the server process that runs it. */
  owner: optional(z.string()),
  /** The tools that a person has approved for this call. */
  approved: json(z.array(z.string())),
});

const stepRow = z.object({
  ...outcome,
  command: z.string(),
  target: optional(z.string()),
  status: z.enum(stepStatuses),
  /** The tool whose plan sent it. */
  tool: z.string(),
  run: optional(z.string()),
  /** Counts the times it was begun again after a certain "not run". */
  attempt: optional(z.number()),
  durability: optional(z.enum(durabilities)),
  sent: json(z.array(z.object({ id: z.string(), ledgerId: z.string(), ledgerPosition: z.string() }))),
  effects: json(z.array(effectSchema)),
});

/** One Msg of an operation. A read keeps its arguments and result only where a plan may have to be resumed. */
export type StepRecord = z.output<typeof stepRow>;

/** One call, from any entrance. */
export type OperationRecord = z.output<typeof operationRow> & { steps: StepRecord[] };

export function isUnfinished({ status }: { status: OperationStatus }): boolean {
  return status === "running" || status === "paused";
}

export function operationFromRow(row: unknown, steps: unknown[]): OperationRecord {
  return { ...operationRow.parse(row), steps: steps.map((step) => stepRow.parse(step)) };
}

export function toJsonColumn(value: unknown): string | null {
  return value === undefined ? null : JSON.stringify(value);
}

/** For a caller's or a program's own value, which must not keep the rest of its record out of the journal. */
export function toJsonColumnOrNote(value: unknown): string | null {
  try {
    return toJsonColumn(value) ?? null;
  } catch (error) {
    return JSON.stringify(`Not kept, since it is no plain JSON: ${messageOf(error)}`);
  }
}

/** libsql ends a bound string at a NUL, and aborts on half a surrogate pair. */
export function toTextColumn(text: string | undefined): SqlValue {
  return text === undefined ? null : text.replace(/\0|\p{Surrogate}/gu, "\ufffd");
}
