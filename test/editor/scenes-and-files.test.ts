import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { openProject } from "./suite.ts";

const main = "Assets/Scenes/Main.unity";
const menu = "Assets/Scenes/Menu.unity";
let project;
const read = (path) => readFileSync(join(project.root, path), "utf8");
const open = async () =>
  (await project.result("ping")).editor.scenes.map(
    ({ path, active, dirty }) => `${path}${active ? " active" : ""}${dirty ? " dirty" : ""}`,
  );

async function names(scene) {
  const { source, nodes } = await project.result("get_hierarchy", { scene, maxDepth: 0 });
  expect(source).toBe("editor");
  return nodes.map(({ name }) => name);
}

beforeAll(async () => {
  project = await openProject();
  await project.result("open_scene", { path: main });
});
afterAll(() => project.close());

test("what only we left unsaved is saved when its scene is replaced", async () => {
  await project.result("create_game_object", { name: "Ours" });
  expect((await project.result("open_scene", { path: "Menu" })).saved).toEqual([main]);
  await project.result("open_scene", { path: main });
  expect(await names(main)).toContain("Ours");
});

test("an untitled scene is saved only under a new path", async () => {
  await project.result("new_scene");
  await project.result("create_game_object", { name: "Sketch" });
  const codeOf = async (tool, args) => (await project.call(tool, args)).error.code;
  expect(await codeOf("open_scene", { path: main })).toBe("UNSAVED_WORK");
  expect(await codeOf("save_scene", {})).toBe("INVALID_ARGUMENT");
  expect(await codeOf("save_scene", { path: menu })).toBe("ALREADY_EXISTS");
  await project.result("save_scene", { path: "Assets/Sketch.unity" });
  expect(read("Assets/Sketch.unity")).toContain("m_Name: Sketch");
  await project.result("open_scene", { path: main });
});

test("create_asset makes a ScriptableObject and a material, or leaves nothing", async () => {
  const before = projectBytes(project.root);
  const path = "Assets/Made/Hard.asset";
  expect(
    (await project.call("create_asset", { path, type: "GameSettings", properties: { titel: "x" } })).error.code,
  ).toBe("PROPERTY_NOT_FOUND");
  expect(projectBytes(project.root)).toEqual(before);
  const properties = { title: "Hard one", difficulty: "Hard", coinPrefab: "Assets/Prefabs/Coin.prefab" };
  const { guid } = await project.result("create_asset", { path, type: "GameSettings", properties });
  expect(read(`${path}.meta`)).toContain(guid);
  expect(read(path)).toMatch(/title: Hard one\s+difficulty: 2\s+coinPrefab: \{fileID: \d+, guid: \w+/);
  await project.result("create_asset", {
    path: "Assets/Made/Red.mat",
    type: "Material",
    properties: { _Color: [1, 0, 0, 1] },
  });
  expect(read("Assets/Made/Red.mat")).toContain("_Color: {r: 1, g: 0, b: 0, a: 1}");
});

test("the Editor shows an open scene as it is written, imported or moved, with no dialog", async () => {
  await project.result("write_file", { path: main, content: read(main).replace("m_Name: Ground", "m_Name: Floor") });
  expect(await names(main)).toContain("Floor");
  writeFiles(project.root, { [main]: read(main).replace("m_Name: Floor", "m_Name: Meadow") });
  expect((await project.result("import_assets")).reopened).toEqual([main]);
  expect(await names(main)).toContain("Meadow");

  expect((await project.call("delete_assets", { paths: ["Assets/Scenes"] })).error.code).toBe("NOT_IN_THIS_MODE");
  const moved = await project.call("move_asset", { from: "Assets/Scenes", to: "Assets/Stages" });
  expect(await open()).toEqual(["Assets/Stages/Main.unity active"]);
  await project.result("revert", { operation: moved.log_id });
  expect(await open()).toEqual([`${main} active`]);
});

test("Unity takes in a folder, an imported prefab and a deletion", async () => {
  expect(await project.result("create_folder", { path: "Assets/Spare" })).toEqual({
    path: "Assets/Spare",
    created: true,
  });
  expect(read("Assets/Spare.meta")).toContain("folderAsset: yes");
  const prefab = "Assets/Spare/Copy.prefab";
  writeFiles(project.root, { [prefab]: read("Assets/Prefabs/Coin.prefab") });
  await project.result("import_assets", { paths: [prefab] });
  const made = await project.call("create_game_object", { prefab });
  await project.result("revert", { operation: made.log_id });
  await project.result("delete_assets", { paths: ["Assets/Spare"] });
  expect((await project.call("create_game_object", { prefab })).error.code).toBe("ASSET_NOT_FOUND");
});
