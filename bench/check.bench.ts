import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../src/library/index.ts";
import { corpusProject, hasCorpus } from "../test/support/corpus.ts";
import { removeTemporaryFolders, temporaryFolder } from "../test/support/project.ts";
import { median, reportRatio } from "./measure.ts";
import { tenfold } from "./tenfold.ts";

/** CPU milliseconds of a tool's first call in a new engine, with no cache. */
async function firstCall(root, tool) {
  rmSync(join(root, "Library"), { recursive: true, force: true });
  const engine = createEngine({ project: root });
  const start = process.cpuUsage();
  const { error, text } = await engine.call(tool);
  const { user, system } = process.cpuUsage(start);
  await engine.close();
  if (error) throw new Error(text);
  return (user + system) / 1000;
}

async function main() {
  const corpus = corpusProject("mrtk3");
  const folder = temporaryFolder("mrtk3");
  cpSync(corpus.folder, folder, { recursive: true, filter: (path) => !/(?:Library|UserSettings)$/.test(path) });
  // The one copy is laid out as the ten are, since only what lies in Assets can be unused.
  const root = tenfold(folder, 1);
  const larger = tenfold(folder);
  for (const tool of ["find_unused_assets", "check_project"]) {
    // The first run also loads and compiles the code, which the median leaves out.
    const baseline = median([await firstCall(root, tool), await firstCall(root, tool), await firstCall(root, tool)]);
    reportRatio(`${tool} in ten times mrtk3`, {
      ours: await firstCall(larger, tool),
      baseline,
      against: "mrtk3",
      atMost: 12,
    });
  }
}

if (hasCorpus) await main().finally(removeTemporaryFolders);
else console.log("skipped: SCENEWARD_CORPUS is not set");
