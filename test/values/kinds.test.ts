import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { main } from "../objects/fixtures.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { openInStandin, productOn } from "./support.ts";

const [gold, lit] = ["Assets/Materials/Gold.mat", "Assets/Lit.mat"];
const burn = (power, ticks = 3) => ({ $type: "Magic.Burn", power, ticks, next: null });
let editor;

beforeAll(async () => {
  editor = await openInStandin();
  const { error } = await editor.plan([
    ["add_component", { target: "Hand", type: "Spell" }],
    ["create_game_object", { name: "Wand" }],
    ["add_component", { target: "Wand", type: "Spell" }],
    ["create_prefab", { target: "Wand", path: "Assets/Wand.prefab" }],
    ["create_game_object", { name: "Title", position: [10, 20, 0] }],
    ["add_component", { target: "Title", type: "Label" }],
    ["create_game_object", { prefab: "Assets/Cart.prefab" }],
    ["save_scene", {}],
  ]);
  expect(error).toBeFalsy();
});
beforeEach(() => editor.send(`open ${main}`));
afterAll(() => editor.close());

/** A copy of what the Editor has saved, with no Editor. */
function filesAsSaved() {
  const root = copyExample();
  cpSync(join(editor.root, "Assets"), join(root, "Assets"), { recursive: true });
  const files = productOn(root);
  onTestFinished(files.close);
  return files;
}

const outcomeOf = ({ error, result }) => (error ? `${error.code}: ${error.message}` : result.values);
const inspected = async (side, target, component) => (await side.result("inspect", { target, component })).objects;
const byName = ({ value, reference, label, overridden, children = [] }) => ({
  shown: [value, reference?.guid, label, overridden],
  ...Object.fromEntries(children.map((child) => [child.name, byName(child)])),
});
const overrides = async (side, target, scene) => (await side.result("list_overrides", { target, scene })).overrides;

/** Makes the call on both back ends, which must answer alike, and gives the Editor's answer. */
async function onBoth(files, target, properties) {
  const live = await editor.call("set_properties", { target, properties });
  const saved = await files.call("set_properties", { target, properties });
  expect(outcomeOf(saved), JSON.stringify(properties)).toEqual(outcomeOf(live));
  return { outcome: outcomeOf(live), warnings: live.result?.warnings ?? [], ofFiles: saved.result?.warnings ?? [] };
}

async function revert({ operation, error }) {
  expect(error).toBeFalsy();
  expect(await editor.result("revert", { operation })).toMatchObject({ notReverted: [] });
}

describe("colors, rectangles, curves, gradients and managed references", () => {
  test("the stand-in saves them in the forms that Unity writes", () => {
    const text = editor.read("Assets/Wand.prefab").replace(/rid: \d+/g, "rid: N");
    for (const form of [
      "  tint:\n    serializedVersion: 2\n    rgba: 4278223103\n",
      "  area:\n    serializedVersion: 2\n    x: 0\n    y: 0\n    width: 1\n    height: 1\n",
      "  falloff:\n    serializedVersion: 2\n    m_Curve:\n    - serializedVersion: 3\n      time: 0\n      value: 1\n      inSlope: 0\n",
      "    m_PreInfinity: 2\n    m_PostInfinity: 2\n    m_RotationOrder: 4\n  trail:\n    serializedVersion: 2\n    key0: {r: 1, g: 1, b: 1, a: 1}\n",
      "    atime7: 0\n    m_Mode: 0\n    m_ColorSpace: -1\n    m_NumColorKeys: 2\n    m_NumAlphaKeys: 2\n",
      "  main:\n    rid: N\n  spare:\n    rid: -2\n  extras:\n  - rid: N\n  - rid: N\n",
      "  references:\n    version: 2\n    RefIds:\n    - rid: -2\n      type: {class: , ns: , asm: }\n    - rid: N\n      type: {class: Burn, ns: Magic, asm: Assembly-CSharp}\n      data:\n        power: ",
    ])
      expect(text).toContain(form);
  });

  test.each(["Hand", "Wand"])("both back ends read and write them alike, on %s", async (target) => {
    const files = filesAsSaved();
    const key = { inSlope: 0, outSlope: 0, tangentMode: 0, weightedMode: 0, inWeight: 0, outWeight: 0 };
    const needsColor = "INVALID_ARGUMENT: tint takes #RRGGBB, #RRGGBBAA, or 3 or 4 numbers from 0 to 1.";
    for (const [path, given, expected = { [path]: given }] of [
      ["tint", "#01020304", { tint: { rgba: 0x04030201 } }],
      ["tint", [1, 0, 0.2], { tint: { rgba: 0xff3300ff } }],
      ["tint", { rgba: 0xff00ff00 }],
      ["tint", [255, 128, 0, 255], needsColor],
      ["tint", "red", needsColor],
      ["area", [1, 2, 3, 4.5], { area: { x: 1, y: 2, width: 3, height: 4.5 } }],
      ["falloff.curve[1].value", 0.25],
      ["falloff.curve[+]", { time: 2, value: 5 }, { "falloff.curve[+]": { time: 2, value: 5, ...key } }],
      ["falloff", [0, 1, 1, 0], expect.stringContaining("falloff takes an object with any of m_Curve, m_PreInfinity")],
      ["trail.key1", "#ff0000", { "trail.key1": [1, 0, 0, 1] }],
      ["trail.ctime1", 30000],
      ["main.power", 9],
      ["extras[1]", { ticks: 8 }, { "extras[1]": burn(4, 8) }],
      ["spare", { power: 2 }, "INVALID_ARGUMENT: spare takes null, or an object with $type."],
      ["look", "Standard", { look: "built-in::Standard" }],
      ["look", "Game/Lit", { look: "Assets/Lit.shader" }],
    ])
      expect((await onBoth(files, target, { [path]: given })).outcome).toEqual(expected);
    const shown = async (side) => byName({ children: (await inspected(side, target, "Spell"))[0].properties });
    expect(await shown(files)).toEqual(await shown(editor));
    expect((await editor.call("inspect", { target, property: "tint" })).text).toContain(
      "{rgba: 4278255360} (#00ff00ff)",
    );
  });

  test("a managed reference is given back in the form that it is taken in", async () => {
    const { main: echo } = (await editor.set("Hand", { main: { $type: "Echo" } })).values;
    expect(echo).toEqual({ $type: "Magic.Spell/Echo", power: 1 });
    expect((await editor.set("Hand", { spare: echo })).values).toEqual({ spare: echo });
    const { $type, power } = burn(4);
    await expect(filesAsSaved().set("Hand", { main: { $type, power } })).rejects.toThrow("Only Unity can make");
  });

  test("a new element of a managed list is not its last one over again", async () => {
    await expect(editor.set("Hand", { "extras[+]": { power: 6 } })).rejects.toThrow("an object with $type");
    expect((await editor.set("Hand", { "extras.size": 3, "extras[2]": { $type: "Freeze" } })).values).toMatchObject({
      "extras[2]": { $type: "Magic.Freeze", power: 1, shard: null },
    });
    expect((await editor.set("Hand", { "extras.size": 4, "extras[1].ticks": 1 })).values["extras.size"]).toBe(4);
    const [{ properties }] = (await editor.result("inspect", { target: "Hand", property: "extras[3]" })).objects;
    expect(properties).toMatchObject([{ value: null }]);
  });

  test.each(["Hand", "Wand"])(
    "each is taken back exactly, in a scene that a person has changed: %s",
    async (target) => {
      await editor.set(target, { "extras[0].ticks": 11 });
      await editor.send("dirty");
      const valuesNow = async () =>
        JSON.stringify(await inspected(editor, target, "Spell"), (key, value) =>
          key === "overridden" ? undefined : value,
        );
      const before = await valuesNow();
      for (const properties of [
        { tint: "#102030", area: [5, 6, 7, 8], "trail.key0": "#00ff00", "trail.m_NumColorKeys": 3 },
        { falloff: { curve: [{ time: 3, value: 4 }] } },
        { main: null, spare: { $type: "Freeze", shard: "Player" } },
        // Its successor has the same power, which is not the default.
        { "extras[0]": { $type: "Freeze", power: 2 } },
        { "extras[1]": { $type: "Burn", power: 4, next: { $type: "Echo" } } },
        { "extras.size": 1 },
        { twins: [] },
      ]) {
        const edit = await editor.call("set_properties", { target, properties });
        expect(await valuesNow()).not.toBe(before);
        await revert(edit);
        expect(await valuesNow(), JSON.stringify(properties)).toBe(before);
      }
      // The twins are one object again.
      expect(
        (await editor.set(target, { "twins[0].power": 1, "twins[1].ticks": 2, "twins[0]": {} })).values,
      ).toMatchObject({ "twins[0]": burn(1, 2) });
    },
  );
});

describe("UI", () => {
  test("a RectTransform takes a Transform's place, and is laid out by its anchors", async () => {
    expect(editor.read(main)).toMatch(
      /--- !u!224 &\d+\nRectTransform:\n[^!]*m_LocalPosition: {x: 0, y: 0, z: 0}[^!]*m_AnchoredPosition: {x: 10, y: 20}\n {2}m_SizeDelta: {x: 100, y: 100}/,
    );
    await editor.send("menu Test/Stretch");
    expect((await editor.call("get_hierarchy", {})).text).toContain("(-30.00, -35.00, 0.00) (50.00, -25.00, 0.00)");
  });

  test("its position is refused, since only anchoredPosition moves it", async () => {
    const files = filesAsSaved();
    for (const properties of [{ position: [0, 0, 0] }, { "localPosition.y": 3 }, { m_LocalPosition: { x: 1 } }])
      expect((await onBoth(files, "Title", properties)).outcome).toMatch(/^INVALID_ARGUMENT: .* Set anchoredPosition/);
    const properties = { anchoredPosition: [5, 6], "position.z": 2 };
    expect(await onBoth(files, "Title", properties)).toEqual({ outcome: properties, warnings: [], ofFiles: [] });
    const fileId = /!u!224 &(\d+)/.exec(files.read(main))[1];
    const byFileId = await files.call("set_properties", {
      target: main,
      fileId,
      properties: { "m_LocalPosition.x": 1 },
    });
    expect(byFileId.text).toContain("Warning: A RectTransform's x and y follow from its anchors.");
  });

  test("a text's color is its m_fontColor, and m_Color is taken with a warning", async () => {
    const files = filesAsSaved();
    expect((await onBoth(files, "Title", { color: "#ff0000" })).warnings).toEqual([]);
    for (const side of [editor, files]) {
      const { text } = await side.call("inspect", { target: "Title", component: "Label" });
      expect(text).toMatch(/m_Color: {r: 1, g: 1, b: 1, a: 1}[\s\S]*m_fontColor: {r: 1, g: 0, b: 0, a: 1}/);
      expect((await side.call("inspect", { target: "Title", property: "color" })).text).toContain(
        "m_fontColor: {r: 1, g: 0",
      );
    }
    const warnings = ["TextMeshPro ignores m_Color. Set color, which is its m_fontColor."];
    expect(await onBoth(files, "Title", { m_Color: "#00ff00" })).toMatchObject({ warnings, ofFiles: warnings });
  });
});

describe("materials", () => {
  const keywordsNotSet = expect.stringContaining("keywords and passes that may follow from this change are not set");

  /** Puts the material back after the test. */
  function restoring(path) {
    const original = editor.read(path);
    onTestFinished(async () => {
      writeFiles(editor.root, { [path]: original });
      await editor.send("refresh");
    });
  }

  test("a normal map and transparency get their keywords at once, and a revert takes all of it back", async () => {
    const original = editor.read(gold);
    const edit = await editor.call("set_properties", {
      target: gold,
      properties: { _BumpMap: "Assets/Pixel.png", _Mode: 3 },
    });
    expect(edit.result.values).toEqual({
      _Mode: 3,
      _BumpMap: { m_Texture: "Assets/Pixel.png", m_Scale: [1, 1], m_Offset: [0, 0] },
    });
    expect(editor.read(gold)).toMatch(
      /Keywords:\n {2}- _ALPHAPREMULTIPLY_ON\n {2}- _NORMALMAP\n[\s\S]*Queue: 3000[\s\S]*_ZWrite: 0/,
    );
    await revert(edit);
    expect(editor.read(gold)).toBe(original);
  });

  test("names are the shader's, and _Color is its main color", async () => {
    restoring(lit);
    const files = filesAsSaved();
    expect(await onBoth(files, lit, { _Color: "#ff0000", "rim.a": 0.5, mainTexture: "Assets/Pixel.png" })).toEqual({
      outcome: {
        _Color: [1, 0, 0, 1],
        "rim.a": 0.5,
        mainTexture: expect.objectContaining({ m_Texture: "Assets/Pixel.png" }),
      },
      warnings: [],
      ofFiles: [],
    });
    for (const side of [editor, files]) {
      expect(side.read(lit)).toMatch(/- _BaseMap:\n {8}m_Texture: {fileID: 2800000, guid: 5c1f/);
      expect(side.read(lit)).toContain(
        "- _BaseColor: {r: 1, g: 0, b: 0, a: 1}\n    - _Color: {r: 1, g: 0, b: 0, a: 1}\n    - _Rim: {r: 0.5, g: 0.25, b: 0, a: 0.5}\n",
      );
    }
    const stale = 'The material\'s shader, Game/Lit, has no property "_Glossiness".';
    expect((await onBoth(files, lit, { _Glossiness: 1 })).outcome).toBe(`PROPERTY_NOT_FOUND: ${stale}`);
    expect(await onBoth(files, lit, { "m_SavedProperties.m_Floats[0].second": 1 })).toMatchObject({
      warnings: [stale],
      ofFiles: [stale],
    });

    expect(await onBoth(files, lit, { _Wavy: 1, _Surface: 1 })).toMatchObject({
      warnings: [],
      ofFiles: [keywordsNotSet],
    });
    expect(editor.read(lit)).toContain("m_ValidKeywords:\n  - _TRANSPARENT\n  - _WAVES\n");
    // The shader's own Inspector throws at this value.
    expect((await editor.set(lit, { _Surface: 2 })).warnings).toEqual([keywordsNotSet]);
    expect(editor.read(lit)).toContain("_Surface: 2");
  });

  test("an emission color says so while emission is off, also in a dry run and in a new material", async () => {
    restoring(gold);
    const files = filesAsSaved();
    const isOff = [expect.stringContaining("Set lightmapFlags to 2")];
    const properties = { _EmissionColor: [0, 2, 0] };
    expect((await editor.call("set_properties", { target: gold, properties, dryRun: true })).text).toContain(
      "Emission is off",
    );
    expect(await onBoth(files, gold, properties)).toMatchObject({ warnings: isOff, ofFiles: isOff });
    expect(await onBoth(files, gold, { ...properties, lightmapFlags: 2 })).toMatchObject({
      warnings: [],
      ofFiles: [keywordsNotSet],
    });
    expect(editor.read(gold)).toContain("- _EMISSION");
    const made = await editor.result("create_asset", {
      path: "Assets/Glow.mat",
      properties: { ...properties, _Mode: 1 },
    });
    expect(made.warnings).toEqual(isOff);
    expect(editor.read("Assets/Glow.mat")).toContain("- _ALPHATEST_ON");
  });

  test("a shader is named as Shader.Find names it, and its properties may come in the same call", async () => {
    restoring(gold);
    const { values } = await editor.set(gold, { _Rim: "#0000ff", shader: "Game/Lit", customRenderQueue: 2100 });
    expect(values).toEqual({ shader: "Assets/Lit.shader", _Rim: [0, 0, 1, 1], customRenderQueue: 2100 });
    expect(editor.read(gold)).toMatch(
      /- _BaseColor: {r: 1, g: 1, b: 1, a: 1}\n.*\n {4}- _Rim: {r: 0, g: 0, b: 1, a: 1}/,
    );
    for (const shader of ["Unlit/Color", "Standard", "built-in::Unlit/Color"])
      expect((await editor.set(gold, { shader })).values.shader).toBe(`built-in::${shader.replace("built-in::", "")}`);
    expect((await editor.set(gold, { shader: "built-in::46" })).values.shader).toBe("built-in::Standard");
    await expect(editor.set(gold, { shader: "Sprites/Color" })).rejects.toMatchObject({
      code: "ASSET_NOT_FOUND",
      candidates: ["Unlit/Color"],
    });
  });
});

describe("overrides that Unity takes only in one way", () => {
  test("a removed component comes back after the one that it requires", async () => {
    await editor.result("delete_objects", { targets: ["Cart::Wheel", "Cart::Engine"] });
    const { reverted, warnings } = await editor.result("revert_overrides", { target: "Cart" });
    expect([reverted, warnings]).toEqual([["removed Cart::Wheel", "removed Cart::Engine"], undefined]);
    expect(await overrides(editor, "Cart")).toEqual([]);
  });

  test("two that require each other stay removed, and the answer says so", async () => {
    await editor.result("create_game_object", { prefab: "Assets/Coop.prefab" });
    await editor.result("delete_objects", { targets: ["Coop::Hen", "Coop::Egg"] });
    expect(await editor.result("revert_overrides", { target: "Coop" })).toMatchObject({
      reverted: [],
      warnings: ["Unity did not revert Coop::Hen.", "Unity did not revert Coop::Egg."],
    });
  });

  test("a field of a replaced managed object is reverted with that object", async () => {
    const scene = "Assets/Copy.unity";
    await editor.set("Wand", { main: { $type: "Burn", power: 5 }, "extras[0].ticks": 1, "extras[1].ticks": 2 });
    await editor.send(`save ${scene}`);
    expect(editor.read(scene)).toMatch(
      /propertyPath: '?managedReferences\[\d+\]'?\n {6}value: Assembly-CSharp Magic.Burn\n/,
    );
    for (const side of [editor, filesAsSaved()]) {
      const reverted = async (property) =>
        (await side.result("revert_overrides", { target: "Wand", scene, property })).reverted;
      expect(await reverted("main.power")).toEqual(["Wand::Spell main"]);
      expect(await reverted("extras[0].ticks")).toEqual(["Wand::Spell extras.Array.data[0].ticks"]);
      expect(await overrides(side, "Wand", scene)).toMatchObject([
        { property: "extras", value: [burn(2), burn(4, 2)] },
      ]);
    }
  });

  test("and is applied with it", async () => {
    await editor.set("Wand", { main: { $type: "Freeze", power: 5 } });
    const edit = await editor.call("apply_overrides", { target: "Wand", property: "main.power" });
    expect(edit.result.applied).toEqual(["Wand::Spell main"]);
    expect(editor.read("Assets/Wand.prefab")).toMatch(/class: Freeze.*\n {6}data:\n {8}power: 5/);
    expect(await overrides(editor, "Wand")).toEqual([]);
    await revert(edit);
  });
});
