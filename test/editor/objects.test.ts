import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { main, objectFiles, readers } from "../objects/fixtures.ts";
import { openProject } from "./suite.ts";

let project;
const { values, outline, failure } = readers(() => project);
const result = (tool, args) => project.result(tool, args);
const set = (target, properties, more) => result("set_properties", { target, properties, ...more });
const read = (path) => readFileSync(join(project.root, path), "utf8");

async function saveAndReopen() {
  await result("save_scene", {});
  await result("open_scene", { path: "Assets/Scenes/Menu.unity" });
  await result("open_scene", { path: main });
}

beforeAll(async () => {
  project = await openProject(objectFiles);
});
afterAll(() => project.close());

test("every kind of field is set, read back, and still there after a save and a reopening", async () => {
  const made = await result("create_game_object", { name: "Gate", parent: "Pickups", position: [1, 2, 3] });
  const door = await result("add_component", { target: made.id, type: "Door", properties: { hinges: 2 } });
  expect(door).toMatchObject({
    type: "Door",
    owner: "Pickups/Gate",
    alsoAdded: ["BoxCollider"],
    values: { hinges: 2 },
  });
  const second = await result("add_component", { target: "Gate", type: "BoxCollider" });
  await set("Gate", { isTrigger: true }, { component: "BoxCollider[1]" });

  const same = {
    secretCode: 1234,
    swing: "Outward",
    serial: "568105584918935294",
    motto: "123",
    settings: "Assets/Settings/Game Settings.asset",
    template: "/Player::Rigidbody",
    opened: [
      { target: "/Player::PlayerController", method: "AddLife" },
      { target: "/Pause Menu", method: "SetActive", argument: true },
    ],
  };
  const { values: back } = await set(door.id, {
    ...same,
    sides: ["Front", "back"],
    blockers: ["Water"],
    paint: "#ff0000",
    width: 50,
    sensor: second.id,
    partner: made.id,
    keys: [{ label: "brass", uses: 3, holder: "Hand" }, { label: "iron" }],
    "keys[1].uses": 7,
    turned: [{ target: "Gate", method: "Turn" }],
  });
  expect(back).toMatchObject({ ...same, sides: 3, blockers: 16, paint: [1, 0, 0, 1], width: 10 });
  expect(back.sensor).toBe("/Pickups/Gate::BoxCollider[1]");
  const placed = await set("Gate", {
    rotation: [0, 90, 0],
    "position.y": 5,
    tag: "Pickup",
    layer: "UI",
    active: false,
  });
  expect(placed.values).toEqual({ rotation: [0, 90, 0], "position.y": 5, tag: "Pickup", layer: 5, active: false });

  await saveAndReopen();
  const field = async (property) => (await values(door.id, "Door", property))[0];
  expect(await field("secretCode")).toBe("1234");
  expect(await field("swing")).toBe("5");
  expect(await field("serial")).toBe("568105584918935294");
  expect(await field("template")).toBe("Player:Rigidbody");
  expect(await field("partner")).toBe("Pickups/Gate:Door");
  expect(await field("keys")).toEqual([
    { label: "brass", uses: "3", holder: "Player/Hand:GameObject" },
    { label: "iron", uses: "7", holder: null },
  ]);
  expect(await field("opened.m_PersistentCalls.m_Calls")).toMatchObject([
    { m_Target: "Player:PlayerController", m_MethodName: "AddLife", m_Mode: "1", m_CallState: "2" },
    { m_Target: "Pause Menu:GameObject", m_Mode: "6", m_Arguments: { m_BoolArgument: "1" } },
  ]);
  expect(await field("turned.m_PersistentCalls.m_Calls")).toMatchObject([{ m_MethodName: "Turn", m_Mode: "0" }]);
  expect(await values("Gate", "BoxCollider", "m_IsTrigger")).toEqual(["0", "1"]);
  expect(await values("Gate", "Transform", "m_LocalPosition")).toEqual([{ x: "1", y: "5", z: "3" }]);
  expect((await set(second.id, { size: [2, 2, 2] })).id).toBe(second.id);
  await saveAndReopen();
});

test.each([
  [{ sped: 1 }, "PROPERTY_NOT_FOUND", "sped"],
  [{ hand: "Nobody" }, "OBJECT_NOT_FOUND", "Nobody"],
  [{ hand: "Glow" }, "AMBIGUOUS", "Glow"],
  [{ followCamera: "Ground" }, "OBJECT_NOT_FOUND", "Ground has no Camera"],
  [{ settings: "Assets/Materials/Gold.mat" }, "OBJECT_NOT_FOUND", "GameSettings"],
  [{ settings: "Assets/None.asset" }, "ASSET_NOT_FOUND", "None.asset"],
  [{ lives: 1.5 }, "INVALID_ARGUMENT", "whole number"],
  [{ lives: 2 ** 60 }, "INVALID_ARGUMENT", "as a string"],
  [{ position: [1, 2] }, "INVALID_ARGUMENT", "takes 3 values"],
  [{ "inventory[9].count": 1 }, "INVALID_ARGUMENT", "no [9]"],
  [{ "inventory[-1].count": 1 }, "INVALID_ARGUMENT", "no [-1]"],
  [{ tag: "Nonsense" }, "INVALID_ARGUMENT", "Pickup"],
  [{ m_Father: null }, "PROPERTY_NOT_FOUND", "kept by Unity"],
])("%j is refused, and no value changes", async (properties, code, words) => {
  const error = await failure("set_properties", { target: "Player", properties: { mass: 77, ...properties } });
  expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(await values("Player", "Rigidbody", "m_Mass")).not.toEqual(["77"]);
});

test("a component whose properties are refused is not added, and the scene stays clean", async () => {
  const before = await result("inspect", { target: "Hand" });
  const bad = { target: "Hand", type: "Door", properties: { swing: "Sideways" } };
  expect((await failure("add_component", bad)).message).toContain("Inward, Outward");
  expect((await failure("add_component", { target: "Hand", type: "Dor" })).code).toBe("TYPE_NOT_FOUND");
  expect((await failure("add_component", { target: "Hand", type: "Lockable" })).message).toContain("abstract");
  expect((await failure("add_component", { target: "Player", type: "Rigidbody" })).code).toBe("INVALID_ARGUMENT");
  expect(await result("inspect", { target: "Hand" })).toEqual(before);
  expect(JSON.stringify(await result("ping", {}))).toContain('"dirty":false');
});

test("sub-assets and built-in assets are references like any other", async () => {
  const materials = ["Assets/Materials/Palette.asset::Rust", "Assets/Materials/Gold.mat"];
  const properties = { materials, mesh: "built-in::Sphere" };
  expect((await set("Ground", properties)).values).toEqual(properties);
  await saveAndReopen();
  expect(await values("Ground", "MeshRenderer", "m_Materials")).toEqual([
    ["Assets/Materials/Palette.asset:Rust", "Assets/Materials/Gold.mat:Gold"],
  ]);
});

test("assets, importers and project settings are saved at once", async () => {
  const settings = "Assets/Settings/Game Settings.asset";
  await set(settings, { difficulty: "hard", levelNames: ["One"], coinPrefab: "Assets/Prefabs/Chest.prefab" });
  expect(read(settings)).toMatch(/difficulty: 2\n[\s\S]*levelNames:\n {2}- One\n$/);
  await set("Assets/Materials/Gold.mat", { _Metallic: 0.25, _MainTex: "Assets/Pixel.png" });
  expect(read("Assets/Materials/Gold.mat")).toMatch(/5c1f0e6a7b8d4c2e9f3a1b4d6e8c0a27[\s\S]*_Metallic: 0.25/);
  await set("ProjectSettings/TagManager.asset", { "tags[1]": "Enemy" });
  expect(read("ProjectSettings/TagManager.asset")).toContain("- Pickup\n  - Enemy");
  await set("Assets/Pixel.png", { userData: "mine" }, { component: "importer" });
  expect(read("Assets/Pixel.png.meta")).toContain("userData: mine");

  const refused = (target, properties) => failure("set_properties", { target, properties });
  expect((await refused("Assets/Pixel.png", { name: "x" })).message).toContain("importer");
  expect((await refused("built-in::Sphere", { name: "x" })).message).toContain("is an asset");
  expect((await refused("Assets/../../x.asset", { name: "x" })).code).toBe("PATH_REFUSED");
  expect((await refused(settings, { coinPrefab: "Player" })).code).toBe("ASSET_NOT_FOUND");
});

test("objects are moved, copied and deleted", async () => {
  await result("create_game_object", { name: "Shelf", position: [10, 0, 0] });
  await result("create_game_object", { name: "Jar", position: [11, 0, 0] });
  expect(await result("move_object", { target: "Jar", parent: "Shelf" })).toMatchObject({ position: [1, 0, 0] });
  await result("move_object", { target: "First Coin", parent: "Shelf", index: 0, keepLocal: true });
  await result("add_component", { target: "Jar", type: "Door", properties: { partner: "Jar" } });
  const copy = await result("duplicate_object", { target: "Shelf", name: "Rack" });
  expect((await failure("delete_objects", { targets: ["Shelf/Jar::BoxCollider"] })).message).toContain("requires");
  expect((await failure("move_object", { target: "Shelf", parent: "Shelf/Jar" })).message).toContain("under itself");
  expect((await failure("move_object", { target: "Lid", parent: "/" })).message).toContain("inside a prefab");
  const targets = ["Shelf/Jar::BoxCollider", "Shelf/Jar::Door", "Shelf/First Coin/Glow", "Shelf/First Coin"];
  expect((await result("delete_objects", { targets })).deleted).toEqual(targets.filter((one) => !one.endsWith("Glow")));

  await saveAndReopen();
  expect((await outline()).slice(-6)).toEqual(["Shelf", "-Jar", "Rack", "-First Coin", "--Glow", "-Jar"]);
  expect((await result("inspect", { target: "Shelf/Jar" })).objects).toHaveLength(2);
  expect((await result("inspect", { target: copy.id })).path).toBe("Rack");
  expect((await result("inspect", { target: "Rack/First Coin" })).prefab).toBe("Assets/Prefabs/Coin.prefab");
  expect(await values("Rack/Jar", "Door", "partner")).toEqual(["Rack/Jar:Door"]);
});

test("a dry run shows old and new values, and changes nothing", async () => {
  const before = await values("Player", "PlayerController", "speed");
  const dry = await result("set_properties", { target: "Player", properties: { speed: 9.5 }, dryRun: true });
  expect(JSON.stringify(dry)).toContain(`speed: ${before[0]} → 9.5`);
  expect(await values("Player", "PlayerController", "speed")).toEqual(before);
});

test("a plan's edits use each other's ids, and the first that fails ends them", async () => {
  const steps = [
    { id: "a", tool: "create_game_object", args: { name: "Arch" } },
    { id: "box", tool: "add_component", args: { target: { fromStep: "a.id" }, type: "SphereCollider" } },
    {
      tool: "add_component",
      args: { target: { fromStep: "a.id" }, type: "Door", properties: { sensor: { fromStep: "box.id" } } },
    },
    { tool: "set_properties", args: { target: { fromStep: "box.id" }, properties: { radius: "wide" } } },
    { tool: "create_game_object", args: { name: "Never" } },
  ];
  expect((await failure("run_plan", { steps, onFailure: "keep" })).message).toContain("m_Radius takes a number");
  expect(await values("Arch", "Door", "sensor")).toEqual(["Arch:SphereCollider"]);
  expect(await outline()).not.toContain("Never");
  await saveAndReopen();
});

test("an edit in play mode is marked temporary, and is gone afterwards", async () => {
  await result("set_play_mode", { mode: "play" });
  expect(await set("Player", { mass: 42 })).toMatchObject({ temporary: true, values: { mass: 42 } });
  await result("set_play_mode", { mode: "stop" });
  expect(await values("Player", "Rigidbody", "m_Mass")).not.toEqual(["42"]);
});
