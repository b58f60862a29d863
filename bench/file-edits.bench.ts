import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../src/library/index.ts";
import { asset, largeScene } from "../test/scenes/fixtures.ts";
import { cli } from "../test/support/entrances.ts";
import { makeProject, removeTemporaryFolders } from "../test/support/project.ts";
import { cube } from "./cube.ts";
import { elapsed, median, reportRatio, reportValue } from "./measure.ts";

const scene = "Assets/Large.unity";
const root = makeProject(asset(scene, largeScene(4500, { roots: 20, breadth: 8, components: cube })));
const original = readFileSync(join(root, scene));
if (original.length < 10e6) throw new Error(`The scene has only ${original.length} bytes.`);
const engine = createEngine({ project: root });

async function call(tool, args) {
  const { error, result } = await engine.call(tool, args);
  if (error) throw new Error(error.message);
  return result;
}

const { objects } = await call("find_game_objects", { scene, components: ["BoxCollider"], limit: 100 });
const edit = ({ id }) => ({ target: id, scene, properties: { isTrigger: true } });
const steps = Array.from({ length: 100 }, (_, index) => ({
  tool: "set_properties",
  args: { ...edit(objects[index % objects.length]), properties: { "center.x": index + 1 } },
}));
const one = edit(objects[0]);
let version = 0;

/** Median times. The file is written anew before each job, so nothing of it is cached and no snapshot of it is kept. */
async function cold(jobs) {
  const times = jobs.map(() => []);
  for (let round = 0; round < 7; round++) {
    for (const [index, job] of jobs.entries()) {
      writeFileSync(join(root, scene), original.toString().replace("%YAML 1.1\n", `%YAML 1.1\n# ${version++}\n`));
      times[index].push(await elapsed(job));
    }
  }
  return times.map(median);
}

async function command(...args) {
  const { code, stderr } = await cli([...args, "--project", root, "--scene", scene]);
  if (code !== 0) throw new Error(stderr);
}

const [listed, edited] = await cold([
  () => command("get-hierarchy"),
  () => command("set-properties", "--target", one.target, "--properties", JSON.stringify(one.properties)),
]);
reportRatio("one field in a 10 MB scene", {
  ours: edited,
  baseline: listed,
  against: "its cold get_hierarchy",
  atMost: 2,
});

const [hierarchy, single, hundred] = await cold([
  () => call("get_hierarchy", { scene }),
  () => call("set_properties", one),
  () => call("run_plan", { steps }),
]);
reportValue("the same in a running server", { value: single / hierarchy, unit: "x get_hierarchy" });
reportRatio("100 edits of it in a plan", { ours: hundred, baseline: single, against: "one edit", atMost: 3 });
await engine.close();

/** One call sets a field in every prefab of a project that has only so many. Each round gives it another value. */
async function setInPrefabs(count) {
  const coin = readFileSync(new URL("../examples/project/Assets/Prefabs/Coin.prefab", import.meta.url), "utf8");
  const paths = Array.from({ length: count }, (_, index) => `Assets/Prefab${index}.prefab`);
  const files = Object.assign({}, ...paths.map((path, index) => asset(path, coin.replace("Coin", `Prefab${index}`))));
  const own = createEngine({ project: makeProject(files) });
  const found = await own.call("find_game_objects", { everywhere: true, name: "Prefab", limit: count });
  const targets = found.result.objects.map(({ id }) => id);
  const times = [];
  for (let round = 0; round < 5; round++) {
    const args = { targets, properties: { "position.x": round + 1 } };
    times.push(
      await elapsed(async () => {
        const { result, text } = await own.call("set_properties", args);
        if (result?.results.length !== count) throw new Error(text);
      }),
    );
  }
  await own.close();
  return median(times);
}

const [thousand, few] = [await setInPrefabs(1000), await setInPrefabs(100)];
reportRatio("1,000 prefabs in one call", { ours: thousand, baseline: few, against: "100 prefabs", atMost: 12 });
removeTemporaryFolders();
