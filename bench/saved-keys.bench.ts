import { ProjectFolders } from "../src/common/folders.ts";
import { identifiersIn } from "../src/formats/csharp/code-text.ts";
import { UnityFile, unlessUnreadable, YamlSource } from "../src/formats/yaml/index.ts";
import { AssetIndex } from "../src/project/index/asset-index.ts";
import { readScript } from "../src/project/scripts/script-facts.ts";
import { typeCatalogOf } from "../src/project/scripts/script-index.ts";
import { bookkeeping } from "../src/scene/inspection.ts";
import { fieldOfKey } from "../src/scene/type-catalog.ts";
import { reportValue } from "./measure.ts";

const everyScriptHas = new Set([...bookkeeping, "m_Enabled", "m_Script", "m_Name", "references"]);

/** Compares the keys that Unity saved for a project's scripts with the fields that the script index predicts. */
async function measure(root) {
  const index = await AssetIndex.open(new ProjectFolders(root));
  const types = await typeCatalogOf(index, new AbortController().signal);
  const counts = { predicted: 0, stale: 0, ofUnknownBases: 0, missed: 0 };

  /** This is judged without the parser: a key is stale only if its name is nowhere in the code of the class or its bases. */
  function isStale(type, key) {
    const paths = [type, ...type.bases].flatMap((each) => each.paths);
    const name = key.replace(/^<|>k__BackingField$/g, "");
    return paths.every((path) => !identifiersIn(readScript(index.entryOf(path))).has(name));
  }
  const verdicts = new Map();
  function verdictOf(type, key) {
    const id = `${type.fullName} ${key}`;
    if (!verdicts.has(id))
      verdicts.set(id, !isStale(type, key) ? "missed" : type.isComplete ? "stale" : "ofUnknownBases");
    return verdicts.get(id);
  }

  function count(type, entries) {
    for (const { key, value } of entries) {
      const field = fieldOfKey(type, key);
      counts[field ? "predicted" : verdictOf(type, key)]++;
      const inner = field?.type.element ?? field?.type;
      if (inner?.kind === "nested") for (const item of value.items ?? [value]) count(inner.schema, item.entries ?? []);
    }
  }

  for (const path of index.paths()) {
    if (!/\.(unity|prefab|asset)$/.test(path) || index.entryOf(path).immutable) continue;
    unlessUnreadable(() => {
      for (const document of new UnityFile(YamlSource.read(path, index.fileOf(path))).documents) {
        const guid =
          document.typeName === "MonoBehaviour" && !document.stripped && document.reference("m_Script")?.guid;
        const type = guid && types.ofScript(guid);
        if (type?.origin === "script")
          count(
            type,
            document.parse().entries.filter(({ key }) => !everyScriptHas.has(key)),
          );
      }
    });
  }
  await index.close();
  const { predicted, ofUnknownBases, missed } = counts;
  console.log(`${root}: ${JSON.stringify(counts)}`);
  const value = (100 * (missed + ofUnknownBases)) / (predicted + missed + ofUnknownBases);
  reportValue("saved keys that are not predicted, of those that are not stale", { value, unit: "%", atMost: 2 });
}

const roots = process.env.SCENEWARD_PROJECTS?.split(",") ?? [];
for (const root of roots) await measure(root);
if (roots.length === 0) console.log("skipped: SCENEWARD_PROJECTS is not set");
