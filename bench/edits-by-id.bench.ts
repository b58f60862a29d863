import { createEngine } from "../src/library/index.ts";
import { objectId } from "../src/scene/object-id.ts";
import { asset, guidOf, largeScene } from "../test/scenes/fixtures.ts";
import { copyExample, removeTemporaryFolders, writeFiles } from "../test/support/project.ts";
import { startStandin } from "../test/support/standin.ts";
import { elapsed, median, reportRatio, reportValue } from "./measure.ts";

const scene = "Assets/Rocks.unity";
const [edits, rounds] = [500, 5];

/** Median times in a scene of this many objects. It is opened anew for each round, so the Editor knows none of its ids. */
async function measure(count) {
  const root = copyExample();
  writeFiles(root, asset(scene, largeScene(count, { roots: 20, breadth: 8 })));
  const editor = await startStandin(root, { flags: ["--tick", "10"] });
  const engine = createEngine({ project: root });
  async function call(tool, args) {
    const { error, result } = await engine.call(tool, args);
    if (error) throw new Error(error.message);
    return result;
  }
  const [listings, plans] = [[], []];
  try {
    // Spread over the whole scene, whose GameObjects have every tenth fileID from 1000 on.
    const guid = guidOf(scene);
    const ids = Array.from({ length: edits }, (_, index) => objectId(guid, `${1000 + (10 * index * count) / edits}`));
    const steps = ids.map((target) => ({ tool: "set_properties", args: { target, properties: { "position.y": 5 } } }));
    for (let round = 0; round < rounds; round++) {
      await editor.send(`open ${scene}`);
      listings.push(await elapsed(() => call("get_hierarchy", {})));
      plans.push(await elapsed(() => call("run_plan", { steps })));
      const { objects } = await call("inspect", { target: ids.at(-1), property: "position.y" });
      if (objects[0].properties[0].value !== "5") throw new Error("The plan did not make its last edit.");
    }
  } finally {
    await engine.close();
    await editor.kill();
  }
  return { listing: median(listings), plan: median(plans) };
}

const [small, large] = [await measure(1000), await measure(20_000)];
reportValue("one listing of 20,000 objects", { value: large.listing, unit: "ms" });
reportRatio("500 edits by id among 20,000 objects, beyond one listing", {
  ours: large.plan - large.listing,
  baseline: small.plan,
  against: "the same among 1,000",
  atMost: 3,
});
removeTemporaryFolders();
