import { describe, expect, test } from "vitest";
import { ProjectFolders } from "../../src/common/folders.ts";
import { noProject } from "../../src/project/diff/catalog-at.ts";
import { compareVersions } from "../../src/project/diff/compare-file.ts";
import { AssetIndex } from "../../src/project/index/asset-index.ts";
import { outOfOrder } from "../../src/scene/diff/documents.ts";
import { explained } from "../../src/scene/diff/findings.ts";
import { fileBody } from "../../src/scene/diff/text.ts";
import {
  asset,
  behaviour,
  component,
  document,
  external,
  gameObject,
  instance,
  largeScene,
  sceneRoots,
  stripped,
  unityYaml,
  yamlAsset,
} from "../scenes/fixtures.ts";
import { makeProject } from "../support/project.ts";

function compare(old, fresh, { path = "Assets/A.unity", catalog = noProject, unfold } = {}) {
  const version = (text) => ({ path, catalog, bytes: Buffer.from(Array.isArray(text) ? unityYaml(...text) : text) });
  const comparison = compareVersions(version(old), version(fresh), { unfold });
  if (comparison.notCompared) return comparison;
  const changes = comparison.findings.map((finding) => explained(finding, 10));
  return { ...comparison, changes, lines: fileBody({ ...comparison, changes }) };
}

const withScript = (...fields) => [gameObject(10, "A", { components: [12] }), behaviour("S.cs", 12, 10, ...fields)];
const withLight = (...fields) => [gameObject(10, "A", { components: [12] }), component("Light", 12, 10, ...fields)];

describe("the hierarchy", () => {
  test("a deleted object stands for what went with it, and not for what was moved out first", () => {
    const old = [
      gameObject(10, "Room", { children: [21, 31] }),
      gameObject(20, "Lamp", { parent: 11, components: [22] }),
      component("Light", 22, 20),
      gameObject(30, "Door", { parent: 11, children: [41] }),
      gameObject(40, "Knob", { parent: 31 }),
    ];
    const { lines, tree } = compare(old, [gameObject(30, "Door")]);
    expect(lines).toEqual([
      "- Room [Transform], with 1 object below it",
      "Door",
      "  moved: Room → /",
      "- Room/Door/Knob [Transform]",
    ]);
    expect(tree().map(({ name, depth, mark }) => [name, depth, mark])).toEqual([
      ["Room", 0, "deleted"],
      ["Lamp", 1, "deleted"],
      ["Door", 0, undefined],
      ["Knob", 1, "deleted"],
    ]);
  });

  test("only the sibling that moved is reordered, by whichever field the file keeps the order in", () => {
    const named = (order, make) =>
      [..."ABC"].map((name, at) => gameObject(10 * (at + 1), name, make(order.indexOf(name))));
    const ids = (order) => [...order].map((name) => 10 * "ABC".indexOf(name) + 11);
    const byIndex = (order) => named(order, (rootOrder) => ({ rootOrder }));
    const byRoots = (order) => [...named(order, () => ({})), sceneRoots(...ids(order))];
    for (const form of [byIndex, byRoots])
      expect(compare(form("ABC"), form("CAB")).lines).toEqual(["C", "  reordered: index 2 → 0"]);
    expect(compare(byIndex("CAB"), byRoots("CAB")).changes).toEqual([]);
    expect(compare(byIndex("CAB"), byRoots("ABC")).lines).toEqual(["C", "  reordered: index 0 → 2"]);
  });

  test("components are added, removed and reordered, and two of a type are told apart", () => {
    const object = (...ids) => [
      gameObject(10, "A", { components: ids }),
      ...ids.map((id) => component("BoxCollider", id, 10, `m_Size: ${id}`)),
    ];
    expect(compare(object(12), object(12, 13)).lines).toEqual(["A", "  + BoxCollider[1]", "    m_Size 13"]);
    expect(compare(object(12, 13), object(12)).lines).toEqual(["A", "  - BoxCollider[1]"]);
    expect(compare(object(12, 13), object(13, 12)).changes).toMatchObject([
      { kind: "reordered", fileId: "13", old: "2", new: "1" },
    ]);
  });

  test("a child that only drops out of its parent's list is shown, since that is damage", () => {
    const child = gameObject(20, "B", { parent: 11 });
    const { changes } = compare([gameObject(10, "A", { children: [21] }), child], [gameObject(10, "A"), child]);
    expect(changes).toMatchObject([{ kind: "changed", property: "m_Children", old: "1 item", new: "0 items" }]);
  });
});

describe("values", () => {
  test("a list that grew shows the element that came, not all that shifted", () => {
    const list = (...items) => withScript("items:", ...items.map((item) => `- ${item}`));
    expect(compare(list("a", "b", "c"), list("new", "a", "b", "d")).lines.slice(1)).toEqual([
      expect.stringMatching(/ items: 3 items → 4 items$/),
      "    + [0]: new",
      "    [3]: c → d",
    ]);
  });

  test("references to two objects of one name don't look the same", () => {
    const pointing = (id) => [...withScript(`target: {fileID: ${id}}`), gameObject(20, "B"), gameObject(30, "B")];
    expect(compare(pointing(20), pointing(30)).changes).toMatchObject([{ old: "B (fileID 20)", new: "B (fileID 30)" }]);
  });

  test("a material's properties are matched by name, and a colour comes whole", () => {
    const material = (...colors) => [
      document(
        "Material",
        2100000,
        "m_Name: M",
        "m_SavedProperties:",
        "  m_Colors:",
        ...colors.map((it) => `  - ${it}`),
      ),
    ];
    const { lines, changes } = compare(
      material("_Tint: {r: 1, g: 0, b: 0, a: 1}"),
      material("_Glow: {r: 0, g: 0, b: 1, a: 1}", "_Tint: {r: 1, g: 1, b: 0, a: 0}"),
      { path: "M.mat" },
    );
    expect(lines).toEqual(["M", "  _Glow: (none) → (0, 0, 1, 1)", "  _Tint.g: 0 → 1, .a: 1 → 0"]);
    expect(changes[1]).toMatchObject({ oldColor: "#ff0000ff", newColor: "#ffff0000" });
  });

  test("the difference in a very long value stays in sight", () => {
    const data = (middle) => withScript(`data: ${"a".repeat(50_000)}${middle}${"b".repeat(50_000)}`);
    const { lines } = compare(data("OLD"), data("NEW"));
    expect(lines[1]).toMatch(/aOLDb.* → .*aNEWb/);
    expect(lines[1].length).toBeLessThan(400);
  });

  test("import settings are compared, and their dictionaries are never taken for new fields", () => {
    const meta = (size, ...more) =>
      [
        "guid: 1",
        "TextureImporter:",
        `  maxTextureSize: ${size}`,
        "  spriteSheet:",
        "    nameFileIdTable:",
        "      a: 1",
        ...more,
      ].join("\n");
    const { lines } = compare(meta(512), meta(2048, "      b: 2", "  swizzle: 50462976", "labels:", "- Hero"), {
      path: "A.png.meta",
    });
    expect(lines).toEqual([
      "Folded: 1 field of another Unity or script version (TextureImporter.swizzle).",
      "TextureImporter",
      "  maxTextureSize: 512 → 2048",
      "  spriteSheet.nameFileIdTable.b: (none) → 2",
      "  labels: (none) → [Hero]",
    ]);
  });
});

describe("folding", () => {
  test("reordered documents, new wrapping and new line ends are counted", () => {
    const [object, script] = withScript(`asset: ${external("X.mat", 2100000)}`);
    expect(compare([object, script], [script, object])).toMatchObject({
      changes: [],
      folded: { reorderedDocuments: 1 },
    });
    const wrapped = [object, script.replaceAll(", type", ",\n    type")];
    expect(compare([object, script], wrapped)).toMatchObject({ changes: [], folded: { rewritten: 1 } });
    const windows = unityYaml(object, script).replaceAll("\n", "\r\n");
    expect(compare([object, script], windows)).toMatchObject({ changes: [], folded: { rewritten: 1 } });
  });

  test("the fields of another Unity version are counted and named, and listed on request", () => {
    const versions = [withLight("serializedVersion: 10", "m_Old: 1"), withLight("serializedVersion: 11", "m_New: 3")];
    expect(compare(...versions)).toMatchObject({
      changes: [],
      folded: { versionFields: 3 },
      versionFields: ["Light.serializedVersion", "Light.m_New", "Light.m_Old"],
    });
    expect(compare(...versions, { unfold: true }).changes).toHaveLength(3);
  });

  test("a new field that somebody has set is never folded", () => {
    const { changes, folded } = compare(withScript(), withScript("unused: 0", "speed: 5"));
    expect([changes.map(({ property }) => property), folded.versionFields]).toEqual([["speed"], 1]);
    expect(compare(withLight(), withLight("m_Cookie: {fileID: 10}")).changes).toMatchObject([{ old: null, new: "A" }]);
    const settings = (...keys) => [document("Material", 1, "defines:", ...keys.map((key) => `  ${key}: X`))];
    expect(compare(settings("Android"), settings("Android", "iPhone")).changes).toMatchObject([
      { property: "defines.iPhone" },
    ]);
  });

  test("a script's new field is folded where several objects got it with one value", () => {
    const objects = (...fields) =>
      fields.flatMap((field, at) => [
        gameObject(10 + 10 * at, "A", { components: [12 + 10 * at] }),
        behaviour("S.cs", 12 + 10 * at, 10 + 10 * at, field),
      ]);
    const old = objects("a: 0", "a: 0", "a: 0");
    const gaining = (...speeds) => compare(old, objects(...speeds.map((speed) => `a: 0\n  speed: ${speed}`)));
    expect(gaining(5, 5, 5)).toMatchObject({ changes: [], folded: { versionFields: 3 } });
    expect(gaining(5, 5, 6).changes).toHaveLength(3);
  });

  test("a file that can't be read says which version and why", () => {
    const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    expect(compare(pointer, withLight()).notCompared).toMatch(/^in the old version, .*LFS pointer/);
    expect(compare(withLight(), `${unityYaml(...withLight())}<<<<<<< HEAD\n`).notCompared).toMatch(
      /^in the new version, line \d+, .*conflict/,
    );
  });
});

describe("prefab instances", () => {
  const lamp = "Assets/Lamp.prefab";
  const placed = (options, ...more) => [
    instance(500, lamp, { ...options, overrides: [[10, "m_Name", "Desk Lamp"], ...(options.overrides ?? [])] }),
    ...more,
  ];

  test("an override is shown on the object that it changes, against the prefab's value", async () => {
    const root = makeProject({
      ...yamlAsset(
        lamp,
        gameObject(10, "Lamp", { children: [21] }),
        gameObject(20, "Bulb", { parent: 11, components: [22] }),
        component(
          "Light",
          22,
          20,
          "m_Color: {r: 1, g: 1, b: 1, a: 1}",
          `m_Cookie: ${external("Assets/C.mat", 2100000)}`,
        ),
      ),
      ...asset("Assets/C.mat"),
    });
    const catalog = await AssetIndex.open(new ProjectFolders(root));
    const linesFor = (old, fresh) => compare(placed(old), placed(fresh), { catalog }).lines;
    const overrides = [
      [22, "m_Color.r", 0],
      [22, "m_Cookie", ""],
      [20, "m_Name", "Glow"],
    ];
    expect(linesFor({}, { overrides })).toEqual([
      "Desk Lamp/Glow",
      "  renamed (new override): Bulb → Glow",
      "  Light m_Color.r (new override): 1 → 0",
      "  Light m_Cookie (new override): Assets/C.mat → None",
    ]);
    expect(compare(placed({ overrides }), placed({}), { catalog }).changes).toContainEqual(
      expect.objectContaining({
        override: "removed",
        old: "0",
        new: "1",
        oldColor: "#00ffffff",
        newColor: "#ffffffff",
      }),
    );
    expect(linesFor({}, { removedComponents: [22] })).toEqual(["Desk Lamp/Bulb", "  - Light (new override)"]);
    expect(linesFor({}, { removed: [20] })).toEqual(["- Desk Lamp/Bulb (new override)"]);
    expect(linesFor({ removed: [20] }, {})).toEqual(["+ Desk Lamp/Bulb (override removed)"]);
    await catalog.close();
  });

  test("with the source absent, it is shown on the instance, and no old value is made up", () => {
    expect(compare(placed({}), placed({ overrides: [[22, "m_Range", 5]] })).lines).toEqual([
      "Desk Lamp",
      "  fileID 22 m_Range (new override): (the prefab's) → 5",
    ]);
    const added = placed({}, stripped("GameObject", 600, 500, lamp, 10), component("Light", 601, 600));
    expect(compare(placed({}), added).lines).toEqual(["Desk Lamp", "  + Light"]);
  });
});

describe("seeded properties", () => {
  const randomFrom = (seed) => {
    let state = seed;
    return (below) => {
      state = (Math.imul(state, 1103515245) + 12345) >>> 0;
      return (state >>> 8) % below;
    };
  };

  test("random edits are all found, and nothing else, however the documents are shuffled", () => {
    const old = largeScene(150, { roots: 4, breadth: 3 });
    for (let seed = 1; seed <= 30; seed++) {
      const random = randomFrom(seed);
      const [header, ...documents] = old.split(/(?=^--- )/m);
      const expected = [];
      for (const [at, text] of documents.entries()) {
        const [, fileId, type] = /&(\d+)\n(\w+)/.exec(text);
        const property = { GameObject: "m_Layer", Transform: "m_LocalScale.y", BoxCollider: "m_Enabled" }[type];
        if (random(20) > 0) continue;
        documents[at] = text.replace(/(m_Layer: |m_LocalScale: \{x: 1, y: |m_Enabled: )\d/, "$17");
        expected.push(`${fileId} ${property} 7`);
      }
      for (let moves = random(seed * 10); moves > 0; moves--) {
        documents.splice(random(documents.length), 0, ...documents.splice(random(documents.length), 1));
      }
      const { changes } = compare(old, header + documents.join(""));
      expect(changes.map((it) => `${it.fileId} ${it.property} ${it.new}`).sort(), `seed ${seed}`).toEqual(
        expected.sort(),
      );
    }
  });

  test("what stays in order is a longest ascending run", () => {
    const longest = (numbers) =>
      Math.max(
        0,
        ...numbers.reduce(
          (best, number) => best.concat(1 + Math.max(0, ...best.filter((_, at) => numbers[at] < number))),
          [],
        ),
      );
    for (let seed = 1; seed <= 100; seed++) {
      const random = randomFrom(seed);
      const numbers = [...new Set(Array.from({ length: random(20) }, () => random(50)))];
      const movers = outOfOrder(numbers);
      const kept = numbers.filter((_, at) => !movers.includes(at));
      expect(kept).toEqual(kept.toSorted((a, b) => a - b));
      expect(kept).toHaveLength(longest(numbers));
    }
  });
});
