import { escapeControls, markLineBreaks } from "../common/control-characters.ts";
import { asScenewardError, type ErrorReport, ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import { ask, asPlan, CannotPreview, type DryRunStep, hazardOfCommand, isChange } from "./command.ts";
import type { Called, CheckedCall, ControlMsgs, NestedCall, PlannedCall, PreviewedCall } from "./control.ts";
import { type GateVerdict, isRefusal } from "./gate/gate.ts";
import type { Msg } from "./msg.ts";
import type { Run, Sender } from "./run.ts";
import type { StepContext } from "./services.ts";
import { wasAdmitted } from "./step.ts";
import type { ToolCall } from "./tool.ts";
import type { ParsedCall } from "./toolbox.ts";

const deepestCall = 8;

type Previewing = Omit<DryRunStep, "memory">;
type Together = ControlMsgs["call_together"][1];

/** The gate sees a forwarding tool too, so that it can be denied. */
export async function admit(call: ParsedCall, { operation, services }: Run): Promise<GateVerdict> {
  operation.latestCall = call;
  if (call.through !== undefined) await services.gate.admitCall({ tool: call.through, hazard: "read" }, operation);
  return services.gate.admitCall({ tool: call.tool.name, hazard: call.hazard }, operation);
}

function resolveNested(call: ToolCall, run: Run): ParsedCall {
  const parsed = run.services.toolbox.resolve(call);
  if (parsed.requestId !== undefined || parsed.dryRun) {
    throw new ScenewardError(
      "INVALID_ARGUMENT",
      "requestId and dryRun belong to the whole call, not to one of its steps.",
    );
  }
  if (parsed.tool.resumable)
    throw new ScenewardError("INVALID_ARGUMENT", `${parsed.tool.name} can't be a step of another plan.`);
  return parsed;
}

export function callNested(call: NestedCall, current: StepContext, run: Run): Promise<Called> {
  return withApprovalName(call, run, () => admitAndRun(call, current, run));
}

async function withApprovalName<T>(
  { tool, approveAs }: NestedCall,
  { operation }: Run,
  work: () => Promise<T>,
): Promise<T> {
  if (approveAs === undefined) return work();
  operation.approvalNames.set(tool, approveAs);
  return work().finally(() => operation.approvalNames.delete(tool));
}

async function admitAndRun(call: ToolCall, { step }: StepContext, run: Run): Promise<Called> {
  if (run.depth >= deepestCall)
    throw new ScenewardError("LIMIT_EXCEEDED", `Tools may call tools ${deepestCall} deep at most.`);
  const parsed = resolveNested(call, run);
  const { tool, args } = parsed;
  // The audit trail keeps a refused change as a change, also when a read asked for it.
  if (parsed.hazard !== "read" && run.operation.record.hazard === "read") run.operation.record.hazard = parsed.hazard;
  if (!wasAdmitted(step)) step.verdict = await admit(parsed, run);
  if (step.run !== undefined && run.depth === 0) run.operation.progress(`Step ${step.run}: ${tool.name}`);
  run.depth++;
  try {
    const result = await run.drive(tool, tool.plan(args));
    return tool.failed?.(result) ? { result, failure: escapeControls(tool.text(markLineBreaks(result))) } : { result };
  } finally {
    run.depth--;
  }
}

export async function callTogether(
  { calls }: { calls: ToolCall[] },
  { step }: StepContext,
  run: Run,
): Promise<Together> {
  // Each call's passage through the gate is a journaled Msg of its own, so the same ones are sent if this is replayed.
  step.verdict = "allowed";
  run.operation.progress(`Steps ${step.run}: ${calls.length} edits`);
  const edits: unknown[] = [];
  let refusal: ErrorReport | undefined;
  let first: { sender: Sender; command: string } | undefined;
  for (const call of calls) {
    try {
      await run.send({ name: step.tool, hazard: "write" }, { command: "admit_call", target: call.tool, args: call });
      const { tool, args } = resolveNested(call, run);
      const { batch } = tool;
      if (batch === undefined || batch.command !== (first?.command ?? batch.command))
        throw new ScenewardError("INVALID_ARGUMENT", `${tool.name} can't be part of this batch.`);
      edits.push(batch.editOf(args));
      first ??= { sender: tool, command: batch.command };
    } catch (error) {
      if (asScenewardError(error).code === "CANCELLED") throw error;
      refusal = asScenewardError(error).report();
      break;
    }
  }
  if (first === undefined) return { results: [], failure: refusal };
  run.operation.latestCall = undefined;
  const done: Together["results"] = [];
  // A command may make only the first edits, when the rest need another back end. It then gets those again.
  while (done.length < edits.length) {
    const args = done.length > 0 ? { edits, done: [...done] } : { edits };
    const { results, failure } = await run
      .drive(first.sender, asPlan(ask<Together>({ command: first.command, args })))
      .catch((error: unknown): Together => {
        if (done.length === 0 || asScenewardError(error).code === "CANCELLED") throw error;
        return { results: [], failure: asScenewardError(error).report() };
      });
    done.push(...results);
    if (failure !== undefined || results.length === 0) return { results: done, failure: failure ?? refusal };
  }
  return { results: done, failure: refusal };
}

export async function admitCall(call: ToolCall, { step }: StepContext, run: Run): Promise<undefined> {
  step.verdict = await admit(resolveNested(call, run), run);
  return undefined;
}

async function checkCall(call: PlannedCall, run: Run): Promise<CheckedCall & { tool: string }> {
  const { toolbox, gate } = run.services;
  try {
    const offered = toolbox.get(call.tool);
    const { tool, hazard } = call.later?.length
      ? { tool: offered.tool, hazard: offered.check(call.args, call.later) }
      : resolveNested(call, run);
    if (tool.resumable) throw new ScenewardError("INVALID_ARGUMENT", `${tool.name} can't be a step of another plan.`);
    const verdict = await gate.check({ tool: tool.name, hazard }, run.operation);
    const isOneEdit = !(isRecord(call.args) && tool.batch?.isSeveral?.(call.args));
    const { command: batch, references } =
      (tool === offered.tool && hazard === "write" && isOneEdit && tool.batch) || {};
    return { tool: tool.name, hazard, needsApproval: verdict === "needs approval", batch, references };
  } catch (error) {
    return { tool: call.tool, problem: asScenewardError(error).report() };
  }
}

export async function checkCalls(
  { calls, approve }: ControlMsgs["check_calls"][0],
  _turn: StepContext,
  run: Run,
): Promise<CheckedCall[]> {
  const checked: (CheckedCall & { tool: string })[] = [];
  for (const call of calls) checked.push(await checkCall(call, run));
  if (approve && checked.every(({ problem }) => problem === undefined)) {
    const { operation, services } = run;
    operation.planned = checked.map(({ tool }) => tool);
    const needs = checked.flatMap(({ tool, hazard = "danger", needsApproval }, index) => {
      if (!needsApproval) return [];
      const { step, args } = calls[index]?.shown ?? {};
      return { ...services.gate.needOf({ tool, hazard }, { tool: services.toolbox.get(tool).tool, args }), step };
    });
    if (needs.length > 0) await services.gate.obtainApproval(needs, operation);
  }
  return checked;
}

/** Runs a call's reads and stops at its first change, of which it asks what it would do. */
export async function previewCall(
  call: PlannedCall,
  current: StepContext,
  run: Run,
): Promise<ControlMsgs["preview_call"][1]> {
  const step: Previewing = { followsChanges: call.followsChanges === true, foresight: {} };
  const previewed = await previewStep(call, step, current, run);
  return call.followsChanges === undefined ? previewed : { ...previewed, foresight: step.foresight };
}

async function previewStep(
  call: PlannedCall,
  step: Previewing,
  current: StepContext,
  run: Run,
): Promise<PreviewedCall> {
  const { tool, hazard, problem, needsApproval } = await checkCall(call, run);
  const previewed: PreviewedCall = { tool, hazard, verdict: needsApproval ? "needs approval" : "allowed", changes: [] };
  try {
    if (problem !== undefined) throw ScenewardError.from(problem);
    if (call.later?.length) return { ...previewed, unchecked: "It uses the result of a step that has not run." };
    const parsed = resolveNested(call, run);
    await run.services.gate.checkState({ tool, hazard: parsed.hazard });
    if (needsApproval && parsed.hazard === "read")
      return { ...previewed, unchecked: "It may not read without approval." };
    return await previewPlan(parsed, previewed, step, current, run);
  } catch (thrown) {
    if (thrown instanceof CannotPreview) return { ...previewed, unchecked: thrown.message };
    const error = asScenewardError(thrown);
    if (error.code === "CANCELLED") throw error;
    const unchecked = run.services.host.explainAbsence?.(thrown);
    if (unchecked !== undefined) return { ...previewed, unchecked };
    step.foresight.failsOnState ||= run.services.host.dependsOnState?.(thrown);
    return { ...previewed, verdict: isRefusal(thrown) ? error.code : previewed.verdict, problem: error.report() };
  }
}

async function previewPlan(
  { tool, args }: ParsedCall,
  previewed: PreviewedCall,
  step: Previewing,
  current: StepContext,
  run: Run,
): Promise<PreviewedCall> {
  const { commands, gate } = run.services;
  const onVerdict = (verdict: string): void => {
    if (verdict === "needs approval") previewed.verdict = verdict;
  };
  const plan = tool.plan(args);
  let next = await plan.next();
  while (!next.done) {
    const msg: Msg = next.value;
    const inner = msg.args;
    if (msg.command === "call" && isToolCall(inner))
      return { ...(await withApprovalName(inner, run, () => previewStep(inner, step, current, run))), tool: tool.name };
    const command = await commands.find(msg.command, tool.name);
    if (command === undefined) return { ...previewed, unchecked: `What follows ${msg.command} can't be known.` };
    if (isChange(command)) {
      onVerdict(await gate.check({ tool: tool.name, hazard: hazardOfCommand(command, msg.args) }, run.operation));
      const preview = await run.runner.preview(
        command,
        { ...current, msg, step: { ...current.step, tool: tool.name } },
        step,
        onVerdict,
      );
      const { foresight } = step;
      if (foresight.result !== undefined) {
        // The tool makes its result of the command's. If it has a further change to make, that is not previewed.
        const end = await plan.next(foresight.result);
        foresight.result = end.done ? end.value : undefined;
        foresight.isSeenByLaterSteps &&= end.done;
      }
      return { ...previewed, ...preview };
    }
    next = await run.send(tool, msg).then(
      (result) => plan.next(result),
      (error) => plan.throw(error),
    );
  }
  return { ...previewed, result: next.value };
}

function isToolCall(value: unknown): value is ToolCall {
  return typeof value === "object" && value !== null && "tool" in value && typeof value.tool === "string";
}
