import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { int, list, serializedFile, struct, text } from "../formats/builders.ts";
import { toolsOn } from "../formats/support.ts";
import { asset, behaviour, external, guidOf, unityYaml, yamlAsset } from "../scenes/fixtures.ts";
import { corpusNames, corpusProject, hasCorpus } from "../support/corpus.ts";
import { makeProject } from "../support/project.ts";

const settings = (name, ...lines) => ({
  [`ProjectSettings/${name}.asset`]: unityYaml(`--- !u!1 &1\n${name}:\n${lines.map((line) => `  ${line}\n`).join("")}`),
});
const binary = (name, ...fields) => ({
  [`ProjectSettings/${name}.asset`]: serializedFile(17, [[1, 1, struct(name, "Base", ...fields)]]),
});
const manifest = (dependencies) => ({ "Packages/manifest.json": JSON.stringify({ dependencies }) });

test("a fresh clone is described from its files", async () => {
  const project = makeProject({
    ...manifest({
      "com.unity.ide.rider": "3.0.1",
      "com.unity.render-pipelines.universal": "14.0.1",
      "com.unity.modules.ui": "1.0.0",
    }),
    ...settings("ProjectSettings", "productName: Yard", "activeInputHandler: 1"),
    ...settings("EditorSettings", "m_SerializationMode: 2"),
    ...settings("GraphicsSettings", "m_CustomRenderPipeline: {fileID: 0}"),
    ...settings(
      "QualitySettings",
      `m_QualitySettings: [{customRenderPipeline: ${external("Assets/High.asset", 11400000)}}]`,
    ),
    ...settings("TagManager", "tags: [Pickup]", "layers: [Default, '', Water]"),
    ...settings(
      "EditorBuildSettings",
      "m_Scenes:",
      `- {enabled: 1, path: Assets/Old.unity, guid: ${guidOf("Assets/Main.unity")}}`,
      "- {enabled: 1, path: Assets/Gone.unity}",
    ),
    ...yamlAsset("Assets/High.asset", behaviour("in the package", 11400000, 0)),
    ...asset("Assets/Main.unity"),
    ...asset("Assets/A.cs"),
    ...asset("Assets/Core/Core.asmdef", '{"name": "Core"}'),
    ...asset("Assets/Core/B.cs"),
    ...asset("Assets/Core/C.cs"),
  });
  expect((await toolsOn(project).text("get_project_info", {})).split("\n")).toEqual([
    "Yard, Unity 2022.3.76f1, from files",
    "Render pipeline: URP. Input: Input System. Serialization: Force Text.",
    "6 files, 0.0 MB: 1 scene, 3 scripts",
    "Build scenes: Main, Gone (missing)",
    "Assemblies (scripts): Core 2, Assembly-CSharp 1",
    "Packages (2 not on disk): render-pipelines.universal 14.0.1, ide.rider 3.0.1",
    "Tags: Pickup",
    "Layers: 0 Default, 2 Water",
  ]);
});

test("an old project's binary settings are read, and what can't be read is unknown", async () => {
  const project = makeProject({
    "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 5.6.1f1\n",
    ...binary("ProjectSettings", text("productName", "Runner")),
    ...binary("EditorSettings", int("m_SerializationMode", 1)),
    ...binary("TagManager", list("tags", [text("data", "Coin")]), list("layers", [text("data", "Ground")])),
    "ProjectSettings/EditorBuildSettings.asset": "<<<<<<< ours\n",
  });
  const tools = toolsOn(project);
  expect(await tools.result("get_project_info", {})).toMatchObject({
    unityVersion: "5.6.1f1",
    inputSystem: "Input Manager",
    serializationMode: "Force Binary",
    tags: ["Coin"],
    layers: [{ index: 0, name: "Ground" }],
  });
  expect(await tools.text("get_project_info", {})).toMatch(
    /Build scenes: unknown\n.*Not read: .*EditorBuildSettings.*merge-conflict/s,
  );
});

test("long lists are cut to fit 600 tokens, and JSON has them whole", async () => {
  const names = Array.from({ length: 300 }, (_, at) => `q${guidOf(String(at)).slice(0, 12)}名前`);
  const tools = toolsOn(
    makeProject({
      ...manifest(Object.fromEntries(names.map((name) => [`com.${name}`, "1.0.0"]))),
      ...settings("TagManager", `tags: [${names}]`, `layers: [${names.slice(0, 32)}]`),
      ...settings("EditorBuildSettings", `m_Scenes: [${names.map((name) => `{enabled: 1, path: ${name}.unity}`)}]`),
    }),
  );
  const shown = await tools.text("get_project_info", {});
  expect(countTokens(shown)).toBeLessThan(600);
  expect(shown).toMatch(/Tags: q.*, \d+ more/);
  expect((await tools.result("get_project_info", {})).tags).toEqual(names);
});

test.skipIf(!hasCorpus).each(corpusNames)("%s is described in under 600 tokens", async (name) => {
  const shown = await toolsOn(corpusProject(name).root).text("get_project_info", {});
  expect(countTokens(shown)).toBeLessThan(600);
  expect(shown).not.toContain("unknown");
});
