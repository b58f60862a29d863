import { rmSync } from "node:fs";
import { join } from "node:path";
import { git } from "../support/git.ts";
import { entriesOf, judgeAmongOthers } from "./history-oracle.ts";
import { judgeChanged } from "./oracle.ts";
import { argumentsOf, dice, drawPlan, kinds, lineOf } from "./plans.ts";
import { SceneModel } from "./scene-model.ts";
import { differing } from "./state.ts";

const tracked = ["--", "Assets", "Packages", "ProjectSettings"];

/** The git commands that come between the changes and their reverts, and those that bring the changes back. */
const detours = {
  "reverts out of order": { away: [] },
  "git stash": { away: [["stash", "push", ...tracked]], back: ["stash", "pop"] },
  "git stash -u": { away: [["stash", "push", "--include-untracked", ...tracked]], back: ["stash", "pop"] },
  "git checkout": { away: [["checkout", ...tracked]] },
  "git checkout of a branch": {
    away: [
      ["checkout", "-b", "work"],
      ["add", ...tracked],
      ["commit", "--allow-empty", "--message", "Work"],
      ["checkout", "main"],
    ],
    back: ["checkout", "work"],
  },
  "git clean": { away: [["clean", "-fd", ...tracked]] },
};

export const histories = Object.keys(detours);

/** Several operations, perhaps git, and then their reverts: first in any order, and at last the newest first. */
export class HistoryCase {
  story = [];
  broken = [];
  outcomes = [];
  units = [];
  struck = true;
  #operations = [];

  constructor(world, { seed, tag, fault }) {
    Object.assign(this, { world, fault, place: "between a change and its revert", dice: dice(seed) });
    this.usesGit = detours[fault].away.length > 0;
    this.model = new SceneModel(world.start, this.dice, tag);
  }

  async run() {
    const { away, back } = detours[this.fault];
    if (this.usesGit) this.#git(["init"], ["add", ...tracked], ["commit", "--message", "Start"]);
    try {
      const count = (this.usesGit ? 1 : 2) + this.dice.below(3);
      while (this.#operations.length < count) await this.#change();
      const changed = await this.#look();
      this.#git(...away);
      const awayState = await this.#look();
      const shuffled = this.#operations.map((one) => [this.dice.below(100), one]).sort(([a], [b]) => a - b);
      for (const [, operation] of shuffled) await this.#revert(operation);
      const canGoBack = back && differing(awayState, await this.#look()).length === 0;
      if (canGoBack && differing(changed, awayState).length > 0) this.#tryGit(back);
      // Git keeps no empty folder and few permissions, so it doesn't always bring back all that it took.
      const isWhole = !this.usesGit || (canGoBack && differing(changed, await this.#look()).length === 0);
      for (const operation of this.#operations.toReversed()) await this.#revert(operation);
      if (!isWhole) return;
      this.outcomes.push("back at the start");
      const left = differing(entriesOf(this.world.start, this.usesGit), await this.#look());
      for (const key of left.filter((one) => !this.#operations.some(({ pastUndo }) => pastUndo(one))))
        this.broken.push(`all is reverted, and ${key} is not as at the start`);
    } finally {
      rmSync(join(this.world.root, ".git"), { recursive: true, force: true });
    }
  }

  /** A plan, or a call by itself. */
  async #change() {
    const { world, model, dice } = this;
    const plan = drawPlan(model, kinds.onDisk, 1 + dice.below(3));
    const steps = plan.units.flatMap((unit) => unit.steps);
    this.units.push(...plan.units);
    const before = await this.#look();
    const { tool, args } = steps.length === 1 ? steps[0] : { tool: "run_plan", args: argumentsOf(steps) };
    const answer = await world.call(tool, args);
    const number = this.#operations.length + 1;
    this.story.push(...steps.map((step) => `  ${number}: ${lineOf(step)}`));
    if (answer.status !== "success") throw new Error(`It failed with no fault: ${JSON.stringify(answer.error)}`);
    const now = await world.look();
    this.broken.push(...judgeChanged({ start: world.start, now, plan, person: {} }));
    const after = entriesOf(now, this.usesGit);
    const edits = steps.flatMap(({ edit }) => edit ?? []);
    const pending = new Set(differing(before, after));
    this.#operations.push({ number, id: answer.log_id, before, after, pending, paths: plan.paths, edits });
  }

  async #revert(operation) {
    const found = await this.#look();
    const { result: report, error } = await this.world.call("revert", { operation: operation.id });
    if (error) throw new Error(`The revert gave no report: ${JSON.stringify(error)}`);
    const left = await this.#look();
    this.story.push(`revert ${operation.number}: ${JSON.stringify(report)}`);
    this.broken.push(...judgeAmongOthers(operation, found, left, report));
    // Only Unity's Undo brings back an object that was deleted from a scene with other unsaved changes.
    const past = report.notReverted.filter(({ why }) => why.endsWith("no longer Unity's newest Undo step"));
    const gone = operation.edits.filter(({ named }) => past.some(({ what }) => named.test(what)));
    operation.pastUndo = (key) => gone.some(({ facts }) => facts.includes(key.split(" ")[0]));
    operation.leftEarlier ??= new Map();
    for (const key of differing(found, left)) {
      if (left.get(key) === operation.before.get(key)) operation.pending.delete(key);
      else operation.leftEarlier.set(key, left.get(key));
    }
    this.outcomes.push(report.complete ? "wholly restored" : "difference listed");
  }

  async #look() {
    return entriesOf(await this.world.look(), this.usesGit);
  }

  #git(...commands) {
    for (const command of commands) {
      this.story.push(`git ${command.join(" ")}`);
      git(this.world.root, ...command);
    }
  }

  /** Git may have found nothing to stash. */
  #tryGit(command) {
    if (command[0] !== "stash" || git(this.world.root, "stash", "list") !== "") this.#git(command);
  }
}
