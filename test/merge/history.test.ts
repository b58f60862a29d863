import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { runMergeDriver } from "../../src/features/merge/driver.ts";
import { temporaryFolder } from "../support/project.ts";
import { hasHistory, historyFolder, historySet } from "../support/shared-data.ts";
import { mergeChoosing, randomFrom } from "./merge-texts.ts";

const runsAll = process.env.SCENEWARD_ALL_MERGES === "1";
const canJudge = hasHistory && spawnSync("python3", ["-c", "import yaml"]).status === 0;

test.skipIf(!canJudge)(
  "real merges pass the independent judge",
  { timeout: runsAll ? 1_200_000 : 240_000 },
  async () => {
    const set = historySet("merges");
    const random = randomFrom(16);
    const { cases } = JSON.parse(readFileSync(join(set, "index.json"), "utf8"));
    const folder = temporaryFolder();
    const toJudge = [];
    const refusals = [];
    const merged = { clean: 0, conflicting: 0 };
    for (const { id, path, gitClean } of cases.filter(({ bytes }) => runsAll || (random(5) === 0 && bytes < 500_000))) {
      const [base, ours, theirs] = ["base", "ours", "theirs"].map((name) => join(set, id, name + extname(path)));
      const result = join(folder, id);
      writeFileSync(result, readFileSync(ours));
      const outcome = await runMergeDriver({ base, ours: result, theirs }, path);
      if (outcome.merged) merged[gitClean ? "clean" : "conflicting"]++;
      if (outcome.merged || !outcome.note)
        toJudge.push({ name: id, isClean: outcome.merged, files: [base, ours, theirs, result] });
      for (const side of outcome.conflicts.length > 0 ? ["ours", "theirs"] : []) {
        const { bytes, unsound } = mergeChoosing(...[base, ours, theirs].map((file) => readFileSync(file)), side);
        writeFileSync(`${result}.${side}`, bytes);
        if (unsound) refusals.push(`${id}, ${side}: ${unsound}`);
        else toJudge.push({ name: `${id}, ${side}`, isClean: false, files: [base, ours, theirs, `${result}.${side}`] });
      }
    }
    const input = toJudge.map((one) => JSON.stringify(one)).join("\n");
    const script = fileURLToPath(new URL("judge-batch.py", import.meta.url));
    expect(execFileSync("python3", [script, historyFolder], { input, encoding: "utf8" })).toBe("");
    console.log(merged, refusals);
    expect(merged.conflicting).toBeGreaterThanOrEqual(runsAll ? 231 * 0.5 : 15);
    expect(merged.clean).toBeGreaterThanOrEqual(runsAll ? 130 * 0.95 : 15);
    expect(refusals).toEqual([]);
  },
);
