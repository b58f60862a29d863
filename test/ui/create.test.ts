import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openProject } from "../editor/suite.ts";
import { withMetas } from "../scripts/support.ts";
import { outlineOf } from "../structure/support.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { main, openProject as openFiles } from "../writer/support.ts";
import { componentsIn, manifestWithUi, shop, uiKinds } from "./support.ts";

const added = { ...manifestWithUi(), ...withMetas(shop) };
let editor;

beforeAll(async () => {
  editor = await openProject(added);
});
afterAll(() => editor.close());

test("a call that fails half way leaves nothing, and one that works is reverted whole", async () => {
  const before = await outlineOf(editor);
  const failed = await editor.call("create_game_object", { ui: "Slider", components: { Shop: { price: 1 } } });
  expect(failed.error.code).toBe("PROPERTY_NOT_FOUND");
  const preview = await editor.result("create_game_object", { ui: "Slider", components: { Shop: {} }, dryRun: true });
  expect(JSON.stringify(preview)).toMatch(/Create Canvas\/Slider with Shop .*Create Canvas .*Create EventSystem/);
  expect(await outlineOf(editor)).toEqual(before);

  const made = await editor.call("create_game_object", { ui: "Slider" });
  expect(made.result.alsoCreated).toEqual(["Canvas", "EventSystem"]);
  await editor.result("revert", { operation: made.log_id });
  expect(await outlineOf(editor)).toEqual(before);
});

test("a path in the properties counts the new object among those that it may mean", async () => {
  const lamp = { name: "Lantern", components: { Light: {}, Shop: { lamp: "Lantern" } } };
  const { id } = await editor.result("create_game_object", { ...lamp, parent: "Pickups" });
  expect((await editor.call("create_game_object", { ...lamp, parent: "Player" })).error?.code).toBe("AMBIGUOUS");
  await editor.result("delete_objects", { targets: [id] });
});

test("both back ends give the same answers, and save the same objects", async () => {
  const root = copyExample();
  writeFiles(root, added);
  const files = openFiles(root);
  const calls = [
    {
      name: "Till",
      primitive: "Cube",
      components: { Shop: { lamp: "Till" }, Light: {}, Collider: { isTrigger: true } },
    },
    ...uiKinds.toReversed().map((ui) => ({ ui })),
    { ui: "Text", name: "Sign", parent: "Till", text: "123", position: [5, 6, 7] },
    { ui: "Button", name: "Buy", text: "", components: { Button: { onClick: [{ target: "Till", method: "Buy" }] } } },
    {
      ui: "Slider",
      name: "Volume",
      parent: "Panel",
      components: { Slider: { onValueChanged: [{ target: "Volume", method: "SetVolume" }] }, Shop: {} },
    },
    { prefab: "Coin", name: "Prize", components: { Shop: { bought: 2 }, Transform: { localScale: [2, 2, 2] } } },
    { ui: "Toggle", scene: "Chest" },
  ];
  const comparable = ({ id, source, warnings, ...rest }) => rest;
  for (const args of calls) {
    const [fromFiles, fromEditor] = [files, editor].map((side) => side.result("create_game_object", args));
    expect(comparable(await fromFiles), JSON.stringify(args)).toEqual(comparable(await fromEditor));
  }
  for (const scene of ["Main", "Chest"]) expect(await outlineOf(files, scene)).toEqual(await outlineOf(editor, scene));
  expect(await outlineOf(files, "Chest")).toContain("  Toggle: RectTransform Toggle");

  await editor.result("save_scene", {});
  // The stand-in writes fewer digits and no serializedVersion of a mask, and its own classes have fewer fields.
  const saved = (project) =>
    componentsIn(readFileSync(join(project.root, main)))
      .filter(({ name }) => /::(RectTransform|Canvas|[\da-f]{32})$/.test(name))
      .map(
        ({ name, text }) => `${name}\n${text.replace(/(\.\d{5})\d+/g, "$1").replace(/ {4}serializedVersion: 2\n/, "")}`,
      )
      .sort();
  expect(saved(files)).toEqual(saved(editor));
});
