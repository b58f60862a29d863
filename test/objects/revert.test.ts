import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { cli, startRest } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { main, objectFiles, readers } from "./fixtures.ts";

const coin = "Assets/Prefabs/Coin.prefab";

const person = `using UnityEditor;
using UnityEngine;

public static class Person
{
    [MenuItem("Person/Speed up")]
    static void SpeedUp()
    {
        var player = GameObject.Find("Player").GetComponent<PlayerController>();
        Undo.RecordObject(player, "Speed up");
        player.speed = 33;
    }

    [MenuItem("Person/Fill the crate")]
    static void Fill()
    {
        var apple = new GameObject("Apple");
        apple.transform.SetParent(GameObject.Find("Crate").transform);
        Undo.RegisterCreatedObjectUndo(apple, "Apple");
    }

    [MenuItem("Person/Rename the glow")]
    static void Rename()
    {
        var root = UnityEditor.SceneManagement.PrefabStageUtility.GetCurrentPrefabStage().prefabContentsRoot;
        var glow = root.transform.GetChild(0).gameObject;
        Undo.RecordObject(glow, "Rename");
        glow.name = "Shine";
    }
}
`;

let root;
let editor;
let server;
const { values, outline, failure } = readers(() => server);

async function open(flags) {
  root = copyExample();
  writeFiles(root, { ...objectFiles, "Assets/Editor/Person.cs": person });
  await cli(["init", "--project", root, "--client", "none"]);
  editor = await startStandin(root, { flags });
  server = await startRest(root);
}

async function close() {
  await server.close();
  await editor.quit();
}

async function change(tool, args) {
  const answer = await server.call(tool, args);
  expect(answer.error).toBeFalsy();
  return answer.log_id;
}

const plan = (...steps) => change("run_plan", { steps: steps.map(([tool, args]) => ({ tool, args })) });
const revert = (operation) => server.result("revert", { operation });
const reasons = ({ notReverted }) => notReverted.map(({ why }) => why).join("\n");

/** Every value in the scene, without the ids, which a save may change. */
async function everything() {
  const { nodes } = await server.result("get_hierarchy", { maxDepth: 20 });
  const objects = [];
  for (const { id } of nodes) objects.push(await server.result("inspect", { target: id }));
  return JSON.parse(JSON.stringify(objects, (key, value) => (key === "id" ? undefined : value)));
}

const edits = [
  ["create_game_object", { name: "Crate", parent: "Pickups", primitive: "Cube" }],
  ["add_component", { target: "Crate", type: "Door", properties: { partner: "Crate" } }],
  ["add_component", { target: "Hand", type: "Door" }],
  ["set_properties", { target: "Crate", properties: { swing: "Outward", position: [1, 2, 3] } }],
  ["set_properties", { target: "Player", properties: { hand: "Crate", inventory: [], mass: 9, name: "Hero" } }],
  [
    "set_properties",
    { target: "First Coin", properties: { spinSpeed: 1, onCollected: [{ target: "Hero", method: "AddLife" }] } },
  ],
  ["move_object", { target: "Hand", parent: "Crate" }],
  ["move_object", { target: "Big Coin", index: 0 }],
  ["duplicate_object", { target: "Treasure Chest" }],
];

describe("in an Editor whose ids hold", () => {
  beforeAll(() => open([]));
  beforeEach(() => editor.send(`open ${main}`));
  afterAll(close);

  test("a batch is one step of Undo", async () => {
    const before = await everything();
    await plan(...edits);
    expect((await editor.send("undo")).undone).toMatch(/^Sceneward: 9 Edits/);
    expect(await everything()).toEqual(before);
  });

  test("edits are taken back after a reload, overrides too, around a person's own", async () => {
    await editor.send("menu Person/Speed up");
    const before = await everything();
    const operation = await plan(...edits);
    await editor.send("reload 0");
    expect(JSON.stringify(await server.result("revert", { operation, dryRun: true }))).not.toContain("since");
    expect(await revert(operation)).toMatchObject({ complete: true, notReverted: [] });
    expect(await everything()).toEqual(before);
  });

  test("what a person has changed since stays, with what it needs", async () => {
    const operation = await plan(
      ["create_game_object", { name: "Crate" }],
      ["create_game_object", { name: "Hook" }],
      ["set_properties", { target: "Player", properties: { speed: 8, hand: "Hook" } }],
      ["create_game_object", { name: "Spare" }],
    );
    await editor.send("menu Person/Speed up");
    await editor.send("menu Person/Fill the crate");
    const report = await revert(operation);
    expect(reasons(report)).toMatch(
      /speed of Player::PlayerController has been changed[\s\S]*needs Hook[\s\S]*Crate has been changed/,
    );
    expect((await outline()).slice(-3)).toEqual(["Crate", "-Apple", "Hook"]);
    expect(await values("Player", "PlayerController", "speed")).toEqual(["33"]);
  });

  test("what was deleted comes back while that is the newest step of Undo, and is else reported", async () => {
    await editor.send("dirty");
    const before = await everything();
    const operation = await plan(
      ["delete_objects", { targets: ["Hand", "Player::Rigidbody"] }],
      ["get_hierarchy", {}],
      ["revert_overrides", { target: "Treasure Chest" }],
    );
    expect(await revert(operation)).toMatchObject({ complete: true, notReverted: [] });
    expect(await everything()).toEqual(before);

    const again = await change("delete_objects", { targets: ["Hand"] });
    await editor.send("menu Person/Speed up");
    expect(reasons(await revert(again))).toContain("no longer Unity's newest Undo step");
    expect(await values("Player", "PlayerController", "speed")).toEqual(["33"]);
  });

  test("an object moves to another scene, can't be referred to from there, and comes back", async () => {
    const menu = "Assets/Scenes/Menu.unity";
    await editor.send("dirty");
    await editor.send(`open ${menu} additive`);
    const before = [await outline(main), await outline(menu)];
    const operation = await change("move_object", { target: "Hand", toScene: menu });
    expect(await outline(menu)).toEqual([...before[1], "Hand"]);
    const refused = await failure("set_properties", { target: "Player", properties: { hand: "Hand" } });
    expect(refused.message).toContain("in another scene");
    expect(await revert(operation)).toMatchObject({ complete: true, notReverted: [] });
    expect([await outline(main), await outline(menu)]).toEqual(before);
  });

  test("new prefabs, applied overrides and edited assets are taken back with their files", async () => {
    await editor.send("dirty");
    const files = [coin, "Assets/Materials/Gold.mat", "Assets/Pixel.png.meta"];
    const read = () => files.map((path) => readFileSync(join(root, path), "utf8"));
    await change("set_properties", { target: "First Coin", properties: { spinSpeed: 5 } });
    const [before, bytes] = [await everything(), read()];
    const operation = await plan(
      ["create_prefab", { target: "Player", path: "Assets/Made/Hero.prefab" }],
      ["apply_overrides", { target: "First Coin", property: "spinSpeed" }],
      ["set_properties", { target: files[1], properties: { _Color: "#000000" } }],
      ["set_properties", { target: "Assets/Pixel.png", component: "importer", properties: { maxTextureSize: 64 } }],
    );
    expect(await revert(operation)).toMatchObject({ complete: true, notReverted: [] });
    expect(read()).toEqual(bytes);
    expect(await everything()).toEqual(before);
  });
});

describe.each(["unsaved-ids-change", "unsaved-ids-null"])("with the quirk %s", (quirk) => {
  const flags = ["--quirk", quirk, "--quirk", "no-prefab-auto-save", "--quirk", "stage-zero-guid"];
  beforeAll(() => open(flags));
  afterAll(close);

  test("a new component's id outlives a save, and its edits are taken back after a restart", async () => {
    const before = await everything();
    const { id } = await server.result("add_component", { target: "Ground", type: "Light" });
    await editor.send("save");
    await change("delete_objects", { targets: [id] });
    expect((await failure("delete_objects", { targets: [id] })).code).toBe("STALE_ID");

    const operation = await plan(...edits);
    await editor.send("save");
    await editor.quit();
    editor = await startStandin(root, { flags });
    await editor.send(`open ${main}`);
    await expect.poll(async () => (await server.result("get_hierarchy", {})).source).toBe("editor");
    // A person saved them, so the file holds them until the scene is saved again.
    expect(await revert(operation)).toMatchObject({ complete: false, notReverted: [{ what: main }] });
    expect(await everything()).toEqual(before);
    await editor.send("save");
    expect(await revert(operation)).toMatchObject({ complete: true, notReverted: [] });
  });

  test("Prefab Mode saves our edit by itself, and never a person's", async () => {
    await change("open_prefab", { path: coin });
    await change("set_properties", { target: "Glow", properties: { range: 1.5 } });
    expect(readFileSync(join(root, coin), "utf8")).toContain("m_Range: 1.5");
    await editor.send("menu Person/Rename the glow");
    expect((await failure("set_properties", { target: "Coin", properties: { points: 4 } })).code).toBe("UNSAVED_WORK");
    expect((await failure("close_prefab", {})).code).toBe("UNSAVED_WORK");
    expect((await failure("close_prefab", { unsaved: "discard" })).code).toBe("APPROVAL_REQUIRED");
    expect(readFileSync(join(root, coin), "utf8")).not.toContain("Shine");
  });
});
