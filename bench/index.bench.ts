import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { corpusProject, hasCorpus } from "../test/support/corpus.ts";
import { connectMcp } from "../test/support/entrances.ts";
import { removeTemporaryFolders, temporaryFolder } from "../test/support/project.ts";
import { elapsed, median, reportRatio, reportValue } from "./measure.ts";
import { residentMebibytes } from "./processes.ts";
import { tenfold } from "./tenfold.ts";

const rounds = 7;

async function findReferences(server, asset) {
  const { text, isError } = await server.call("find_references", { asset });
  if (isError) throw new Error(text);
  return Number.parseInt(text, 10);
}

function peakMebibytes(pid) {
  if (process.platform !== "linux") return residentMebibytes(pid);
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}

/** A new server on a project with no cache: its first answer, then one call for each GUID that it has not yet seen. */
async function oneServer(root, [first, ...others], { keepCache = false } = {}) {
  if (!keepCache) rmSync(join(root, "Library"), { recursive: true, force: true });
  const server = await connectMcp(root);
  try {
    // Opens the journal, which any first call does.
    await server.call("ping");
    await setTimeout(200);
    const timed = ({ guid, files }) =>
      elapsed(async () => {
        const found = await findReferences(server, guid);
        if (found !== files) throw new Error(`${guid}: ${found} files, expected ${files}`);
      });
    const firstAnswer = await timed(first);
    const later = [];
    for (const other of others) later.push(await timed(other));
    return { firstAnswer, later: median(later), peak: peakMebibytes(server.pid) };
  } finally {
    await server.close();
  }
}

/** A call that outlasts the server's wait answers with its operation, and goes on. */
async function callToTheEnd(server, tool, args) {
  let answer = await server.call(tool, args);
  const operation = /^Still running as operation (\w+)/.exec(answer.text)?.[1];
  while (operation && !answer.isError && answer.text.includes("Next: call get_result")) {
    answer = await server.call("get_result", { operation, waitSeconds: 40 });
  }
  if (answer.isError) throw new Error(answer.text);
}

/** The calls that read every file, one after the other in one server that starts with no cache. */
async function peakAfterEverything(root, { guid }) {
  rmSync(join(root, "Library"), { recursive: true, force: true });
  const server = await connectMcp(root);
  try {
    await callToTheEnd(server, "find_references", { asset: guid });
    await callToTheEnd(server, "check_project", {});
    await callToTheEnd(server, "find_game_objects", { name: "Button", everywhere: true });
    return peakMebibytes(server.pid);
  } finally {
    await server.close();
  }
}

async function main() {
  const corpus = corpusProject("mrtk3");
  const folder = temporaryFolder("mrtk3");
  cpSync(corpus.folder, folder, { recursive: true, filter: (path) => !/(?:Library|UserSettings)$/.test(path) });
  const root = join(folder, relative(corpus.folder, corpus.root));
  const large = tenfold(folder);
  const assets = corpus.expected.topReferenced;
  const grepArguments = ["-rlF", "--exclude-dir=Library", "--exclude-dir=UserSettings", assets[0].guid, folder];

  const runs = [];
  for (let round = 0; round < rounds; round++) {
    const greps = [];
    for (let turn = 0; turn < 3; turn++) greps.push(await elapsed(() => execFileSync("grep", grepArguments)));
    const small = await oneServer(root, assets);
    const cached = await oneServer(root, assets, { keepCache: true });
    runs.push({ grep: median(greps), small, cached, large: await oneServer(large, assets) });
  }
  const of = (pick) => median(runs.map(pick));
  const grep = { baseline: of((run) => run.grep), against: "grep -rlF" };
  const tenTimes = (key) => ({ ours: of((run) => run.large[key]), baseline: of((run) => run.small[key]), atMost: 12 });
  reportRatio("first index, to the first answer", { ours: of((run) => run.small.firstAnswer), ...grep, atMost: 5 });
  reportValue("the same with the cache", { value: of((run) => run.cached.firstAnswer), unit: "ms" });
  reportRatio("find_references over MCP", { ours: of((run) => run.small.later), ...grep, atMost: 0.2 });
  reportRatio("first index of ten times mrtk3", { ...tenTimes("firstAnswer"), against: "mrtk3" });
  reportRatio("find_references in ten times mrtk3", { ...tenTimes("later"), against: "mrtk3" });
  reportValue("peak memory at ten times mrtk3", { value: of((run) => run.large.peak), unit: "MiB", atMost: 700 });
  reportValue("the same after check_project and find_game_objects everywhere", {
    value: await peakAfterEverything(large, assets[0]),
    unit: "MiB",
    atMost: 700,
  });
}

if (hasCorpus) await main().finally(removeTemporaryFolders);
else console.log("skipped: SCENEWARD_CORPUS is not set");
