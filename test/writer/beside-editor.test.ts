import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openProject } from "../editor/suite.ts";
import { main, openExample, openProject as openInProcess } from "./support.ts";
import { testTargets } from "./targets.ts";

const menu = "Assets/Scenes/Menu.unity";
let editor;
const read = (path) => readFileSync(join(editor.root, path), "utf8");

beforeAll(async () => {
  editor = await openProject();
});
afterAll(() => editor.close());

// These come first, since each leaves the project as it found it.
testTargets(() => openInProcess(editor.root));

test("random edits give the same answers and values on both back ends", async () => {
  const files = openExample();
  const coin = fc.constantFrom("First Coin", "Big Coin", "Prize");
  const object = fc.constantFrom("Player", "Ground", "Hand", "Lid", "Prize", "First Coin", "Main Camera");
  const number = fc.integer({ min: -40, max: 40 }).map((tenths) => tenths / 10);
  const vector = fc.tuple(number, number, number);
  const item = fc.record({ label: fc.constantFrom("", "a: b", "é", "1"), count: fc.nat(9) }, { noNullPrototype: true });
  const listener = fc.oneof(
    fc.constant({ target: "Player", method: "AddLife" }),
    fc.tuple(object, fc.boolean()).map(([target, argument]) => ({ target, method: "SetActive", argument })),
  );
  const set = (target, key, value) =>
    fc.tuple(target, value).map(([one, given]) => ["set_properties", { target: one, properties: { [key]: given } }]);
  const player = fc.constant("Player");
  const edit = fc.oneof(
    set(object, "position", vector),
    set(object, "scale.y", number),
    set(object, "rotation", fc.tuple(fc.nat(80), fc.nat(359), fc.nat(359))),
    set(object, "active", fc.boolean()),
    set(object, "layer", fc.constantFrom("Water", 0, "Nowhere")),
    set(object, "tag", fc.constantFrom("Pickup", "Finish", "Nobody")),
    set(coin, "points", fc.oneof(fc.nat(99), number)),
    set(coin, "onCollected", fc.array(listener, { maxLength: 2 })),
    set(coin, "onCollected[+]", listener),
    set(player, "hand", fc.option(object)),
    set(player, "followCamera", object),
    set(player, "inventory", fc.array(item, { maxLength: 3 })),
    set(player, "inventory[+]", item),
    set(player, "inventory.size", fc.nat(3)),
    set(fc.constant("Assets/Settings/Game Settings.asset"), "difficulty", fc.constantFrom("Hard", 0, "Odd")),
    set(fc.constant("Assets/Prefabs/Coin.prefab"), "spinSpeed", number),
    fc
      .tuple(coin, fc.constantFrom("points", "onCollected", "scale"))
      .map(([target, property]) => ["revert_overrides", { target, property }]),
  );
  // Files round a rotation's last digit in their own way, and may hold an override that equals its prefab's value.
  const rounded = (value) =>
    JSON.stringify(value, (_, one) => (typeof one === "number" ? Number(one.toFixed(2)) % 360 : one));
  for (const [tool, args] of fc.sample(edit, { seed: 5, numRuns: 120 })) {
    const answers = [await editor.call(tool, args), await files.call(tool, args)];
    const [first, second] = answers.map(({ error, result }) =>
      error ? [error.code, error.message] : rounded({ ...result, source: 0, reverted: 0, warnings: 0 }),
    );
    expect(second, JSON.stringify(args)).toEqual(first);
  }
  const outline = async ({ result }) => (await result("get_hierarchy", { scene: "Main" })).nodes;
  expect(await outline(files)).toEqual(await outline(editor));
});

test("a closed scene is edited in its file beside the Editor, also in one batch with an open one", async () => {
  const before = [read(main), read(menu)];
  const [{ id }] = (await editor.result("find_game_objects", { scene: "Menu" })).objects;
  const set = (name, target, properties) => ({ id: name, tool: "set_properties", args: { target, properties } });
  const steps = [
    set("open", "Player", { speed: 11 }),
    set("closed", id, { name: "Renamed" }),
    set("again", { fromStep: "closed.id" }, { layer: "Water" }),
    set("back", { fromStep: "open.id" }, { lives: 12 }),
    { tool: "save_scene", args: { scene: "Menu" } },
  ];
  const { log_id: operation, result } = await editor.call("run_plan", { steps });
  expect(result.steps.map((step) => step.result.source)).toEqual(["editor", "files", "files", "editor", "files"]);
  expect(read(menu)).toMatch(/m_Layer: 4\n {2}m_Name: Renamed\n/);
  expect(await editor.result("revert", { operation })).toMatchObject({ complete: true });
  expect([read(main), read(menu)]).toEqual(before);
});

test("a fileId goes to the file, and never over an open scene's unsaved changes", async () => {
  await editor.result("set_properties", { target: "Player", properties: { speed: 13 } });
  const before = read(main);
  const { error } = await editor.call("set_properties", {
    target: main,
    fileId: "1204873312",
    properties: { m_Mass: 4 },
  });
  expect(error.code).toBe("UNSAVED_WORK");
  expect(read(main)).toBe(before);
});
