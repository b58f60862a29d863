import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { diffTwoFiles } from "../src/features/diff/two-files.ts";
import { reportText } from "../src/scene/diff/text.ts";
import { asset, largeScene } from "../test/scenes/fixtures.ts";
import { connectMcp } from "../test/support/entrances.ts";
import { commitAll } from "../test/support/git.ts";
import { makeProject, removeTemporaryFolders } from "../test/support/project.ts";
import { hasHistory, historySet } from "../test/support/shared-data.ts";
import { race, reportRatio } from "./measure.ts";

const gitDiff = (cwd, ...files) =>
  spawnSync("git", ["diff", "--no-index", "--no-ext-diff", ...files], { cwd, encoding: "utf8", maxBuffer: 2 ** 30 })
    .stdout;

/** A scene of small objects, which is the most documents for its size, with 100 changes spread over it. */
async function timeDiff(objects, rounds) {
  const path = "Assets/Big.unity";
  const old = largeScene(objects, { roots: 20, breadth: 8 });
  const root = makeProject({ ...asset(path, old), "old.unity": old });
  commitAll(root);
  const edits = [
    [/m_LocalPosition: \{x: 0/g, "m_LocalPosition: {x: 5"],
    [/m_Name: Rock/g, "m_Name: Stone"],
  ];
  let fresh = old;
  for (const [pattern, replacement] of edits) {
    let seen = 0;
    fresh = fresh.replace(pattern, (found) => (seen++ % (objects / 50) === 0 ? replacement : found));
  }
  writeFileSync(join(root, path), fresh);
  const { call, close } = await connectMcp(root);
  const diff = async () => {
    const { text } = await call("diff");
    if (!text.includes("50 renamed, 50 values changed")) throw new Error(text);
  };
  await diff();
  const [ours, baseline] = await race([diff, () => gitDiff(root, "old.unity", path)], rounds);
  await close();
  return { ours, baseline, megabytes: Math.round(old.length / 1e6) };
}

const small = await timeDiff(11_000, 9);
reportRatio(`diff of a ${small.megabytes} MB scene with 100 changes`, {
  ...small,
  against: "git diff --no-index",
  atMost: 3,
});
const large = await timeDiff(110_000, 3);
reportRatio(`diff of a ${large.megabytes} MB scene`, {
  ours: large.ours,
  baseline: small.ours,
  against: "the time",
  atMost: 12,
});

if (hasHistory) {
  const folder = historySet("edits");
  const tokens = { ours: 0, baseline: 0 };
  for (const { id, path } of JSON.parse(readFileSync(join(folder, "index.json"), "utf8")).cases) {
    const [from, to] = ["before", "after"].map((name) => name + extname(path));
    const report = await diffTwoFiles({ before: join(folder, id, from), after: join(folder, id, to) }, undefined);
    tokens.ours += countTokens(reportText({ ...report, from, to }));
    tokens.baseline += countTokens(gitDiff(join(folder, id), from, to));
  }
  reportRatio("text over real edits", { ...tokens, against: "git diff", atMost: 0.333, unit: "tokens" });
} else console.log("skipped tokens over real edits: SCENEWARD_HISTORY is not set");
removeTemporaryFolders();
