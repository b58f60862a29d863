import { NotRun } from "../common/delivery.ts";
import { asScenewardError, hasCode, ScenewardError } from "../common/errors.ts";
import { type AnyChange, type AnyCommand, asPlan, hazardOfCommand, isChange } from "./command.ts";
import { addEffects, CommandRunner, writesAhead } from "./command-runner.ts";
import { revertRun } from "./control.ts";
import { controlHandlers, isControl } from "./control-handlers.ts";
import { isRefusal } from "./gate/gate.ts";
import type { Hazard, Msg, Plan } from "./msg.ts";
import { hasRevertibleEffects, type LiveOperation, type StepRecord } from "./operation.ts";
import { PlanFailure } from "./plan-failure.ts";
import { prepareRevertOfSteps } from "./revert-steps.ts";
import type { Run, Sender } from "./run.ts";
import type { EngineServices, StepContext } from "./services.ts";
import { beginAgain, cancelled, certainlyNotRun, wasAdmitted } from "./step.ts";

const mostMsgs = 100_000;

/**
 * One operation's pass through its plan. Each Msg takes the next place in the journal, which is how a plan that is
 * run again by another server gets the journaled results and repeats nothing.
 */
export class PlanRun implements Run {
  readonly runner: CommandRunner;
  readonly runs: string[] = [];
  depth = 0;
  #position = 0;

  constructor(
    readonly operation: LiveOperation,
    readonly services: EngineServices,
  ) {
    this.runner = new CommandRunner(services);
  }

  /** All or nothing: a plan that fails has its changes taken back, unless it was stopped or has seen to that itself. */
  async run(sender: Sender, plan: Plan<unknown>): Promise<unknown> {
    try {
      return await this.drive(sender, plan);
    } catch (error) {
      const kept = error instanceof PlanFailure || hasCode(error, "STOPPED") || this.operation.origin === "settled";
      if (kept || !hasRevertibleEffects(this.operation.record.steps)) throw error;
      this.runs.length = 0;
      this.operation.on("delivered");
      const report = await this.drive(sender, asPlan(revertRun())).catch(() => undefined);
      throw new PlanFailure(asScenewardError(error), undefined, report);
    }
  }

  /** Ends an interrupted operation without its plan: learns what became of the change in flight, and sends no other. */
  async end(revert: boolean): Promise<never> {
    const { record } = this.operation;
    for (const [position, { command, tool, hazard, args, status }] of [...record.steps.entries()]) {
      if (status !== "running" || hazard === "read" || isControl(command)) continue;
      this.#position = position;
      await this.send({ name: tool, hazard: "write" }, { command, args }).catch(() => {});
    }
    this.#position = record.steps.length;
    const report = revert ? await this.drive({ name: record.tool, hazard: "write" }, asPlan(revertRun())) : undefined;
    throw new PlanFailure(
      new ScenewardError(revert ? "CANCELLED" : "STOPPED", "Its server ended before it did."),
      undefined,
      report,
    );
  }

  async drive<Result>(sender: Sender, plan: Plan<Result>): Promise<Result> {
    let next = await plan.next();
    while (!next.done) {
      next = await this.send(sender, next.value).then(
        (result) => plan.next(result),
        (error) => plan.throw(error),
      );
    }
    return next.value;
  }

  async send(sender: Sender, msg: Msg): Promise<unknown> {
    const { operation } = this;
    const position = this.#position++;
    if (position === mostMsgs)
      throw new ScenewardError("LIMIT_EXCEEDED", `An operation may send at most ${mostMsgs} Msgs.`);
    const control = isControl(msg.command) ? controlHandlers[msg.command] : undefined;
    const command = control ? undefined : await this.services.commands.find(msg.command, sender.name);
    // Its server is closing, and leaves the rest of the plan to another.
    if (operation.suspended) return new Promise(() => {});
    const hazard = control ? (control.hazard ?? "read") : command ? hazardOfCommand(command, msg.args) : "danger";

    const journaled = operation.record.steps[position];
    if (journaled !== undefined && journaled.command !== msg.command) {
      throw new ScenewardError("OUTCOME_UNKNOWN", `The plan no longer matches its journal at ${journaled.command}.`);
    }
    const earlier = hazard !== "read" || operation.resumable ? journaled : undefined;
    if (earlier !== undefined && earlier.status !== "running" && !(control?.reenters && wasAdmitted(earlier))) {
      if (earlier.error === undefined) return earlier.result;
      throw ScenewardError.from(earlier.error);
    }
    const step = earlier ?? this.#newStep(sender, msg, hazard, command);
    operation.record.steps[position] = step;
    const current = { operation, step, position, msg };
    try {
      if (earlier === undefined && operation.state === "aborting" && !control?.cleansUp) throw cancelled();
      const result = control
        ? await control.run(msg.args, current, this, earlier !== undefined)
        : await this.#command(sender, command, hazard, current, earlier !== undefined);
      step.status = "success";
      step.error = undefined;
      if ((hazard !== "read" || operation.resumable) && !control?.reenters) step.result = result;
      return result;
    } catch (thrown) {
      const error =
        operation.state === "aborting" && !(thrown instanceof ScenewardError) ? cancelled() : asScenewardError(thrown);
      if (hasCode(error, "CANCELLED", "STOPPED")) operation.on("delivered");
      if (isRefusal(error) && !(control?.reenters && wasAdmitted(step))) step.verdict = error.code;
      step.status = hazard !== "read" && certainlyNotRun(step, thrown) ? "not_run" : "error";
      step.error = error.report();
      throw error;
    } finally {
      step.finishedAt = Date.now();
    }
  }

  #newStep(sender: Sender, msg: Msg, hazard: Hazard, command: AnyCommand | undefined): StepRecord {
    const run = msg.run ?? (this.runs.join("/") || undefined);
    const args = hazard === "read" ? undefined : msg.args;
    return {
      command: msg.command,
      tool: sender.name,
      run,
      hazard,
      target: msg.target ?? command?.target?.(msg.args),
      args,
      status: "running",
      startedAt: Date.now(),
    };
  }

  async #command(
    sender: Sender,
    command: AnyCommand | undefined,
    hazard: Hazard,
    current: StepContext,
    begun: boolean,
  ): Promise<unknown> {
    const { runner } = this;
    const { step, operation } = current;
    if (command === undefined && begun) {
      addEffects(step, [{ kind: "unknown", command: step.command }]);
      throw new ScenewardError("OUTCOME_UNKNOWN", `Its server ended in the middle of ${step.command}.`);
    }
    if (command === undefined) throw new NotRun(new ScenewardError("DENIED", `There is no command ${step.command}.`));
    if (sender.hazard === "read" && hazard !== "read") {
      throw new NotRun(
        new ScenewardError("DENIED", `${sender.name} is declared to only read, and ${command.name} is a change.`),
      );
    }
    if (hazard !== "read" && operation.record.hazard === "read") operation.record.hazard = hazard;
    if (begun && isChange(command)) {
      try {
        return await runner.settle(command, current);
      } catch (error) {
        if (operation.origin !== "resumed" || operation.state !== "running") throw error;
        if (!(error instanceof NotRun) && !(await this.#wipeHalfDone(command, current))) throw error;
      }
      beginAgain(step);
    }
    return runner.run(command, hazard, current);
  }

  /** A command of our own that was cut half way can start afresh once its recorded effects are all taken back. */
  async #wipeHalfDone(command: AnyChange, current: StepContext): Promise<boolean> {
    const { step, operation } = current;
    if (!writesAhead(command, step) || command.opaque) return false;
    await this.runner.takeLease(current, true);
    beginAgain(step);
    await this.services.journal.write(operation.record);
    const revert = await prepareRevertOfSteps(operation.record, [step], this.runner.context(current), this.services, {
      rollbackOf: operation,
    });
    return (await revert.apply()).complete;
  }
}
