import { expect, test } from "vitest";
import { objectId } from "../../src/scene/object-id.ts";
import { startRest } from "../support/entrances.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import { gameObject, guidOf, instance, nested, tree, unityYaml, yamlAsset } from "./fixtures.ts";
import { lamp, lampAndRoom, names, room, serveFiles } from "./hierarchy-fixtures.ts";

const { project, hierarchy, errorOf } = await serveFiles({ ...lampAndRoom, ...names });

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
