import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { keepsake, mark, scenePath, theirObject } from "../model/fixture.ts";
import { EditorWorld } from "../model/world.ts";

let world;

beforeAll(async () => {
  // Deaf, so that a test can choose how long it is to the next tick.
  world = await EditorWorld.start(["--deaf"]);
});

afterEach(() => world.reset());
afterAll(() => world?.close());

const step = (tool, args = {}) => ({ tool, args });
const create = (name) => step("create_game_object", { name });
const write = (path) => step("write_file", { path, content: "ours" });
const save = step("save_scene");
const file = (path) => join(world.root, path);
const names = async () => (await world.memory()).objects.map(({ name }) => name);
const listed = ({ notReverted }) => notReverted.map(({ what }) => what);
const revert = (operation) => world.server.result("revert", { operation });
const personEdits = () => world.editInEditor("create", keepsake);
const whenSent = (command, meanwhile) => world.trap.hold((sent) => sent === command, "request", meanwhile);

async function run(...steps) {
  const { status, error, log_id } = await world.server.call("run_plan", { steps });
  expect(error?.message ?? status).toBe("success");
  return log_id;
}

async function expectRestored(operation) {
  expect(listed(await revert(operation))).toEqual([]);
  expect(await world.look()).toEqual(world.start);
}

test.each([
  ["stays closed", () => {}],
  ["starts again", () => world.revive()],
])("a plan fails when the Editor ends with its unsaved edits, and %s", async (_, afterwards) => {
  void whenSent("editObjects", ({ operation }) => world.ask("pause_operation", operation));
  const { log_id: operation } = await world.server.call("run_plan", {
    steps: [create("Shed"), write("Assets/New.txt")],
  });
  await world.killEditor();
  await world.untilState((state) => state !== "ready");
  await afterwards();
  const { error } = await world.server.result("resume_operation", { operation });
  expect(error).toMatchObject({ code: "EDITOR_DIED", revert: { complete: true } });
  expect(error.message).toContain("Create Shed");
  expect(await world.look()).toEqual(world.start);
});

test.each([
  ["opened another scene", "openScene", step("open_scene", { path: "Assets/Side.unity" })],
  ["started the game", "setPlayMode", step("set_play_mode", { mode: "play" })],
])("a plan that has %s doesn't go on in the files when the Editor ends", async (_, command, first) => {
  void whenSent(command, ({ operation }) => world.ask("pause_operation", operation));
  const { log_id: operation } = await world.server.call("run_plan", { steps: [first, create("Shed")] });
  await world.killEditor();
  await world.untilState((state) => state !== "ready");
  const { error } = await world.server.result("resume_operation", { operation });
  expect(error).toMatchObject({ code: "EDITOR_DIED", revert: { complete: true } });
  expect(await world.look()).toEqual(world.start);
});

test("a saved scene that the disk failed to restore is restored by the next revert", async () => {
  const operation = await run(create("Shed"), save);
  void world.diskTrap.hold({ nth: 0, side: "before" }, async () => "EIO");
  expect(listed(await revert(operation))).toEqual([scenePath]);
  await expectRestored(operation);
});

test("an edit that a person has saved is listed until the scene is saved without it, and keeps its prefab", async () => {
  const operation = await run(step("create_prefab", { target: "Garden", path: "Assets/Garden.prefab" }));
  await world.editor.send("save");
  for (let time = 0; time < 2; time++)
    expect(listed(await revert(operation))).toEqual([scenePath, "Assets/Garden.prefab"]);
  await world.editor.send("save");
  expect(listed(await revert(operation))).toEqual([]);
  expect(existsSync(file("Assets/Garden.prefab"))).toBe(false);
  expect((await world.look()).saved).toEqual(world.start.saved);
});

test("a scene that changed on disk is read again before an inverse makes it dirty", async () => {
  const operation = await run(create("Shed"), save, create("Barn"), save);
  writeFileSync(file(scenePath), readFileSync(file(scenePath), "utf8").replace(keepsake, keepsake + mark));
  expect(listed(await revert(operation))).toEqual([scenePath]);
  expect(await world.editor.send("refresh")).toBeUndefined();
  expect(await names()).toEqual(world.start.memory.objects.map(({ name }) => (name === keepsake ? name + mark : name)));
});

test("a person who begins to edit just as the scene is to be read again doesn't stop the revert", async () => {
  const operation = await run(create("Shed"));
  void whenSent("restoreScenes", personEdits);
  expect(listed(await revert(operation))).toEqual([]);
  expect(await names()).toContain(theirObject);
  expect(await names()).not.toContain("Shed");
});

test.each([
  ["edits", personEdits],
  ["edits and saves", () => personEdits().then(() => world.editor.send("save"))],
])("a person who %s just after the scene's file is restored loses nothing, and meets no dialog", async (_, act) => {
  const operation = await run(create("Shed"), save);
  void whenSent("finishWrites", act);
  expect(listed(await revert(operation))).toEqual([scenePath]);
  expect(await world.editor.send("refresh")).toBeUndefined();
  expect(await names()).toContain(theirObject);
  expect(await names()).not.toContain("Shed");
});

test("the revert's own Undo step doesn't keep a deleted object, with a person's work in it, from coming back", async () => {
  await world.editInEditor("create", "Garden");
  const before = await world.memory();
  const operation = await run(step("delete_objects", { targets: ["Garden"] }), write("Assets/New.txt"), create("Shed"));
  expect(listed(await revert(operation))).toEqual([]);
  expect(await world.memory()).toEqual(before);
});

test("what a person wrote into a file that the plan made and then deleted comes back", async () => {
  void whenSent("listMenuItems", async () => writeFileSync(file("Assets/Inner/New.txt"), "theirs"));
  const remove = step("delete_assets", { paths: ["Assets/Inner"] });
  const operation = await run(write("Assets/Inner/New.txt"), step("get_menu_items"), remove);
  expect(listed(await revert(operation))).toEqual(["Assets/Inner/New.txt", "Assets/Inner"]);
  expect(readFileSync(file("Assets/Inner/New.txt"), "utf8")).toBe("theirs");
});

test("an edit that a reload follows within the tick is not taken for a person's", async () => {
  await world.editor.send("tick 1000");
  const reload = () => world.editor.send("reload 0");
  const reloaded = world.trap.hold((sent) => sent === "editObjects", "reply", reload);
  const operation = await run(create("Shed"));
  await reloaded;
  await world.editor.send("tick 25");
  await expectRestored(operation);
});

test("a read-only file holds back no other", async () => {
  const operation = await run(write("Assets/Readme.txt"), write("Assets/New.txt"));
  chmodSync(file("Assets/Readme.txt"), 0o444);
  expect(listed(await revert(operation))).toEqual(["Assets/Readme.txt"]);
  chmodSync(file("Assets/Readme.txt"), 0o644);
  await expectRestored(operation);
});

test("a read-only scene stays clean, so that its file can be restored once it is checked out", async () => {
  const operation = await run(create("Shed"), save);
  chmodSync(file(scenePath), 0o444);
  expect(listed(await revert(operation))).toEqual([scenePath]);
  chmodSync(file(scenePath), 0o644);
  await expectRestored(operation);
});

test("a file that stays is not carried off from where the answer names it", async () => {
  const operation = await run(
    step("move_asset", { from: "Assets/Lore", to: "Assets/Tales" }),
    write("Assets/Tales/Four.txt"),
  );
  writeFileSync(file("Assets/Tales/Four.txt"), "theirs");
  expect(listed(await revert(operation))).toEqual(["Assets/Tales/Four.txt", "the move of Assets/Lore to Assets/Tales"]);
  writeFileSync(file("Assets/Tales/Four.txt"), "ours");
  await expectRestored(operation);
});

test("a write before a move that stays is taken back by the revert that moves the file back", async () => {
  const move = step("move_asset", { from: "Assets/Inner/New.txt", to: "Assets/Moved.txt" });
  const operation = await run(write("Assets/Inner/New.txt"), move);
  writeFileSync(file("Assets/Inner/New.txt"), "theirs");
  expect(listed(await revert(operation))).toEqual([
    "the move of Assets/Inner/New.txt to Assets/Moved.txt",
    "Assets/Inner",
  ]);
  rmSync(file("Assets/Inner/New.txt"));
  await expectRestored(operation);
});

test("an Editor that ends before it imports the restored files leaves nothing to list", async () => {
  const operation = await run(write("Assets/Readme.txt"));
  void whenSent("finishWrites", () => world.killEditor());
  await expectRestored(operation);
});
