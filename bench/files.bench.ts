import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { createEngine } from "../src/library/index.ts";
import { makeProject, removeTemporaryFolders, temporaryFolder } from "../test/support/project.ts";
import { projectBytes } from "../test/support/project-bytes.ts";
import { elapsed, median, reportRatio } from "./measure.ts";

const count = Number(process.env.SCENEWARD_BENCH_FILES ?? 20_000);
const rounds = 3;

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

const times = { copy: [], remove: [], revert: [] };
try {
  for (let round = 0; round < rounds; round++) {
    const root = makeProject(smallFiles());
    const before = projectBytes(root);
    const engine = createEngine({ project: root });
    const copy = temporaryFolder();
    execFileSync("sync");
    times.copy.push(
      await elapsed(() => {
        execFileSync("cp", ["-a", join(root, "Assets/Many"), copy]);
        execFileSync("sync");
      }),
    );
    let operation;
    times.remove.push(
      await elapsed(async () => {
        ({ operation } = await succeed(engine, "delete_assets", { paths: ["Assets/Many"] }));
      }),
    );
    times.revert.push(await elapsed(() => succeed(engine, "revert", { operation })));
    await engine.close();
    assert.deepEqual(projectBytes(root), before);
  }
} finally {
  removeTemporaryFolders();
}

const bar = { baseline: median(times.copy), against: "cp -a and sync", atMost: 10 };
reportRatio(`Deleting ${count} small files`, { ours: median(times.remove), ...bar });
reportRatio("Reverting that", { ours: median(times.revert), ...bar });
