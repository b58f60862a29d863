import * as z from "zod";
import type { RevertReport } from "../../common/effects.ts";
import { type ErrorReport, ScenewardError } from "../../common/errors.ts";
import { isRecord } from "../../common/json.ts";
import { didYouMean } from "../../common/nearest-name.ts";
import { senderFor } from "../../engine/family.ts";
import type { Plan } from "../../engine/msg.ts";
import { hasRevertibleEffects } from "../../engine/operation.ts";
import type * as commands from "../operations/commands.ts";
import { referencesIn } from "./references.ts";

const send = senderFor<typeof commands>();

export const mostSteps = 1000;
const longestRetryChain = 50;

export const stepSchema = z.object({
  id: z.string().max(60).optional(),
  tool: z.string().max(100),
  args: z.record(z.string(), z.unknown()).optional(),
});

export const planInput = z.object({
  steps: z.array(stepSchema).max(mostSteps).optional(),
  finally: z.array(stepSchema).max(mostSteps).optional().describe("Always run, last"),
  onFailure: z.enum(["revert", "keep"]).optional().describe("Default revert"),
  retry: z
    .string()
    .max(100)
    .optional()
    .describe("A failed plan's operation; steps then replace its own, by id or number"),
  dryRun: z.boolean().optional(),
});

export type PlanArguments = z.output<typeof planInput>;

/** A step that was given no id has its number, from 1. */
export type Step = z.output<typeof stepSchema> & { id: string };

export interface StepOutcome {
  id: string;
  tool: string;
  /** `kept` is a step that an earlier try had finished and that was not reverted. */
  status: "success" | "kept" | "failed" | "skipped";
  result?: unknown;
  error?: ErrorReport;
}

export interface PlanResult {
  steps: StepOutcome[];
  finally: StepOutcome[];
  failedStep?: string;
  revert?: RevertReport;
}

export interface WholePlan {
  steps: Step[];
  finally: Step[];
  keep: boolean;
  /** The results of steps that must not run again. */
  done: Map<string, unknown>;
}

function numbered(steps: PlanArguments["steps"], prefix: string): Step[] {
  return (steps ?? []).map((step, index) => ({ ...step, id: step.id ?? `${prefix}${index + 1}` }));
}

function invalid(message: string): ScenewardError {
  return new ScenewardError("INVALID_ARGUMENT", `${message} No step has run.`);
}

/** The plan that the arguments mean: their own steps, or those of an earlier plan with some replaced. */
export async function* wholePlan(args: PlanArguments, depth = 0): Plan<WholePlan> {
  if (args.retry === undefined) {
    if (!args.steps?.length) throw invalid("A plan needs steps.");
    return {
      steps: numbered(args.steps, ""),
      finally: numbered(args.finally, "finally"),
      keep: args.onFailure === "keep",
      done: new Map(),
    };
  }
  if (depth > longestRetryChain)
    throw invalid(`A plan may be retried ${longestRetryChain} times in a row; send it whole.`);
  const earlier = yield* send("follow_operation", { id: args.retry, waitMs: 0 });
  const earlierArgs = earlier.tool === "run_plan" ? planInput.safeParse(earlier.args).data : undefined;
  if (earlierArgs === undefined) throw invalid(`Operation ${args.retry} is no plan.`);
  if (earlier.status === "running" || earlier.status === "paused")
    throw invalid(`Operation ${args.retry} has not ended.`);
  const plan = yield* wholePlan(earlierArgs, depth + 1);

  const effects = earlier.steps.filter(({ run }) => !plan.finally.some(({ id }) => id === run));
  const reverted = effects.some((step) => step.effects?.some((effect) => effect.reverted));
  const outcomes =
    isRecord(earlier.result) && Array.isArray(earlier.result.steps) ? earlier.result.steps.filter(isRecord) : [];
  if (hasRevertibleEffects(effects) && (reverted || outcomes.length === 0) && depth === 0) {
    throw invalid(
      `Some changes of ${args.retry} remain, and a retry could make them twice. Revert it, or send the steps that are still wanted.`,
    );
  }
  const wasKept = !reverted && !(isRecord(earlier.result) && earlier.result.revert !== undefined);
  if (wasKept)
    for (const { id, status, result } of outcomes) if (status === "success") plan.done.set(String(id), result);

  for (const { id, ...replacement } of args.steps ?? []) {
    const index = plan.steps.findIndex((step, place) => step.id === id || String(place + 1) === id);
    const old = plan.steps[index];
    if (old === undefined)
      throw invalid(
        `With retry, each step needs the id or number of the one that it replaces; ${id ?? "none"} is neither.`,
      );
    plan.steps[index] = { ...replacement, id: old.id };
    plan.done.delete(old.id);
  }
  const keep = args.onFailure === undefined ? plan.keep : args.onFailure === "keep";
  return { ...plan, finally: args.finally ? numbered(args.finally, "finally") : plan.finally, keep };
}

/** Ids are unique, and every reference is to an earlier step. */
export function checkReferences({ steps, finally: last }: WholePlan): void {
  const seen = new Set<string>();
  for (const { id, args } of [...steps, ...last]) {
    if (!/^[^./[\]]+$/.test(id))
      throw invalid(`The step id ${JSON.stringify(id)} is empty, or has one of . / [ ] in it.`);
    if (seen.has(id)) throw invalid(`Two steps have the id ${id}.`);
    for (const { step } of referencesIn(args)) {
      if (!seen.has(step))
        throw invalid(`Step ${id} takes a value from ${step}, which is no earlier step.${didYouMean(step, seen)}`);
    }
    seen.add(id);
  }
}
