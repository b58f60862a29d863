import { within } from "../../src/common/waiting.ts";
import { diskFaults, faultsWithEditor, faultsWithoutEditor } from "./faults.ts";
import { HistoryCase, histories } from "./history-case.ts";
import { FaultCase, places, planFor } from "./one-case.ts";
import { dice } from "./plans.ts";
import { EditorWorld, FilesWorld } from "./world.ts";

/*
 * A series maps a number to a job. A job runs one or more cases in a world, through `run`, which gives each one back.
 * The seed, the series and the number fix all that is drawn.
 */
export const series = {
  /** A random plan beside an Editor, and one fault. */
  editor: { hasEditor: true, job: randomFault(faultsWithEditor) },
  /** The same with no Editor. */
  files: { job: randomFault(faultsWithoutEditor) },
  /** Reverts out of order, and after git. */
  history: { job: history([...histories, histories[0], histories[0]]) },
  "editor-history": { hasEditor: true, job: history([histories[0]]) },
  /** One plan meets each fault at each boundary of its steps. */
  steps: { hasEditor: true, job: everyBoundary },
  /** With no Editor, one plan meets each fault at each boundary of its steps, and at each disk call up to its revert's last. */
  calls: { job: everyDiskCall },
};

function randomFault(faults) {
  return (run, _world, seed, number) => {
    const [fault, place] = [faults[number % faults.length], places[Math.floor(number / faults.length) % places.length]];
    const length = 2 + dice(`${seed} length`).below(5);
    return run(FaultCase, { seed, planSeed: `${seed} plan`, tag: number, length, fault, place });
  };
}

function history(faults) {
  return (run, _world, seed, number) => run(HistoryCase, { seed, tag: number, fault: faults[number % faults.length] });
}

async function everyBoundary(run, world, seed, number) {
  const plan = { planSeed: `${seed} plan`, tag: number, length: 2 + (number % 2) };
  const faults = world.hasEditor ? faultsWithEditor : faultsWithoutEditor.filter((one) => !diskFaults.includes(one));
  const { length } = planFor(world, plan).units;
  for (const fault of faults) {
    for (let at = 0; at <= length; at++)
      await run(FaultCase, { ...plan, seed: `${seed} ${fault} ${at}`, fault, place: "between steps", at });
  }
  return plan;
}

async function everyDiskCall(run, world, seed, number) {
  const plan = await everyBoundary(run, world, seed, number);
  for (const fault of [...diskFaults, "edit on disk"]) {
    for (let nth = 0, isReached = true; isReached; nth++) {
      const spec = { ...plan, seed: `${seed} ${fault} call ${nth}`, fault, place: "at a disk call", nth };
      isReached = (await run(FaultCase, spec)).where !== undefined;
    }
  }
}

/** Runs `jobs`, each a series' name and a number, `lanes` at a time. Each failure has all that is needed to run it again. */
export async function runJobs(seed, jobs, { lanes = 1, hangMs = 200_000, signal, onFailure, onJob } = {}) {
  const tally = { cases: {}, struck: {}, during: {}, drawn: {}, outcomes: {}, failures: [] };
  const count = (group, name) => {
    group[name] = (group[name] ?? 0) + 1;
  };
  const waiting = [...jobs];
  let built;

  async function lane() {
    const worlds = {};
    async function worldFor(hasEditor = false) {
      if (hasEditor || !built) worlds.true ??= await EditorWorld.start();
      built ??= worlds.true.start;
      worlds[hasEditor] ??= await FilesWorld.start(built);
      return worlds[hasEditor];
    }

    async function runCase(name, number, Case, spec) {
      signal?.throwIfAborted();
      const world = await worldFor(series[name].hasEditor);
      const one = new Case(world, spec);
      const running = one.run().then(() => world.reset());
      const trouble = await within(
        hangMs,
        running.then(
          () => "",
          (error) => error.stack,
        ),
      );
      if (trouble !== "") {
        one.broken.push(trouble ?? "it hangs");
        await world.close();
        delete worlds[world.hasEditor];
      }
      count(tally.cases, name);
      count(tally.struck, `${name}: ${one.struck ? `${one.fault}, ${one.place}` : "none"}`);
      if (one.struck && one.where) count(tally.during, `${one.place}: ${one.where}`);
      for (const kind of new Set(one.units.map(({ kind }) => kind))) count(tally.drawn, kind);
      for (const outcome of one.outcomes) count(tally.outcomes, outcome);
      if (one.broken.length > 0) {
        const title = `Seed ${seed}, ${name} ${number}: ${one.fault}, ${one.place} ${spec.at ?? spec.nth ?? ""}`;
        tally.failures.push([title, ...one.story, ...one.broken.map((line) => `BROKEN ${line}`)].join("\n"));
        onFailure?.(tally.failures.at(-1));
      }
      return one;
    }

    try {
      while (waiting.length > 0) {
        const [name, number] = waiting.shift();
        const world = await worldFor(series[name].hasEditor);
        const run = (Case, spec) => runCase(name, number, Case, spec);
        await series[name].job(run, world, `${seed} ${name} ${number}`, number);
        onJob?.(name, number, tally);
      }
    } catch (error) {
      if (error !== signal?.reason) throw error;
    } finally {
      await Promise.all(Object.values(worlds).map((world) => world.close()));
    }
  }

  await Promise.all(Array.from({ length: lanes }, lane));
  return tally;
}

/** "files:0-9,12 editor:3" as jobs. */
export function parseJobs(text) {
  return text.split(" ").flatMap((part) => {
    const [name, ranges] = part.split(":");
    if (!series[name]) throw new Error(`The series are: ${Object.keys(series).join(", ")}`);
    return ranges.split(",").flatMap((range) => {
      const [first, last = first] = range.split("-").map(Number);
      return Array.from({ length: last - first + 1 }, (_, index) => [name, first + index]);
    });
  });
}
