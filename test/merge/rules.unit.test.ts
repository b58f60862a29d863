import { describe, expect, test } from "vitest";
import { mergeChoosing, mergeTexts } from "./merge-texts.ts";
import { faultsIn, guid, head, SceneModel } from "./scene-model.ts";

const script = `{fileID: 11500000, guid: ${guid("b")}, type: 3}`;

function level(options) {
  return new SceneModel(options)
    .add(100, "Level")
    .add(200, "Door", 100)
    .add(300, "Key", 100)
    .add(400, "Handle", 200)
    .addInstance(500, "Chest", 100, { "8 coins": 1, "7 m_LocalRotation.x": 0, "7 m_LocalRotation.y": 0 })
    .addComponent(300, 302, "MonoBehaviour", { m_Script: script, speed: 1, target: 0 });
}

/** The three texts, and the text of the base after other edits. */
function versions(ours, theirs, base = level()) {
  const after = (...edits) => {
    const scene = base.copy();
    for (const edit of edits) edit(scene);
    return scene.text();
  };
  return { texts: [base.text(), after(ours), after(theirs)], after };
}

const fields = (id, values) => (scene) => Object.assign(scene.component(id).fields, values);
const overrides = (values) => (scene) => Object.assign(scene.get(500).overrides, values);
const rename = (scene) => Object.assign(scene.get(100), { name: "Castle" });

describe("a conflict leaves ours with all else merged, and either side can be chosen", () => {
  test.each([
    [
      "one value",
      fields(302, { speed: 2 }),
      fields(302, { speed: 3 }),
      {
        kind: "value",
        object: "Level/Key",
        component: "MonoBehaviour",
        property: "speed",
        base: "1",
        ours: "2",
        theirs: "3",
      },
    ],
    [
      "one override",
      overrides({ "8 coins": 2 }),
      overrides({ "8 coins": 3 }),
      { kind: "value", object: "Level/Chest", property: "coins", base: "1", ours: "2", theirs: "3" },
    ],
    [
      "an override that both added",
      overrides({ "8 gems": 2 }),
      overrides({ "8 gems": 3 }),
      { kind: "value", property: "gems", base: null },
    ],
    [
      "parts of one rotation",
      overrides({ "7 m_LocalRotation.x": 1 }),
      overrides({ "7 m_LocalRotation.y": 1 }),
      { kind: "value", property: "m_LocalRotation" },
    ],
    [
      "an element past the list's new end",
      overrides({ "8 loot.Array.size": 1 }),
      overrides({ "8 loot.Array.data[2]": 5 }),
      { kind: "value", property: "loot" },
    ],
    [
      "a change to what was deleted",
      (scene) => scene.remove(200),
      (scene) => Object.assign(scene.get(400), { x: 5 }),
      { kind: "deleted", object: "Level/Door", ours: null },
    ],
    [
      "a child of what was deleted",
      (scene) => scene.remove(200),
      (scene) => scene.add(600, "Lock", 400),
      { kind: "deleted", object: "Level/Door" },
    ],
    [
      "a move into what was deleted",
      (scene) => scene.remove(200),
      (scene) => scene.move(500, 400),
      { kind: "deleted", object: "Level/Door" },
    ],
    [
      "a reference to what was deleted",
      (scene) => scene.remove(200),
      fields(302, { target: 400 }),
      { kind: "deleted", object: "Level/Door", theirs: "Level/Key (MonoBehaviour) refers to it" },
    ],
    [
      "an override of what was removed",
      (scene) => scene.get(500).removed.push(8),
      overrides({ "8 coins": 9 }),
      { kind: "deleted", object: "Level/Chest" },
    ],
    [
      "two parents",
      (scene) => scene.move(400, 100),
      (scene) => scene.move(400, 300),
      { kind: "parent", base: "Level/Door/Handle", ours: "Level/Handle", theirs: "Level/Key/Handle" },
    ],
    ["two parents of an instance", (scene) => scene.move(500, 0), (scene) => scene.move(500, 300), { kind: "parent" }],
    ["a loop of parents", (scene) => scene.move(200, 300), (scene) => scene.move(300, 400), { kind: "loop" }],
    [
      "two orders",
      (scene) => scene.move(500, 100, 0),
      (scene) => scene.move(300, 100, 0),
      { kind: "order", object: "Level", property: "m_Children" },
    ],
    [
      "a component added twice",
      (scene) => scene.addComponent(200, 210, "Rigidbody"),
      (scene) => scene.addComponent(200, 220, "Rigidbody"),
      { kind: "duplicate", object: "Level/Door", component: "Rigidbody", choices: ["ours", "theirs"] },
    ],
    [
      "components that exclude each other",
      (scene) => scene.addComponent(200, 210, "Rigidbody"),
      (scene) => scene.addComponent(200, 220, "Rigidbody2D"),
      { kind: "duplicate" },
    ],
  ])("%s", (_, ours, theirs, conflict) => {
    const { texts, after } = versions(ours, (scene) => [theirs(scene), scene.add(900, "Sun")]);
    const sun = (scene) => scene.add(900, "Sun");
    expect(mergeTexts(...texts)).toMatchObject({ conflicts: [conflict], text: after(ours, sun) });
    expect(mergeChoosing(...texts, "theirs").text).toBe(texts[2]);
    const swapped = [texts[0], texts[2], texts[1]];
    expect(mergeChoosing(...swapped, "theirs").text).toBe(after(ours, sun));
  });
});

test("keeping a deleted object restores the references that were cleared with it", () => {
  const base = level();
  fields(302, { target: 400 })(base);
  const edit = (scene) => Object.assign(scene.get(400), { x: 5 });
  const { texts, after } = versions((scene) => rename(scene.remove(200)), edit, base);
  expect(mergeChoosing(...texts, "theirs").text).toBe(after(edit, rename));
});

test("two colliders are no conflict, and two of one script can both be kept", () => {
  const add = (id, type, values) => (scene) => scene.addComponent(200, id, type, values);
  const colliders = [add(210, "BoxCollider"), add(220, "BoxCollider")];
  const boxes = versions(...colliders);
  expect(mergeTexts(...boxes.texts)).toMatchObject({ conflicts: [], text: boxes.after(...colliders) });
  const scripts = [210, 220].map((id) => add(id, "MonoBehaviour", { m_Script: script }));
  const { texts, after } = versions(...scripts);
  expect(mergeTexts(...texts).conflicts).toMatchObject([{ kind: "duplicate", choices: ["ours", "theirs", "both"] }]);
  expect(mergeChoosing(...texts, "both").text).toBe(after(...scripts));
});

test("two objects that got the same fileID are never blended", () => {
  const add = (owner, id, type) => (scene) => scene.addComponent(owner, id, type);
  const { texts, after } = versions(add(200, 700, "Rigidbody"), add(300, 700, "BoxCollider"));
  expect(mergeTexts(...texts)).toMatchObject({ conflicts: [{ kind: "duplicate" }], text: texts[1] });
  expect(mergeChoosing(...texts, "both").text).toBe(after(add(200, 700, "Rigidbody"), add(300, 701, "BoxCollider")));
});

test("two placeholders for one object of an instance become one, with both sides' references", () => {
  const base = level().addComponent(200, 202, "MonoBehaviour", { m_Script: script, target: 0 }).text();
  const placeholder = (id) =>
    `--- !u!1 &${id} stripped\nGameObject:\n  m_CorrespondingSourceObject: {fileID: 6, guid: ${guid("a")}, type: 3}\n  m_PrefabInstance: {fileID: 500}\n`;
  const using = (id, ...holders) =>
    holders.reduce(
      (text, holder) => text.replace(new RegExp(`(&${holder}\\n.*?target: \\{fileID: )0`, "s"), `$1${id}`),
      base.replace("--- !u!1660057539", `${placeholder(id)}$&`),
    );
  const texts = [base, using(510, 202), using(520, 302)];
  expect(mergeTexts(...texts)).toMatchObject({ conflicts: [{ kind: "duplicate" }], text: using(510, 202, 302) });
  expect(mergeChoosing(...texts, "theirs").text).toBe(using(520, 202, 302));
});

test("a prefab never gets two roots", () => {
  const wrap = (id) => (scene) => scene.add(id, `Root ${id}`).move(100, id);
  const { texts } = versions(wrap(600), wrap(700), level({ isPrefab: true }));
  expect(mergeChoosing(...texts, "ours").text).toBe(texts[1]);
  expect(mergeChoosing(...texts, "theirs").text).toBe(texts[2]);
});

test("root order is renumbered, and is no reason to keep a deleted object", () => {
  const base = level({ isOld: true }).add(600, "Sun").addInstance(700, "Moon");
  const ours = (scene) => scene.add(800, "Sky").move(800, 0, 0).add(810, "Mat", 100).move(810, 100, 0);
  const theirs = (scene) => scene.remove(600).remove(300).add(900, "Sea");
  const { texts, after } = versions(ours, theirs, base);
  expect(mergeTexts(...texts)).toMatchObject({ conflicts: [], text: after(ours, theirs) });
  expect(faultsIn(after(ours, theirs))).toEqual([]);
});

const asset = (body, type = "MonoBehaviour") =>
  `${head}--- !u!114 &11400000\n${type}:\n${body.replace(/^(?=.)/gm, "  ")}\n`;
const list = (items) => `items:${items.length === 0 ? " []" : items.map((item) => `\n- ${item}`).join("")}`;
const words = (text) => text.split(" ").filter(Boolean);
const reference = (letter) => `{fileID: 2100000, guid: ${guid(letter)}, type: 2}`;
const record = (text) => `name: ${text[0]}x\n  count: ${text[1] ?? 0}\n  price: ${text[2] ?? 0}`;
const same = (text) => text;

describe("a list with no keys merges only where that is unambiguous", () => {
  test.each([
    ["edits in different places", same, "a b c", "x b c", "a y c", "x y c"],
    ["insertions in different places", same, "a b c", "x a b c", "a b c y", "x a b c y"],
    ["an edit beside an insertion", same, "a b", "a x", "a b y", "a x y"],
    ["a removal and an edit", same, "a b c d", "b c d", "a b c x", "b c x"],
    ["one insertion made twice", same, "a b c", "a x b c", "a x b c y", "a x b c y"],
    ["both append values", same, "a", "a x", "a y", undefined],
    ["one item put in two places", same, "a b c", "x a b c", "a b c x", undefined],
    ["one name in two slots", same, "a b c", "x b c", "a b x", undefined],
    ["a move of what was removed", same, "a b c", "b c a", "b c", undefined],
    ["an edit among equal items", same, "0 0 0", "0 0", "0 1 0", undefined],
    ["an edit of what was removed", record, "a b", "b", "a1 b", undefined],
    ["two fields of one record", record, "a b", "a1 b", "a02 b", "a12 b"],
    ["an edit of a record that was shifted", record, "a b", "b c", "a b1", "b1 c"],
    ["both append records", record, "a b", "a b c", "a b d", "a b c d"],
    ["both append their own form of a record", record, "a b", "a b c1", "a b c2", undefined],
    ["both append references", reference, "a", "a b", "a c", "a b c"],
    ["both replace a reference", reference, "a b", "c b", "d b", undefined],
  ])("%s", (_, item, base, ours, theirs, merged) => {
    const text = (items) => asset(list(words(items).map(item)));
    for (const sides of [
      [ours, theirs],
      [theirs, ours],
    ]) {
      const result = mergeTexts(text(base), ...sides.map(text));
      expect([result.text, result.conflicts.length]).toEqual(merged ? [text(merged), 0] : [text(sides[0]), 1]);
    }
  });

  test.each([
    ["a renderer's materials", (items) => asset(list(items).replace("items", "m_Materials"), "MeshRenderer")],
    ["a parallel list", (items) => asset(`${list(items)}\nweights: ${"01000000".repeat(items.length)}`)],
    ["an index", (items) => asset(`${list(items)}\ndefaultIndex: ${items.length - 1}`)],
  ])("appending twice is a conflict where positions matter: %s", (_, text) => {
    const texts = ["a", "a b", "a c"].map((items) => text(words(items).map(reference)));
    expect(mergeTexts(...texts).conflicts).toMatchObject([{ kind: "list" }]);
  });

  test("a dictionary's keys and values change together", () => {
    const text = (keys, values) => asset(`${list(words(keys)).replace("items", "keys")}\nvalues: ${values}`);
    const { conflicts } = mergeTexts(text("a b", "0000"), text("b a", "0000"), text("a b", "0100"));
    expect(conflicts).toMatchObject([{ property: "keys" }]);
  });
});

test("material properties merge by name, and a colour is one value", () => {
  const material = (floats, color = "r: 0, g: 0") =>
    asset(
      `m_SavedProperties:\n  m_Floats:\n${floats.map((one) => `  - ${one}\n`).join("")}  m_Colors:\n  - _Color: {${color}}`,
      "Material",
    );
  expect(
    mergeTexts(
      material(["_A: 0", "_Z: 0"]),
      material(["_A: 0", "_M: 1", "_Z: 0"]),
      material(["_A: 2", "_B: 3", "_Z: 0"]),
    ),
  ).toMatchObject({
    text: material(["_A: 2", "_B: 3", "_M: 1", "_Z: 0"]),
    conflicts: [],
  });
  const { conflicts } = mergeTexts(
    ...["r: 0, g: 0", "r: 1, g: 0", "r: 0, g: 1"].map((color) => material(["_A: 0"], color)),
  );
  expect(conflicts).toMatchObject([{ property: "m_SavedProperties.m_Colors[_Color]", theirs: "{r: 0, g: 1}" }]);
});

describe("managed references", () => {
  const text = (classes, main = -2) => {
    const entries = Object.entries(classes);
    const registry = entries.map(
      ([rid, name]) => `\n  - rid: ${rid}\n    type: {class: ${name}, ns: , asm: Game}\n    data:\n      power: 1`,
    );
    return asset(
      `main:\n  rid: ${main}\n${list(entries.map(([rid]) => `rid: ${rid}`))}\nreferences:\n  version: 2\n  RefIds:${registry.join("")}`,
    );
  };

  test("merge by their ids", () => {
    const merged = mergeTexts(text({ 1: "Run" }), text({ 1: "Run", 2: "Jump" }), text({ 1: "Run", 3: "Swim" }));
    expect(merged).toMatchObject({ conflicts: [], text: text({ 1: "Run", 2: "Jump", 3: "Swim" }) });
  });

  test("are not doubled, and not used after their removal", () => {
    const doubled = mergeTexts(text({ 1: "Run" }), text({ 1: "Run", 2: "Jump" }), text({ 1: "Run", 3: "Jump" }));
    expect(doubled.conflicts).toMatchObject([{ kind: "list" }]);
    const both = { 1: "Run", 2: "Jump" };
    const removed = mergeTexts(text(both), text({ 1: "Run" }), text(both, 2));
    expect(removed).toMatchObject({ conflicts: [{ kind: "object" }], text: text({ 1: "Run" }) });
  });
});

describe("bytes that neither side changed stay", () => {
  const text = (a, b, long = `long: 'one\n  two'`) =>
    asset(`a: ${a}\n# A comment\nempty: \n${long}\nname: "\\u30B2 ゲ"\nb: ${b}`);
  test.each([
    ["as Unity writes them", (one) => Buffer.from(one)],
    ["with a byte-order mark and Windows' line ends", (one) => Buffer.from(`\ufeff${one.replaceAll("\n", "\r\n")}`)],
    [
      "with mixed line ends",
      (one) => Buffer.from(one.replace(/(empty: |%YAML 1.1)\n/g, "$1\r\n").replace(/^(%YAML 1.1)\r/, "$1")),
    ],
    ["in UTF-16", (one) => Buffer.from(`\ufeff${one}`, "utf16le")],
    ["with no last line end", (one) => Buffer.from(one.trimEnd())],
  ])("%s", (_, save) => {
    expect(mergeTexts(save(text(0, 0)), save(text(1, 0)), save(text(0, 2))).bytes).toEqual(save(text(1, 2)));
  });

  test("and rewrapping gives way to a change", () => {
    const merged = mergeTexts(text(0, 0), text(0, 0, "long: one two"), text(0, 0, "long: three"));
    expect(merged).toMatchObject({ conflicts: [], text: text(0, 0, "long: three") });
  });
});

describe("a value of one's own", () => {
  const settle = (values, value) => mergeChoosing(...values.map((one) => asset(`field: ${one}\nlast: 0`)), { value });

  test.each([
    [["1", "2", "3"], 2.5, "2.5"],
    [["a", "b", "c"], "x: y\nz", "'x: y\n\n  z'"],
    [["{x: 0, y: 0}", "{x: 1, y: 0}", "{x: 0, y: 1}"], { y: 1, x: 1 }, "{x: 1, y: 1}"],
    [["a", "b", "c"].map(reference), null, "{fileID: 0}"],
  ])("is written as Unity would: %j", (values, value, written) => {
    expect(settle(values, value).text).toBe(asset(`field: ${written}\nlast: 0`));
  });

  test("must fit the field, and point at something", () => {
    expect(() => settle(["1", "2", "3"], "fast")).toThrow("field takes a number.");
    expect(() => settle(["{x: 0}", "{x: 1}", "{x: 2}"], 5)).toThrow("field takes an object with the keys x.");
    expect(settle(["a", "b", "c"].map(reference), { fileID: "77" }).unsound).toContain("would refer to fileID 77");
  });

  test("settles an override", () => {
    const { texts, after } = versions(overrides({ "8 coins": 2 }), overrides({ "8 coins": 3 }));
    expect(mergeChoosing(...texts, { value: 5 }).text).toBe(after(overrides({ "8 coins": 5 })));
  });
});

test("a file that both sides added is one conflict", () => {
  expect(mergeTexts("", asset("a: 1"), asset("b: 1"))).toMatchObject({
    conflicts: [{ kind: "file" }],
    text: asset("a: 1"),
  });
});
