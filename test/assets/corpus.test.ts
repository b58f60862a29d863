import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { corpusNames, corpusProject, hasCorpus } from "../support/corpus.ts";
import { connectMcp } from "../support/entrances.ts";
import { serve } from "./fixtures.ts";

const findings = {
  mrtk3: { errors: [], byKind: { deadListener: 133, orphanedOverride: 260 } },
  "cryptic-cabinet": {
    errors: [
      // A splash logo names the sprite of a texture that is not imported as one.
      "brokenReference ProjectSettings/ProjectSettings.asset",
      "orphanedMeta Assets/CrypticCabinet/Textures/Tesla/Light_Green.PNG.meta",
      "orphanedMeta Assets/CrypticCabinet/Textures/Tesla/Light_Red.PNG.meta",
    ],
    byKind: { brokenReference: 1, orphanedMeta: 3, deadListener: 5, orphanedOverride: 11 },
  },
  daggerfall: { errors: [], byKind: {} },
};

describe.skipIf(!hasCorpus).each(corpusNames)("%s", (name) => {
  let expected = null;
  let rest = null;
  let mcp = null;
  beforeAll(async () => {
    const project = corpusProject(name);
    expected = project.expected;
    [rest, mcp] = await Promise.all([serve(project.root), connectMcp(project.root)]);
  });
  afterAll(() => mcp?.close());

  test("find_references gives every expected count, by GUID and by path", async () => {
    expect(expected.topReferenced).toHaveLength(20);
    for (const { guid, path, files, byExtension } of [...expected.topReferenced, ...expected.topReferencedNotOnDisk]) {
      for (const asset of path ? [guid, path] : [guid]) {
        const found = await rest.result("find_references", { asset });
        expect(found, asset).toMatchObject({ guid, totalFiles: files });
        expect(found.byExtension).toEqual(byExtension);
      }
    }
  });

  test("the quick description of a use agrees with the one that expands the file", async () => {
    let compared = 0;
    for (const { guid } of expected.topReferenced.slice(0, 8)) {
      for (const { path, count, uses } of (await rest.result("find_references", { asset: guid, limit: 12 })).files) {
        const [full] = (await rest.result("find_references", { asset: guid, path, limit: 12 })).files;
        expect(full.count).toBe(count);
        expect(full.uses[0].field, path).toBe(uses[0].field);
        if (uses[0].id) expect(full.uses[0].id, path).toBe(uses[0].id);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(20);
  });

  test("check_project raises no false alarm in a fresh clone", async () => {
    const result = await rest.result("check_project", { limit: 10_000 });
    const errors = result.findings.filter(({ severity }) => severity === "error");
    expect(errors.map(({ kind, path }) => `${kind} ${path}`)).toEqual(findings[name].errors);
    expect(result.byKind).toEqual(findings[name].byKind);
    expect(result.unverified.guids).toBeGreaterThan(10);
  });

  test("default answers stay under 4,000 tokens", async () => {
    const scene = Object.keys(expected.scenes).at(-1);
    const calls = [
      ...[...expected.topReferenced, ...expected.topReferencedNotOnDisk].map(({ guid }) => [
        "find_references",
        { asset: guid },
      ]),
      ["find_references", { asset: expected.topReferencedNotOnDisk[0].guid, path: scene }],
      ["find_references", { method: "PlayOneShot" }],
      ["get_dependencies", { asset: "Assets", recursive: true }],
      ["unity_search", { query: "e" }],
      ["check_project", {}],
      [
        "resolve_assets",
        {
          assets: Array(25)
            .fill(expected.topReferenced.map(({ guid }) => guid))
            .flat(),
        },
      ],
    ];
    for (const [tool, args] of calls) {
      const { text, isError } = await mcp.call(tool, args);
      expect(isError, text).toBe(false);
      expect(countTokens(text), tool).toBeLessThan(4000);
    }
  });
});

test.skipIf(!hasCorpus)("daggerfall's Addressables settings are found by their string GUID", async () => {
  const server = await serve(corpusProject("daggerfall").root);
  const { stringFiles } = await server.result("find_references", { asset: "AddressableAssetSettings.asset" });
  expect(stringFiles).toContainEqual({
    path: "Assets/AddressableAssetsData/DefaultObject.asset",
    count: 1,
    uses: [expect.objectContaining({ field: "m_AddressableAssetSettingsGuid" })],
  });
});
