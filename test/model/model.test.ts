import { expect, test } from "vitest";
import { faultsWithEditor, faultsWithoutEditor } from "./faults.ts";
import { histories } from "./history-case.ts";
import { parseJobs, runJobs } from "./model-run.ts";

test("random plans end wholly changed, wholly restored or exactly listed, whatever strikes and wherever", async () => {
  const { failures, struck } = await runJobs(1, parseJobs("editor:0-21 editor-history:0-1 files:5-14 history:0-7"));
  expect(failures.join("\n\n")).toBe("");
  const wanted = { editor: faultsWithEditor, files: faultsWithoutEditor, history: histories };
  const met = Object.keys(struck).map((line) => line.split(",")[0]);
  for (const [name, faults] of Object.entries(wanted))
    expect(met).toEqual(expect.arrayContaining(faults.map((fault) => `${name}: ${fault}`)));
});
