import { expect, test } from "vitest";
import { projectBytes } from "../support/project-bytes.ts";
import { main, openExample } from "./support.ts";

const [coin, chest] = ["Coin", "Chest"].map((name) => `Assets/Prefabs/${name}.prefab`);
const names = ({ overrides }) =>
  overrides.map(({ kind, target, property = "" }) => `${kind} ${target} ${property}`.trim());

test("overrides are listed with both values, but not the root's name and place", async () => {
  const { result } = openExample();
  expect(await result("list_overrides", { target: "First Coin" })).toMatchObject({
    source: "files",
    prefab: coin,
    overrides: [
      { target: "Pickups/First Coin::Pickup", property: "spinSpeed", value: 180, prefabValue: 90 },
      { property: "onCollected", value: [{ target: "/Player::PlayerController", method: "AddLife" }], prefabValue: [] },
    ],
  });
  await expect(result("list_overrides", { target: "Player" })).rejects.toThrow(/no part of a prefab instance/);
});

test("a reverted override that is set again restores the file", async () => {
  const { result, read } = openExample();
  const before = read(main);
  expect(await result("revert_overrides", { target: "First Coin", property: "spinSpeed" })).toMatchObject({
    reverted: ["Pickups/First Coin::Pickup spinSpeed"],
    source: "files",
  });
  expect(read(main)).not.toContain("spinSpeed");
  await result("set_properties", { target: "First Coin", properties: { spinSpeed: 180 } });
  expect(read(main)).toBe(before);
  await result("revert_overrides", { target: "First Coin" });
  expect(names(await result("list_overrides", { target: "First Coin" }))).toEqual([]);
  expect(read(main)).toContain("value: First Coin");
});

test("applying moves values into the prefab, and leaves references to the scene", async () => {
  const { result, call, read, root } = openExample();
  const before = projectBytes(root);
  const { operation, result: applied } = await call("apply_overrides", { target: "First Coin" });
  expect(applied.applied).toEqual(["Pickups/First Coin::Pickup spinSpeed"]);
  expect(read(coin)).toMatch(/spinSpeed: 180\n[\s\S]*- m_Target: \{fileID: 0\}[\s\S]*m_MethodName: AddLife/);
  expect((await result("list_overrides", { target: "First Coin" })).overrides).toMatchObject([
    { property: "onCollected", value: [{ target: "/Player::PlayerController", method: "AddLife" }] },
  ]);
  await result("revert", { operation });
  expect(projectBytes(root)).toEqual(before);
});

test("an override of a nested object is applied as one in the outermost prefab", async () => {
  const { result, read } = openExample();
  const unchanged = read(coin);
  const onCollected = [{ target: "Treasure Chest/Lid", method: "SetActive", argument: false }];
  await result("set_properties", { target: "Prize", properties: { points: 77, onCollected } });
  expect((await result("apply_overrides", { target: "Prize" })).applied).toHaveLength(2);
  expect(names(await result("list_overrides", { target: "Prize" }))).toEqual([]);
  expect(
    (await result("list_overrides", { target: "Prize", scene: chest, component: "Pickup" })).overrides,
  ).toMatchObject([{ value: 77 }, { value: [{ target: "/Chest/Lid", method: "SetActive", argument: false }] }]);
  expect(read(coin)).toBe(unchanged);
});

/** An instance that adds an object, an instance and a component, removes an object, and is referred to from the scene. */
async function rearrangedChest() {
  const project = openExample();
  const steps = [
    ["create_game_object", { name: "Hinge", parent: "Treasure Chest/Lid" }],
    [
      "add_component",
      { target: "Hinge", type: "PlayerController", properties: { hand: "Lid", followCamera: "Main Camera" } },
    ],
    ["create_game_object", { name: "Spare", parent: "Treasure Chest", prefab: coin }],
    ["add_component", { target: "Prize", type: "Light" }],
    ["add_component", { target: "Lid", type: "Rigidbody" }],
    ["delete_objects", { targets: ["Prize/Glow"] }],
    ["set_properties", { target: "Prize", properties: { onCollected: [{ target: "Hinge", method: "AddLife" }] } }],
    ["set_properties", { target: "Player", properties: { hand: "Hinge" } }],
  ];
  const outline = async (scene) =>
    (await project.result("get_hierarchy", { scene, limit: 100 })).nodes.map(({ name, depth, components }) => [
      name,
      depth,
      components,
    ]);
  const before = await outline("Main");
  await project.result("run_plan", { steps: steps.map(([tool, args]) => ({ tool, args })) });
  return { ...project, outline, before };
}

test("what an instance adds and removes is listed, and reverted", async () => {
  const { result, outline, before } = await rearrangedChest();
  expect(names(await result("list_overrides", { target: "Treasure Chest" }))).toEqual(
    expect.arrayContaining([
      "added Treasure Chest/Prize::Light",
      "added Treasure Chest/Lid/Hinge",
      "added Treasure Chest/Spare",
      "removed Treasure Chest/Prize/Glow",
    ]),
  );
  await result("revert_overrides", { target: "Treasure Chest" });
  expect(names(await result("list_overrides", { target: "Treasure Chest" }))).toEqual([]);
  // The example's own instance has added the padlock.
  expect(await outline("Main")).toEqual(before.filter(([name]) => name !== "Padlock"));
  expect((await result("check_project", {})).findings).toEqual([]);
});

test("what an instance adds and removes is applied, and references to it hold", async () => {
  const { result, outline } = await rearrangedChest();
  const arranged = await outline("Main");
  await result("apply_overrides", { target: "Treasure Chest" });
  expect(await outline("Main")).toEqual(arranged);
  expect((await outline(chest)).map(([name]) => name)).toEqual(expect.arrayContaining(["Hinge", "Spare"]));
  expect(names(await result("list_overrides", { target: "Treasure Chest" }))).toEqual([
    "property Treasure Chest/Lid/Hinge::PlayerController followCamera",
  ]);
  const referent = async (target, property) =>
    (await result("inspect", { target, property })).objects[0].properties[0].reference.path;
  expect([await referent("Player", "hand"), await referent("Hinge", "hand")]).toEqual([
    "Treasure Chest/Lid/Hinge",
    "Treasure Chest/Lid",
  ]);
  expect((await result("check_project", {})).findings).toEqual([]);
});

test("a prefab can't be made to contain itself", async () => {
  const { result } = openExample();
  await result("create_game_object", { parent: "First Coin", prefab: chest });
  await expect(result("apply_overrides", { target: "First Coin" })).rejects.toThrow(/would contain itself/);
});
