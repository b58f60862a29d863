import { expect, test } from "vitest";
import { objectId } from "../../src/scene/object-id.ts";
import {
  asset,
  component,
  external,
  gameObject,
  guidOf,
  instance,
  nested,
  sceneRoots,
  stripped,
  tree,
  yamlAsset,
} from "./fixtures.ts";
import { big, lamp, lampAndRoom, room, serveFiles, unreadable, unreadableFiles } from "./hierarchy-fixtures.ts";

const variant = "Assets/Dark Room.prefab";
const model = "Assets/Tree.fbx";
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

const { hierarchy } = await serveFiles({
  ...lampAndRoom,
  ...unreadableFiles,
  ...asset(model),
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
});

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
