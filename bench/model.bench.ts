import { parseJobs, runJobs } from "../test/model/model-run.ts";
import { removeTemporaryFolders } from "../test/support/project.ts";
import { reportValue } from "./measure.ts";

const seed = Number(process.env.SEED ?? 1);
/** CASES="files:12,40-45 steps:3" runs only those. test/model/model-run.ts names the series. */
const cases = process.env.CASES ?? "history:0-799 files:0-599 editor:0-499 editor-history:0-99 steps:0-19 calls:0-19";
const lanes = Number(process.env.LANES ?? 3);

/** Takes from all series in turn, so that a run which is cut short has the same mix as a whole one. */
const jobs = cases
  .split(" ")
  .flatMap((part) => parseJobs(part).map((job, index, all) => ({ job, share: index / all.length })))
  .sort((a, b) => a.share - b.share)
  .map(({ job }) => job);

// After SIGTERM it reports what it has. Another run can go on with the numbers that were not printed as done.
const stop = new AbortController();
process.once("SIGTERM", () => stop.abort());

const start = performance.now();
const tally = await runJobs(seed, jobs, {
  lanes,
  hangMs: 15 * 60_000,
  signal: stop.signal,
  onFailure: (story) => console.log(`${story}\n`),
  onJob: (name, number, { cases }) => console.error(`Done: ${name}:${number}; so far ${JSON.stringify(cases)}`),
});
removeTemporaryFolders();

const total = Object.values(tally.cases).reduce((sum, times) => sum + times, 0);
console.log(`Seed ${seed}, ${total} cases, ${Math.round((performance.now() - start) / 1000)} s`);
const titles = { cases: "Ran", struck: "Struck", during: "Held", drawn: "Drew", outcomes: "Judged" };
for (const [group, title] of Object.entries(titles))
  for (const [name, times] of Object.entries(tally[group]).sort()) console.log(`${title} ${times} times: ${name}`);
reportValue("broken promises", { value: tally.failures.length, unit: "cases", atMost: 0 });
