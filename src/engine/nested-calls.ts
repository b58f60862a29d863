import { asScenewardError, type ErrorReport, ScenewardError } from "../common/errors.ts";
import { isStateError } from "../link/status.ts";
import { ask } from "./command.ts";
import type { Turn } from "./command-runner.ts";
import type { Called, CheckedCall, ControlMsgs, PlannedCall, PreviewedCall } from "./control.ts";
import { isRefusal, type Verdict } from "./gate/gate.ts";
import type { Msg, Plan } from "./msg.ts";
import type { PlanRun, Sender } from "./plan-run.ts";
import { wasAdmitted } from "./step.ts";
import type { ToolCall } from "./tool.ts";
import type { ParsedCall } from "./toolbox.ts";

const deepestCall = 8;

type Together = ControlMsgs["call_together"][1];

/** The gate sees a forwarding tool too, so that it can be denied. */
export async function admit(
  call: ParsedCall & { through?: string },
  { operation, parts }: Pick<PlanRun, "operation" | "parts">,
): Promise<Verdict> {
  if (call.through !== undefined) await parts.gate.admitCall({ tool: call.through, hazard: "read" }, operation);
  return parts.gate.admitCall({ tool: call.tool.name, hazard: call.hazard }, operation);
}

function resolveNested(call: ToolCall, run: PlanRun): ParsedCall & { through?: string } {
  const parsed = run.parts.toolbox.resolve(call);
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

export async function callNested(call: ToolCall, { step }: Turn, run: PlanRun): Promise<Called> {
  if (run.depth >= deepestCall)
    throw new ScenewardError("LIMIT_EXCEEDED", `Tools may call tools ${deepestCall} deep at most.`);
  const parsed = resolveNested(call, run);
  const { tool, args } = parsed;
  if (!wasAdmitted(step)) step.verdict = await admit(parsed, run);
  if (step.run !== undefined && run.depth === 0) run.operation.progress(`Step ${step.run}: ${tool.name}`);
  run.depth++;
  try {
    const result = await run.drive(tool, tool.plan(args));
    return tool.failed?.(result) ? { result, failure: tool.text(result) } : { result };
  } finally {
    run.depth--;
  }
}

export async function callTogether({ calls }: { calls: ToolCall[] }, { step }: Turn, run: PlanRun): Promise<Together> {
  // Each call's passage through the gate is a journaled Msg of its own, so the same ones are sent if this is replayed.
  step.verdict = "allowed";
  run.operation.progress(`Steps ${step.run}: ${calls.length} scene edits`);
  const edits: unknown[] = [];
  let refusal: ErrorReport | undefined;
  let sender: Sender | undefined;
  for (const call of calls) {
    try {
      await run.send({ name: step.tool, hazard: "write" }, { command: "admit_call", target: call.tool, args: call });
      const { tool, args } = resolveNested(call, run);
      if (tool.sceneEdit === undefined) throw new ScenewardError("INVALID_ARGUMENT", `${tool.name} is no scene edit.`);
      edits.push(tool.sceneEdit.of(args));
      sender ??= tool;
    } catch (error) {
      if (asScenewardError(error).code === "CANCELLED") throw error;
      refusal = asScenewardError(error).report();
      break;
    }
  }
  if (sender === undefined) return { results: [], failure: refusal };
  async function* send(): Plan<Together> {
    return yield* ask<Together>({ command: "edit_objects", args: { edits } });
  }
  const { results, failure } = await run.drive(sender, send());
  return { results, failure: failure ?? refusal };
}

export async function admitCall(call: ToolCall, { step }: Turn, run: PlanRun): Promise<undefined> {
  step.verdict = await admit(resolveNested(call, run), run);
  return undefined;
}

async function checkCall(call: PlannedCall, run: PlanRun): Promise<CheckedCall & { tool: string }> {
  const { toolbox, gate } = run.parts;
  try {
    const offered = toolbox.get(call.tool);
    const { tool, hazard } = call.later?.length
      ? { tool: offered.tool, hazard: offered.check(call.args, call.later) }
      : resolveNested(call, run);
    if (tool.resumable) throw new ScenewardError("INVALID_ARGUMENT", `${tool.name} can't be a step of another plan.`);
    const verdict = await gate.check({ tool: tool.name, hazard }, run.operation);
    const references = tool === offered.tool && hazard === "write" ? tool.sceneEdit?.references : undefined;
    return { tool: tool.name, hazard, needsApproval: verdict === "needs approval", references };
  } catch (error) {
    return { tool: call.tool, problem: asScenewardError(error).report() };
  }
}

export async function checkCalls(
  { calls, approve }: ControlMsgs["check_calls"][0],
  _turn: Turn,
  run: PlanRun,
): Promise<CheckedCall[]> {
  const checked: (CheckedCall & { tool: string })[] = [];
  for (const call of calls) checked.push(await checkCall(call, run));
  if (approve && checked.every(({ problem }) => problem === undefined)) {
    const tools = new Set(checked.filter(({ needsApproval }) => needsApproval).map(({ tool }) => tool));
    if (tools.size > 0) run.parts.gate.obtainApproval([...tools], run.operation);
  }
  return checked;
}

/** Runs a call's reads and stops at its first change, of which it asks what it would do. */
export async function previewCall(call: PlannedCall, turn: Turn, run: PlanRun): Promise<PreviewedCall> {
  const { tool, hazard, problem, needsApproval } = await checkCall(call, run);
  const previewed: PreviewedCall = { tool, hazard, verdict: needsApproval ? "needs approval" : "allowed", changes: [] };
  try {
    if (problem !== undefined) throw ScenewardError.from(problem);
    if (call.later?.length) return { ...previewed, unchecked: "It uses the result of a step that has not run." };
    const parsed = resolveNested(call, run);
    await run.parts.gate.checkState({ tool, hazard: parsed.hazard });
    if (needsApproval && parsed.hazard === "read")
      return { ...previewed, unchecked: "It may not read without approval." };
    return await previewPlan(parsed, previewed, turn, run);
  } catch (thrown) {
    const error = asScenewardError(thrown);
    if (error.code === "CANCELLED") throw error;
    if (isStateError(thrown)) return { ...previewed, unchecked: `It needs the Editor. ${error.message}` };
    return { ...previewed, verdict: isRefusal(thrown) ? error.code : previewed.verdict, problem: error.report() };
  }
}

async function previewPlan(
  { tool, args }: ParsedCall,
  previewed: PreviewedCall,
  turn: Turn,
  run: PlanRun,
): Promise<PreviewedCall> {
  const { commands, gate, runner } = run.parts;
  const onVerdict = (verdict: string): void => {
    if (verdict === "needs approval") previewed.verdict = verdict;
  };
  const plan = tool.plan(args);
  let next = await plan.next();
  while (!next.done) {
    const msg: Msg = next.value;
    const command = commands.get(msg.command);
    const hazard = command?.hazardOf?.(msg.args) ?? command?.hazard;
    if (msg.command === "call" && isToolCall(msg.args))
      return { ...(await previewCall(msg.args, turn, run)), tool: tool.name };
    if (command === undefined || hazard === undefined)
      return { ...previewed, unchecked: `What follows ${msg.command} can't be known.` };
    if (hazard !== "read") {
      onVerdict(await gate.check({ tool: tool.name, hazard }, run.operation));
      const preview = await runner.preview(
        command,
        { ...turn, msg, step: { ...turn.step, tool: tool.name } },
        onVerdict,
      );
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
