import { readFileSync } from "node:fs";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { FileInspector } from "../../src/backends/files/inspect/inspect-files.ts";
import { ProjectFolders } from "../../src/common/folders.ts";
import { inspectionPage, inspectionText } from "../../src/features/hierarchy/inspection-page.ts";
import { UnreadableFile } from "../../src/formats/yaml/index.ts";
import { AssetIndex } from "../../src/project/index/asset-index.ts";
import { loadExpanded } from "../../src/project/scene/loader.ts";
import { queryFor } from "../../src/scene/inspect-selection.ts";
import { corpusNames, corpusProject, hasCorpus } from "../support/corpus.ts";
import { connectMcp, startRest } from "../support/entrances.ts";

const outlines = { tokens: 0, objects: 0 };

describe.skipIf(!hasCorpus).each(corpusNames)("%s", (name) => {
  let expected;
  let rest;
  let mcp;
  let index;

  beforeAll(async () => {
    const project = corpusProject(name);
    expected = project.expected;
    [rest, mcp] = await Promise.all([startRest(project.root), connectMcp(project.root)]);
    index = await AssetIndex.open(new ProjectFolders(project.root));
  });
  afterAll(() => Promise.all([rest.close(), mcp.close(), index.close()]));

  test("every scene and prefab has the expected objects and roots", async () => {
    for (const [scene, { totalGameObjects, roots }] of Object.entries({ ...expected.scenes, ...expected.prefabs })) {
      const { totalObjects, nodes } = await rest.result("get_hierarchy", { scene, maxDepth: 0 });
      expect(totalObjects, scene).toBe(totalGameObjects);
      expect(
        nodes.map((node) => node.name),
        scene,
      ).toEqual(roots ?? [expect.any(String)]);
    }
  });

  test("a search of all files sees every object and every unread source", async () => {
    const sum = (field) =>
      Object.values({ ...expected.scenes, ...expected.prefabs }).reduce((all, file) => all + file[field], 0);
    const { totalMatches, searched } = await rest.result("find_game_objects", { everywhere: true });
    expect([totalMatches, searched.unreadInstances]).toEqual([sum("totalGameObjects"), sum("placeholders")]);
  });

  test("a default outline is under 4,000 tokens, and a full one has each id once", async () => {
    for (const [scene, { totalGameObjects }] of Object.entries(expected.scenes)) {
      expect(countTokens((await mcp.call("get_hierarchy", { scene })).text), scene).toBeLessThan(4000);
      const { text } = await mcp.call("get_hierarchy", { scene, limit: totalGameObjects });
      expect(new Set(text.match(/ #[a-z]{11}\b/g)).size, scene).toBe(totalGameObjects);
      outlines.tokens += countTokens(text);
      outlines.objects += totalGameObjects;
    }
  });

  const yamlPaths = () =>
    index
      .paths()
      .filter((path) => /\.(unity|prefab|asset|mat|controller)$/.test(path))
      .filter((_, place) => process.env.SCENEWARD_ALL_FILES || place % 4 === 0);

  test("inspect answers for a file in under 4,000 tokens, or says why it is no YAML", async () => {
    for (const target of yamlPaths()) {
      const { text, isError } = await mcp.call("inspect", { target });
      if (isError) expect(text).toMatch(/:1: the file is (binary|JSON|empty)/);
      expect(countTokens(text), target).toBeLessThan(4000);
    }
  });

  // In this process, since there are tens of thousands.
  test("inspect reads every document of a file", () => {
    const query = queryFor();
    let read = 0;
    let inBinaryFiles = 0;
    for (const path of yamlPaths()) {
      let file;
      try {
        file = loadExpanded(index, path);
      } catch (error) {
        if (error instanceof UnreadableFile && ["binary", "json", "empty"].includes(error.kind)) continue;
        throw error;
      }
      if (readFileSync(index.fileOf(path)).includes(0)) inBinaryFiles += file.yaml.documents.length;
      for (const { fileId } of file.yaml.documents) {
        const inspection = new FileInspector(index, query).fileObject(path, fileId);
        if (inspectionText(inspectionPage({ source: "files", ...inspection }, false)).includes("\n")) read++;
      }
    }
    const headers = yamlPaths().flatMap((path) => readFileSync(index.fileOf(path), "utf8").match(/^--- !u!/gm) ?? []);
    expect(read).toBe(headers.length + inBinaryFiles);
  });
});

test.skipIf(!hasCorpus)("a full outline averages at most 25 tokens an object", () => {
  expect(outlines.tokens / outlines.objects).toBeLessThanOrEqual(25);
});
