import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import yaml from "js-yaml";
import { ProjectFolders } from "../src/common/folders.ts";
import { outline, outlineText } from "../src/features/hierarchy/outline.ts";
import { AssetIndex } from "../src/project/index/asset-index.ts";
import { loadExpanded } from "../src/project/scene/loader.ts";
import { asset, largeScene } from "../test/scenes/fixtures.ts";
import { corpusNames, corpusProject, hasCorpus } from "../test/support/corpus.ts";
import { makeProject, removeTemporaryFolders } from "../test/support/project.ts";
import { cube } from "./cube.ts";
import { race, reportRatio, reportValue } from "./measure.ts";

/** What get_hierarchy does from files. Each catalog has its own cache, so a new view of the index reads cold. */
function coldHierarchy(index, path, args = {}) {
  const catalog = { root: index.root, absentPackages: index.absentPackages };
  for (const name of ["pathOf", "guidOf", "fileOf", "stampOf"]) catalog[name] = (key) => index[name](key);
  return outlineText(outline({ source: "files", scenes: [loadExpanded(catalog, path)] }, args));
}

/** The file with Unity's headers rewritten and its closing quotes indented, as js-yaml needs it. */
const standardYaml = (file) =>
  readFileSync(file, "utf8")
    .replace(/^%.*\n/gm, "")
    .replace(/^--- !u!.*$/gm, "---")
    .replace(/^'$/gm, "        '");

/** A scene and the prefabs that it is made of. */
function filesOf(file, found = new Set()) {
  found.add(file.path);
  for (const { source } of file.instances.values())
    if (source.instances && !found.has(source.path)) filesOf(source, found);
  return found;
}

/** Ours starts from the disk and ends with the text. js-yaml only parses the same files, from memory. */
async function againstJsYaml(index, path, rounds) {
  const texts = [...filesOf(loadExpanded(index, path))].map((file) => standardYaml(index.fileOf(file)));
  const jobs = [() => coldHierarchy(index, path), () => texts.map((text) => yaml.loadAll(text))];
  // A cache is collected only after the turn of the event loop that made it.
  const [ours, baseline] = await race([...jobs, () => setImmediate()], rounds);
  return { ours, baseline, against: "js-yaml's parse", atMost: 0.1 };
}

const shape = { roots: 20, breadth: 8 };
const root = makeProject({
  ...asset("Assets/Cubes.unity", largeScene(5000, { ...shape, components: cube })),
  ...asset("Assets/Empties.unity", largeScene(5000, { ...shape, components: [] })),
  ...asset("Assets/Huge.unity", largeScene(100_000, shape)),
});
const generated = await AssetIndex.open(new ProjectFolders(root));
reportRatio("hierarchy of 5,000 cubes, cold", await againstJsYaml(generated, "Assets/Cubes.unity", 11));
// The worst case, since there is nearly nothing to skip.
const { ours, baseline } = await againstJsYaml(generated, "Assets/Empties.unity", 11);
reportValue("hierarchy of 5,000 empty objects, cold", { value: ours / baseline, unit: "x js-yaml's parse" });

if (hasCorpus) {
  let tokens = 0;
  let objects = 0;
  for (const name of corpusNames) {
    const { root, expected } = corpusProject(name);
    const index = await AssetIndex.open(new ProjectFolders(root));
    if (name === "mrtk3") {
      const largest = await againstJsYaml(index, "Assets/Scenes/CanvasUITearsheet.unity", 21);
      reportRatio("hierarchy of the corpus's largest scene with its prefabs, cold", largest);
    }
    for (const [path, { totalGameObjects }] of Object.entries(expected.scenes)) {
      tokens += countTokens(coldHierarchy(index, index.resolve(path), { limit: totalGameObjects }));
      objects += totalGameObjects;
    }
    await index.close();
  }
  reportValue("a full outline of the corpus's scenes", {
    value: tokens / objects,
    unit: "tokens an object",
    atMost: 25,
  });
} else console.log("skipped tokens an object: SCENEWARD_CORPUS is not set");

const firstAnswer = countTokens(coldHierarchy(generated, "Assets/Huge.unity"));
reportValue("first answer on 100,000 objects", { value: firstAnswer, unit: "tokens", atMost: 4000 });
await generated.close();
removeTemporaryFolders();
