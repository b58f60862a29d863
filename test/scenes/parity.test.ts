import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startRest } from "../support/entrances.ts";
import { copyExample } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

let standin;
/** Two copies of one project: an Editor has the first open. */
let live;
let closed;

beforeAll(async () => {
  const project = copyExample();
  standin = await startStandin(project);
  [live, closed] = await Promise.all([startRest(project), startRest(copyExample())]);
});
afterAll(() => Promise.all([live.close(), closed.close(), standin.quit()]));

/** Without what only one back end can know: enum names and bools, an asset's type, and fileIDs of the objects in an asset. */
function comparable(result) {
  return JSON.parse(JSON.stringify(result), (key, value) => {
    if (key === "source" || key === "page" || key === "label" || key === "display") return undefined;
    if (key === "objects") return value.map(({ fileId, ...object }) => object);
    return key === "reference" && value.asset ? { ...value, type: undefined } : value;
  });
}

const like = (wanted) => (wanted instanceof RegExp ? expect.stringMatching(wanted) : wanted);

async function expectSame(tool, args) {
  const [fromEditor, fromFiles] = [await live.result(tool, args), await closed.result(tool, args)];
  expect([fromEditor.source, fromFiles.source]).toEqual(["editor", "files"]);
  expect.soft(comparable(fromEditor), JSON.stringify(args)).toEqual(comparable(fromFiles));
  return fromEditor;
}

async function expectSameObjects(scene) {
  const { nodes } = await expectSame("get_hierarchy", { scene });
  expect(nodes.length).toBeGreaterThan(1);
  for (const { id } of nodes) await expectSame("inspect", { target: id, scene });
}

describe("the Editor and the files agree", () => {
  test("on the open scene's ids, nodes and properties", () => expectSameObjects(undefined));

  test.each([
    ["get_hierarchy", { scene: "Main", root: "Treasure Chest", maxDepth: 1 }],
    ["get_hierarchy", { includeInactive: false, limit: 5 }],
    ["find_game_objects", {}],
    ["find_game_objects", { components: ["Pickup"], tag: "Pickup", layer: "Pickups" }],
    ["find_game_objects", { name: "Prize/Glow", match: "path" }],
    ["find_game_objects", { active: false }],
    ["find_game_objects", { components: ["UnityEngine.Collider", "MonoBehaviour"] }],
    ["find_game_objects", { components: ["Nowhere.Pickup"] }],
    [
      "find_game_objects",
      { components: ["Pickup"], where: ["points>1"], properties: ["position", "SphereCollider.radius"] },
    ],
    ["find_game_objects", { where: ["useGravity=true"], properties: ["inventory", "settings", "hand"] }],
    ["inspect", { target: "Player", component: "Any.Namespace.PlayerController", property: "inventory[1].label" }],
    ["inspect", { target: "Player", property: "inventory" }],
    ["inspect", { target: "Assets/Materials/Gold.mat" }],
    ["inspect", { target: "Gold", property: "m_SavedProperties.m_Colors[0].second.g" }],
    ["inspect", { target: "Game Settings" }],
    ["inspect", { target: "ProjectSettings/TagManager.asset" }],
  ])("on %s %j", (tool, args) => expectSame(tool, args));

  test.each([
    ["Player::Rigidbody", "mass", "Rigidbody", "m_Mass"],
    ["Player::Rigidbody[0]", "Use Gravity", "Rigidbody", "m_UseGravity"],
    ["Player", "position.Y", "Transform", "m_LocalPosition.y"],
    ["Player", "tag", "GameObject", "m_TagString"],
    ["Player", "Inventory[1].Label", "PlayerController", "inventory.Array.data[1].label"],
    ["Player", "inventory.size", "PlayerController", "inventory.Array.size"],
    ["Assets/Materials/Gold.mat::Gold", "_Color.g", "Material", /^m_SavedProperties.m_Colors.*\.second\.g$/],
    ["Assets/Materials/Gold.mat::importer", "userData", /Importer$/, "userData"],
  ])("on inspecting %s and its %s as set_properties names them", async (target, property, type, name) => {
    for (const server of [live, closed]) {
      const { objects } = await server.result("inspect", { target, property });
      expect(objects).toMatchObject([{ type: like(type), properties: [{ name: like(name) }] }]);
    }
  });

  test("on a component as the root of an outline", async () => {
    expect((await expectSame("get_hierarchy", { root: "Player::Rigidbody" })).nodes[0].name).toBe("Player");
  });

  test.each([
    [{ target: "Player::Light" }, "OBJECT_NOT_FOUND"],
    [{ target: "Player::Rigidbody[1]" }, "OBJECT_NOT_FOUND"],
    [{ target: "Glow" }, "AMBIGUOUS"],
    [{ target: "Nobody" }, "OBJECT_NOT_FOUND"],
    [{ target: "#aaaaaaaaaaa" }, "STALE_ID"],
    [{ target: "Player", property: "nothing" }, "PROPERTY_NOT_FOUND"],
  ])("on refusing %j", async (args, code) => {
    const [fromEditor, fromFiles] = [await live.call("inspect", args), await closed.call("inspect", args)];
    expect([fromEditor.error.code, fromFiles.error.code]).toEqual([code, code]);
    expect(fromEditor.error.candidates).toEqual(fromFiles.error.candidates);
  });

  test.each(["Assets/Prefabs/Chest.prefab", "Assets/Prefabs/Big Coin.prefab"])(
    "on %s in Prefab Mode",
    async (prefab) => {
      await standin.send(`prefab-mode ${prefab}`);
      try {
        await expectSameObjects(prefab);
        await expectSame("inspect", { target: prefab });
        await expectSame("inspect", { target: `${prefab}::Transform` });
        await expectSame("get_hierarchy", { root: prefab });
      } finally {
        await standin.send("prefab-mode");
      }
    },
  );
});

test("a scene that is not open is read from files, by its name or by an id in it", async () => {
  const { source, nodes } = await live.result("get_hierarchy", { scene: "Menu" });
  expect(source).toBe("files");
  const inspected = await live.result("inspect", { target: nodes[0].id });
  expect(inspected).toMatchObject({ source: "files", file: "Assets/Scenes/Menu.unity" });
});

test("the selection is found and marked", async () => {
  await standin.send("select Player/Hand");
  expect((await live.result("find_game_objects", { selected: true })).objects).toMatchObject([{ path: "Player/Hand" }]);
  const { nodes } = await live.result("get_hierarchy");
  expect(nodes.filter(({ selected }) => selected)).toMatchObject([{ name: "Hand" }]);
  await standin.send("select");
  expect((await live.result("find_game_objects", { selected: true })).totalMatches).toBe(0);
});

test("an unsaved edit shows, and two open scenes are told apart", async () => {
  const x = async (server) =>
    Number(
      (await server.result("inspect", { target: "/Main Camera", scene: "Main", property: "m_LocalPosition.x" }))
        .objects[0].properties[0].value,
    );
  await standin.send("dirty");
  await standin.send("open Assets/Scenes/Menu.unity additive");
  expect(await x(live)).toBe((await x(closed)) + 1);
  const { scenes, nodes } = await live.result("get_hierarchy");
  expect(scenes).toMatchObject([
    { name: "Main", dirty: true },
    { name: "Menu", dirty: false },
  ]);
  expect(new Set(nodes.map(({ scene }) => scene))).toEqual(new Set(scenes.map(({ path }) => path)));
});

test("a scene that was never saved is read as Untitled", async () => {
  await standin.send("open");
  const { id } = await live.result("create_game_object", { name: "New" });
  expect((await live.result("get_hierarchy", { scene: "Untitled" })).nodes).toContainEqual(
    expect.objectContaining({ id }),
  );
  expect(await live.result("inspect", { target: "New", scene: "Untitled" })).toMatchObject({ source: "editor", id });
  expect(await live.result("create_game_object", { scene: "Untitled", parent: "New" })).toMatchObject({ scene: "" });
});

test("a name that holds :: is found by reads and edits alike, also beside one that it begins with", async () => {
  await live.result("create_game_object", { name: "Door" });
  const { id } = await live.result("create_game_object", { name: "Door::Left" });
  const target = "Door::Left";
  expect((await live.result("inspect", { target })).id).toBe(id);
  expect((await live.result("get_hierarchy", { root: target })).nodes).toMatchObject([{ id }]);
  expect((await live.result("set_properties", { target, properties: { active: false } })).id).toBe(id);
  expect((await live.result("inspect", { target: "built-in::Sphere" })).objects).toMatchObject([{ type: "Mesh" }]);
});
