import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeText } from "../src/common/decode-text.ts";
import { ProjectFolders } from "../src/common/folders.ts";
import { AssetIndex } from "../src/project/index/asset-index.ts";
import { ScriptIndex } from "../src/project/scripts/script-index.ts";
import { asset, behaviour, gameObject, yamlAsset } from "../test/scenes/fixtures.ts";
import { connectMcp } from "../test/support/entrances.ts";
import { makeProject, removeTemporaryFolders } from "../test/support/project.ts";
import { elapsed, median, reportRatio, reportValue } from "./measure.ts";

/** Any folder of C# will do. By default it is this repository's own, so that the benchmark needs no other data. */
const sources = process.env.SCENEWARD_SCRIPTS?.split(",") ?? ["unity", "test/standin"];

function scriptsIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".cs") && !/(^|[\\/])(\.|obj|bin|Library)|~/.test(name))
    .map((name) => readFileSync(join(folder, name)));
}

function projectOf(scripts, copies) {
  const files = {
    ...asset("Assets/Base.cs", "public class BenchBase : UnityEngine.MonoBehaviour { public int points; }"),
    ...asset("Assets/Coin.cs", "public class BenchCoin : BenchBase {}\n"),
    ...yamlAsset(
      "Assets/Main.unity",
      gameObject(10, "Coin", { components: [12] }),
      behaviour("Assets/Coin.cs", 12, 10),
    ),
    ...yamlAsset("Assets/Empty.prefab", gameObject(10, "Empty")),
  };
  for (let copy = 0; copy < copies; copy++) {
    for (const [at, bytes] of scripts.entries())
      Object.assign(files, asset(`Assets/${copy}/${at % 40}/${at}.cs`, bytes));
  }
  return makeProject(files);
}

/** Each runs in a process of its own, so that both load and warm up tree-sitter. */
const passes = {
  async bare(index) {
    const parser = await (await import("../src/formats/csharp/parser.ts")).loadParser();
    for (const { path, file } of index.entries()) {
      if (path.endsWith(".cs")) parser.parse(decodeText(readFileSync(file))).delete();
    }
  },
  indexed: (index) => ScriptIndex.of(index, new AbortController().signal),
};

async function printCpuTime(pass, root) {
  const index = await AssetIndex.open(new ProjectFolders(root));
  const start = process.cpuUsage();
  await passes[pass](index);
  const { user, system } = process.cpuUsage(start);
  console.log((user + system) / 1000);
  process.exit(0);
}

function cpuTimeOf(pass, root) {
  rmSync(join(root, "Library"), { recursive: true, force: true });
  return Number(execFileSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), pass, root]));
}

async function call(server, tool, args) {
  const { text, isError } = await server.call(tool, args);
  if (isError) throw new Error(text);
  return text;
}

async function warmAndChanged(root) {
  const server = await connectMcp(root);
  const search = async () => {
    const text = await call(server, "find_references", { asset: "Base.cs" });
    if (!text.includes("1 subclass")) throw new Error(text);
  };
  try {
    while ((await call(server, "find_references", { asset: "Base.cs" })).startsWith("Still running"));
    const [warm, changed] = [[], []];
    for (let round = 0; round < 41; round++) {
      appendFileSync(join(root, "Assets/Coin.cs"), `class Extra${round} {}\n`);
      changed.push(await elapsed(search));
      warm.push(await elapsed(search));
    }
    return { warm: median(warm), changed: median(changed) };
  } finally {
    await server.close();
  }
}

async function scriptIndexesMade(root) {
  rmSync(join(root, "Library"), { recursive: true, force: true });
  const server = await connectMcp(root);
  await call(server, "get_hierarchy", {});
  await call(server, "find_game_objects", { components: ["Collider"], everywhere: true });
  await call(server, "find_references", { asset: "Empty.prefab" });
  await call(server, "get_dependencies", { asset: "Main.unity", recursive: true });
  await server.close();
  return Number(existsSync(join(root, "Library/Sceneward/scripts.index")));
}

async function main() {
  const scripts = sources.flatMap(scriptsIn);
  const [small, large] = [projectOf(scripts, 1), projectOf(scripts, 10)];
  const megabytes = scripts.reduce((sum, { length }) => sum + length, 0) / 1e6;
  console.log(`${scripts.length} scripts, ${megabytes.toFixed(1)} MB`);
  const runs = [0, 1, 2].map(() => [cpuTimeOf("indexed", small), cpuTimeOf("bare", small)]);
  const [first, bare] = [0, 1].map((at) => median(runs.map((run) => run[at])));
  const cpu = { unit: "ms of CPU" };
  reportRatio("first pass", { ours: first, baseline: bare, against: "tree-sitter's bare parse", atMost: 1.5, ...cpu });
  const tenTimes = { against: "one copy", atMost: 12 };
  reportRatio("first pass of ten copies", { ours: cpuTimeOf("indexed", large), baseline: first, ...tenTimes, ...cpu });
  const { warm, changed } = await warmAndChanged(small);
  reportRatio("find_references after one changed script", {
    ours: changed,
    baseline: warm,
    against: "a warm call",
    atMost: 2,
  });
  const inLarge = await warmAndChanged(large);
  reportRatio("the same in ten copies", { ours: inLarge.changed, baseline: changed, ...tenTimes });
  reportValue("made by calls that need no script", {
    value: await scriptIndexesMade(small),
    unit: "script indexes",
    atMost: 0,
  });
}

const [pass, root] = process.argv.slice(2);
if (pass) await printCpuTime(pass, root);
else await main().finally(removeTemporaryFolders);
