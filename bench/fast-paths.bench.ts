import { readFileSync } from "node:fs";
import { ProjectFolders } from "../src/common/folders.ts";
import { gameObjectClass, itemsOf, prefabInstanceClass, startsAsYaml } from "../src/formats/yaml/index.ts";
import { AssetIndex } from "../src/project/index/asset-index.ts";
import { readMeta } from "../src/project/index/meta-file.ts";
import { scanFile } from "../src/project/references/scan-file.ts";
import * as skim from "../src/project/scene/skim.ts";
import { eventCallsByParser, metaByParser, parseFile, referencesByParser } from "../test/assets/by-parser.ts";
import { corpusProject, hasCorpus } from "../test/support/corpus.ts";
import { median, reportRatio } from "./measure.ts";

/** In CPU time, which other programs disturb less than the clock. */
function cpuMilliseconds(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** A fast path that misses the bar gains too little, and should give way to the parser. */
function compare(name, items, fast, byParser) {
  const rounds = Array.from({ length: 5 }, () =>
    [fast, byParser].map((read) => cpuMilliseconds(() => items.forEach((item) => void read(item)))),
  );
  const [ours, baseline] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  reportRatio(name, { ours, baseline, against: "the parser", atMost: 0.75 });
}

if (hasCorpus) {
  const index = await AssetIndex.open(new ProjectFolders(corpusProject("mrtk3").root));
  const entries = [...index.entries()].filter(({ isFolder }) => !isFolder);
  await index.close();
  const metas = entries.filter(({ path }) => path.endsWith(".meta"));
  const files = entries
    .filter(({ file }) => startsAsYaml(file))
    .map(({ path, file }) => ({ path, bytes: readFileSync(file) }));
  const documents = files
    .flatMap(({ path, bytes }) => parseFile(path, bytes).documents)
    .filter(({ stripped }) => !stripped);

  compare("the facts of every .meta", metas, readMeta, ({ file }) => metaByParser(file));
  compare(
    "the references and UnityEvent calls of every asset",
    files,
    ({ path, bytes }) => scanFile(path, bytes, 3),
    ({ path, bytes }) => {
      const file = parseFile(path, bytes);
      return [referencesByParser(file), eventCallsByParser(file)];
    },
  );
  const objects = documents.filter(({ classId }) => classId === gameObjectClass);
  compare("a hierarchy's fields of every GameObject", objects, skim.gameObjectFields, skim.parseGameObjectFields);
  const transforms = documents.filter(({ typeName }) => typeName.endsWith("Transform"));
  compare("a hierarchy's fields of every Transform", transforms, skim.transformFields, skim.parseTransformFields);
  compare(
    "the names among every instance's overrides",
    documents.filter(({ classId }) => classId === prefabInstanceClass),
    (document) => skim.modificationsMatching(document, /propertyPath: m_Name\n/g),
    (document) => itemsOf(document.field("m_Modifications", 2)).map(skim.toModification),
  );
} else console.log("skipped: SCENEWARD_CORPUS is not set");
