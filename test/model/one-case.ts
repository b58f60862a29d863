import { appendFileSync, chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { creations, creationsPath } from "../link/support/project.ts";
import { keepsake, mark, scenePath, theirObject } from "./fixture.ts";
import { judgeChanged, judgeReverted } from "./oracle.ts";
import { dice, drawPlan } from "./plans.ts";
import { readFiles } from "./state.ts";

export const faults = ["failure", "reload", "killed server", "killed Editor", "edit on disk", "edit in memory"];
export const places = ["between steps", "inside a step", "inside the revert"];

/** A read that no other step makes, by which the trap knows how far the plan has come. */
const signpost = { tool: "get_menu_items", args: { filter: "Model" } };
const signpostCommand = "listMenuItems";
const failingEdit = { tool: "add_component", args: { target: keepsake, type: "NoSuchType" } };
const failingSteps = [
  ...Array(4).fill([{ tool: "delete_assets", args: { paths: ["Assets/Missing.txt"] } }]),
  ...Array(4).fill([failingEdit]),
  [{ tool: "write_file", args: { path: "Assets/Scripts/Broken.cs", content: "class Broken {" } }, { tool: "compile" }],
];
const nothingLeft = { complete: true, notReverted: [] };

/** One random plan, one fault, and the oracle's word on how it ended. The seed and the number fix all of it. */
export class Case {
  person = {};
  /** What happened, for whoever has to find out why it went wrong. */
  story = [];
  broken = [];
  outcomes = [];
  #locked = [];

  constructor(world, seed, number) {
    this.world = world;
    this.dice = dice(`${seed} ${number}`);
    this.fault = faults[number % faults.length];
    this.place = places[Math.floor(number / faults.length) % places.length];
    this.plan = drawPlan(world.start, this.dice, number);
  }

  async run() {
    const { world } = this;
    writeFileSync(creationsPath(world.root), "");
    await this.#maybeLeaveUnsavedWork();
    const steps = this.#stepsWithFault();
    this.story.push(...steps.map(({ tool, args }) => `  ${tool} ${JSON.stringify(args ?? {})}`));
    let ended = await this.#toItsEnd(
      await this.#call("run_plan", { steps: steps.map(({ edit: _, ...step }) => step) }),
    );
    if (ended.status === "success") {
      this.outcomes.push("wholly changed");
      await this.#judgeSuccess();
      this.afterSuccess?.();
      ended = { report: await this.#revert() };
    }
    await this.#trapIsDone();
    if (this.#locked.length > 0) {
      await this.#judgeRevert(ended.report, false);
      for (const file of this.#locked.filter(existsSync)) chmodSync(file, 0o644);
      ended = { report: await this.#revert() };
    }
    await this.#judgeRevert(ended.report, true);
    const made = creations(world.root);
    for (const name of made.filter((one, index) => made.indexOf(one) !== index))
      this.broken.push(`${name} was made twice`);
  }

  /** The scene can't simply be read again then, so the fault meets a revert by inverses. No plan may save such work. */
  async #maybeLeaveUnsavedWork() {
    const saves = this.plan.units.some(({ kind }) => kind === "save");
    if (saves || this.fault.startsWith("edit") || this.dice.below(2) === 0) return;
    await this.world.editInEditor("create", keepsake);
    this.person.created = theirObject;
    this.story.push("a person has unsaved work");
  }

  async #judgeSuccess() {
    await this.#trapIsDone();
    const { world, plan, person } = this;
    this.broken.push(...judgeChanged({ start: world.start, now: await world.look(), plan, person }));
  }

  async #judgeRevert(report, isLast) {
    const { world, plan, person } = this;
    const now = await world.look();
    if (person.saved) now.saved = await world.savedObjects();
    this.story.push(`report ${JSON.stringify(report)}`);
    this.broken.push(...judgeReverted({ start: world.start, now, plan, person, report }));
    // Only a person's work, or a file that can't be written, is a reason to leave something.
    if (isLast && !report.complete && Object.keys(person).length === 0)
      this.broken.push("left something for no reason");
    this.outcomes.push(report.complete ? "wholly restored" : "difference listed");
  }

  /** Lays the trap, and returns the plan's steps with those that the fault needs. */
  #stepsWithFault() {
    const { dice, fault, place } = this;
    const units = this.plan.units.map(({ steps }) => [...steps]);
    if (place === "between steps") {
      const at = dice.below(units.length + 1);
      this.where = at === 0 ? "before the first" : at === units.length ? "after the last" : "in the middle";
      const failing = fault === "failure" && dice.below(3) > 0;
      if (failing) this.struck = true;
      else this.#pauseAfterSignpost();
      units.splice(at, 0, failing ? dice.pick(failingSteps) : [signpost, { tool: "ping" }]);
    } else if (place === "inside a step") {
      // A script is written with no word to the Editor, so its compile is what the trap meets.
      const at = dice.below(units.length);
      const { kind } = this.plan.units[at];
      if (fault === "failure" && kind === "edits") {
        units[at].splice(1 + dice.below(units[at].length), 0, failingEdit);
        Object.assign(this, { struck: true, where: "editObjects" });
      } else {
        this.#lay(dice.below(["edits", "createPrefab", "script"].includes(kind) ? 1 : 2));
        units.splice(at, 0, [signpost]);
      }
    } else {
      // Most of a revert's requests only look, so half the traps count its changes alone.
      this.passesLooks = fault !== "failure" && dice.below(2) === 0;
      const nth = fault === "failure" ? 0 : dice.below(this.passesLooks ? 1 + units.length : 2 + 3 * units.length);
      if (dice.below(2) === 0) this.afterSuccess = () => this.#lay(nth, true);
      else {
        this.#lay(nth);
        units.push([signpost], failingSteps[0]);
      }
    }
    return units.flat();
  }

  /** Strikes at the nth request after the signpost or, for a revert that is called by itself, from now on. */
  #lay(nth, passed = false) {
    let [counting, count] = [passed, 0];
    const matches = (command) => {
      counting ||= command === signpostCommand;
      const counts = command !== signpostCommand && !(this.passesLooks && command === "listUnsaved");
      return counting && counts && count++ === nth;
    };
    const side = this.dice.pick(["request", "reply"]);
    this.#hold(matches, side, async ({ command, cut }) => {
      this.where = command;
      this.story.push(`${this.fault}, with the ${side} of ${command} held`);
      await this.#strike();
      if (this.fault === "reload" || this.fault === "killed Editor") cut();
    });
  }

  #pauseAfterSignpost() {
    this.#hold(
      (command) => command === signpostCommand,
      "request",
      () => this.world.ask("pause_operation", this.operation),
    );
  }

  #hold(matches, side, meanwhile) {
    this.sprung = this.world.trap.hold(matches, side, (held) => {
      this.operation ??= held.operation;
      return meanwhile(held);
    });
    this.sprung.catch(() => {});
  }

  async #trapIsDone() {
    if (!this.world.trap.disarm()) await this.sprung;
    this.sprung = undefined;
  }

  async #strike() {
    const { world, fault, place } = this;
    this.struck = true;
    if (fault === "reload") await world.editor.send("reload 0");
    else if (fault === "killed server") await world.killServer();
    else if (fault === "killed Editor") await this.#killEditor();
    else if (fault === "edit on disk") this.#editOnDisk();
    else if (fault === "edit in memory") await this.#editInMemory();
    else if (place === "inside a step") await world.ask("cancel_operation", this.operation);
    else if (place === "inside the revert") this.#lockFiles();
  }

  /** A person's unsaved work ends with it, and that is nobody's promise. */
  async #killEditor() {
    await this.world.killEditor();
    this.person = {};
  }

  /** As Perforce does. */
  #lockFiles() {
    const { root, start } = this.world;
    const changed = [...readFiles(root)].filter(([path, content]) => start.files.get(path) !== content);
    const file = this.dice.pick(
      changed.map(([path]) => join(root, path)).filter((one) => statSync(one).isFile() && !one.endsWith(".meta")),
    );
    this.struck = file !== undefined;
    if (!file) return;
    this.story.push(`${file} is made read-only`);
    chmodSync(file, 0o444);
    this.#locked.push(file);
  }

  #editOnDisk() {
    const { root } = this.world;
    const canTake = (path) =>
      existsSync(join(root, path)) || (path.endsWith(".txt") && existsSync(dirname(join(root, path))));
    const path = this.dice.pick([...this.plan.paths.filter(canTake), scenePath]);
    const file = join(root, path);
    this.story.push(`a person writes to ${path}`);
    this.person.disk = true;
    if (/\.(unity|prefab)$/.test(path)) {
      const name = path === scenePath ? `m_Name: ${keepsake}` : /m_Name: \w+/;
      writeFileSync(file, readFileSync(file, "utf8").replace(name, `$&${mark}`));
    } else appendFileSync(existsSync(file) && statSync(file).isDirectory() ? join(file, "Theirs.txt") : file, mark);
  }

  async #editInMemory() {
    const { world, dice, person } = this;
    const names = (await world.scene()).objects.map(({ name }) => name).filter((name) => name !== keepsake);
    const edits = this.plan.units.flatMap(({ steps }) => steps).flatMap(({ edit }) => edit?.facts ?? []);
    const touched = names.filter((name) => edits.some((fact) => fact.split(" ")[0] === name));
    const target = dice.pick([...touched, dice.pick([...names, keepsake])]);
    const how = dice.pick(["create", "layer"]);
    await world.editInEditor(how, target);
    if (how === "create") person.created = theirObject;
    else person.layered = target;
    if (dice.below(3) === 0) {
      await world.editor.send("save");
      person.saved = true;
    }
    this.story.push(`a person edits ${target}: ${JSON.stringify(person)}`);
  }

  /** Undefined when the server was killed. */
  async #call(tool, args) {
    const { server } = this.world;
    const answer = await server.call(tool, args).catch((error) => {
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
      if (fault === "killed Editor") await world.untilEditorIsMissed();
      if (fault === "killed Editor" && dice.below(2) === 0) await world.revive();
      const tool = fault === "failure" ? "cancel_operation" : "resume_operation";
      answer = world.server && (await this.#call(tool, { operation: this.operation }))?.result;
    }
    if (answer === undefined) {
      await this.#trapIsDone();
      await world.reviveServer();
      const { interrupted } = await world.server.result("get_result", { operation: this.operation });
      if (!interrupted) this.broken.push("the next server does not report the plan as interrupted");
      const tool = dice.pick(["resume_operation", "resume_operation", "cancel_operation", "revert"]);
      if (tool === "revert") return { report: await this.#revert() };
      answer = (await this.#call(tool, { operation: this.operation })).result;
    }
    if (!["success", "error", "cancelled"].includes(answer?.status))
      throw new Error(`It hangs: ${JSON.stringify(answer)}`);
    this.story.push(`ended: ${answer.status} ${answer.error?.message ?? ""}`);
    return { status: answer.status, report: answer.error?.revert ?? nothingLeft };
  }

  async #revert() {
    let answer = await this.#call("revert", { operation: this.operation });
    if (answer === undefined) {
      await this.#trapIsDone();
      await this.world.reviveServer();
      answer = await this.#call("revert", { operation: this.operation });
    }
    if (answer.status !== "success") throw new Error(`The revert gave no report: ${JSON.stringify(answer)}`);
    return answer.result;
  }
}
