import { afterAll, beforeAll, expect, test } from "vitest";
import { startRest } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { component, gameObject, yamlAsset } from "./fixtures.ts";

let server;
const find = (args) => server.result("find_game_objects", args);

beforeAll(async () => {
  const project = copyExample();
  const image = "m_Script: {fileID: 11500000, guid: fe87c0e1cc204ed48ad3b37840f39efc, type: 3}";
  const absent = "m_Script: {fileID: 11500000, guid: 0123456789abcdef0123456789abcdef, type: 3}";
  writeFiles(project, {
    "Packages/manifest.json": '{ "dependencies": { "com.unity.ugui": "1.0.0" } }',
    ...yamlAsset(
      "Assets/Extra.unity",
      gameObject(10, "Off", { active: 0, children: [21] }),
      gameObject(20, "Café", { parent: 11, layer: 30, components: [22, 23, 24] }),
      component("MonoBehaviour", 22, 20, image),
      component("MonoBehaviour", 23, 20, absent),
      component("MonoBehaviour", 24, 20, absent, "m_EditorClassIdentifier: Shop::Shop.Till"),
      gameObject(30, `${"a".repeat(60)}!`),
    ),
  });
  server = await startRest(project);
});
afterAll(() => server.close());

const coins = ["Pickups/First Coin", "Pickups/Big Coin"];

test.each([
  [{ name: "COIN" }, coins],
  [{ name: "Coin", match: "exact" }, []],
  [{ name: "Big Coin", match: "exact" }, ["Pickups/Big Coin"]],
  [{ name: "^(lid|hand)$", match: "regex" }, ["Player/Hand", "Treasure Chest/Lid"]],
  [{ name: "Prize/Glow", match: "path" }, ["Treasure Chest/Prize/Glow"]],
  [{ name: "/Glow", match: "path" }, []],
  [{ components: ["pickup", "UnityEngine.SphereCollider"] }, [...coins, "Treasure Chest/Prize"]],
  [{ components: ["Pickup", "Light"] }, []],
  [{ tag: "Player" }, ["Player"]],
  [{ layer: "Pickups", name: "coin" }, coins],
  [{ layer: 30, scene: "Extra" }, ["Off/Café"]],
  [{ active: false, scene: "Extra" }, ["Off", "Off/Café"]],
  [{ name: "cafe\u0301", scene: "Extra" }, ["Off/Café"]],
])("%j", async (args, paths) => {
  expect((await find(args)).objects.map(({ path }) => path)).toEqual(paths);
});

test("scripts that are not on disk get what name they can", async () => {
  const { objects } = await find({ components: ["Image"], everywhere: true });
  expect(objects).toMatchObject([
    { scene: "Assets/Extra.unity", layer: "30", components: ["Transform", "Image", "script:01234567", "Till"] },
  ]);
});

test("a type that nothing has is answered with near ones", async () => {
  expect((await find({ components: ["BoxColider"] })).warnings.join()).toContain("BoxCollider");
});

test("pages of a search of all files add up, and a cursor fits no other search", async () => {
  const args = { name: "o", everywhere: true };
  const whole = await find({ ...args, limit: 1000 });
  const paged = [];
  for (
    let page = await find({ ...args, limit: 4 });
    ;
    page = await find({ ...args, limit: 4, cursor: page.nextCursor })
  ) {
    paged.push(...page.objects);
    if (!page.nextCursor) break;
  }
  expect(whole.totalMatches).toBeGreaterThan(8);
  expect(paged).toEqual(whole.objects);
  const { nextCursor: cursor } = await find({ ...args, limit: 4 });
  await expect(find({ name: "a", everywhere: true, cursor })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

test.each([
  [{ name: "^(a+)+$", match: "regex", everywhere: true }, "LIMIT_EXCEEDED"],
  [{ name: "(", match: "regex" }, "INVALID_ARGUMENT"],
  [{ layer: "Pickup" }, "INVALID_ARGUMENT"],
  [{ everywhere: true, scene: "Main" }, "INVALID_ARGUMENT"],
  [{ selected: true }, expect.stringMatching(/NO_EDITOR|PACKAGE_MISSING/)],
])("%j is refused", async (args, code) => {
  await expect(find(args)).rejects.toMatchObject({ code });
});
