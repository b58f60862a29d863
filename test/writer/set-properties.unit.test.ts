import { describe, expect, test } from "vitest";
import { guidOf } from "../scripts/support.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { main, openExample } from "./support.ts";

const set = (target, properties, more) => ({ target, properties, ...more });
const step = (id, ...args) => ({ id, tool: "set_properties", args: set(...args) });

test("one field changes one line, says that it is saved, and reverts exactly", async () => {
  const project = openExample();
  const before = projectBytes(project.root);
  const old = project.read(main);
  const answer = await project.call("set_properties", set("Player", { mass: 2.5 }));
  expect(answer.result).toMatchObject({ source: "files", type: "GameObject", scene: main, values: { mass: 2.5 } });
  expect(answer.text).toContain("The file is saved.");
  expect(project.read(main)).toBe(old.replace(/m_Mass: .*/, "m_Mass: 2.5"));
  await project.result("revert", { operation: answer.operation });
  expect(projectBytes(project.root)).toEqual(before);
});

test.each([
  ["Player", { position: [1, 0.1, -3] }, ["m_LocalPosition: {x: 1, y: 0.1, z: -3}"]],
  [
    "Ground",
    { rotation: [0, 90, 0] },
    ["m_LocalRotation: {x: 0, y: 0.7071068, z: 0, w: 0.7071068}", "m_LocalEulerAnglesHint: {x: 0, y: 90, z: 0}"],
  ],
  [
    "Ground",
    { layer: "Water", tag: "Pickup", name: "[A] é" },
    ["m_Layer: 4", 'm_Name: "[A] \\xE9"', "m_TagString: Pickup"],
  ],
  ["Directional Light::Light", { color: "#FF0000", type: "Point" }, ["m_Type: 2", "m_Color: {r: 1, g: 0, b: 0, a: 1}"]],
  ["Ground::Collider", { isTrigger: true }, ["m_IsTrigger: 1"]],
  ["Player", { hand: "Ground" }, ["hand: {fileID: 542981761}"]],
  ["Player", { followCamera: null }, ["followCamera: {fileID: 0}"]],
  ["Player", { "inventory[+]": { label: "Rope", count: 7 } }, ["- label: Rope", "count: 7"]],
  [
    "Ground",
    { mesh: "built-in::Sphere" },
    ["m_Mesh: {fileID: 10207, guid: 0000000000000000e000000000000000, type: 0}"],
  ],
  [
    "Ground",
    { "materials[+]": "Assets/Materials/Gold.mat" },
    [expect.stringMatching(/^- \{fileID: 2100000, guid: \w+, type: 2\}$/)],
  ],
])("%s %j is written as Unity writes it", async (target, properties, lines) => {
  const changed = await openExample().changedLines(main, "set_properties", set(target, properties));
  expect(changed.filter((line) => line.startsWith("+")).map((line) => line.slice(2))).toEqual(lines);
});

test.each([
  ["Player", { sped: 1 }, "PROPERTY_NOT_FOUND", /no serialized field "sped"/],
  ["Player", { lives: 1.5 }, "INVALID_ARGUMENT", /lives takes a whole number/],
  ["Player", { speed: 3, mass: "heavy" }, "INVALID_ARGUMENT", /m_Mass takes a number/],
  ["Player", { tag: "Nobody" }, "INVALID_ARGUMENT", /one of the project's tags/],
  ["Player", { followCamera: "Ground" }, "OBJECT_NOT_FOUND", /has no Camera/],
  ["Player", { followCamera: "Ground::BoxCollider" }, "INVALID_ARGUMENT", /is a BoxCollider, where a Camera is needed/],
  ["Player", { settings: "Assets/Materials/Gold.mat" }, "OBJECT_NOT_FOUND", /has no GameSettings/],
  ["Player", { settings: "Assets/None.asset" }, "ASSET_NOT_FOUND", /None\.asset/],
  ["Player", { "inventory[9].count": 1 }, "INVALID_ARGUMENT", /there is no \[9\]/],
  ["Player::Transform", { m_Father: null }, "PROPERTY_NOT_FOUND", /kept by Unity/],
  [
    "First Coin",
    { onCollected: [{ target: "Player", method: "AddLives" }] },
    "INVALID_ARGUMENT",
    /can't call AddLives/,
  ],
  ["Assets/Prefabs/Coin.prefab", { name: "Dime" }, "INVALID_ARGUMENT", /name of its file/],
  ["Assets/Scripts/Pickup.cs", { name: "x" }, "INVALID_ARGUMENT", /by importing it/],
  ["Assets/Settings/Game Settings.asset", { difficulty: "Brutal" }, "INVALID_ARGUMENT", /Easy, Normal, Hard/],
])("%s %j is refused, in a dry run too, and nothing changes", async (target, properties, code, message) => {
  const project = openExample();
  const before = projectBytes(project.root);
  const error = { code, message: expect.stringMatching(message) };
  expect((await project.call("set_properties", set(target, properties))).error).toMatchObject(error);
  const dryRun = await project.call("set_properties", set(target, properties, { dryRun: true }));
  expect(dryRun.result.steps[0].problem).toMatchObject(error);
  expect(projectBytes(project.root)).toEqual(before);
});

test("materials, ScriptableObjects, settings and importers are set in their own files", async () => {
  const meta =
    "fileFormatVersion: 2\r\nguid: 0123456789abcdef0123456789abcdef\r\nAudioImporter:\r\n  forceToMono: 0\r\n";
  const project = openExample({ "Assets/Ping.wav": "", "Assets/Ping.wav.meta": meta });
  const lines = (path, properties) => project.changedLines(path, "set_properties", set(path, properties));
  expect(await lines("Assets/Materials/Gold.mat", { _Metallic: 0.25, "_Color.a": 0.5 })).toEqual([
    "- - _Metallic: 1",
    "+ - _Metallic: 0.25",
    "- - _Color: {r: 1, g: 0.78, b: 0.2, a: 1}",
    "+ - _Color: {r: 1, g: 0.78, b: 0.2, a: 0.5}",
  ]);
  expect(await lines("ProjectSettings/TagManager.asset", { "tags[+]": "Door" })).toEqual(["+ - Door"]);
  const settings = { difficulty: "Hard", coinPrefab: "Assets/Prefabs/Big Coin.prefab", levelNames: ["1", "Two: b"] };
  expect((await project.result("set_properties", set("Assets/Settings/Game Settings.asset", settings))).values).toEqual(
    settings,
  );
  await project.result("set_properties", set("Assets/Ping.wav::importer", { forceToMono: true }));
  expect(project.read("Assets/Ping.wav.meta")).toBe(meta.replace("Mono: 0", "Mono: 1"));
});

describe("on a prefab instance", () => {
  test("a value becomes an override at any depth, and the prefabs stay", async () => {
    const project = openExample();
    const before = projectBytes(project.root);
    const lines = await project.changedLines(main, "set_properties", set("Treasure Chest/Prize", { spinSpeed: 5 }));
    expect(lines).toEqual(expect.arrayContaining(["+ propertyPath: spinSpeed", "+ value: 5"]));
    expect({ ...projectBytes(project.root), [main]: "" }).toEqual({ ...before, [main]: "" });
    const { objects } = await project.result("inspect", { target: "Prize", property: "spinSpeed" });
    expect(objects[0].properties).toMatchObject([{ value: "5", overridden: true }]);
  });

  test("a reference into it gets one stripped document", async () => {
    const project = openExample();
    const count = () => project.read(main).match(/ stripped$/gm).length;
    const before = count();
    for (const properties of [{ hand: "Prize" }, { hand: null }, { hand: "Prize" }]) {
      await project.result("set_properties", set("Player", properties));
    }
    expect(count()).toBe(before + 1);
    const { objects } = await project.result("inspect", { target: "Player", property: "hand" });
    expect(objects[0].properties[0].reference).toMatchObject({ name: "Prize", type: "Transform" });
    expect((await project.result("check_project", {})).findings).toEqual([]);
  });

  test("listeners are bound to their methods, and can be appended", async () => {
    const project = openExample();
    const listeners = [{ target: "Player", method: "AddLife" }];
    await project.result("set_properties", set("Prize", { onCollected: listeners }));
    const more = { "onCollected[+]": { target: "Pause Menu", method: "SetActive", argument: true } };
    expect((await project.result("set_properties", set("Prize", more))).values["onCollected[+]"]).toEqual([
      { target: "/Player::PlayerController", method: "AddLife" },
      { target: "/Pause Menu", method: "SetActive", argument: true },
    ]);
    expect(project.read(main)).toContain("value: UnityEngine.GameObject, UnityEngine\n");
  });

  test("a variant's own file gets the override", async () => {
    const project = openExample();
    const variant = "Assets/Prefabs/Big Coin.prefab";
    expect(await project.changedLines(variant, "set_properties", set(variant, { points: 11 }))).toEqual([
      "- value: 10",
      "+ value: 11",
    ]);
  });
});

describe("a script's declaration", () => {
  const script = `using UnityEngine; using System.Collections.Generic; using UnityEngine.Serialization;
    public class Loot : ScriptableObject {
      public int[] odds; public float weight = 2f; [FormerlySerializedAs("cost")] public int price;
      public Vector3 offset = Compute(); public List<Entry> entries; [SerializeReference] public object rule;
      [System.Serializable] public class Entry { public string id; public bool[] flags; public LayerMask mask; }
    }`;
  const asset = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!114 &11400000
MonoBehaviour:
  m_Script: {fileID: 11500000, guid: ${guidOf("Assets/Loot.cs")}, type: 3}
  m_Name: Loot
  odds: 01000000ffffffff
  cost: 3
  entries: []
  rule:
    rid: 7
  references:
    version: 2
    RefIds:
    - rid: 7
      type: {class: Rule, ns: , asm: Assembly-CSharp}
      data:
        limit: 1
`;
  const path = "Assets/Loot.asset";
  const open = (text = script) => openExample({ "Assets/Loot.cs": text, [path]: asset });

  test.each([
    [{ "odds[+]": 258 }, ["- odds: 01000000ffffffff", "+ odds: 01000000ffffffff02010000"]],
    [{ weight: 0.1 }, ["+ weight: 0.1"]],
    [{ price: 4 }, ["- cost: 3", "+ cost: 4"]],
    [{ offset: [1, 2, 3] }, ["+ offset: {x: 1, y: 2, z: 3}"]],
    [{ "rule.limit": 2 }, ["- limit: 1", "+ limit: 2"]],
    [
      { entries: [{ flags: [true, false], mask: ["Water", "UI"] }] },
      ["- entries: []", "+ entries:", "+ - id:", "+ flags: 0100", "+ mask:", "+ serializedVersion: 2", "+ m_Bits: 48"],
    ],
  ])("gives %j its form", async (properties, lines) => {
    expect(await open().changedLines(path, "set_properties", set(path, properties))).toEqual(lines);
  });

  test.each([
    [script, { "offset.x": 1 }, /only running its script/],
    [script, { rule: null }, /Only Unity can make or drop/],
    ["", { odds: [1] }, /how many bytes/],
    ["", { entries: [{ id: "a" }] }, /what a new element of entries holds/],
    ["", { cost: "Cheap" }, /holds the number 3/],
  ])("what only Unity knows is refused with the reason (%#)", async (text, properties, message) => {
    const { error } = await open(text).call("set_properties", set(path, properties));
    expect(error).toMatchObject({ code: "UNSUPPORTED", message: expect.stringMatching(message) });
  });

  test("without it, a fraction in place of a whole number is written with a warning", async () => {
    const { result, text } = await open("").call("set_properties", set(path, { cost: 0.5 }));
    expect(result.values).toEqual({ cost: 0.5 });
    expect(text).toMatch(/Warning: The type of cost is not known/);
  });
});

test("fileId names one document, and an id is enough to find a scene", async () => {
  const project = openExample();
  const byFileId = set(main, { m_Mass: "3" }, { fileId: "1204873312" });
  expect(await project.result("set_properties", byFileId)).toMatchObject({ type: "Rigidbody", values: { m_Mass: 3 } });
  const [{ id }] = (await project.result("find_game_objects", { scene: "Menu" })).objects;
  expect(await project.result("set_properties", set(id, { active: false }))).toMatchObject({
    scene: "Assets/Scenes/Menu.unity",
  });
});

test("the edits of a plan, and of its dry run, see each other's results", async () => {
  const project = openExample();
  const before = projectBytes(project.root);
  const steps = [
    step("tag", "ProjectSettings/TagManager.asset", { "tags[+]": "Hero" }),
    step("rename", "Player", { name: "Hero", tag: "Hero", speed: 6 }),
    step("again", "Hero", { speed: 7 }),
    step("prefab", "Assets/Prefabs/Coin.prefab", { spinSpeed: 1 }),
    step("instance", "Prize", { spinSpeed: 2 }),
    step("byId", { fromStep: "again.id" }, { lives: 9 }),
  ];
  const dryRun = await project.call("run_plan", { steps, dryRun: true });
  expect(dryRun.text).toContain("Set Hero speed: 6 → 7");
  expect(dryRun.text).toContain("spinSpeed: 1 → 2");
  expect(projectBytes(project.root)).toEqual(before);

  const failed = await project.call("run_plan", { steps: [...steps, step("bad", "Hero", { lives: "many" })] });
  expect(failed.error.message).toMatch(/Step bad .* takes a whole number/);
  expect(projectBytes(project.root)).toEqual(before);

  await project.result("run_plan", { steps });
  expect(project.read(main)).toMatch(/speed: 7\n[\s\S]*lives: 9\n/);
});
