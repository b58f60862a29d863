import { beforeAll, beforeEach, expect, test } from "vitest";
import { startRest } from "../support/entrances.ts";
import { sharing } from "./support/cleanup.ts";
import { creations, linkedProject, mainScene, openEditor } from "./support/project.ts";

const menuScene = "Assets/Scenes/Menu.unity";
const share = sharing();
let root = null;
let editor = null;
let server = null;

beforeAll(async () => {
  root = linkedProject();
  [editor, server] = await Promise.all([openEditor(root), startRest(root)].map(share));
});
beforeEach(() => editor.send(`open ${mainScene}`));

const create = (args) => server.result("create_game_object", args);
const subtree = async (id) => (await server.result("get_hierarchy", { root: id })).nodes;
const objectCount = async () => (await server.result("get_hierarchy")).totalObjects;

test("with no arguments it makes an empty root, which one Undo takes away", async () => {
  expect(await create()).toEqual({
    id: expect.any(String),
    name: "GameObject",
    path: "GameObject",
    scene: mainScene,
    position: [0, 0, 0],
    rotation: [0, 0, 0],
    scale: [1, 1, 1],
    temporary: false,
    source: "editor",
  });
  await create({ name: "Second", primitive: "Cube", parent: "Player", position: [1, 2, 3] });
  expect((await server.result("ping")).editor.scenes).toMatchObject([{ dirty: true }]);
  expect(await objectCount()).toBe(19);
  await editor.send("undo");
  expect(await objectCount()).toBe(18);
});

test("a name stays as it was given, and the transform is read back", async () => {
  const transform = { position: [0.1, -2, 3000], rotation: [0, 90, 0], scale: [2, 0.5, 1] };
  const made = await create({ name: '123 "扉" 🚪', ...transform });
  expect(made).toMatchObject({ name: '123 "扉" 🚪', position: transform.position, scale: transform.scale });
  expect(made.rotation).toEqual([0, 90, 0].map((angle) => expect.closeTo(angle, 3)));
  expect(await subtree(made.id)).toMatchObject([{ id: made.id, name: made.name }]);
});

test("the parent is a path or an id, and an id outlives a reload", async () => {
  const sword = await create({ name: "Sword", parent: "Player/Hand" });
  expect(sword.path).toBe("Player/Hand/Sword");
  await editor.send("reload 0");
  expect(await create({ name: "Tip", parent: sword.id })).toMatchObject({ path: "Player/Hand/Sword/Tip" });
});

test("a primitive has its components, and a prefab its children", async () => {
  const ball = await create({ primitive: "sphere" });
  expect(await subtree(ball.id)).toMatchObject([
    { name: "Sphere", components: expect.arrayContaining(["SphereCollider"]) },
  ]);
  const coin = await create({ prefab: "Assets/Prefabs/Coin.prefab", parent: "Pickups", position: [4, 0, 0] });
  expect(coin).toMatchObject({ path: "Pickups/Coin", position: [4, 0, 0] });
  expect(await subtree(coin.id)).toMatchObject([{ prefab: "Assets/Prefabs/Coin.prefab" }, { name: "Glow" }]);
});

test("scene picks one of the open scenes", async () => {
  await editor.send(`open ${menuScene} additive`);
  expect(await create({ scene: menuScene })).toMatchObject({ scene: menuScene });
  expect((await server.result("ping")).editor.scenes).toMatchObject([{ dirty: false }, { dirty: true }]);
});

test("a scene that is closed is edited in its file", async () => {
  const { result, log_id: operation } = await server.call("create_game_object", { scene: menuScene });
  expect(result).toMatchObject({ scene: menuScene, source: "files" });
  expect(await server.result("revert", { operation })).toMatchObject({ complete: true });
});

test.each([
  [{ parent: "Nobody" }, "OBJECT_NOT_FOUND"],
  [{ prefab: "Assets/None.prefab" }, "ASSET_NOT_FOUND"],
  [{ prefab: "Assets/Prefabs/Coin.prefab", primitive: "Cube" }, "INVALID_ARGUMENT"],
  [{ primitive: "Torus" }, "INVALID_ARGUMENT"],
  [{ position: [1, 2] }, "INVALID_ARGUMENT"],
  [{ scale: [1e39, 1, 1] }, "INVALID_ARGUMENT"],
])("%j is %s, and leaves nothing behind", async (args, code) => {
  const before = creations(root);
  await expect(create(args)).rejects.toMatchObject({ code });
  expect(creations(root)).toEqual(before);
  expect((await server.result("ping")).editor.scenes).toMatchObject([{ dirty: false }]);
});

test("a parent that two objects match is refused with both, and one that is gone is stale", async () => {
  const twins = [await create({ name: "Twin" }), await create({ name: "Twin" })];
  await expect(create({ parent: "Twin" })).rejects.toMatchObject({
    code: "AMBIGUOUS",
    candidates: twins.map(({ id }) => expect.stringContaining(id)),
  });
  await editor.send("undo");
  await expect(create({ parent: twins[1].id })).rejects.toMatchObject({ code: "STALE_ID" });
});

test("what is made in play mode is marked temporary, and is", async () => {
  await editor.send("play");
  expect(await create()).toMatchObject({ temporary: true });
  await editor.send("stop");
  expect(await objectCount()).toBe(17);
});
