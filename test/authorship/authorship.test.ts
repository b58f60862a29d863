import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { objectFiles, readers } from "../objects/fixtures.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { startStandin } from "../support/standin.ts";
import { actorFiles, gold, main, menu, pixel, settings } from "./fixtures.ts";

/** Each quirk is on in one Editor and off in the other. */
const editors = [
  [
    "late-change-events",
    "opening-advances-undo-group",
    "group-name-of-newest",
    "scene-settings-have-guid",
    "set-dirty-publishes",
    "settings-not-saved-alone",
    "undo-outlives-scene",
    "play-undo-stays",
    "untitled-ids",
  ],
  [
    "dirty-id-stands-still",
    "stop-dirties-again",
    "materials-dirty-themselves",
    "records-keep-recording",
    "reload-clears-undo",
    "stop-clears-undo",
    "rect-transform-stays",
  ],
];

describe.each(editors.map((quirks) => ({ quirks })))("with $quirks", ({ quirks }) => {
  let root;
  let editor;
  let engine;
  let original;

  const read = (path) => readFileSync(join(root, path), "utf8");
  const codeOf = async (tool, args) => (await engine.call(tool, args)).error?.code;
  const result = async (tool, args) => (await succeed(tool, args)).result;
  const change = async (tool, args) => (await succeed(tool, args)).operation;
  const plan = (...steps) => change("run_plan", { steps: steps.map(([tool, args]) => ({ tool, args })) });
  const create = (name) => change("create_game_object", { name });
  const deleteHand = () => change("delete_objects", { targets: ["Hand"] });
  const act = (how) => change("call_tool", { tool: "act", args: { how } });
  const isDirty = async () => (await result("get_hierarchy", { maxDepth: 0 })).scenes.some(({ dirty }) => dirty);
  const { values, outline } = readers(() => ({ result }));
  const speed = async () => (await values("Player", "PlayerController", "speed"))[0];

  async function succeed(tool, args) {
    const answer = await engine.call(tool, args);
    expect(answer.error).toBeUndefined();
    return answer;
  }

  /** Returns why each thing stayed, which the dry run must have said too. */
  async function revert(operation) {
    const [{ notRevertible }] = (await result("revert", { operation, dryRun: true })).steps;
    const { notReverted } = await result("revert", { operation });
    const kept = notReverted.map(({ what, why }) => `${what}: ${why}`).join("; ");
    expect(notRevertible ?? "").toBe(kept);
    return kept;
  }

  /** Lets more ticks pass than Unity and the scripts take to answer a change. That line is one tick, and changes nothing. */
  async function settle() {
    for (let tick = 0; tick < 12; tick++) await editor.send("unlock-reload");
  }

  async function person(line) {
    await editor.send(line);
    await settle();
  }

  beforeAll(async () => {
    root = copyExample();
    writeFiles(root, { ...objectFiles, ...actorFiles });
    editor = await startStandin(root, { flags: ["--tick", "10", ...quirks.flatMap((quirk) => ["--quirk", quirk])] });
    engine = createEngine({ project: root });
    original = Object.fromEntries([main, menu, gold, settings].map((path) => [path, read(path)]));
  });
  beforeEach(async () => {
    for (const line of ["blur", "log log calm", "menu Person/End the preview", "select", "open"])
      await editor.send(line);
    writeFiles(root, original);
    await editor.send("refresh");
    await person(`open ${main}`);
  });
  afterEach(async () => expect(await editor.send("stats")).toMatchObject({ modal: null }));
  afterAll(async () => {
    await engine.close();
    await editor.quit();
  });

  describe("a person's work in a scene that an agent has already edited", () => {
    test("is seen when it is a lighting setting", async () => {
      const operation = await create("Ours");
      await settle();
      await person("menu Person/Fog");
      expect(await codeOf("save_scene")).toBe("UNSAVED_WORK");
      expect(await revert(operation)).toBe("");
      await editor.send("save");
      expect(read(main)).toContain("m_AmbientIntensity: 7");
      expect(read(main)).not.toContain("Ours");
    });

    // With that quirk Unity gives no sign of such a change at all.
    test.skipIf(quirks.includes("dirty-id-stands-still"))("is seen when Undo has no record of it", async () => {
      const operation = await create("Ours");
      await settle();
      await editor.send("menu Person/Speed up with no Undo");
      expect(await codeOf("save_scene")).toBe("UNSAVED_WORK");
      expect([await revert(operation), await speed()]).toEqual(["", "33"]);
    });

    test("is seen when the agent's next change comes before Unity has published it", async () => {
      const first = await create("Ours");
      await editor.send("menu Person/Speed up");
      await create("Next");
      await settle();
      expect(await codeOf("save_scene")).toBe("UNSAVED_WORK");
      expect([await revert(first), await speed()]).toEqual(["", "33"]);
    });

    test("is anything that happens once the Editor has had the focus, also with no click", async () => {
      await create("Ours");
      await person("focus");
      await editor.send("blur");
      await person("log log bake");
      expect(await codeOf("save_scene")).toBe("UNSAVED_WORK");
    });
  });

  describe("with nobody at the Editor", () => {
    test("what Unity does after an open, a reload, play mode and a save is nobody's work", async () => {
      const before = projectBytes(root);
      await editor.send("log log restless");
      await change("open_scene", { path: main });
      await settle();
      expect(await isDirty()).toBe(true);
      const operation = await plan(
        ["delete_objects", { targets: ["Hand"] }],
        ["set_play_mode", { mode: "play" }],
        ["set_play_mode", { mode: "stop" }],
      );
      await settle();
      expect(await revert(operation)).toBe("");
      expect(await outline()).toContain("-Hand");

      const saved = await plan(["create_game_object", { name: "Ours" }], ["save_scene", {}]);
      await settle();
      expect(await isDirty()).toBe(true);
      expect(await revert(saved)).toBe("");
      expect(await outline()).not.toContain("Ours");
      expect(projectBytes(root)).toEqual(before);
    });

    test("an edit just after a scene was opened or saved is the agent's own", async () => {
      const edit = ["create_game_object", { name: "Ours" }];
      await plan(["open_scene", { path: menu }], edit, ["save_scene", {}], edit);
      await settle();
      await change("save_scene");
      expect(read(menu).match(/m_Name: Ours/g)).toHaveLength(2);
    });

    test("a later change may be saved unasked, and no revert drops it", async () => {
      const first = await create("First");
      await settle();
      await person("log log bake");
      expect([await revert(first), await speed()]).toEqual(["", "33"]);
      const saved = await plan(["create_game_object", { name: "Second" }], ["save_scene", {}]);
      expect((await result("revert", { operation: saved })).notReverted).toEqual([
        { what: main, why: expect.stringMatching(/^it holds changes that no agent made/) },
      ]);
      expect([read(main).includes("speed: 33"), await speed()]).toEqual([true, "33"]);
    });
  });

  describe("a deletion in a scene that a person shares", () => {
    beforeEach(() => person("dirty"));

    test("comes back past selections, and past calls that recorded nothing", async () => {
      const operation = await deleteHand();
      await settle();
      await editor.send("select Player");
      await person("select");
      await change("set_properties", { target: "Player", properties: { speed: Number(await speed()) } });
      await change("set_properties", { target: settings, properties: { title: "New" } });
      await act("nothing");
      expect(await revert(operation)).toBe("");
      expect(await outline()).toContain("-Hand");
      expect(await editor.send("undo")).toEqual({ undone: "Move" });
    });

    test("stays under an edit that only has the name of a selection", async () => {
      const operation = await deleteHand();
      await person("menu Person/Speed up as if selecting");
      expect(await revert(operation)).toContain("no longer Unity's newest Undo step");
      expect(await speed()).toBe("33");
    });

    test("comes back after play mode and a reload, or is reported if Undo has lost it", async () => {
      const operation = await deleteHand();
      await change("set_play_mode", { mode: "play" });
      await change("set_play_mode", { mode: "stop" });
      const isLost = quirks.includes("stop-clears-undo");
      expect(await revert(operation)).toMatch(isLost ? /no longer Unity's newest Undo step$/ : /^$/);
      expect((await outline()).includes("-Hand")).toBe(!isLost);
    });

    test("never takes a step that a person made in play mode with it", async () => {
      const operation = await deleteHand();
      for (const line of ["play", "menu Person/Speed up", "stop"]) await editor.send(line);
      expect(await revert(operation)).toContain("no longer Unity's newest Undo step");
      const undone = quirks.includes("play-undo-stays") ? "Speed up" : null;
      expect(await editor.send("undo")).toEqual({ undone });
    });

    test("is reported once its scene has been opened again, and a person's newer step stays", async () => {
      const operation = await deleteHand();
      await editor.send("save");
      await person(`open ${main}`);
      await person("dirty");
      expect(await revert(operation)).toContain("no longer Unity's newest Undo step");
      expect(await editor.send("undo")).toEqual({ undone: "Move" });
    });
  });

  test("edits of an untitled scene are taken back, deletions too", async () => {
    await person("open");
    const before = await outline();
    const operation = await plan(
      ["create_game_object", { name: "Ours" }],
      ["set_properties", { target: "Directional Light", properties: { intensity: 3 } }],
      ["delete_objects", { targets: ["Main Camera"] }],
    );
    expect(await revert(operation)).toBe("");
    expect([await outline(), await values("Directional Light", "Light", "intensity")]).toEqual([before, ["1"]]);
  });

  test("while a person previews an animation, nothing is edited or taken back", async () => {
    await person("dirty");
    const operation = await change("set_properties", { target: "First Coin", properties: { spinSpeed: 1 } });
    await person("menu Person/Preview");
    const calls = [
      ["set_properties", { target: "Player", properties: { speed: 9 } }],
      ["revert_overrides", { target: "First Coin" }],
      ["call_tool", { tool: "act", args: { how: "nothing" } }],
    ];
    for (const [tool, args] of calls) {
      expect((await engine.call(tool, args)).error, tool).toMatchObject({
        code: "NOT_IN_THIS_MODE",
        next: expect.stringContaining("Animation or Timeline window"),
      });
    }
    expect(await revert(operation)).toContain("an animation is being previewed");
    await person("menu Person/End the preview");
    expect(await revert(operation)).toBe("");

    await act("preview");
    await act("end preview");
    await create("Afterwards");
  });

  describe("UI objects and lights", () => {
    const add = (target, type, properties) => ["add_component", { target, type, properties }];
    const make = (name, parent) => ["create_game_object", { name, parent }];
    const makeList = [
      make("Screen"),
      add("Screen", "Canvas", { renderMode: 0 }),
      make("List", "Screen"),
      add("List", "RectTransform"),
      make("Row", "List"),
      ["set_properties", { target: "Row", properties: { position: [1, 2, 3] } }],
      add("Row", "Image"),
      ["set_properties", { target: "Row", properties: { anchoredPosition: [5, 5] } }],
      add("List", "VerticalLayoutGroup"),
    ];
    const typesOn = async (target) => (await result("inspect", { target })).objects.map(({ type }) => type);
    const canSwapBack = !quirks.includes("rect-transform-stays");

    test("an edit of a prefab with a layout leaves the scenes that hold it clean", async () => {
      const prefab = "Assets/List.prefab";
      await plan(...makeList, ["create_prefab", { target: "List", path: prefab }], ["save_scene", {}]);
      const rename = (from, to) => ["set_properties", { target: from, scene: prefab, properties: { name: to } }];
      await settle();
      await change(...rename("Row", "First"));
      await settle();
      await plan(["open_prefab", { path: prefab }], rename("First", "Second"), ["close_prefab", {}]);
      await settle();
      expect([await isDirty(), await outline()]).toEqual([false, expect.arrayContaining(["--Second"])]);
    });

    test.runIf(canSwapBack)("what a canvas and a layout have set since doesn't keep them from going", async () => {
      await person("dirty");
      const before = await outline();
      const operation = await plan(...makeList);
      await settle();
      expect(await values("Row", "RectTransform", "anchorMin")).toEqual([{ x: "0", y: "1" }]);
      expect([await revert(operation), await outline()]).toEqual(["", before]);
    });

    test("a new UI object goes though a layout has placed it, and stays if a person has resized it", async () => {
      await plan(...makeList);
      await person("dirty");
      const duplicate = () => change("duplicate_object", { target: "Row", name: "Copy" });
      const placed = await duplicate();
      await settle();
      expect(await revert(placed)).toBe("");
      const resized = await duplicate();
      await person("menu Person/Resize the copy");
      expect(await revert(resized)).toContain("Copy has been changed");
    });

    test("an object gets its Transform back, or keeps its Image and says so", async () => {
      await person("dirty");
      const state = async () => [await typesOn("Hand"), await values("Hand", "Transform", "localPosition")];
      const before = await state();
      const operation = await plan(
        ["set_properties", { target: "Hand", properties: { position: [1, 2, 3] } }],
        add("Hand", "Image"),
      );
      if (canSwapBack) return expect([await revert(operation), await state()]).toEqual(["", before]);
      const { notReverted } = await result("revert", { operation });
      expect(notReverted[0].why).toBe("Unity did not give Player/Hand its Transform back");
      expect(await typesOn("Hand")).toEqual(expect.arrayContaining(["RectTransform", "Image"]));
    });

    test("a light goes with the data that a pipeline added to it, unless a person has changed that", async () => {
      await person("dirty");
      const before = [await outline(), await typesOn("Hand")];
      const addLights = () => plan(add("Hand", "Light"), make("Lamp"), add("Lamp", "Light"));
      const untouched = await addLights();
      await person("log log render");
      expect(await typesOn("Hand")).toContain("LightData");
      expect([await revert(untouched), await outline(), await typesOn("Hand")]).toEqual(["", ...before]);

      const touched = await addLights();
      await person("log log render");
      await person("menu Person/Soften the lights");
      expect(await revert(touched)).toMatch(/LightData requires Lamp.*Lamp has been changed.*LightData requires/);
      expect(await values("Lamp", "LightData", "softness")).toEqual(["2"]);
    });
  });

  describe("a dirty asset", () => {
    const tint = (color) => ["set_properties", { target: gold, properties: { _Color: color } }];

    test("is in nobody's way if it turned dirty as an agent loaded or saved it, until a person changes it", async () => {
      await editor.send("focus");
      await result("inspect", { target: gold });
      const operation = await plan(tint("#000000"), tint("#ffffff"), tint("#ffffff"));
      await settle();
      expect(read(gold)).not.toBe(original[gold]);
      expect(await revert(operation)).toBe("");
      expect(read(gold)).toBe(original[gold]);

      await editor.send("menu Person/Dirty the material");
      expect(await codeOf(...tint("#000000"))).toBe("UNSAVED_WORK");
      expect(await codeOf("delete_assets", { paths: [gold] })).toBe("UNSAVED_WORK");
      writeFiles(root, { [gold]: `${original[gold]}\n` });
      await editor.send("refresh");
    });

    test("is in nobody's way if it is imported, since nobody can save that", async () => {
      await editor.send("menu Person/Dirty the texture");
      expect(await revert(await change("move_asset", { from: pixel, to: "Assets/Dot.png" }))).toBe("");
    });

    test("is not left behind by a save that failed", async () => {
      const call = ["set_properties", { target: "ProjectSettings/TagManager.asset", properties: { tags: ["New"] } }];
      const expected = quirks.includes("settings-not-saved-alone") ? "WRITE_FAILED" : undefined;
      const first = await codeOf(...call);
      await person("select Player");
      expect([first, await codeOf(...call)]).toEqual([expected, expected]);
    });
  });

  describe("what a custom tool writes", () => {
    const irreversible = /^what act did: [^;]*$/;

    test("is restored if it went through Revertible, and not after SaveAssetIfDirty", async () => {
      const before = projectBytes(root);
      for (const how of ["save", "Assets/New/Level.json"]) {
        const operation = await act(how);
        expect(projectBytes(root)).not.toEqual(before);
        expect(await revert(operation)).toMatch(irreversible);
        expect(projectBytes(root)).toEqual(before);
      }
      expect(await revert(await act("save unseen"))).toMatch(/Game Settings.asset: .* with no snapshot taken$/);
      expect(read(settings)).toContain("Unseen");
      expect((await engine.call("call_tool", { tool: "act", args: { how: "../out" } })).error.message).toContain(
        "is no path from the project's root",
      );
    });

    test("stays if it saved a person's changes too", async () => {
      await editor.send("menu Person/Retitle");
      expect(await revert(await act("save"))).toContain(`${settings}: it holds a person's work`);
      expect(read(settings)).toContain("A person");
    });
  });
});
