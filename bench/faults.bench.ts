import { setTimeout as sleep } from "node:timers/promises";
import { FaultRun } from "../test/faults/fault-run.ts";
import { linkedProject } from "../test/link/support/project.ts";
import { cutPoints } from "../test/link/support/proxy.ts";
import { removeTemporaryFolders } from "../test/support/project.ts";
import { reportRatio, reportValue } from "./measure.ts";
import { handleCount, residentMebibytes } from "./processes.ts";

const seed = Number(process.env.SEED ?? 1);
// The Editor is killed in the first part only, so that its memory is then followed through one life. The second part
// fills that Editor's ledger, which is bounded, so that the third shows what still grows.
const parts = [
  { changes: 1500, cuts: 240, reloads: 40, serverKills: 8, editorKills: 12 },
  { changes: 4300, cuts: 680, reloads: 60, serverKills: 16 },
  { changes: 4200, cuts: 680, reloads: 100, serverKills: 16 },
];

const run = await FaultRun.start(linkedProject(), 4);

async function sample() {
  await run.emptyScene();
  await run.editor.send("reload 0");
  await run.send(seed, { changes: 8 });
  await sleep(2000);
  const { managedBytes } = await run.editor.send("stats");
  const [editor, server] = [run.editor.pid, run.clients[0].pid];
  return {
    "Editor's handles": [handleCount(editor), "handles", 1.1],
    "Editor's managed memory": [managedBytes / 2 ** 20, "MiB", 1.25],
    "Editor's resident memory": [residentMebibytes(editor), "MiB", 1.25],
    "server's handles": [handleCount(server), "handles", 1.1],
    "server's resident memory": [residentMebibytes(server), "MiB", 1.25],
  };
}

const start = performance.now();
const samples = [];
try {
  for (const [index, load] of parts.entries()) {
    await run.send(seed + index, load);
    if (index > 0) samples.push(await sample());
  }
} finally {
  await run.close();
}

const told = (wanted) => run.reports.filter(({ code }) => wanted(code)).length;
const [ran, unknown] = [told((code) => code === "RAN"), told((code) => code === "OUTCOME_UNKNOWN")];
console.log(`Seed ${seed}, ${Math.round((performance.now() - start) / 1000)} s`);
console.log(`Callers were told: ${ran} ran, ${unknown} unknown, ${run.reports.length - ran - unknown} not run`);
for (const [kind, count] of Object.entries(run.struck).sort()) console.log(`Struck ${count} times: ${kind}`);

const struck = (prefix) =>
  Object.entries(run.struck).reduce((sum, [kind, count]) => sum + (kind.startsWith(prefix) ? count : 0), 0);
const kinds = ["cut", "reload", "killServer", "killEditor"].flatMap((action) =>
  cutPoints.map((at) => `${action} ${at}`),
);
reportValue("changes short of 10,000", { value: Math.max(0, 10_000 - ran - unknown), unit: "changes", atMost: 0 });
reportValue("reloads short of 200", { value: Math.max(0, 200 - struck("reload")), unit: "reloads", atMost: 0 });
reportValue("never struck", { value: kinds.filter((kind) => !struck(kind)).length, unit: "kinds of fault", atMost: 0 });
for (const [promise, names] of Object.entries(run.verdict())) {
  reportValue(promise.replace(/[A-Z]/g, " $&").toLowerCase(), { value: names.length, unit: "changes", atMost: 0 });
  for (const name of names.slice(0, 5)) console.log(`         ${name}`);
}
const [before, after] = samples;
for (const [name, [ours, unit, atMost]] of Object.entries(after)) {
  reportRatio(name, {
    ours,
    baseline: before[name][0],
    against: "that of 4,200 changes and 100 reloads before",
    atMost,
    unit,
  });
}
removeTemporaryFolders();
