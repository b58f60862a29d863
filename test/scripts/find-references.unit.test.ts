import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { guidOf, yamlAsset } from "../scenes/fixtures.ts";
import { copyCase, hasCases } from "../support/shared-data.ts";
import { chest, item, main, searchProject, sword } from "./search-project.ts";
import { toolIn } from "./support.ts";

const finder = (more) => toolIn(searchProject(more), "find_references");
const paths = (files) => files.map(({ path }) => path);
const places = (files) =>
  files.flatMap(({ path, uses }) => uses.map(({ object, field }) => `${path.slice(7)} ${object} ${field}`));

test("a base class is used through its subclasses, its listeners and code", async () => {
  const { result, text } = await finder()({ asset: item });
  expect(result).toMatchObject({
    totalFiles: 0,
    totalSubclasses: 1,
    subclasses: [{ name: "Game.Sword", path: sword }],
  });
  expect(paths(result.subclassFiles)).toEqual([chest, "Assets/Lift.anim", main]);
  // Replica's listener records the class Item too, but its target is no Item.
  expect(result.eventCalls).toMatchObject([{ object: "Blade", method: "Use", target: "Sword" }]);
  expect(result.codeFiles).toMatchObject([{ uses: [{ line: 3, code: "Game.Item held;" }] }, { path: sword }]);
  expect(text).toContain("0 files use Assets/Item.cs directly");
  expect(text).toContain("Not searched: ");
});

test("a method is called by a model's animation event and by its name in code", async () => {
  const find = finder();
  const { result, text } = await find({ method: "Swing" });
  expect(result.eventCalls).toMatchObject([{ path: "Assets/Hero.fbx.meta", method: "Swing", kind: "animation" }]);
  expect(paths(result.codeFiles)).toEqual(["Assets/Player.cs", sword]);
  expect(text).toContain("calls Swing (animation event)");
  expect((await find({ asset: sword })).result.methods.map(({ name }) => name)).toEqual(["Swing", "Use"]);
  expect((await find({ method: "Nothing" })).text).toContain("Not searched: other event systems");
});

test("an asset in Resources is used by the calls that can load it", async () => {
  const find = finder();
  for (const asset of ["Key.png", "Cave.png"]) {
    expect((await find({ asset })).result.loadFiles).toMatchObject([{ path: "Assets/Player.cs", uses: [{ line: 4 }] }]);
  }
  const { result, text } = await find({ asset: "Spare.png" });
  expect(result.totalLoadFiles).toBe(0);
  expect(text).toContain("Not searched: 1 Resources.Load call with a computed path");
});

test("an atlas uses the textures below a folder that it packs", async () => {
  const packable = `{fileID: 102900000, guid: ${guidOf("Assets/Resources")}, type: 3}`;
  const root = searchProject(
    yamlAsset("Assets/All.spriteatlas", `--- !u!687078895 &1\nSpriteAtlas:\n  packables:\n  - ${packable}\n`),
  );
  const { result } = await toolIn(root, "find_references")({ asset: "Cave.png" });
  expect([result.totalFiles, paths(result.folderFiles)]).toEqual([0, ["Assets/All.spriteatlas"]]);
  const dependencies = await toolIn(root, "get_dependencies")({ asset: "All.spriteatlas" });
  expect(paths(dependencies.result.dependencies)).toContain("Assets/Resources/Maps/Cave.png");
});

test("an object is used by fields, and not by the hierarchy's own links", async () => {
  const root = searchProject();
  const find = toolIn(root, "find_references");
  const blade = ["Main.unity Blade used.m_PersistentCalls.m_Calls.Array.data[0].m_Target", "Main.unity Hero weapon"];
  expect(places((await find({ object: "Blade" })).result.valueFiles)).toEqual(blade);
  expect((await find({ object: "Blade::BoxCollider" })).text).toMatch(/^0 files use Blade::BoxCollider.*Not searched/s);
  const [{ id }] = (await toolIn(root, "find_game_objects")({ name: "Blade" })).result.objects;
  expect(places((await find({ asset: id })).result.valueFiles)).toEqual(blade);
  const lid = ["Chest.prefab Chest lid", "Main.unity Hero bag.Array.data[1]"];
  expect(places((await find({ object: "Chest/Lid", scene: main })).result.valueFiles)).toEqual(lid);
  expect(places((await find({ object: "Lid", scene: chest })).result.valueFiles)).toEqual(lid);
});

test("a field has values under its former name, in subclasses, in overrides and in curves", async () => {
  const find = finder();
  const expected = [
    "Chest.prefab Chest weight",
    "Lift.anim Lift m_FloatCurves.Array.data[0].attribute",
    "Main.unity Blade mass",
    "Main.unity Chest mass",
  ];
  const { result } = await find({ field: "Item.mass", path: "Assets" });
  expect(result.valueFiles.map(({ count }) => count)).toEqual([1, 1, 2]);
  expect(paths(result.codeFiles)).toContain("Assets/Player.cs");
  expect(places((await find({ asset: item, field: "mass", path: main })).result.valueFiles)).toEqual(expected.slice(2));
  expect(places(result.valueFiles).slice(0, 3)).toEqual(expected.slice(0, 3));
  expect(places((await find({ field: "Props.Sword.mass" })).result.valueFiles)).toEqual(["Main.unity Replica mass"]);
  expect(places((await find({ field: "bag" })).result.valueFiles)).toEqual(["Main.unity Hero bag"]);
  expect((await find({ field: "Sword.mass" })).error.code).toBe("AMBIGUOUS");
});

test("a tag and a layer are used by objects, overrides, fields and code", async () => {
  const find = finder();
  const tag = (await find({ tag: "Loot", path: main })).result;
  expect(places(tag.valueFiles)).toEqual([
    "Main.unity Hero lootTags.Array.data[0]",
    "Main.unity Chest/Lid m_TagString",
  ]);
  expect((await find({ tag: "Loot" })).result).toMatchObject({ totalValueFiles: 2, totalCodeFiles: 1 });
  const layer = (await find({ layer: "Ground", path: main })).result;
  expect(places(layer.valueFiles)).toEqual([
    "Main.unity Blade m_Layer",
    "Main.unity Hero floor.m_Bits",
    "Main.unity Chest/Lid m_Layer",
  ]);
  expect((await find({ layer: "9" })).text).toMatch(/^0 files use layer 9.*masks set to Everything/s);
  expect((await find({ layer: "Ground", tag: "Loot" })).error.code).toBe("INVALID_ARGUMENT");
});

test("the scripts are read only by a call that needs them", async () => {
  const project = searchProject();
  async function readsScripts(tool, args) {
    const engine = createEngine({ project });
    expect((await engine.call(tool, args)).status).toBe("success");
    await engine.close();
    return existsSync(join(project, "Library/Sceneward/scripts.index"));
  }
  expect(await readsScripts("find_references", { asset: chest })).toBe(false);
  expect(await readsScripts("get_hierarchy", {})).toBe(false);
  expect(await readsScripts("find_game_objects", { components: ["Collider"], where: ["isTrigger=true"] })).toBe(false);
  expect(await readsScripts("find_references", { asset: item })).toBe(true);
});

describe.skipIf(!hasCases)("known cases", () => {
  test("animation-event-unseen", async () => {
    const find = toolIn(copyCase("animation-event-unseen"), "find_references");
    expect((await find({ method: "OnSwing" })).result.eventCalls).toMatchObject([{ path: "Assets/Swing.anim" }]);
    expect((await find({ method: "OnUlt" })).result.eventCalls).toMatchObject([
      { path: "Assets/Yard.unity", kind: "ultEvent", target: "Gate", field: "opened" },
    ]);
  });

  test("atlas-folder-unseen", async () => {
    const root = copyCase("atlas-folder-unseen");
    expect((await toolIn(root, "find_references")({ asset: "Key.png" })).text).toContain("Assets/Icons.spriteatlas");
    const { result } = await toolIn(root, "get_dependencies")({ asset: "Icons.spriteatlas", recursive: true });
    expect(paths(result.dependencies)).toEqual(["Assets/Icons", "Assets/Icons/Key.png"]);
  });

  test("class-identifier-called-missing", async () => {
    const { result } = await toolIn(copyCase("class-identifier-called-missing"), "inspect")({ target: "Look.asset" });
    expect(result.objects).toMatchObject([{ type: "Grain" }]);
  });
});
