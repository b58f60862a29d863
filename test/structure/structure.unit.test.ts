import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { componentForms } from "../../src/backends/files/edit/forms/components.ts";
import { main, openExample } from "../writer/support.ts";
import { outlineOf } from "./support.ts";

const scripts = {
  "Assets/Scripts/Hatch.cs": `using UnityEngine;
[RequireComponent(typeof(Rigidbody)), DisallowMultipleComponent]
public class Hatch : MonoBehaviour {
  public float width = 1.5f;
  public string label = "Aft";
  public Vector3 hinge = Vector3.up * 2;
  public GameObject key;
  public Transform[] stops;
}`,
};
const yard = "Assets/Scenes/Yard.unity";
const cart = "Assets/Cart.prefab";

/** An empty scene with a Cart that has two wheels, each with a collider. */
async function openYard() {
  const project = openExample(scripts);
  const { result } = project;
  await result("new_scene", { path: yard, empty: true });
  await result("create_game_object", { name: "Cart", position: [1, 2, 3] });
  for (const name of ["Left", "Right"])
    await result("create_game_object", { name, parent: "Cart", primitive: "Sphere" });
  return { ...project, outline: (scene) => outlineOf(project, scene) };
}

test("a new scene has Unity's camera and light, takes later edits, and is gone after a revert", async () => {
  const project = openExample();
  const made = await project.call("new_scene", { path: yard });
  expect(made.result).toMatchObject({ scene: yard, saved: [yard], source: "files" });
  expect(await outlineOf(project)).toEqual([
    "Main Camera: Transform Camera AudioListener",
    "Directional Light: Transform Light",
  ]);
  expect(project.read(yard)).toContain("m_LocalRotation: {x: 0.40821788, y: -0.23456968, z: 0.10938163, w: 0.8754261}");
  await expect(project.result("new_scene", { path: yard })).rejects.toMatchObject({ code: "ALREADY_EXISTS" });
  await project.result("revert", { operation: made.operation });
  expect([yard, `${yard}.meta`].filter((path) => existsSync(join(project.root, path)))).toEqual([]);
});

test("a created object answers with its place, and deleting it restores every byte", async () => {
  const { result, read } = openExample();
  const before = read(main);
  const pose = { position: [1, 2, 3], rotation: [0, 90, 0], scale: [2, 2, 2] };
  const made = await result("create_game_object", { primitive: "Cube", parent: "Player", ...pose });
  expect(made).toMatchObject({ path: "Player/Cube", scene: main, source: "files", ...pose });
  expect(await result("delete_objects", { targets: [made.id] })).toMatchObject({ deleted: ["Player/Cube"] });
  expect(read(main)).toBe(before);
});

test("a move keeps the place in the world unless keepLocal is given", async () => {
  const { result, outline } = await openYard();
  await result("create_game_object", { name: "Ramp", position: [1, 0, 0], rotation: [0, 90, 0], scale: [2, 2, 2] });
  const moved = await result("move_object", { target: "Cart/Left", parent: "Ramp" });
  expect(moved.position).toEqual([expect.closeTo(-1.5), expect.closeTo(1), expect.closeTo(0)]);
  expect(moved).toMatchObject({ rotation: [0, 270, 0], scale: [0.5, 0.5, 0.5].map((part) => expect.closeTo(part)) });
  const kept = await result("move_object", { target: "Right", parent: "/", index: 0, keepLocal: true });
  expect(kept).toMatchObject({ index: 0, position: [0, 0, 0] });
  expect((await outline()).map((line) => line.split(":")[0])).toEqual(["Right", "Cart", "Ramp", " Left"]);
  await expect(result("move_object", { target: "Ramp", parent: "Left" })).rejects.toThrow(/under itself/);
});

test("a move to another scene lists the references that it cuts", async () => {
  const { result, outline } = await openYard();
  await result("add_component", { target: "Left", type: "Hatch", properties: { key: "Right" } });
  const moved = await result("move_object", { target: "Left", toScene: main, parent: "Player", keepLocal: true });
  expect(moved).toMatchObject({ scene: main, path: "Player/Left" });
  expect(moved.warnings.join()).toContain("Cart/Left::Hatch key");
  expect(await outline(yard)).toHaveLength(2);
});

test("a copy refers to its own parts, and to the same objects outside it", async () => {
  const { result } = await openYard();
  await result("create_game_object", { name: "Key" });
  await result("add_component", { target: "Cart", type: "Hatch", properties: { key: "Key", stops: ["Cart/Left"] } });
  expect(await result("duplicate_object", { target: "Cart" })).toMatchObject({ name: "Cart (1)", position: [1, 2, 3] });
  const { warnings } = await result("delete_objects", { targets: ["Key", "Cart (1)/Left"] });
  expect(
    warnings
      .join()
      .match(/Cart[^,]*::Hatch [\w[\]]+/g)
      .sort(),
  ).toEqual(["Cart (1)::Hatch key", "Cart (1)::Hatch stops[0]", "Cart::Hatch key"]);
});

test("a script comes with what it requires and with the first values that its syntax shows", async () => {
  const { result, read } = await openYard();
  const added = await result("add_component", { target: "Cart", type: "hatch", properties: { label: "Fore" } });
  expect(added).toMatchObject({ type: "Hatch", alsoAdded: ["Rigidbody"], values: { label: "Fore" } });
  expect(added.warnings).toEqual(["Unity gives these fields of Hatch their first values: hinge."]);
  expect(read(yard)).toContain("  width: 1.5\n  label: Fore\n  key: {fileID: 0}\n  stops: []\n");
  await expect(result("delete_objects", { targets: ["Cart::Rigidbody"] })).rejects.toThrow(/Hatch requires/);
  await result("delete_objects", { targets: ["Cart::Rigidbody", added.id] });
  expect(read(yard)).not.toMatch(/Rigidbody|MonoBehaviour/);
});

test("what Unity would refuse, or files can't settle, changes nothing", async () => {
  const { result, read, root } = await openYard();
  await result("add_component", { target: "Cart", type: "Hatch" });
  const before = read(yard);
  const add = (type, properties) => result("add_component", { target: "Cart", type, properties });
  await expect(add("Hatch")).rejects.toThrow(/may have only one/);
  await expect(add("BoxCollider2D")).rejects.toThrow(/has a Rigidbody/);
  await expect(add("Collider")).rejects.toThrow(/abstract/);
  await expect(add("Transform")).rejects.toThrow(/plain Transform/);
  await expect(add("Hatchet")).rejects.toMatchObject({ code: "TYPE_NOT_FOUND" });
  await expect(add("ParticleSystem")).rejects.toMatchObject({ code: "UNSUPPORTED" });
  await expect(add("Light", { glow: 1 })).rejects.toThrow(/no serialized field/);
  await expect(result("delete_objects", { targets: ["Cart::Transform"] })).rejects.toThrow(/only with its GameObject/);
  writeFileSync(join(root, "ProjectSettings/ProjectVersion.txt"), "m_EditorVersion: 7000.0.1f1\n");
  await expect(add("Light")).rejects.toThrow(/version of Unity saves a new Light/);
  expect(read(yard)).toBe(before);
});

test.each(["2022.3.20f1", "6000.0.50f1"])("Unity %s gets every built-in component", async (version) => {
  const project = await openYard();
  writeFileSync(join(project.root, "ProjectSettings/ProjectVersion.txt"), `m_EditorVersion: ${version}\n`);
  const steps = [...componentForms.keys()].flatMap((type) => [
    { tool: "create_game_object", args: { name: type } },
    { tool: "add_component", args: { target: type, type } },
  ]);
  await project.result("run_plan", { steps });
  const outline = await project.outline();
  expect(outline.slice(3).map((line) => line.split(" ").at(-1))).toEqual([...componentForms.keys()]);
  expect(outline).toContain("Canvas: RectTransform Canvas");
  expect(outline).toContain("FixedJoint: Transform Rigidbody FixedJoint");
});

test("a new prefab takes the object's place, and references in both directions hold", async () => {
  const { result, read, outline } = await openYard();
  await result("create_game_object", { name: "Key" });
  await result("add_component", { target: "Cart", type: "Hatch", properties: { key: "Key", stops: ["Cart/Left"] } });
  await result("add_component", { target: "Key", type: "Hatch", properties: { stops: ["Cart/Right"] } });
  const before = await outline();
  expect(await result("create_prefab", { target: "Cart", path: cart })).toMatchObject({ path: cart, scene: yard });
  expect(await outline()).toEqual(before);
  expect(await outline(cart)).toEqual(before.slice(0, 3));
  expect(read(cart)).toContain("key: {fileID: 0}");
  const { warnings } = await result("delete_objects", { targets: ["Key"] });
  expect(warnings.join()).toContain("Cart::Hatch key");
  expect(read(yard)).not.toContain("stripped");
  await expect(result("create_prefab", { target: "Cart", path: cart })).rejects.toMatchObject({
    code: "ALREADY_EXISTS",
  });
});

test("an instance adds and removes objects, and becomes a variant", async () => {
  const { result, read, outline } = await openYard();
  await result("add_component", { target: "Cart", type: "Hatch", properties: { stops: ["Cart/Left"] } });
  await result("create_prefab", { target: "Cart", path: cart });
  await result("create_game_object", { name: "Flag", parent: "Cart" });
  expect(await result("move_object", { target: "Flag", index: 1 })).toMatchObject({ index: 1 });
  await result("add_component", { target: "Right", type: "Light" });
  const { warnings } = await result("delete_objects", { targets: ["Left", "Right::SphereCollider"] });
  expect(warnings.join()).toContain("Cart::Hatch stops[0]");
  const expected = [
    "Cart: Transform Rigidbody Hatch",
    " Flag: Transform",
    " Right: Transform MeshFilter MeshRenderer Light",
  ];
  expect(await outline()).toEqual(expected);
  await expect(result("move_object", { target: "Right", parent: "/" })).rejects.toThrow(/inside a prefab instance/);
  await expect(result("duplicate_object", { target: "Right" })).rejects.toMatchObject({ code: "UNSUPPORTED" });

  const variant = "Assets/Wagon.prefab";
  expect(await result("create_prefab", { target: "Cart", path: variant })).toMatchObject({ variantOf: cart });
  expect(await outline()).toEqual(expected);
  expect(await outline(variant)).toEqual(expected.with(0, "Wagon: Transform Rigidbody Hatch"));
  expect(read(yard)).toContain("m_AddedGameObjects: []");
  const cycle = result("create_game_object", { scene: cart, prefab: variant });
  await expect(cycle).rejects.toThrow(/would contain itself/);
  const inPrefab = await result("delete_objects", { scene: cart, targets: ["Right"] });
  expect(inPrefab.warnings.join()).toContain(`still name what has left the prefab: ${variant}`);
});

test("reverting an instance's overrides takes away what it added", async () => {
  const { result, read } = await openYard();
  await result("create_prefab", { target: "Cart", path: cart });
  const before = read(yard);
  await result("create_game_object", { prefab: "Coin", parent: "Left" });
  await result("add_component", { target: "Right", type: "Light" });
  await result("revert_overrides", { target: "Cart" });
  expect(read(yard)).toBe(before);
});

test("a variant is made from a prefab's path, and a model is placed by its root's fixed fileIDs", async () => {
  const project = openExample({ "Assets/Rock.obj": "o Rock\n" });
  const variant = await project.result("create_prefab", { target: "Assets/Rock.obj", path: "Assets/Stone.prefab" });
  expect(variant).toMatchObject({ path: "Assets/Stone.prefab", variantOf: "Assets/Rock.obj" });
  const placed = await project.result("create_game_object", { prefab: "Stone", position: [4, 5, 6] });
  expect(placed).toMatchObject({ name: "Stone", position: [4, 5, 6] });
  expect(project.read("Assets/Stone.prefab")).toContain("fileID: 919132149155446097");
});

test("a dry run of a plan sees its earlier steps, and writes nothing", async () => {
  const { call, root } = openExample(scripts);
  const steps = [
    { tool: "new_scene", args: { path: yard } },
    { tool: "create_game_object", args: { name: "Cart" } },
    { tool: "add_component", args: { target: "Cart", type: "Hatch" } },
    { tool: "create_prefab", args: { target: "Cart", path: cart } },
    { tool: "create_game_object", args: { prefab: cart, name: "Second" } },
  ];
  const { error, text } = await call("run_plan", { steps, dryRun: true });
  expect(error).toBeUndefined();
  expect(text).toContain(`Create Second in ${yard}`);
  expect([yard, cart].filter((path) => existsSync(join(root, path)))).toEqual([]);
});
