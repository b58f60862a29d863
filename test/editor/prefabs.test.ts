import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { main, readers } from "../objects/fixtures.ts";
import { openProject } from "./suite.ts";

const [coin, bigCoin, chest] = ["Coin", "Big Coin", "Chest"].map((name) => `Assets/Prefabs/${name}.prefab`);

let project;
const { values, outline, failure } = readers(() => project);
const result = (tool, args) => project.result(tool, args);
const read = (path) => readFileSync(join(project.root, path), "utf8");

async function overridesOf(target) {
  const { overrides } = await result("list_overrides", { target });
  return overrides.map(({ kind, target, property }) => `${kind} ${target} ${property ?? ""}`.trim());
}

async function saveAndReopen() {
  await result("save_scene", {});
  await result("open_scene", { path: "Assets/Scenes/Menu.unity" });
  await result("open_scene", { path: main });
}

beforeAll(async () => {
  project = await openProject();
});
afterAll(() => project.close());

test.each([
  ["closed", coin, "Coin", 11],
  ["closed", bigCoin, "Big Coin", 12],
  ["closed", chest, "Prize", 13],
  ["open", coin, "Coin", 14],
  ["open", bigCoin, "Big Coin", 15],
  ["open", chest, "Prize", 16],
])("with its stage %s, an edit of %s reaches its file and no other", async (stage, prefab, target, points) => {
  const others = () => [coin, bigCoin, chest, main, `${prefab}.meta`].filter((path) => path !== prefab).map(read);
  const before = others();
  if (stage === "open") await result("open_prefab", { path: prefab });
  const scene = stage === "open" ? undefined : prefab;

  await result("set_properties", { target, scene, properties: { points } });
  const made = await result("create_game_object", { name: `Spark ${points}`, parent: target, scene });
  const light = await result("add_component", { target: made.id, scene, type: "Light" });
  await result("set_properties", { target: light.id, scene, properties: { range: 2.5 } });
  expect(read(prefab)).toContain(`Spark ${points}`);
  if (stage === "open") expect(await result("close_prefab", {})).toEqual({ path: prefab, settled: [] });

  expect(await values(target, "Pickup", "points", prefab)).toEqual([String(points)]);
  expect(await values(made.id, "Light", "m_Range", prefab)).toEqual(["2.5"]);
  expect(others()).toEqual(before);
  await result("delete_objects", { targets: [made.id], scene: prefab });
  expect(read(prefab)).not.toContain("Spark");
});

test("a closed prefab's objects are copied and moved, but not its root, and it can't hold itself", async () => {
  await result("duplicate_object", { target: "Lid", name: "Hinge", scene: chest });
  await result("move_object", { target: "Hinge", parent: "Lid", scene: chest });
  expect(await outline(chest)).toEqual(["Chest", "-Lid", "--Hinge", "-Prize", "--Glow"]);
  expect((await failure("delete_objects", { targets: ["Chest"], scene: chest })).message).toContain("root");
  expect((await failure("create_game_object", { prefab: chest, scene: coin })).message).toContain("contain itself");
  const before = read(chest);
  await failure("add_component", { target: chest, type: "Light", properties: { nothing: 1 } });
  expect(read(chest)).toBe(before);
});

test("create_prefab connects its object, and makes variants of instances and of prefabs", async () => {
  const path = "Assets/Made/Hero.prefab";
  const hero = await result("create_prefab", { target: "Player", path });
  expect((await failure("create_prefab", { target: "Ground", path })).code).toBe("ALREADY_EXISTS");
  await result("set_properties", { target: hero.id, properties: { speed: 20 } });
  const fast = await result("create_prefab", { target: "Player", path: "Assets/Made/Fast.prefab" });
  expect(fast.variantOf).toBe(path);
  const slow = await result("create_prefab", { target: path, path: "Assets/Made/Slow.prefab" });
  expect(slow).toEqual({ path: "Assets/Made/Slow.prefab", variantOf: path, source: "editor" });
  await result("set_properties", { target: path, properties: { lives: 9 } });

  await saveAndReopen();
  expect(await outline(path)).toEqual(["Hero", "-Body", "-Hand"]);
  expect(await result("inspect", { target: fast.id })).toMatchObject({ path: "Player", prefab: fast.path });
  expect(await values(fast.path, "PlayerController", "speed")).toEqual(["20"]);
  expect(await values(slow.path, "PlayerController", "lives")).toEqual(["9"]);
  expect(await values("Player", "PlayerController", "followCamera")).toEqual(["Main Camera:Camera"]);
});

async function changedInstance(name) {
  await result("create_game_object", { name, prefab: coin, position: [4, 4, 4] });
  await result("set_properties", { target: name, properties: { points: 70, spinSpeed: 7 } });
  await result("add_component", { target: name, type: "Rigidbody" });
  await result("create_game_object", { name: "Halo", parent: name });
  await result("delete_objects", { targets: [`${name}/Glow`, `${name}::SphereCollider`] });
  return [
    `property ${name}::Pickup points`,
    `property ${name}::Pickup spinSpeed`,
    `added ${name}::Rigidbody`,
    `added ${name}/Halo`,
    `removed ${name}::SphereCollider`,
    `removed ${name}/Glow`,
  ];
}

test("an instance records its overrides, and gives them up singly or all at once", async () => {
  const all = await changedInstance("Odd");
  await saveAndReopen();
  expect(await overridesOf("Odd")).toEqual(all);
  await result("revert_overrides", { target: "Odd", property: "points" });
  expect(await overridesOf("Odd")).toEqual(all.slice(1));
  await result("revert_overrides", { target: "Odd" });
  await saveAndReopen();
  expect(await overridesOf("Odd")).toEqual([]);
  expect((await outline()).slice(-2)).toEqual(["Odd", "-Glow"]);
  expect(await values("Odd", "Transform", "m_LocalPosition.x")).toEqual(["4"]);
  expect((await failure("list_overrides", { target: "Ground" })).message).toContain("no part of a prefab");
});

test("overrides are applied singly or all at once, and reach other instances", async () => {
  const all = await changedInstance("Model");
  await result("apply_overrides", { target: "Model", component: "Pickup", property: "points" });
  expect(await overridesOf("Model")).toEqual(all.slice(1));
  expect(await values(coin, "Pickup", "points")).toEqual(["70"]);
  expect((await result("apply_overrides", { target: "Model" })).applied).toHaveLength(5);
  await saveAndReopen();
  expect(await overridesOf("Model")).toEqual([]);
  expect(await outline(coin)).toEqual(["Coin", "-Halo"]);
  expect(await values(coin, "Transform", "m_LocalPosition.x")).toEqual(["0"]);
  expect(await values("Odd", "Pickup", "spinSpeed")).toEqual(["7"]);
});
