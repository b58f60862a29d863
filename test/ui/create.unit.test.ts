import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withMetas } from "../scripts/support.ts";
import { outlineOf } from "../structure/support.ts";
import { corpusProject, hasCorpus } from "../support/corpus.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { hasHistory, historySet } from "../support/shared-data.ts";
import { main, openProject } from "../writer/support.ts";
import { componentsIn, manifestWithUi, playerSettings, shop, uiKinds } from "./support.ts";

function openWithUi(files = {}) {
  const root = copyExample();
  writeFiles(root, { ...manifestWithUi(), ...withMetas(shop), ...files });
  return openProject(root);
}

test("a first control brings its Canvas and EventSystem, and one revert takes all three back", async () => {
  const project = openWithUi();
  const before = project.read(main);
  const preview = await project.call("create_game_object", { ui: "Button", name: "Buy", dryRun: true });
  expect(preview.text).toMatch(/Create Canvas\/Buy in .*\n.*Create Canvas in .*\n.*Create EventSystem in/);
  expect(project.read(main)).toBe(before);

  const made = await project.call("create_game_object", { ui: "Button", name: "Buy", position: [10, -20, 0] });
  expect(made.text).toContain("at (10, -20, 0), and the Canvas and EventSystem that it needs, in");
  expect(made.result.warnings).toBeUndefined();
  expect((await outlineOf(project)).slice(-4)).toEqual([
    "Canvas: RectTransform Canvas CanvasScaler GraphicRaycaster",
    " Buy: RectTransform CanvasRenderer Image Button",
    "  Text (Legacy): RectTransform CanvasRenderer Text",
    "EventSystem: Transform EventSystem StandaloneInputModule",
  ]);
  expect(project.read(main)).toContain("m_AnchoredPosition: {x: 10, y: -20}");
  expect((await project.result("check_project", {})).passed).toBe(true);
  await project.result("revert", { operation: made.operation });
  expect(project.read(main)).toBe(before);
});

test("the input module suits the active input handling", async () => {
  const moduleOf = async (handler, packages) => {
    const project = openWithUi({ ...manifestWithUi(packages), ...playerSettings(handler) });
    await project.result("create_game_object", { ui: "Canvas" });
    return (await outlineOf(project)).at(-1).split(" ").at(-1);
  };
  const inputSystem = { "com.unity.inputsystem": "1.14.0" };
  expect(await moduleOf(0, inputSystem)).toBe("StandaloneInputModule");
  expect(await moduleOf(1, inputSystem)).toBe("InputSystemUIInputModule");
  expect(await moduleOf(2, inputSystem)).toBe("InputSystemUIInputModule");
  expect(await moduleOf(2, {})).toBe("StandaloneInputModule");
});

test("a Canvas in the world keeps the size and scale that it is given", async () => {
  const project = openWithUi();
  const components = { Canvas: { renderMode: "WorldSpace" }, RectTransform: { sizeDelta: [300, 200] } };
  await project.result("create_game_object", { ui: "Canvas", scale: [0.01, 0.01, 0.01], components });
  expect(project.read(main)).toMatch(/m_LocalScale: \{x: 0.01, y: 0.01, z: 0.01\}[^&]*m_SizeDelta: \{x: 300, y: 200\}/);
});

test("uGUI's scripts can be added while the package is not on disk", async () => {
  const project = openWithUi();
  await project.result("create_game_object", { name: "Icon", components: { Image: {}, Button: {} } });
  expect((await outlineOf(project)).at(-1)).toBe("Icon: RectTransform CanvasRenderer Image Button");
  expect(project.read(main)).toMatch(/m_TargetGraphic: \{fileID: [1-9]/);
  expect((await project.call("add_component", { target: "Icon", type: "Text" })).text).toContain("has a Graphic");
});

test("what can't be made is refused with the reason, and nothing is written", async () => {
  const refusal = async (project, args) => {
    const before = project.read(main);
    const { error } = await project.call("create_game_object", args);
    expect(project.read(main)).toBe(before);
    return `${error.code}: ${error.message}`;
  };
  const project = openWithUi();
  expect(await refusal(project, { ui: "Button", primitive: "Cube" })).toContain("leave out primitive and prefab");
  expect(await refusal(project, { ui: "Slider", text: "Volume" })).toContain("text goes only with");
  expect(await refusal(project, { components: { Light: 5 } })).toContain("INVALID_ARGUMENT");
  expect(await refusal(project, { ui: "Button", components: { Nothing: {} } })).toContain("TYPE_NOT_FOUND");
  expect(await refusal(project, { ui: "Toggle", components: { Toggle: { on: 1 } } })).toContain("PROPERTY_NOT_FOUND");
  const old = openWithUi({ "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2020.3.1f1\n" });
  expect(await refusal(old, { ui: "Text" })).toContain(
    "UNSUPPORTED: Sceneward doesn't know how this project's version",
  );
  expect((await old.call("create_game_object", { primitive: "Cube" })).error.next).toContain("Ask the user to make it");
  const plain = openProject(copyExample());
  expect(await refusal(plain, { ui: "Text" })).toContain("needs the package com.unity.ugui");
  expect((await plain.call("create_game_object", { components: { Image: {} } })).text).toContain("com.unity.ugui");
});

test.skipIf(!hasCorpus || !hasHistory)("each new component is one that Unity has saved", async () => {
  const project = openWithUi();
  const old = new Set(componentsIn(Buffer.from(project.read(main))).map(({ text }) => text));
  for (const ui of uiKinds) await project.result("create_game_object", { ui });
  const ours = componentsIn(Buffer.from(project.read(main))).filter(({ text }) => !old.has(text));

  const edits = historySet("edits");
  const saved = readdirSync(edits, { recursive: true }).filter((path) => /after\.(unity|prefab)$/.test(path));
  const files = [
    join(corpusProject("mrtk3").root, "Assets/Scenes/VanillaUGUIExample.unity"),
    ...saved.map((path) => join(edits, path)),
  ];
  const withUi = files.map((file) => readFileSync(file)).filter((bytes) => bytes.includes("\nCanvasRenderer:"));
  const unitys = new Set(withUi.flatMap(componentsIn).map(({ text }) => text));
  const unseen = ours.filter(({ text }) => !unitys.has(text)).map(({ name }) => name);
  // Nobody leaves a control in the middle of the screen at its first size, or a text that says "New Text".
  expect([ours.length, unseen.sort()]).toEqual([
    56,
    [
      "Button (Legacy)::RectTransform",
      "InputField (Legacy)::RectTransform",
      "Slider::RectTransform",
      "Text (Legacy)::5f7201a12d95ffc409449d95f23cf332",
      "Text (Legacy)::RectTransform",
      "Toggle::RectTransform",
    ],
  ]);
});
