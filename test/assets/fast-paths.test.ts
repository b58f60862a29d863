import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { child, itemsOf, referenceOf, startsAsYaml } from "../../src/formats/yaml/index.ts";
import { readMeta } from "../../src/project/index/meta-file.ts";
import { scanFile } from "../../src/project/references/scan-file.ts";
import { SiteReader } from "../../src/project/references/site-reader.ts";
import {
  gameObjectFields,
  modificationsMatching,
  parseGameObjectFields,
  parseTransformFields,
  toModification,
  transformFields,
} from "../../src/project/scene/skim.ts";
import { corpusNames, corpusProject, hasCorpus } from "../support/corpus.ts";
import { temporaryFolder } from "../support/project.ts";
import { eventCallsByParser, metaByParser, parseFile, referencesByParser } from "./by-parser.ts";
import { behaviour, doc, guid, instance, meta, ref, yaml } from "./fixtures.ts";

const withoutReference = ({ objectReference, ...rest }) => rest;

function expectSameAsParser(path, bytes) {
  const file = parseFile(path, bytes);
  const facts = scanFile(path, bytes, Number.POSITIVE_INFINITY);
  expect(facts.documents.starts, path).toHaveLength(file.documents.length);
  const reader = new SiteReader({ path }, facts, bytes);
  const fields = Object.entries(facts.references).map(([id, [, ...offsets]]) => [
    id,
    offsets.map((offset) => reader.siteAt(offset).field),
  ]);
  expect(Object.fromEntries(fields), path).toEqual(referencesByParser(file));
  expect(
    facts.calls.map(({ offset, ...call }) => call),
    path,
  ).toEqual(eventCallsByParser(file));

  const fast = [];
  const parsed = [];
  for (const document of file.documents) {
    const all = document.parse();
    fast.push(document.reference("m_Script"), document.reference("m_SourcePrefab"));
    parsed.push(referenceOf(child(all, "m_Script")), referenceOf(child(all, "m_SourcePrefab")));
    fast.push(gameObjectFields(document), transformFields(document));
    parsed.push(parseGameObjectFields(document), parseTransformFields(document));
    fast.push(modificationsMatching(document, /propertyPath:/g).map(withoutReference));
    parsed.push(
      itemsOf(child(all, "m_Modification", "m_Modifications"))
        .map(toModification)
        .map(withoutReference),
    );
  }
  // Comparing texts first is many times faster, and the corpus is large.
  if (JSON.stringify(fast) !== JSON.stringify(parsed)) expect(fast, path).toEqual(parsed);
}

function expectMetaSameAsParser(file) {
  expect(readMeta({ file, size: statSync(file).size }), file).toEqual(metaByParser(file));
}

function expectFolderSameAsParser(folder) {
  const files = readdirSync(folder, { recursive: true })
    .filter((path) => !/(^|[\\/])(Library|UserSettings)[\\/]/.test(path))
    .map((path) => join(folder, path))
    .filter((file) => statSync(file).isFile());
  const metas = files.filter((file) => file.endsWith(".meta"));
  const assets = files.filter(startsAsYaml);
  for (const file of metas) expectMetaSameAsParser(file);
  for (const file of assets) expectSameAsParser(file, readFileSync(file));
  expect(Math.min(metas.length, assets.length)).toBeGreaterThan(2);
}

describe("the fast paths give what the parser gives", () => {
  const name = fc.constantFrom(
    "Cube",
    "Cube (1)",
    "a #b",
    "扉",
    "'it''s: x'",
    '"\\u6249 Y"',
    "x  ",
    "",
    "long\n        name",
  );
  const fileId = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).filter((id) => id < 0n || id > 9n);
  const reference = fc.oneof(
    fc.constantFrom("{fileID: 0}", "{fileID: 3}"),
    fc.constantFrom("A", "B", "C").map((path) => ref(path)),
    fc.constant(ref("A").replace(", type", ",\n        type")),
    fc.constant(ref("B").replace(", guid", ",\n        guid")),
  );
  const method = fc.constantFrom("Open", "set_speed", '"\\u958B"', "");
  const type = fc.constantFrom("Door, Game", "A.B.Door,\n          Game", "");
  const some = (item) => fc.array(item, { maxLength: 3 });
  const list = (key, items) => (items.length > 0 ? [`${key}:`, ...items] : [`${key}: []`]);
  const entry = "on.m_PersistentCalls.m_Calls.Array.data";

  const object = fc.tuple(fileId, some(fileId), name, fc.nat(31), fc.nat(1)).map(([id, ids, text, layer, active]) =>
    doc(
      1,
      id,
      "GameObject",
      ...list(
        "m_Component",
        ids.map((each) => `- component: {fileID: ${each}}`),
      ),
      `m_Layer: ${layer}`,
      `m_Name: ${text}`,
      "m_TagString: Player",
      `m_IsActive: ${active}`,
    ),
  );
  const transform = fc.tuple(fileId, some(fileId), fc.nat(2), fc.boolean()).map(([id, ids, father, ordered]) =>
    doc(
      4,
      id,
      "Transform",
      ...list(
        "m_Children",
        ids.map((each) => `- {fileID: ${each}}`),
      ),
      `m_Father: {fileID: ${father}}`,
      ...(ordered ? ["m_RootOrder: 2"] : []),
      "m_LocalEulerAnglesHint: {x: 0}",
    ),
  );
  const call = fc
    .tuple(reference, type, method)
    .map(([target, typeName, methodName]) => [
      `    - m_Target: ${target}`,
      ...(typeName ? [`      m_TargetAssemblyTypeName: ${typeName}`] : []),
      `      m_MethodName: ${methodName}`,
    ]);
  const script = fc.tuple(fileId, name, some(reference), some(call)).map(([id, text, references, calls]) =>
    behaviour(
      id,
      1,
      "Script",
      `note: ${text}`,
      ...list(
        "items",
        references.map((each) => `- - ${each}`),
      ),
      "on:",
      "  m_PersistentCalls:",
      ...list("    m_Calls", calls.flat()),
    ),
  );
  const prefab = fc.tuple(fileId, name, reference, some(fc.tuple(reference, method))).map(([id, text, value, calls]) =>
    instance(id, "Prefab", [
      [1, "m_Name", text],
      [2, "'paints.Array.data[1]'", "", value],
      ...calls.flatMap(([target, methodName], index) => [
        [2, `${entry}[${index}].m_Target`, "", target],
        [2, `${entry}[${index}].m_MethodName`, methodName],
      ]),
    ]),
  );
  const saved = (text, windows) => Buffer.from(windows ? `\ufeff${text.replaceAll("\n", "\r\n")}` : text);

  test("on random scenes", () => {
    const documents = fc.array(fc.oneof(object, transform, script, prefab), { maxLength: 6 });
    const property = fc.property(documents, fc.boolean(), (parts, windows) =>
      expectSameAsParser("Assets/A.unity", saved(yaml(behaviour(3, 1, "Target"), ...parts), windows)),
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("on random .meta files", () => {
    const file = join(temporaryFolder(), "A.meta");
    const property = fc.property(some(name), reference, fc.boolean(), fc.boolean(), (labels, icon, folder, windows) => {
      const lines = [
        ...list(
          "labels",
          labels.map((label) => `- ${label}`),
        ),
        `folderAsset: ${folder ? "yes" : "no"}`,
        `Importer:\n  guid: ${guid("inner")}\n  icon: ${icon}\n`,
      ];
      writeFileSync(file, saved(meta(guid(icon), lines.join("\n")), windows));
      expectMetaSameAsParser(file);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("on the example project", () => expectFolderSameAsParser(join(repositoryRoot, "examples", "project")));

  test.skipIf(!hasCorpus).each(corpusNames)("on %s", (name) => expectFolderSameAsParser(corpusProject(name).folder));
});
