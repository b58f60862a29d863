import { cpSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { importModel } from "../../src/formats/fbx/index.ts";
import { UnityFile } from "../../src/formats/yaml/index.ts";
import { subAssetsOf } from "../../src/project/scene/sub-assets.ts";
import { asset, component, external, gameObject, instance, stripped, yamlAsset } from "../scenes/fixtures.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import { hasHistory, historySet } from "../support/shared-data.ts";
import { fbx } from "./builders.ts";
import { indexOf, survivesDamage, toolsOn } from "./support.ts";

const path = "Assets/Path.fbx";
const objects = [
  ["Model", 1, "Pathway", "Null"],
  ["Model", 2, "Vertical", "Mesh"],
  ["Model", 3, "Curve", "Mesh"],
  ["Model", 4, "先端, 1", "Null"],
  ["Geometry", 5, "", "Mesh"],
  ["Material", 6, "01 - Default"],
  ["AnimationStack", 7, "Take 001"],
];
const connections = [
  [1, 0],
  [2, 1],
  [3, 1],
  [4, 3],
  [5, 3],
  [6, 3],
];
const model = (form = 7400) => fbx(form, objects, connections);
const settings = (meshes = "", rest = "") =>
  `ModelImporter:\n${rest}  materials:\n    materialLocation: 1\n  meshes:\n    fileIdsGeneration: 2\n${meshes}  avatarSetup: 0\n`;

/** Unity gave these ids to objects with these names. */
const id = {
  curveTransform: "-4448015597926115517",
  curveRenderer: "-2174023274212151038",
  material: "239378781582670930",
  take: "1827226128182048838",
  root: "919132149155446097",
};

const scene = yamlAsset(
  "Assets/Main.unity",
  instance(50, path, { overrides: [[id.curveRenderer, "m_CastShadows", 0]] }),
  stripped("Transform", 51, 50, path, id.curveTransform),
  gameObject(10, "Sign", { parent: 51, components: [12] }),
  component(
    "Light",
    12,
    10,
    `clip: ${external(path, id.take)}`,
    `skin: ${external(path, id.material)}`,
    `other: ${external(path, 5)}`,
  ),
);

test.each([7400, 7500, "text"])(
  "a model in the form %s shows its objects, and what a scene adds lands on them",
  async (form) => {
    const tools = toolsOn(makeProject({ ...asset(path, model(form), settings()), ...scene }));
    expect((await tools.text("get_hierarchy", {})).split("\n").slice(1)).toEqual([
      "Path (prefab)",
      "  Curve [MeshFilter MeshRenderer]",
      "    先端, 1",
      "    Sign [Light]",
      "  Vertical [MeshFilter MeshRenderer]",
    ]);
    const renderer = await tools.text("inspect", { target: "Curve", component: "MeshRenderer" });
    expect(renderer).toContain('m_Materials: [Assets/Path.fbx (Material "01 - Default")]\n  m_CastShadows*: 0 (Off)');
    expect(await tools.text("inspect", { target: "Sign", component: "Light" })).toContain(
      'clip: Assets/Path.fbx (AnimationClip "Take 001")\n  skin: Path.fbx (Material "01 - Default")\n  other: Path.fbx (fileId 5)',
    );
    expect(await tools.text("inspect", { target: path })).toContain("Mesh: Vertical, Curve\n");
  },
);

test("a model is never edited, but an instance overrides its objects by their own ids", async () => {
  const root = makeProject({ ...asset(path, model(), settings()), ...scene });
  const tools = toolsOn(root);
  expect(
    await tools.error("set_properties", { scene: path, target: "Curve", properties: { name: "Bend" } }),
  ).toBeDefined();
  expect(readFileSync(join(root, path))).toEqual(model());
  await tools.result("set_properties", { target: "Curve::MeshRenderer", properties: { m_CastShadows: 2 } });
  expect(readFileSync(join(root, "Assets/Main.unity"), "utf8")).toMatch(
    new RegExp(`fileID: ${id.curveRenderer},[^}]*}\\s+propertyPath: m_CastShadows\\s+value: 2`),
  );
});

test("a change to the .meta alone is seen", async () => {
  const root = makeProject(asset(path, model(), settings()));
  const tools = toolsOn(root);
  const top = async () =>
    (await tools.result("get_hierarchy", { scene: path })).nodes
      .slice(0, 2)
      .map(({ name, components }) => [name, components.length]);
  expect(await top()).toEqual([
    ["Path", 1],
    ["Curve", 3],
  ]);
  writeFiles(root, asset(path, model(), settings("    preserveHierarchy: 1\n")));
  expect(await top()).toEqual([
    ["Path", 1],
    ["Pathway", 1],
  ]);
});

test("the ids that an older .meta lists come first, and name what can't be read", async () => {
  const table =
    "ModelImporter:\n  fileIDToRecycleName:\n    100002: //RootNode\n    100004: Curve\n    4300002: Curve\n";
  const index = await indexOf(
    makeProject({ ...asset(path, model(), table), ...asset("Assets/Path.obj", "v 0 0 0", table) }),
  );
  const inside = subAssetsOf(index, path);
  expect(["100002", id.root, "100004", "4300002"].map((fileId) => inside.find(fileId).name)).toEqual([
    "Path",
    "Path",
    "Curve",
    "Curve",
  ]);
  const unread = subAssetsOf(index, "Assets/Path.obj");
  expect([inside.coverage, unread.coverage, unread.find("4300002").type]).toEqual(["predicted", "unknown", "Mesh"]);
});

test.each([
  ["cut short", model().subarray(0, 300), /damaged/],
  ["a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\n", /LFS pointer/],
  ["something else", "\0\x01\x02", /not an FBX model/],
  ["too large", undefined, /limit of 256 MiB/],
])("a model that is %s stays one node, with a warning", async (_, content, warning) => {
  const root = makeProject({ ...asset(path, content ?? model(), settings()), ...scene });
  if (!content) truncateSync(join(root, path), 2 ** 28 + 1);
  const { nodes, warnings } = await toolsOn(root).result("get_hierarchy", {});
  expect(nodes).toMatchObject([
    { name: "Path", unreadable: "model" },
    { name: "Sign", depth: 1 },
  ]);
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

test("nodes that hold each other are shown once, and a chain past the limit is refused", () => {
  const count = (bytes) => new UnityFile(importModel(path, bytes, undefined).source).documents.length;
  expect(count(fbx(7400, objects, [...connections, [1, 4]]))).toBe(count(model()));
  const chain = Array.from({ length: 600 }, (_, at) => at + 1);
  const deep = fbx(
    "text",
    chain.map((at) => ["Model", at, "a", "Null"]),
    chain.map((at) => [at, at - 1]),
  );
  expect(() => count(deep)).toThrow(/limit of 100000 nodes or 500 levels/);
  const longNames = chain.slice(0, 400).map((at) => ["Model", at, "a".repeat(1000), "Null"]);
  expect(() =>
    count(
      fbx(
        "text",
        longNames,
        chain.map((at) => [at, at - 1]),
      ),
    ),
  ).toThrow(/characters in all/);
});

test.each([7400, 7500, "text"])("a damaged model in the form %s is read or refused", (form) => {
  survivesDamage(model(form), (bytes) => {
    for (const document of new UnityFile(importModel(path, bytes, undefined).source).documents) document.parse();
  });
});

describe.skipIf(!hasHistory)("real models", () => {
  test("every explained id names an object of the right class", async () => {
    const root = makeProject();
    cpSync(historySet("models"), join(root, "Assets"), { recursive: true });
    const index = await indexOf(root);
    let resolved = 0;
    for (const [file, ids] of Object.entries(JSON.parse(readFileSync(join(root, "Assets/expected.json"), "utf8")))) {
      const inside = subAssetsOf(index, `Assets/${file}`);
      for (const { fileID, explainedBy, key } of ids) {
        if (explainedBy === "STALE") expect(inside.find(fileID), key).toBeUndefined();
        if (!explainedBy || explainedBy === "STALE") continue;
        expect(inside.find(fileID), `${file} ${key}`).toMatchObject({
          type: /^Type:(\w+)/.exec(key)?.[1] ?? expect.any(String),
        });
        resolved++;
      }
    }
    expect(resolved).toBeGreaterThan(200);
  });
});
