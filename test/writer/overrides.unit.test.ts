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
