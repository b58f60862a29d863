import { expect, test } from "vitest";
import { behaviour, doc, guid, lfsPointer, material, meta, ref, userOf, yaml } from "../assets/fixtures.ts";
import { copyExample } from "../support/project.ts";
import { buildSettings, open, project, script } from "./fixtures.ts";

const main = "Assets/Main.unity";
const using = (...paths) =>
  material("User", ...paths.map((path, at) => `use${at}: {fileID: 0, guid: ${guid(path)}, type: 2}`));
const data = (type, ...lines) => yaml(behaviour(1, 0, type, ...lines));
const base = { ...buildSettings(main), [main]: using(), "Assets/Spare.png": "spare" };

async function unusedOf(files, args) {
  const { assets } = await project({ ...base, ...files }).result("find_unused_assets", args);
  return assets.map(({ path }) => path);
}

test("lists what nothing reaches, largest first, also where unused assets use each other", async () => {
  const files = {
    [main]: using("Assets/Used.mat"),
    "Assets/Used.mat": userOf("Assets/Used.shader"),
    "Assets/Used.shader": "",
    "Assets/Old/Old.unity": using("Assets/Old/Old.mat", "Assets/Used.mat"),
    "Assets/Old/Old.mat": using("Assets/Old/Old.unity"),
    "Assets/Item.cs": script("Item", "// Spare.png", "ScriptableObject"),
    "Assets/Item.asset": data("Assets/Item.cs"),
    "Assets/Licenses/Font.txt": "",
    "Assets/Unknown.kind": "",
  };
  const { result, call } = project({ ...base, ...files });
  const found = await result("find_unused_assets");
  expect(found.assets.map(({ path }) => path)).toEqual([
    "Assets/Old/Old.unity",
    "Assets/Item.asset",
    "Assets/Old/Old.mat",
    "Assets/Spare.png",
  ]);
  expect(found.assets.at(-1).bytes).toBe(5);
  expect(await result("find_unused_assets", { path: "Assets/Old", limit: 1 })).toMatchObject({
    totalAssets: 2,
    omitted: 1,
  });
  expect((await call("find_unused_assets")).text).toMatch(
    /^4 of 7 assets are unused[\s\S]*\nNot seen: paths and names that code/,
  );
});

const art = "Assets/Art/Wood Grain.png";
const code = (body) => ({ "Assets/Code.cs": script("Code", body) });

test.each(
  Object.entries({
    Resources: { "Assets/A/Resources/R.mat": userOf(art) },
    "an Editor folder": { "Assets/Editor/R.mat": userOf(art) },
    "an Editor assembly": { "Assets/Art/Tools.asmdef": '{"includePlatforms": ["Editor"]}' },
    settings: { "ProjectSettings/GraphicsSettings.asset": userOf(art) },
    "an embedded package": { "Packages/kit/package.json": "{}", "Packages/kit/R.mat": userOf(art) },
    "an Addressables entry for its folder": {
      "Assets/Group.cs": script("Group", "", "ScriptableObject"),
      "Assets/Group.asset": data("Assets/Group.cs", "m_SerializeEntries:", `- m_GUID: ${guid("Assets/Art")}`),
    },
    "its folder's asset bundle": {
      "Assets/Art.meta": meta(guid("Assets/Art"), "DefaultImporter:\n  assetBundleName: art\n"),
    },
    "an atlas": {
      "Assets/All.spriteatlas": yaml(doc(687078895, 1, "SpriteAtlas", `packables: [${ref("Assets/Art")}]`)),
    },
    "a script's default reference": {
      ...code(""),
      "Assets/Code.cs.meta": meta(guid("c"), `MonoImporter:\n  icon: ${ref(art)}\n`),
    },
    "a path in code": code(`string a = "${art}";`),
    "the start of a path in code": code('string a = $"Assets/Art/{name}.png";'),
    "a folder below dataPath": code('string a = Application.dataPath + "/Art/";'),
    "a name in code": code('string a = "wood grain";'),
    "a GUID in code": code(`string a = "${guid(art)}";`),
    "a wrapped path in a saved string": { [main]: material("M", "path: Assets/Art/Wood", "  Grain.png", "next: 1") },
    "a style sheet": { "Assets/Editor/A.uss": '.a { background: url("../Art/Wood%20Grain.png"); }' },
    "a model that names it in another format": {
      [main]: using("Assets/M.fbx"),
      "Assets/M.fbx": "\0C:\\work\\Wood Grain.tga\0",
    },
    "a model beside it that can't be read": { [main]: using("Assets/Art/M.blend"), "Assets/Art/M.blend": "\0" },
    "a shader that code finds, through its include": {
      ...code('Shader s = Shader.Find("Game/Glow Soft");'),
      "Assets/G.shader": 'Shader "Game/Glow Soft" {\n#include "Lib/Noise.hlsl"\n}',
      "Assets/Lib/Noise.hlsl": "",
      "Assets/G.shader.meta": meta(guid("g"), `ShaderImporter:\n  defaultTextures: [${ref(art)}]\n`),
    },
    "a package's settings": { "Assets/XR.asset": data("a package's script", `icon: ${ref(art)}`) },
    "data that code finds by its class": {
      ...code('void A() { UnityEditor.AssetDatabase.FindAssets("t:Item"); }'),
      "Assets/Item.cs": script("Item", "", "ScriptableObject"),
      "Assets/Sword.asset": data("Assets/Item.cs", `icon: ${ref(art)}`),
    },
    "any scene, when the build has none": { ...buildSettings(), "Assets/Other.unity": using(art) },
  }),
)("an asset is used through %s", async (_, files) => {
  expect(await unusedOf({ [art]: "", ...files })).toEqual(["Assets/Spare.png"]);
});

test("a model that searches for its materials by name keeps those where it looks", async () => {
  const files = { [main]: using("Assets/Ships/M.fbx"), "Assets/Ships/M.fbx": "", "Assets/Materials/Hull.mat": using() };
  const settings = (location) => ({
    "Assets/Ships/M.fbx.meta": meta(guid("Assets/Ships/M.fbx"), `ModelImporter:\n  materialLocation: ${location}\n`),
  });
  expect(await unusedOf({ ...files, ...settings(0) })).toEqual(["Assets/Spare.png"]);
  expect(await unusedOf({ ...files, ...settings(1) })).toEqual(["Assets/Materials/Hull.mat", "Assets/Spare.png"]);
});

test.each([lfsPointer, Buffer.from([0, 1, 2, 3])])(
  "nothing is listed while a used file can't be read",
  async (content) => {
    const { result, text } = await project({ ...base, [main]: content }).call("find_unused_assets");
    expect(result).toMatchObject({ assets: [], withheld: 1, unread: { files: [{ path: main }] } });
    expect(text).toMatch(/^No asset can be called unused/);
  },
);

test("deleting all that is listed breaks nothing in the example", async () => {
  const example = open(copyExample());
  await example.result("write_file", { path: "Assets/Spare.json", content: "{}" });
  const { assets } = await example.result("find_unused_assets");
  expect(assets.map(({ path }) => path)).toContain("Assets/Spare.json");
  example.remove(...assets.map(({ path }) => path));
  expect(await example.findings()).toEqual([]);
});
