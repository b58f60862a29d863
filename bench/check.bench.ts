import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../src/library/index.ts";
import { corpusProject, hasCorpus } from "../test/support/corpus.ts";
import { removeTemporaryFolders, temporaryFolder } from "../test/support/project.ts";
import { median, reportRatio } from "./measure.ts";
import { tenfold } from "./tenfold.ts";

/** CPU milliseconds of each tool's first call, with no cache. */
async function firstCalls(root) {
  rmSync(join(root, "Library"), { recursive: true, force: true });
  const engine = createEngine({ project: root });
  const times = {};
  for (const tool of ["check_project", "find_unused_assets"]) {
    const start = process.cpuUsage();
    const { error, text } = await engine.call(tool);
    if (error) throw new Error(text);
    const { user, system } = process.cpuUsage(start);
    times[tool] = (user + system) / 1000;
  }
  await engine.close();
  return times;
}

async function main() {
  const corpus = corpusProject("mrtk3");
  const folder = temporaryFolder("mrtk3");
  cpSync(corpus.folder, folder, { recursive: true, filter: (path) => !/(?:Library|UserSettings)$/.test(path) });
  // The one copy is laid out as the ten are, since only what lies in Assets can be unused.
  const root = tenfold(folder, 1);
  const larger = tenfold(folder);
  // The first run also loads and compiles the code, which the median leaves out.
  const small = [await firstCalls(root), await firstCalls(root), await firstCalls(root)];
  for (const [tool, ours] of Object.entries(await firstCalls(larger))) {
    const baseline = median(small.map((times) => times[tool]));
    reportRatio(`${tool} in ten times mrtk3`, { ours, baseline, against: "mrtk3", atMost: 12 });
  }
}

if (hasCorpus) await main().finally(removeTemporaryFolders);
else console.log("skipped: SCENEWARD_CORPUS is not set");
