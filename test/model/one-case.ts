import { writeFileSync } from "node:fs";
import { creations, creationsPath } from "../link/support/project.ts";
import { diskFaults, strikes } from "./faults.ts";
import { keepsake, scenePath, signpostPath, theirObject } from "./fixture.ts";
import { judgeChanged, judgeReverted } from "./oracle.ts";
import { argumentsOf, dice, drawPlan, kinds, lineOf } from "./plans.ts";
import { SceneModel } from "./scene-model.ts";

export const places = ["between steps", "inside a step", "inside the revert"];

/** Reads that no other step makes, by which the traps know how far the plan has come. */
const linkSignpost = { tool: "get_menu_items", args: { filter: "Model" } };
const signpostCommand = "listMenuItems";
const diskSignpost = { tool: "read_file", args: { path: signpostPath } };
const failingEdit = { tool: "add_component", args: { target: keepsake, type: "NoSuchType", scene: scenePath } };
const failingDelete = { tool: "delete_assets", args: { paths: ["Assets/Missing.txt"] } };
const failingCompile = [
  { tool: "write_file", args: { path: "Assets/Scripts/Broken.cs", content: "class Broken {" } },
  { tool: "compile" },
];
const nothingLeft = { complete: true, notReverted: [] };

/** The plan that a case with these `planSeed`, `tag` and `length` runs in this world. */
export function planFor(world, { planSeed, tag, length }) {
  const model = new SceneModel(world.start, dice(planSeed), tag);
  return drawPlan(model, world.hasEditor ? kinds.withEditor : kinds.withoutEditor, length);
}

/**
 * One plan, one fault, and the oracle's word on how it ended. `spec` has the `seed`, the `fault` and its `place`. It may
 * fix the step boundary `at`, or the `nth` disk call of the plan and its revert, and its `side`. What it leaves open is drawn.
 */
export class FaultCase {
  person = {};
  /** What happened, for whoever has to find out why it went wrong. */
  story = [];
  broken = [];
  outcomes = [];

  constructor(world, spec) {
    Object.assign(this, { world, spec, fault: spec.fault, place: spec.place, dice: dice(spec.seed) });
    this.plan = planFor(world, spec);
    this.units = this.plan.units;
    this.onDisk = !world.hasEditor || diskFaults.includes(this.fault);
  }

  async run() {
    const { world } = this;
    writeFileSync(creationsPath(world.root), "");
    await this.#maybeLeaveUnsavedWork();
    const steps = this.#stepsWithFault();
    this.story.push(...steps.map((step) => `  ${lineOf(step)}`));
    let ended = await this.#toItsEnd(await this.#call("run_plan", argumentsOf(steps)));
    if (ended.status === "success") {
      this.outcomes.push("wholly changed");
      await this.#judgeSuccess(ended.result);
      await this.afterSuccess?.();
      ended = { report: await this.#revert() };
    } else if (!this.struck && !steps.includes(failingDelete)) this.broken.push("it failed with no fault");
    await this.#trapIsDone();
    if (this.obstacle) {
      const { blind } = this.obstacle;
      await this.#lift();
      if (ended.report) await this.#judgeRevert(ended.report, blind);
      ended = { report: await this.#revert() };
    }
    await this.#judgeRevert(ended.report);
    // In the end, only a person's work is a reason to leave something.
    const { disk, asset, created, layered } = this.person;
    if (!ended.report.complete && !(disk || asset || created || layered))
      this.broken.push("left something for no reason");
    const made = creations(world.root);
    for (const name of made.filter((one, index) => made.indexOf(one) !== index))
      this.broken.push(`${name} was made twice`);
  }

  /** The scene can't simply be read again then, so the fault meets a revert by inverses. No plan may save such work. */
  async #maybeLeaveUnsavedWork() {
    const isSaved = this.plan.written.has(scenePath);
    if (!this.world.hasEditor || isSaved || this.fault.startsWith("edit") || this.dice.below(2) === 0) return;
    await this.world.editInEditor("create", keepsake);
    this.person.created = theirObject;
    this.story.push("a person has unsaved work");
  }

  async #lift() {
    const { obstacle } = this;
    this.obstacle = undefined;
    await obstacle?.lift();
  }

  /** Unity drops an edit that met a person's game, so a step that says `temporary` is judged while that still runs. */
  async #judgeSuccess(result) {
    // A disk trap that no step has sprung is left for the revert.
    if (this.struck || !this.onDisk) await this.#trapIsDone();
    const isFleeting = this.person.played && result.steps.some((step) => step.result?.temporary);
    if (!isFleeting) await this.#lift();
    const { world, plan, person, replaced } = this;
    const now = await this.#look();
    this.broken.push(...judgeChanged({ start: world.start, now, plan, person, replaced }));
  }

  async #judgeRevert(report, blind = false) {
    const { world, plan, person } = this;
    this.story.push(`report ${JSON.stringify(report)}`);
    this.broken.push(...judgeReverted({ start: world.start, now: await this.#look(), plan, person, report, blind }));
    this.outcomes.push(report.complete ? "wholly restored" : "difference listed");
  }

  /** An asset's unsaved edit is lost only once Unity imports the file that was written under it. */
  async #look() {
    if (this.person.asset) await this.world.editor.send("refresh");
    return this.world.look();
  }

  /** Lays the trap, and returns the plan's steps with those that the fault needs. */
  #stepsWithFault() {
    const units = this.plan.units.map(({ steps }) => [...steps]);
    if (this.spec.nth !== undefined) this.#layOnDisk({ nth: this.spec.nth, side: this.spec.side });
    else if (this.place === "between steps") this.#betweenSteps(units);
    else if (this.place === "inside a step") this.#insideStep(units);
    else this.#insideRevert(units);
    return units.flat();
  }

  #betweenSteps(units) {
    const { dice, fault, world } = this;
    const at = this.spec.at ?? dice.below(units.length + 1);
    this.where = at === 0 ? "before the first" : at === units.length ? "after the last" : "in the middle";
    if (fault === "failure" && (!world.hasEditor || dice.below(3) > 0)) {
      const canCompile = world.hasEditor && dice.below(9) === 0 && !this.units.some(({ kind }) => kind === "play");
      units.splice(at, 0, canCompile ? failingCompile : [dice.pick([failingDelete, failingEdit])]);
      this.struck = true;
    } else if (diskFaults.includes(fault)) {
      // It strikes the first write after the boundary. If there is none, the plan's revert has one.
      this.#layOnDisk({ nth: 0, afterSignpost: true, countsStore: true });
      units.splice(at, 0, [diskSignpost]);
    } else if (this.onDisk) {
      this.#layOnDisk({ nth: 0, atSignpost: true });
      units.splice(at, 0, [diskSignpost]);
    } else {
      const pause = () => world.ask("pause_operation", this.operation);
      this.#holdOnLink((command) => command === signpostCommand, "request", pause);
      units.splice(at, 0, [linkSignpost, { tool: "ping" }]);
    }
  }

  #insideStep(units) {
    const { dice, fault } = this;
    const at = dice.below(units.length);
    const { kind } = this.units[at];
    if (fault === "failure" && (kind === "edits" || this.onDisk)) {
      units[at].splice(1 + dice.below(units[at].length), 0, failingEdit);
      Object.assign(this, { struck: true, where: "editObjects" });
    } else if (this.onDisk) {
      this.#layOnDisk({ nth: dice.below(6), afterSignpost: true, countsStore: dice.below(3) === 0 });
      units.splice(at, 0, [diskSignpost]);
    } else {
      // A script is written with no word to the Editor, so its compile is what the trap meets.
      this.#layOnLink(dice.below(["edits", "createPrefab", "script"].includes(kind) ? 1 : 2));
      units.splice(at, 0, [linkSignpost]);
    }
  }

  #insideRevert(units) {
    const { dice, fault } = this;
    // Most of a revert's requests only look, so half the traps count its changes alone.
    this.passesLooks = fault !== "failure" && dice.below(2) === 0;
    const most = this.passesLooks ? 1 + units.length : 2 + (this.onDisk ? 2 : 3) * units.length;
    const nth = fault === "failure" ? 0 : dice.below(most);
    const byItself = dice.below(2) === 0;
    if (fault === "failure" && this.onDisk) {
      if (byItself) this.afterSuccess = () => this.#strike();
      else this.#layOnDisk({ nth, atSignpost: true });
    } else {
      const lay = () =>
        this.onDisk
          ? this.#layOnDisk({ nth, afterSignpost: !byItself, countsStore: this.passesLooks })
          : this.#layOnLink(nth, byItself);
      if (byItself) this.afterSuccess = lay;
      else lay();
    }
    if (!byItself) units.push([this.onDisk ? diskSignpost : linkSignpost], [failingDelete]);
  }

  #layOnDisk(spot) {
    // A call that fails has not been made.
    const side = this.fault === "disk error" ? "before" : (spot.side ?? this.dice.pick(["before", "after"]));
    this.#watch(this.world.diskTrap, { ...spot, side }, async (held) => {
      this.where = spot.atSignpost ? (this.where ?? "before the revert") : held.call;
      this.story.push(
        `${this.fault}, held ${side} ${held.call} ${held.files.join(" ").replaceAll(`${this.world.root}/`, "")}`,
      );
      const code = await this.#strike(side === "before" ? held : undefined);
      return typeof code === "string" ? code : undefined;
    });
  }

  /** Strikes at the nth request after the signpost or, for a revert that is called by itself, from now on. */
  #layOnLink(nth, passed = false) {
    let [counting, count] = [passed, 0];
    const side = this.dice.pick(["request", "reply"]);
    // Nothing can save an asset that is edited in the instant between the Editor's yes to a write and its import.
    const isTooLate = (command) =>
      ["busy Editor", "unreachable Editor"].includes(this.fault) &&
      command === (side === "reply" ? "prepareWrites" : "finishWrites");
    const matches = (command) => {
      counting ||= command === signpostCommand;
      const counts = command !== signpostCommand && !(this.passesLooks && command === "listUnsaved");
      return counting && counts && !isTooLate(command) && count++ === nth;
    };
    this.#holdOnLink(matches, side, async (held) => {
      this.where = held.command;
      this.story.push(`${this.fault}, with the ${side} of ${held.command} held`);
      await this.#strike(held);
    });
  }

  #holdOnLink(matches, side, meanwhile) {
    this.#watch(this.world.trap, matches, side, (held) => {
      this.operation ??= held.operation;
      return meanwhile(held);
    });
  }

  #watch(trap, ...args) {
    this.trap = trap;
    this.sprung = trap.hold(...args);
    this.sprung.catch(() => {});
  }

  async #trapIsDone() {
    if (this.trap && !this.trap.disarm()) await this.sprung;
    this.trap = undefined;
  }

  async #strike(held) {
    this.struck = true;
    const result = await strikes[this.fault](this, held);
    this.struck = result !== false;
    return result;
  }

  /** Undefined when the server was killed. */
  async #call(tool, args) {
    const { server } = this.world;
    const answer = await this.world.call(tool, args).catch((error) => {
      if (this.world.server === server) throw error;
    });
    this.story.push(`${tool}: ${answer ? `${answer.status} ${answer.error?.message ?? ""}` : "the server is gone"}`);
    if (tool === "run_plan") this.operation ??= answer?.log_id;
    return answer;
  }

  async #toItsEnd(first) {
    const { world, dice, fault } = this;
    let answer = first;
    if (answer?.status === "paused") {
      this.story.push(`${fault}, while it is paused`);
      await this.#strike();
      // Until the server has seen an Editor's end, a plan that finishes has finished before it.
      if (fault === "killed Editor") await world.untilState((state) => state !== "ready");
      if (fault === "killed Editor" && dice.below(2) === 0) await world.revive();
      const tool = fault === "failure" ? "cancel_operation" : "resume_operation";
      answer = world.server && (await this.#call(tool, { operation: this.operation }))?.result;
    }
    if (answer === undefined) {
      await this.#trapIsDone();
      await world.reviveServer();
      const { interrupted } = await world.server.result("ping");
      this.operation ??= interrupted[0]?.operation;
      // A plan that has only read so far may not be in the journal yet.
      if (this.operation === undefined) return { status: "error", report: nothingLeft };
      if (!interrupted.some(({ operation }) => operation === this.operation))
        this.broken.push("the next server does not report the plan as interrupted");
      const tool = dice.pick(["resume_operation", "resume_operation", "cancel_operation", "revert"]);
      if (tool === "revert") return { report: await this.#revert() };
      answer = (await this.#call(tool, { operation: this.operation })).result;
    }
    while (answer?.status === "running")
      answer = (await this.#call("get_result", { operation: this.operation, waitSeconds: 20 })).result;
    if (!["success", "error", "cancelled"].includes(answer?.status))
      throw new Error(`It hangs: ${JSON.stringify(answer)}`);
    this.story.push(`ended: ${answer.status} ${answer.error?.message ?? ""}`);
    return { status: answer.status, result: answer.result, report: answer.error?.revert ?? nothingLeft };
  }

  /** Undefined when an Editor that can't be asked made it refuse. */
  async #revert() {
    let answer = await this.#call("revert", { operation: this.operation });
    if (answer === undefined) {
      await this.#trapIsDone();
      await this.world.reviveServer();
      answer = await this.#call("revert", { operation: this.operation });
    }
    if (answer.error?.code === "APPROVAL_REQUIRED" && this.fault === "unreachable Editor" && this.obstacle)
      return undefined;
    if (answer.status !== "success") throw new Error(`The revert gave no report: ${JSON.stringify(answer)}`);
    return answer.result;
  }
}
