import { within } from "../../src/common/waiting.ts";
import { Case } from "./one-case.ts";
import { World } from "./world.ts";

const hangMs = 100_000;

/** Runs the cases with these numbers, `lanes` at a time. Each failure has all that is needed to run it again. */
export async function runCases(seed, numbers, { lanes = 1, onFailure, onCase } = {}) {
  const tally = { struck: {}, during: {}, outcomes: {}, failures: [] };
  const count = (group, name) => {
    group[name] = (group[name] ?? 0) + 1;
  };
  const waiting = [...numbers];

  async function lane() {
    let world;
    try {
      for (let number = waiting.shift(); number !== undefined; number = waiting.shift()) {
        world ??= await World.start();
        const one = new Case(world, seed, number);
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
          world = undefined;
        }
        count(tally.struck, one.struck ? `${one.fault} ${one.place}` : "none");
        if (one.struck) count(tally.during, `${one.place}: ${one.where}`);
        for (const outcome of one.outcomes) count(tally.outcomes, outcome);
        onCase?.(number);
        if (one.broken.length === 0) continue;
        const title = `Seed ${seed}, case ${number}: ${one.fault} ${one.place}`;
        tally.failures.push([title, ...one.story, ...one.broken.map((line) => `BROKEN ${line}`)].join("\n"));
        onFailure?.(tally.failures.at(-1));
      }
    } finally {
      await world?.close();
    }
  }

  await Promise.all(Array.from({ length: lanes }, lane));
  return tally;
}
