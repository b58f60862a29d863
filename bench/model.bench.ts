import { runCases } from "../test/model/model-run.ts";
import { faults, places } from "../test/model/one-case.ts";
import { removeTemporaryFolders } from "../test/support/project.ts";
import { reportValue } from "./measure.ts";

const seed = Number(process.env.SEED ?? 1);
/** CASES=12,40-45 runs only those. */
const numbers = (process.env.CASES ?? "0-999").split(",").flatMap((range) => {
  const [first, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
});

const start = performance.now();
const onFailure = (story) => console.log(`${story}\n`);
const onCase = (number) => number % 100 === 99 && console.error(`Past case ${number}`);
const { struck, during, outcomes, failures } = await runCases(seed, numbers, { lanes: 3, onFailure, onCase });
removeTemporaryFolders();

console.log(`Seed ${seed}, ${numbers.length} cases, ${Math.round((performance.now() - start) / 1000)} s`);
for (const fault of faults)
  console.log(`Struck, ${fault}: ${places.map((place) => `${struck[`${fault} ${place}`] ?? 0} ${place}`).join(", ")}`);
console.log(`Ended before the fault's turn: ${struck.none ?? 0}`);
for (const [where, times] of Object.entries(during).sort()) console.log(`Struck ${times} times ${where}`);
for (const [outcome, times] of Object.entries(outcomes).sort()) console.log(`Judged ${times} times: ${outcome}`);
const missing = faults.flatMap((fault) => places.filter((place) => !struck[`${fault} ${place}`]));
reportValue("never struck", { value: missing.length, unit: "kinds of fault and place", atMost: 0 });
reportValue("broken promises", { value: failures.length, unit: "cases", atMost: 0 });
