import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { sha256 } from "../../src/common/hashes.ts";
import { startRest } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { startStandin } from "../support/standin.ts";

const main = "Assets/Scenes/Main.unity";
const menu = "Assets/Scenes/Menu.unity";
let root;
let editor;
let server;
let original;
let before;

const read = (path) => readFileSync(join(root, path), "utf8");
const create = (name) => ({ tool: "create_game_object", args: { name } });
const save = { tool: "save_scene" };
const roots = async () => (await server.result("get_hierarchy", { maxDepth: 0 })).nodes.map(({ name }) => name);
const open = async () =>
  (await server.result("ping")).editor.scenes.map(({ path, dirty }) => path + (dirty ? " dirty" : ""));
const revert = async (operation, more) => (await server.call("revert", { operation, ...more })).result;
const dryRun = async (operation) => (await revert(operation, { dryRun: true })).steps[0];

async function run(...steps) {
  const answer = await server.call("run_plan", { steps });
  expect(answer.error).toBeFalsy();
  return answer.log_id;
}

async function expectRestored(operation) {
  const { problem, notRevertible } = await dryRun(operation);
  expect([problem, notRevertible]).toEqual([undefined, undefined]);
  expect(await revert(operation)).toMatchObject({ complete: true, notReverted: [] });
  expect(projectBytes(root)).toEqual(before);
  expect(await open()).toEqual([main]);
  expect(await roots()).toEqual(original.roots);
}

beforeAll(async () => {
  root = copyExample();
  editor = await startStandin(root, { flags: ["--tick", "10"] });
  server = await startRest(root, { flags: ["--allow", "open_scene", "--allow", "save_scene"] });
  original = { roots: await roots(), scene: read(main) };
});
beforeEach(async () => {
  await editor.send("open");
  writeFiles(root, { [main]: original.scene });
  await editor.send("refresh");
  await editor.send(`open ${main}`);
  before = projectBytes(root);
});
afterEach(async () => expect(await editor.send("stats")).toMatchObject({ modal: null, refreshBans: 0 }));
afterAll(async () => {
  await server.close();
  await editor.quit();
});

describe("a scene that only the operation touched", () => {
  test("comes back after edits, a save and more edits, with its deleted objects", async () => {
    const remove = (name) => ({ tool: "delete_objects", args: { targets: [name] } });
    const operation = await run(create("A"), remove("Ground"), save, create("B"), save, remove("Player"));
    const preview = await dryRun(operation);
    expect(preview.notRevertible).toBeUndefined();
    expect(preview.diffs[0].diff).toContain("\n-  m_Name: B\n");
    await editor.send("reload");
    await expectRestored(operation);
  });

  test("is open again after new scenes, a save under another name, and Prefab Mode", async () => {
    const steps = [
      create("A"),
      { tool: "save_scene", args: { path: "Assets/New/Copy.unity" } },
      { tool: "open_scene", args: { path: menu, additive: true } },
      { tool: "new_scene", args: { path: "Assets/New/Cave.unity" } },
      create("B"),
      { tool: "new_scene" },
      create("C"),
      { tool: "open_prefab", args: { path: "Assets/Prefabs/Coin.prefab" } },
      create("D"),
    ];
    await expectRestored(await run(...steps));
  });

  test("is reached by leaving the play mode that the operation entered", async () => {
    await expectRestored(await run(create("A"), { tool: "set_play_mode", args: { mode: "play" } }, create("B")));
    expect((await server.result("ping")).editor.playMode).toBe("editing");
  });
});

test("a deleted script is compiled again, and the scene has its values", async () => {
  const player = () => server.result("inspect", { target: "Player" });
  const shown = await player();
  const operation = await run(
    { tool: "delete_assets", args: { paths: ["Assets/Scripts/PlayerController.cs"] } },
    { tool: "compile" },
    create("A"),
    save,
  );
  expect(await player()).not.toEqual(shown);
  await expectRestored(operation);
  expect(await player()).toEqual(shown);
});

test("a ScriptableObject that a later operation has changed keeps its script, and the report names that one", async () => {
  const [script, asset] = ["Assets/Potions/PotionData.cs", "Assets/Potions/Small.asset"];
  const content = "public class PotionData : UnityEngine.ScriptableObject { public int heal; }\n";
  const operation = await run(
    { tool: "write_file", args: { path: script, content } },
    { tool: "compile" },
    { tool: "create_asset", args: { path: asset, type: "PotionData" } },
  );
  const later = (await server.call("set_properties", { target: asset, properties: { heal: 5 } })).log_id;
  expect((await dryRun(operation)).notRevertible).toContain(`${script}: ${asset} stays, and uses it`);
  expect((await revert(operation)).notReverted).toEqual(
    expect.arrayContaining([
      { what: asset, why: `it has been changed since (first revert the later set_properties, operation ${later})` },
      { what: script, why: `${asset} stays, and uses it` },
    ]),
  );
  expect((await revert(later)).complete).toBe(true);
  await expectRestored(operation);
});

describe("other people's work", () => {
  test("doesn't make an edit of another scene look kept, once that is closed and its file restored", async () => {
    await editor.send("dirty");
    await run({ tool: "open_scene", args: { path: menu, additive: true } });
    const inMenu = { tool: "create_game_object", args: { name: "A", scene: menu } };
    const operation = await run(inMenu, { tool: "save_scene", args: { scene: menu } });
    await run({ tool: "close_scene", args: { scene: menu } });
    expect((await revert(operation)).notReverted).toEqual([]);
    expect(projectBytes(root)).toEqual(before);
  });

  test("is still theirs in the scene to which its object is moved", async () => {
    await editor.send("dirty");
    const move = { tool: "move_object", args: { target: original.roots[0], scene: main, toScene: menu } };
    await run({ tool: "open_scene", args: { path: menu, additive: true } }, move);
    expect((await server.call("close_scene", { scene: menu })).error.code).toBe("UNSAVED_WORK");
  });

  test("a person's unsaved scenes are listed, and neither saved nor dropped unasked", async () => {
    await server.result("create_game_object", { name: "Ours" });
    await editor.send("dirty");
    await editor.send("reload");
    const calls = {
      open_scene: { path: menu },
      new_scene: {},
      save_scene: {},
      write_file: { path: main, content: "" },
      move_asset: { from: "Assets/Scenes", to: "Assets/Else" },
    };
    for (const [tool, args] of Object.entries(calls)) {
      expect((await server.call(tool, args)).error, tool).toMatchObject({
        code: "UNSAVED_WORK",
        message: expect.stringContaining(main),
      });
    }
    expect((await server.call("new_scene", { unsaved: "discard" })).error.code).toBe("APPROVAL_REQUIRED");
    expect([projectBytes(root), await open()]).toEqual([before, [`${main} dirty`]]);

    const opened = await server.call("open_scene", { path: menu, unsaved: "discard" });
    const [{ what, why }] = (await revert(opened.log_id)).notReverted;
    expect(what).toBe(`the unsaved changes of ${main}`);
    expect(read(/UserSettings\S+/.exec(why)[0])).toContain("m_Name: Ours");
    expect(projectBytes(root)).toEqual(before);
  });

  test("edits are taken back one by one around a person's and another operation's", async () => {
    const first = await run(create("A"));
    await run(create("B"));
    expect((await revert(first)).complete).toBe(true);
    expect(await roots()).toEqual([...original.roots, "B"]);

    await editor.send(`open ${main}`);
    const second = await run(create("C"));
    await editor.send("dirty");
    expect((await revert(second)).complete).toBe(true);
    expect([await roots(), await open()]).toEqual([original.roots, [`${main} dirty`]]);
  });

  test("an object that was moved into a person's scene comes back once", async () => {
    await editor.send(`open ${menu} additive`);
    await editor.send("dirty");
    const operation = await run({ tool: "move_object", args: { target: "Title", scene: menu, toScene: main } });
    expect((await revert(operation)).complete).toBe(true);
    expect((await roots()).filter((name) => name === "Title")).toHaveLength(1);
    // The person may have changed the object meanwhile, so its own scene is not reloaded.
    expect(await open()).toEqual([`${main} dirty`, `${menu} dirty`]);
  });

  test("a file stays while a person has unsaved changes on top of it", async () => {
    const operation = await run(create("A"), save);
    await editor.send("dirty");
    expect((await revert(operation)).notReverted).toEqual([
      { what: main, why: expect.stringMatching(/^a person has unsaved changes to it in the Editor; .* saved again$/) },
    ]);
    expect([await roots(), await open()]).toEqual([original.roots, [`${main} dirty`]]);
  });

  test("a file stays when the operation saved a person's work into it", async () => {
    await editor.send("dirty");
    const operation = await run(create("A"), { tool: "save_scene", args: { unsaved: "save" } });
    const saved = read(main);
    expect((await dryRun(operation)).notRevertible).toMatch(/^Assets\/Scenes\/Main.unity: it holds a person's work/);
    expect((await revert(operation)).notReverted).toEqual([
      { what: main, why: expect.stringContaining("a person's work") },
    ]);
    expect([read(main), await roots()]).toEqual([saved, original.roots]);
  });

  test("another operation's unsaved changes go with a restored file only with a word and a copy", async () => {
    await run(create("Earlier"));
    const report = await revert(await run(create("A"), save));
    expect(report.notReverted.map(({ what }) => what)).toEqual([
      `the unsaved changes that other operations had made in ${main}`,
    ]);
    expect(read(`${report.recovery}/${main}`)).toContain("m_Name: Earlier");
    expect(projectBytes(root)).toEqual(before);
  });

  test("a deleted object comes back after a later edit of its scene was reverted first", async () => {
    const deletion = await run({ tool: "delete_objects", args: { targets: ["Player"] } });
    expect((await revert(await run(create("Later")))).complete).toBe(true);
    await expectRestored(deletion);
  });

  test("the Editor takes a damaged snapshot again before it saves over the file", async () => {
    await revert(await run(create("A"), save));
    writeFiles(root, { [`UserSettings/Sceneward/snapshots/${sha256(original.scene)}`]: "" });
    await expectRestored(await run(create("B"), save));
  });

  test.each([
    ["a file where its folder would be", "Assets", "Assets.2/Scenes/Main.unity"],
    ["a folder where it would be", `${main}/inner`, "Assets/Scenes/Main.2.unity"],
  ])("the Editor's recovery copy of a scene gets past %s", async (_name, taken, copy) => {
    const operation = await run(create("Dropped"));
    const recovery = `UserSettings/Sceneward/recovery/${operation}`;
    writeFiles(root, { [`${recovery}/${taken}`]: "an earlier copy" });
    await expectRestored(operation);
    expect(read(`${recovery}/${copy}`)).toContain("m_Name: Dropped");
    expect(read(`${recovery}/${taken}`)).toBe("an earlier copy");
  });

  test("a save does not overwrite a file that changed on disk", async () => {
    await run(create("A"));
    writeFiles(root, { [main]: `${original.scene}\n` });
    expect((await server.call("save_scene")).error.code).toBe("SCENE_CHANGED_ON_DISK");
  });
});

describe("an Editor that can't answer", () => {
  test("write_file of a script neither waits for it nor makes it compile", async () => {
    const { domains } = await editor.send("stats");
    const { done } = await editor.begin("compiling 1500");
    const written = await server.call("write_file", { path: "Assets/Broken.cs", content: "class {" });
    expect((await server.result("ping")).state).toBe("compiling");
    await done;
    expect([existsSync(join(root, "Assets/Broken.cs.meta")), (await editor.send("stats")).domains]).toEqual([
      false,
      domains,
    ]);
    await expectRestored(written.log_id);
  });

  test("its unsaved edits die with it, and those that somebody saved wait for the next", async () => {
    const savedByPerson = await run(create("Saved"));
    await editor.send("save");
    before = projectBytes(root);
    const [withNone, withNext] = [await run(create("A"), save, create("B")), await run(create("C"))];
    await editor.kill();
    expect((await dryRun(withNone)).notRevertible).toBeUndefined();
    expect((await dryRun(savedByPerson)).notRevertible).toMatch(/Saved.*open in Unity$/);
    expect((await revert(withNone)).complete).toBe(true);
    expect(projectBytes(root)).toEqual(before);
    expect((await revert(savedByPerson)).notReverted).toEqual([
      { what: expect.stringContaining("Saved"), why: expect.stringContaining("open in Unity") },
    ]);

    editor = await startStandin(root, { flags: ["--tick", "10"] });
    expect((await revert(withNext)).complete).toBe(true);
    expect(await revert(savedByPerson)).toMatchObject({
      complete: false,
      notReverted: [{ what: main, why: expect.stringContaining("until it is saved again") }],
    });
    expect(await roots()).toEqual(original.roots);
  });

  test("a new Editor that has the scenes from before a plan leaves none of its scene changes to revert", async () => {
    const note = { tool: "write_file", args: { path: "Assets/Note.txt", content: "" } };
    const cave = { tool: "new_scene", args: { path: "Assets/Cave.unity", additive: true } };
    const operation = await run({ tool: "open_scene", args: { path: menu, additive: true } }, note, cave);
    await editor.kill();
    editor = await startStandin(root, { flags: ["--tick", "10"] });
    expect((await revert(operation)).notReverted).toEqual([]);
  });

  test("in Safe Mode a script is written and reverted all the same", async () => {
    const broken = await server.call("write_file", { path: "Assets/Broken.cs", content: "class {" });
    await editor.kill();
    editor = await startStandin(root);
    expect((await editor.send("stats")).safeMode).toBe(true);
    const mended = await server.call("write_file", { path: "Assets/Broken.cs", content: "class Mended {}" });
    for (const { log_id } of [mended, broken]) expect((await revert(log_id)).complete).toBe(true);
    expect(projectBytes(root)).toEqual(before);
  });
});
