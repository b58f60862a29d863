import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { own } from "../link/support/cleanup.ts";
import { linkedProject, packageFolder } from "../link/support/project.ts";
import { FaultRun } from "./fault-run.ts";
import { scheduleFaults } from "./schedule.ts";
import { judge } from "./verdict.ts";

// The run finds hangs by itself, call by call. As a whole it is as slow as the machine is busy.
vi.setConfig({ testTimeout: 600_000 });

const seed = 1;
const broken = (verdict) => Object.fromEntries(Object.entries(verdict).filter(([, names]) => names.length > 0));
const total = (struck, action) =>
  Object.entries(struck).reduce((sum, [kind, count]) => sum + (kind.split(" ")[0] === action ? count : 0), 0);

test("no change is lost, run twice or wrongly reported through cuts, reloads and kills", async () => {
  const run = await own(FaultRun.start(linkedProject(), 4));
  await run.send(seed, { changes: 300, cuts: 80, reloads: 8, serverKills: 4, editorKills: 2 });
  expect(broken(run.verdict())).toEqual({});
  expect(run.reports.filter(({ code }) => code === "RAN").length).toBeGreaterThan(280);
  expect(["cut", "reload", "killServer", "killEditor"].map((action) => total(run.struck, action))).toEqual([
    80, 8, 4, 2,
  ]);
  expect(Object.keys(run.struck)).toEqual(expect.arrayContaining(["cut beforeReceipt", "cut beforeReply"]));
});

test("the run fails on a package that doesn't look into its ledger", async () => {
  const root = linkedProject();
  const file = join(packageFolder(root), "Link", "WorkQueue.cs");
  const source = readFileSync(file, "utf8");
  const forgetful = source.replace(/(bool AnswerIfKnown\([^)]*\))\s*\{.*?\n {8}\}/s, "$1 => false;");
  expect(forgetful).not.toBe(source);
  writeFileSync(file, forgetful);

  const run = await own(FaultRun.start(root, 2));
  await run.send(seed, { changes: 40, cuts: 16 });
  expect(run.verdict().runTwice).not.toEqual([]);
});

test("the verdict finds each kind of broken promise", () => {
  const report = (name, code, text = `"${name}"`) => ({ name, code, text, from: 10, to: 20 });
  const reports = [
    report("twice", "RAN"),
    report("lost", "RAN"),
    report("hidden", "NOT_RUN"),
    report("swapped", "RAN", '"twice"'),
    report("stuck", "HUNG"),
    report("vague", "OUTCOME_UNKNOWN"),
    { ...report("excused", "OUTCOME_UNKNOWN"), to: 35 },
    report("odd", "INTERNAL"),
  ];
  const verdict = judge(reports, ["twice", "twice", "hidden", "swapped", "stray"], [{ from: 30, to: 40 }]);
  expect(Object.values(verdict).map((names) => names.map((name) => name.split(":")[0]).join())).toEqual([
    "twice",
    "stray",
    "lost",
    "hidden",
    "swapped",
    "stuck",
    "vague",
    "odd",
  ]);
});

test("a seed fixes the schedule", () => {
  const load = { changes: 100, cuts: 20, reloads: 5 };
  expect(scheduleFaults(7, load)).toEqual(scheduleFaults(7, load));
  expect(scheduleFaults(7, load)).not.toEqual(scheduleFaults(8, load));
});
