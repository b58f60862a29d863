import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { asset, largeScene } from "../scenes/fixtures.ts";
import { openInStandin } from "./support.ts";

const [rocks, count] = ["Assets/Rocks.unity", 300];
const quirks = ["play-keeps-stripped-ids", "pipeline-field-typed", "new-material-tables-empty"];

describe.each([[[]], [quirks]])("with the quirks %j", (quirks) => {
  let editor;
  beforeAll(async () => {
    editor = await openInStandin({ quirks, files: asset(rocks, largeScene(count, { roots: 10, breadth: 6 })) });
  });
  afterAll(() => editor.close());

  test("an instance's object that the scene refers to keeps its id in play mode", async () => {
    await editor.send("open Assets/Depot.unity");
    const idNow = async () => (await editor.result("get_hierarchy", {})).nodes[0].id;
    const id = await idNow();
    await editor.send("play");
    expect(await editor.set(id, { turns: 2 })).toMatchObject({ id, temporary: true });
    expect(await idNow()).toBe(id);
    await editor.send("stop");
  });

  test("a render pipeline's asset can be assigned, and nothing else can", async () => {
    const settings = "ProjectSettings/GraphicsSettings.asset";
    const { path, guid } = await editor.result("create_asset", { path: "Assets/Fast.asset", type: "Pipeline" });
    expect((await editor.set(settings, { customRenderPipeline: path })).values).toEqual({ customRenderPipeline: path });
    await expect(editor.set(settings, { customRenderPipeline: "Assets/Lit.mat" })).rejects.toThrow(
      /MonoBehaviour|RenderPipelineAsset/,
    );
    expect(editor.read(settings)).toContain(`m_CustomRenderPipeline: {fileID: 11400000, guid: ${guid}, type: 2}`);
  });

  test("a new material takes its shader's properties", async () => {
    const path = "Assets/New.mat";
    await editor.result("create_asset", { path, shader: "Game/Lit", properties: { color: "#ff0000", "_Rim.r": 1 } });
    expect(editor.read(path)).toContain(
      "- _BaseColor: {r: 1, g: 0, b: 0, a: 1}\n    - _Color: {r: 1, g: 0, b: 0, a: 1}\n    - _Rim: {r: 1, g: 0.25, b: 0, a: 1}\n",
    );
  });

  if (quirks.length > 0) return;

  async function openRocks() {
    await editor.send(`open ${rocks}`);
    return (await editor.result("find_game_objects", { name: "Rock", limit: 40 })).objects;
  }

  async function costOf(work) {
    const before = await editor.send("stats");
    const { error, result } = await work();
    expect(error).toBeFalsy();
    const after = await editor.send("stats");
    return { result, asked: after.idsAsked - before.idsAsked, searches: after.idSearches - before.idSearches };
  }

  test("edits by id go through the scene once, and a revert looks for what is gone once", async () => {
    const objects = await openRocks();
    const steps = objects.map(({ id }) => ["set_properties", { target: id, properties: { active: false } }]);
    expect((await costOf(() => editor.plan(steps))).asked).toBeLessThan(2 * count);
    const { id } = await editor.result("create_game_object", { name: "Pebble" });
    expect((await costOf(() => editor.call("inspect", { target: id }))).asked).toBeLessThan(10);

    // Once the scene has been opened again, only their GlobalObjectIds find the objects.
    const { operation } = await editor.plan(
      objects.map(({ id }) => ["set_properties", { target: id, properties: { layer: 4 } }]),
    );
    await editor.send("dirty");
    await editor.send("save");
    await editor.send(`open ${rocks}`);
    await editor.send("dirty");
    const { result, searches } = await costOf(() => editor.call("revert", { operation }));
    expect(result.notReverted).toMatchObject([{ why: expect.stringContaining("are taken back in the Editor") }]);
    expect((await editor.result("find_game_objects", { layer: "Water" })).objects).toEqual([]);
    expect(searches).toBeGreaterThan(0);
    expect(searches).toBeLessThanOrEqual(2);
  });

  test("what was found once is not found after it has gone, and is again once it is back", async () => {
    const [{ id }] = await openRocks();
    await editor.result("delete_objects", { targets: [id] });
    await expect(editor.set(id, { active: true })).rejects.toMatchObject({ code: "STALE_ID" });
    await editor.send("undo");
    expect(await editor.set(id, { active: true })).toMatchObject({ id });
  });

  test.each([
    ["set_properties", { target: "Rock 11", properties: { name: "Rock 10" } }],
    ["create_game_object", { name: "Rock 10", parent: "Rock 0" }],
    ["duplicate_object", { target: "Rock 0", name: "Rock 0" }],
  ])("a path that %s makes ambiguous is so for the next edit of the batch", async (tool, args) => {
    await openRocks();
    const hide = ["set_properties", { target: "Rock 0/Rock 10", properties: { active: false } }];
    expect((await editor.plan([hide, [tool, args], hide])).text).toMatch(/Step 3.*2 GameObjects match/is);
  });

  test("paths follow a rename and a move within a batch", async () => {
    await openRocks();
    const hide = (target) => ["set_properties", { target, properties: { active: false } }];
    const changes = [
      ["set_properties", { target: "Rock 0", properties: { name: "Cliff" } }],
      hide("Cliff/Rock 10"),
      ["move_object", { target: "Cliff", parent: "Rock 1" }],
      hide("/Rock 1/Cliff/Rock 11"),
    ];
    expect((await editor.plan([...changes, hide("Rock 0/Rock 12")])).text).toMatch(/Step 5.*No GameObject matches/is);
    expect((await editor.plan(changes)).error).toBeFalsy();
  });
});
