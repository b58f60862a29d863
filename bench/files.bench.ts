import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { createEngine } from "../src/library/index.ts";
import { makeProject, removeTemporaryFolders, temporaryFolder } from "../test/support/project.ts";
import { projectBytes } from "../test/support/project-bytes.ts";
import { elapsed, median, reportRatio } from "./measure.ts";

const count = Number(process.env.SCENEWARD_BENCH_FILES ?? 20_000);

/** Assets with their .meta files, 200 files to a folder. No two have the same bytes, so each needs its own snapshot. */
function smallFiles() {
  const files = {};
  for (let index = 0; index < count / 2; index++) {
    const path = `Assets/Many/${Math.floor(index / 100)}/${index}.txt`;
    files[path] = `${index} `.repeat(100);
    files[`${path}.meta`] = `fileFormatVersion: 2\nguid: ${index.toString(16).padStart(32, "a")}\n`;
  }
  return files;
}

async function succeed(engine, tool, args) {
  const answer = await engine.call(tool, args);
  assert.equal(answer.error, undefined, answer.text);
  return answer;
}

const root = makeProject(smallFiles());
const copies = temporaryFolder();
const copyTimes = [];

async function timeCopy() {
  execFileSync("sync");
  const time = await elapsed(() => {
    execFileSync("cp", ["-a", join(root, "Assets/Many"), join(copies, String(copyTimes.length))]);
    execFileSync("sync");
  });
  copyTimes.push(time);
}

// The deletion is timed once, since a second would find its snapshots taken.
const engine = createEngine({ project: root });
try {
  const before = projectBytes(root);
  await timeCopy();
  await timeCopy();
  let operation;
  const deleting = await elapsed(async () => {
    ({ operation } = await succeed(engine, "delete_assets", { paths: ["Assets/Many"] }));
  });
  const reverting = await elapsed(() => succeed(engine, "revert", { operation }));
  assert.deepEqual(projectBytes(root), before);
  await timeCopy();

  const bar = { baseline: median(copyTimes), against: "cp -a and sync", atMost: 10 };
  reportRatio(`Deleting ${count} small files`, { ours: deleting, ...bar });
  reportRatio("Reverting that", { ours: reverting, ...bar });
} finally {
  await engine.close();
  // This removes several files at a time, which on some disks is much faster.
  for (const folder of [root, copies]) await rm(folder, { recursive: true });
  removeTemporaryFolders();
}
