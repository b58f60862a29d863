import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { objectId } from "../../src/scene/object-id.ts";
import { cli, startRest } from "../support/entrances.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import {
  asset,
  behaviour,
  component,
  external,
  gameObject,
  guidOf,
  instance,
  nested,
  sceneRoots,
  stripped,
  tree,
  unityYaml,
  yamlAsset,
} from "./fixtures.ts";

const lamp = "Assets/Lamp.prefab";
const room = "Assets/Room.prefab";
const variant = "Assets/Dark Room.prefab";
const model = "Assets/Tree.fbx";
const big = -8679921383154817000n;
const modelRoot = 919132149155446097n;

const legacyPrefab = `--- !u!1001 &100100000
Prefab:
  m_ParentPrefab: {fileID: 0}
  m_IsPrefabParent: 1
--- !u!1 &100000
GameObject:
  m_PrefabInternal: {fileID: 100100000}
  m_Component:
  - 4: {fileID: 400000}
  m_Name: Old
--- !u!4 &400000
Transform:
  m_GameObject: {fileID: 100000}
  m_Children: []
  m_Father: {fileID: 0}
`;
const legacyInstance = (id) => `--- !u!1001 &${id}
Prefab:
  m_Modification:
    m_TransformParent: {fileID: 0}
    m_Modifications: []
  m_ParentPrefab: ${external("Assets/Old.prefab", 100100000)}
  m_IsPrefabParent: 0
`;

/** Each prefab holds `copies` instances of the one before it. */
const chain = (name, length, copies) =>
  Object.assign(
    yamlAsset(`Assets/${name}0.prefab`, gameObject(1, "Leaf")),
    ...Array.from({ length }, (_, level) => {
      const inner = Array.from({ length: copies }, (_, at) =>
        instance(100 + at, `Assets/${name}${level}.prefab`, { parent: 2 }),
      );
      return yamlAsset(`Assets/${name}${level + 1}.prefab`, gameObject(1, "Branch"), ...inner);
    }),
  );

const unreadable = {
  "Assets/Binary.prefab": ["\0\0\0\x16", "binary", 1],
  "Assets/Empty.prefab": ["", "empty", 1],
  "Assets/Pointer.prefab": ["version https://git-lfs.github.com/spec/v1\n", "LFS pointer", 1],
  "Assets/Merged.prefab": [unityYaml("<<<<<<< HEAD\n"), "merge.conflict", 3],
};

const files = {
  ...asset("Assets/Flicker.cs"),
  ...asset(model),
  ...yamlAsset(
    lamp,
    gameObject(big, "Lamp", { children: [21, 11], components: [5, 6] }),
    component("Light", 5, big),
    behaviour("Assets/Flicker.cs", 6, big),
    gameObject(10, "Shade", { parent: big + 1n, children: [31] }),
    gameObject(20, "Bulb", { parent: big + 1n }),
    gameObject(30, "Tassel", { parent: 11 }),
  ),
  ...yamlAsset(
    room,
    gameObject(1, "Room", { children: [nested(7000, big + 1n), 4] }),
    gameObject(3, "Floor", { parent: 2, rect: true }),
    instance(7000, lamp, {
      parent: 2,
      overrides: [
        [big, "m_Name", "Desk Lamp"],
        [0, "m_Name", "Stale"],
        [999, "m_Name", "Stale"],
      ],
    }),
    stripped("Transform", nested(7000, big + 1n), 7000, lamp, big + 1n),
  ),
  ...yamlAsset(
    variant,
    instance(50_000, room, {
      overrides: [
        [1, "m_Name", "Dark Room"],
        [nested(7000, 20), "m_IsActive", 0],
      ],
      removed: [nested(7000, 10), 12345],
      removedComponents: [nested(7000, 5)],
    }),
  ),
  ...yamlAsset(
    "Assets/シーン.unity",
    gameObject(100, '"\\u6249"'),
    gameObject(200, "Last", { parent: 900 }),
    gameObject(210, "First", { parent: 900 }),
    instance(300, variant, {
      overrides: [[nested(50_000, nested(7000, 20)), "m_Name", "Dead Bulb"]],
      added: [
        [nested(50_000, 2), 0, 211],
        [nested(50_000, 2), -1, 201],
      ],
    }),
    stripped("Transform", 900, 300, variant, nested(50_000, 2)),
    stripped("GameObject", 901, 300, variant, nested(50_000, 1)),
    component("BoxCollider", 902, 901),
    component("MonoBehaviour", 903, 901, "m_Script: {fileID: 0}"),
    sceneRoots(300, 101),
  ),
  ...yamlAsset(
    "Assets/Ordered.unity",
    gameObject(10, "C", { rootOrder: 10 }),
    gameObject(20, "A", { rootOrder: 0 }),
    instance(30, "Assets/Old.prefab", { overrides: [[400000, "m_RootOrder", 2]] }),
  ),
  ...yamlAsset("Assets/Old.prefab", legacyPrefab),
  ...yamlAsset(
    "Assets/Legacy.unity",
    legacyInstance(1),
    legacyInstance(2),
    gameObject(10, "In Full").replace("m_PrefabInstance: {fileID: 0}", "m_PrefabInternal: {fileID: 2}"),
  ),
  ...yamlAsset(
    "Assets/Sources.unity",
    instance(10, model, {
      overrides: [
        [55, "m_Name", "Branch"],
        [modelRoot, "m_Name", "Oak"],
      ],
    }),
    stripped("Transform", 11, 10, model, 777),
    gameObject(12, "Nest", { parent: 11 }),
    instance(20, "Assets/Gone.prefab", { overrides: [[5, "m_Name", "Rig"]] }),
    ...Object.keys(unreadable).map((path, at) => instance(30 + at, path)),
  ),
  ...Object.assign({}, ...Object.entries(unreadable).map(([path, [content]]) => asset(path, content))),
  ...yamlAsset(
    "Assets/Damaged.unity",
    gameObject(10, "Orphan", { parent: 404, components: [405] }),
    gameObject(20, "Hen", { parent: 31, children: [31, 406] }),
    gameObject(30, "Egg", { parent: 21, children: [21] }),
    component("Light", 30, 10),
  ),
  ...yamlAsset("Assets/A.prefab", gameObject(1, "A"), instance(5, "Assets/B.prefab", { parent: 2 })),
  ...yamlAsset("Assets/B.prefab", instance(5, "Assets/A.prefab")),
  ...chain("Deep", 70, 1),
  ...chain("Wide", 12, 90),
  ...yamlAsset(
    "Assets/Rope.unity",
    ...Array.from({ length: 4100 }, (_, at) => gameObject(10 + 2 * at, "Link", { parent: at && 9 + 2 * at })),
  ),
  ...yamlAsset(
    "Assets/Names.unity",
    gameObject(10, "Menu", { children: [21, 31, 41] }),
    gameObject(20, "Open/Close", { parent: 11, children: [51] }),
    gameObject(30, "Twin", { parent: 11, active: 0, children: [61] }),
    gameObject(40, "Twin", { parent: 11 }),
    gameObject(50, "environment", { parent: 21 }),
    gameObject(60, "Asleep", { parent: 31 }),
    gameObject(70, '"Fake\\nCamera #aaaaaaaaaaa [Camera]"'),
    gameObject(80, "'  Indented '"),
    gameObject(90, '"Line\\u2028Two"'),
    gameObject(100, ""),
  ),
};

let project;
let server;
const hierarchy = (scene, args) => server.result("get_hierarchy", { scene, ...args });
const errorOf = async (scene, args) => (await server.call("get_hierarchy", { scene, ...args })).error;

beforeAll(async () => {
  project = makeProject(files);
  server = await startRest(project);
});
afterAll(() => server.close());

describe("prefabs", () => {
  test("a nested prefab stands where m_Children puts it, with its name override", async () => {
    const result = await hierarchy(room);
    expect(tree(result)).toEqual(["Room", " Desk Lamp", "  Bulb", "  Shade", "   Tassel", " Floor"]);
    expect(result.nodes[1]).toMatchObject({ prefab: lamp, components: ["Transform", "Light", "Flicker"] });
    expect(result.nodes[5].components).toEqual(["RectTransform"]);
  });

  test("a scene adds to a variant that removes from a prefab nested in its base", async () => {
    const result = await hierarchy("シーン");
    expect(tree(result)).toEqual(["Dark Room", " First", " Desk Lamp", "  Dead Bulb", " Floor", " Last", "扉"]);
    expect(result).toMatchObject({ source: "files", totalObjects: 7, warnings: [] });
    const [root, , deskLamp, bulb] = result.nodes;
    expect(root).toMatchObject({ prefab: variant, components: ["Transform", "BoxCollider", "(missing script)"] });
    expect(deskLamp).toMatchObject({ prefab: lamp, components: ["Transform", "Flicker"] });
    const key = nested(300, nested(50_000, nested(7000, 20)));
    expect(bulb).toMatchObject({ active: false, id: objectId(guidOf("Assets/シーン.unity"), String(key)) });
  });

  test("a negative fileID counts as unsigned in an id", async () => {
    expect((await hierarchy(guidOf(lamp))).nodes[0].id).toBe(objectId(guidOf(lamp), String(2n ** 64n + big)));
  });

  test("m_RootOrder orders the roots of an older scene, an instance's by its override", async () => {
    expect(tree(await hierarchy("Ordered"))).toEqual(["A", "Old", "C"]);
  });

  test("a legacy instance is expanded, unless its objects are written out", async () => {
    const { nodes } = await hierarchy("Legacy");
    expect(nodes.map(({ name, prefab }) => [name, prefab])).toEqual([
      ["Old", "Assets/Old.prefab"],
      ["In Full", "Assets/Old.prefab"],
    ]);
  });

  test("a source that can't be read is one marked node", async () => {
    const { nodes, warnings } = await hierarchy("Sources");
    expect(nodes.map(({ name, depth, unreadable }) => [name, depth, unreadable])).toEqual([
      ["Oak", 0, "model"],
      ["Nest", 1, undefined],
      ["Rig", 0, "not on disk"],
      ["Binary", 0, "binary"],
      ["Empty", 0, "empty file"],
      ["Pointer", 0, "LFS pointer"],
      ["Merged", 0, "merge conflict"],
    ]);
    expect(nodes[0].id).toBe(objectId(guidOf("Assets/Sources.unity"), String(nested(10, modelRoot))));
    expect(warnings).toHaveLength(4);
  });
});

describe("bad input", () => {
  test.each(Object.entries(unreadable))("%s is refused with file, line and cause", async (path, [, cause, line]) => {
    const { code, message } = await errorOf(path);
    expect(code).toBe("UNREADABLE_FILE");
    expect(message).toMatch(new RegExp(`^${path}:${line}: .*${cause}`));
  });

  test("dangling, looping and repeated fileIDs hide no object, and each is warned of", async () => {
    const result = await hierarchy("Damaged");
    expect(tree(result)).toEqual(["Orphan", "Hen", " Egg"]);
    expect(result.warnings).toEqual(
      [/second object has the fileID 30/, /component 405/, /parent 404/, /own ancestor/].map((cause) =>
        expect.stringMatching(new RegExp(`^Assets/Damaged.unity:\\d+: .*${cause.source}`)),
      ),
    );
  });

  test.each([
    ["Assets/A.prefab", "UNREADABLE_FILE", /cycle: Assets\/A.prefab > Assets\/B.prefab > Assets\/A.prefab/],
    ["Deep70", "LIMIT_EXCEEDED", /limit of 64/],
    ["Wide12", "LIMIT_EXCEEDED", /Wide3.prefab expands to/],
    ["Rope", "LIMIT_EXCEEDED", /limit of 4096/],
    ["Assets/Flicker.cs", "INVALID_ARGUMENT", /neither a scene nor a prefab/],
    ["Untitled", "ASSET_NOT_FOUND", /Untitled/],
  ])("%s is refused", async (scene, code, message) => {
    expect(await errorOf(scene)).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test("the nesting limit is the same whatever is cached", async () => {
    expect((await hierarchy("Deep64", { maxDepth: 0 })).totalObjects).toBe(65);
    expect((await errorOf("Deep65")).code).toBe("LIMIT_EXCEEDED");
  });

  test("no bad file fails a search of all files", async () => {
    const { objects, warnings } = await server.result("find_game_objects", { name: "Tassel", everywhere: true });
    expect(objects.map(({ scene }) => scene)).toEqual([lamp, room]);
    for (const path of [...Object.keys(unreadable), "Assets/A.prefab", "Assets/Wide12.prefab", "Assets/Rope.unity"]) {
      expect(
        warnings.filter((warning) => warning.startsWith(`Not searched: ${path}`) || warning.includes(`cycle: ${path}`)),
      ).toHaveLength(1);
    }
  });

  test("no name can pass for another line, a depth or an id", async () => {
    const { stdout } = await cli(["get-hierarchy", "--project", project, "--scene", "Names", "--max-depth", "0"]);
    expect(
      stdout
        .replace(/ #[a-z]{11}(?= \+|$)/gm, "")
        .split("\n")
        .slice(1, 6),
    ).toEqual(["Menu +5", '"Fake\\nCamera #aaaaaaaaaaa [Camera]"', '"  Indented "', '"Line\\u2028Two"', '""']);
  });
});

describe("choosing what to show", () => {
  test("maxDepth 0 gives the roots, and counts the rest", async () => {
    const { nodes, totalObjects } = await hierarchy(room, { maxDepth: 0 });
    expect(nodes).toMatchObject([{ name: "Room", depth: 0, hidden: 5 }]);
    expect(totalObjects).toBe(6);
  });

  test("an inactive object leaves with its descendants", async () => {
    const result = await hierarchy("Names", { root: "Menu", includeInactive: false });
    expect(tree(result)).toEqual(["Menu", " Open/Close", "  environment", " Twin"]);
    expect(result.totalObjects).toBe(10);
  });

  test.each(["Menu/Open/Close", "/Menu/Open/Close", "Open/Close", "Close"])("root may be the path %s", async (root) => {
    expect(tree(await hierarchy("Names", { root }))).toEqual(["Open/Close", " environment"]);
  });

  test("a name that has the form of an id is still a name", async () => {
    expect(tree(await hierarchy("Names", { root: "environment" }))).toEqual(["environment"]);
  });

  test("an ambiguous path gives ids, each of which is enough without a scene", async () => {
    const { code, candidates } = await errorOf("Names", { root: "Twin" });
    expect([code, candidates.length]).toEqual(["AMBIGUOUS", 2]);
    expect(tree(await hierarchy(undefined, { root: candidates[0].split(" ")[0] }))).toEqual(["Twin", " Asleep"]);
  });

  test("an unknown path names the nearest, and an id that is gone is stale", async () => {
    expect(await errorOf("Names", { root: "Menu/Twim" })).toMatchObject({
      code: "OBJECT_NOT_FOUND",
      message: expect.stringContaining("is Twin"),
    });
    const gone = objectId(guidOf("Assets/Names.unity"), "404");
    for (const root of [gone, `#${gone}`]) {
      for (const scene of ["Names", undefined]) expect((await errorOf(scene, { root })).code).toBe("STALE_ID");
    }
  });

  test("an id that two objects have finds neither", async () => {
    writeFiles(project, yamlAsset("Assets/Clash.unity", gameObject(nested(64, 10), "Own"), instance(64, lamp)));
    const root = objectId(guidOf("Assets/Clash.unity"), String(nested(64, 10)));
    expect((await hierarchy("Clash")).totalObjects).toBe(5);
    expect((await errorOf(undefined, { root })).code).toBe("AMBIGUOUS");
  });
});

describe("when files change", () => {
  test("an edit, a removal and a return of a source show at once in what uses it", async () => {
    const part = "Assets/Part.prefab";
    writeFiles(project, {
      ...yamlAsset("Assets/Whole.prefab", instance(8, part)),
      ...yamlAsset("Assets/User.unity", instance(9, "Assets/Whole.prefab")),
    });
    for (const name of ["One", "Two"]) {
      expect(tree(await hierarchy("User"))).toEqual(["Missing Prefab"]);
      for (const version of [`${name} A`, `${name} B`]) {
        writeFiles(project, yamlAsset(part, gameObject(1, version)));
        expect(tree(await hierarchy("User"))).toEqual([version]);
      }
      rmSync(join(project, part));
    }
  });

  test("a cursor is refused once its list has changed", async () => {
    const save = (...ids) =>
      writeFiles(project, yamlAsset("Assets/Paged.unity", ...ids.map((id) => gameObject(id, `N${id}`))));
    save(10, 20, 30);
    const { nextCursor: cursor } = await hierarchy("Paged", { limit: 2 });
    expect(tree(await hierarchy("Paged", { cursor }))).toEqual(["N30"]);
    save(20, 30, 40);
    expect(await errorOf("Paged", { cursor })).toMatchObject({
      code: "INVALID_ARGUMENT",
      message: expect.stringContaining("changed"),
    });
    expect((await errorOf("Paged", { cursor: "2" })).code).toBe("INVALID_ARGUMENT");
  });
});

test("the default scene is the last open, else the first built, else the only one", async () => {
  const root = makeProject();
  const own = await startRest(root);
  const shown = async (changes) => {
    writeFiles(root, changes);
    const { result, error } = await own.call("get_hierarchy");
    return result ? result.nodes.map(({ name, scene }) => scene ?? name) : [error.code, ...(error.candidates ?? [])];
  };
  const scene = (name) => yamlAsset(`Assets/${name}.unity`, gameObject(1, name));
  const built = (name, enabled) =>
    `  - enabled: ${enabled}\n    path: Assets/Moved.unity\n    guid: ${guidOf(`Assets/${name}.unity`)}\n`;
  const setup = (name, isLoaded) => `- path: Assets/${name}.unity\n  isLoaded: ${isLoaded}\n`;
  try {
    expect(await shown({})).toEqual(["ASSET_NOT_FOUND"]);
    expect(await shown(scene("A"))).toEqual(["A"]);
    expect(await shown({ ...scene("B"), ...scene("C") })).toEqual([
      "AMBIGUOUS",
      "Assets/A.unity",
      "Assets/B.unity",
      "Assets/C.unity",
    ]);
    const settings = unityYaml("--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n", built("A", 0), built("B", 1));
    expect(await shown({ "ProjectSettings/EditorBuildSettings.asset": settings })).toEqual(["B"]);
    const setups = `sceneSetups:\n${setup("C", 1)}${setup("Gone", 1)}${setup("B", 0)}${setup("A", 1)}`;
    expect(await shown({ "Library/LastSceneManagerSetup.txt": setups })).toEqual(["Assets/C.unity", "Assets/A.unity"]);
  } finally {
    await own.close();
  }
});
