import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { untilState } from "../test/link/support/waiting.ts";
import { startRest } from "../test/support/entrances.ts";
import { copyExample, removeTemporaryFolders, writeFiles } from "../test/support/project.ts";
import { startStandin } from "../test/support/standin.ts";
import { elapsed, median, race, reportRatio, reportValue } from "./measure.ts";

const closers = [];

async function open(root, withEditor) {
  const editor = withEditor ? await startStandin(root, { flags: ["--tick", "100", "--deaf"] }) : undefined;
  closers.push(() => editor?.kill());
  const server = await startRest(root);
  closers.push(() => server.close());
  if (editor) await untilState(server, "ready");
  return { root, editor, server };
}

/** 25 objects, each created, given a component, set and moved. */
function edits(round) {
  return Array.from({ length: 25 }, (_, index) => {
    const target = `Thing ${round} ${index}`;
    return [
      { tool: "create_game_object", args: { name: target } },
      { tool: "add_component", args: { target, type: "Pickup" } },
      { tool: "set_properties", args: { target, properties: { points: index + 2 } } },
      { tool: "move_object", args: { target, parent: "Pickups" } },
    ];
  }).flat();
}

async function sceneEdits() {
  const { editor, server } = await open(copyExample(), true);
  const objects = async () => (await server.result("get_hierarchy")).totalObjects;
  const atFirst = await objects();
  const plans = [];
  let undoSteps = 0;
  for (let round = 0; round < 5; round++) {
    plans.push(await elapsed(() => server.result("run_plan", { steps: edits(round) })));
    if ((await objects()) !== atFirst + 25) throw new Error("The plan did not make its objects.");
    let steps = 0;
    for (; (await objects()) !== atFirst && steps < 100; steps++) await editor.send("undo");
    undoSteps = Math.max(undoSteps, steps);
  }
  const baseline = await elapsed(async () => {
    for (const { tool, args } of edits("single")) await server.result(tool, args);
  });
  reportRatio("100 scene edits as a plan", {
    ours: median(plans),
    baseline,
    against: "100 single calls",
    atMost: 0.05,
  });
  reportValue("Undo of that plan", { value: undoSteps, unit: "steps", atMost: 1 });
}

const touchedFiles = 5;
const fileBytes = 4096;

function projectOf(otherFiles) {
  const root = copyExample();
  for (let index = 0; index < otherFiles; index++) {
    const path = `Assets/Bulk/${index % 100}/${index}.txt`;
    const guid = index.toString(16).padStart(32, "a");
    writeFiles(root, {
      [path]: String(index).padEnd(fileBytes),
      [`${path}.meta`]: `fileFormatVersion: 2\nguid: ${guid}\n`,
    });
  }
  return root;
}

function snapshotBytes({ root }) {
  const folder = join(root, "UserSettings/Sceneward/snapshots");
  return readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}

/** With no Editor, since Unity's own refresh after a revert looks at every file. */
async function snapshots() {
  const [small, large, busy] = [await open(projectOf(20)), await open(projectOf(20_000)), await open(projectOf(20))];
  const jobs = [
    [small, touchedFiles],
    [large, touchedFiles],
    [busy, 10 * touchedFiles],
  ].map(([{ root, server }, count]) => {
    const paths = Array.from({ length: count }, (_, index) => `Assets/Touched/${index}.txt`);
    writeFiles(root, Object.fromEntries(paths.map((path) => [path, path.padEnd(fileBytes)])));
    let round = 0;
    return async () => {
      round++;
      const steps = paths.map((path) => ({
        tool: "write_file",
        args: { path, content: `${round} ${path}`.padEnd(fileBytes) },
      }));
      const { log_id: operation } = await server.call("run_plan", { steps });
      const { complete, reverted } = await server.result("revert", { operation });
      if (!complete || reverted.length !== count) throw new Error("The revert did not restore each file.");
    };
  });
  const [inSmall, inLarge, tenfold] = await race(jobs, 7);
  const name = `${touchedFiles} files overwritten and reverted, among 20,000`;
  reportRatio(name, { ours: inLarge, baseline: inSmall, against: "the same among 20", atMost: 1.5 });
  reportRatio("their snapshots", {
    ours: snapshotBytes(large) / 1024,
    baseline: snapshotBytes(small) / 1024,
    against: "the same among 20",
    atMost: 1,
    unit: "KiB",
  });
  reportRatio("ten times the files", {
    ours: tenfold,
    baseline: inSmall,
    against: `${touchedFiles} files`,
    atMost: 15,
  });
}

/** Each plan has a project of its own, so that none pays for the files of another. */
async function longPlans() {
  async function planOf(count) {
    const { server } = await open(copyExample());
    const stepsIn = (folder, length) =>
      Array.from({ length }, (_, index) => ({
        tool: "write_file",
        args: { path: `Assets/${folder}/${index}.txt`, content: `${folder} ${index}`.padEnd(10_000, ".") },
      }));
    await server.result("run_plan", { steps: stepsIn("Warm", 20) });
    return elapsed(async () => {
      let { status, log_id: operation } = await server.call("run_plan", { steps: stepsIn("Many", count) });
      while (status === "running") ({ status } = await server.result("get_result", { operation, waitSeconds: 40 }));
      if (status !== "success") throw new Error(`The plan ended with ${status}.`);
    });
  }
  const [first, ours, second, third] = [await planOf(100), await planOf(1000), await planOf(100), await planOf(100)];
  const baseline = median([first, second, third]);
  reportRatio("a plan of 1,000 writes of 10 KB", { ours, baseline, against: "one of 100", atMost: 12 });
}

try {
  await sceneEdits();
  await snapshots();
  await longPlans();
} finally {
  await Promise.all(closers.map((close) => close()));
  removeTemporaryFolders();
}
