import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ProjectFolders } from "../../src/common/folders.ts";
import { AssetIndex } from "../../src/project/index/asset-index.ts";
import { describeFileObject } from "../../src/project/scene/describe.ts";
import { cli, startRest } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";
import {
  asset,
  behaviour,
  component,
  document,
  external,
  gameObject,
  guidOf,
  instance,
  local,
  nested,
  stripped,
  unityYaml,
  yamlAsset,
} from "./fixtures.ts";

const script = "Assets/Gun.cs";
const turret = "Assets/Turret.prefab";
const tower = "Assets/Tower.prefab";
const scene = "Assets/Main.unity";
const red = "Assets/Red.mat";
const gun = nested(4096, 5);
const managed = (rid, type, ...fields) => [
  `  - rid: ${rid}`,
  `    type: {class: ${type}, ns: Game, asm: Game}`,
  "    data:",
  ...fields.map((field) => `      ${field}`),
];

const files = {
  ...asset(script),
  ...asset("Assets/Icon.png", "\x89PNG\0", "TextureImporter:\n  maxTextureSize: 512\n"),
  ...asset("Assets/Tree.fbx"),
  ...asset("Assets/Baked.asset", "\0\0\0\x16"),
  "ProjectSettings/TimeManager.asset": unityYaml("--- !u!5 &1\nTimeManager:\n  Fixed Timestep: 0.02\n"),
  ...yamlAsset(
    red,
    document("MonoBehaviour", -5, "m_Name: Version"),
    document(
      "Material",
      2100000,
      "m_Name: Red",
      `helper: ${local(-5)}`,
      "m_SavedProperties:",
      "  m_Floats:",
      "  - _Gloss: 1",
      "  m_Colors:",
      ...["_A", "_B"].flatMap((name) => ["    data:", "      first:", `        name: ${name}`, "      second: {r: 1}"]),
    ),
  ),
  ...yamlAsset(
    turret,
    gameObject(1, "Turret", { children: [11, 21], components: [5] }),
    gameObject(10, "Muzzle", { parent: 2 }),
    gameObject(20, "Flag", { parent: 2 }),
    behaviour(
      script,
      5,
      1,
      "range: 10",
      "rate: 1",
      "aim: {x: 0, y: 0}",
      `muzzle: ${local(11)}`,
      `flag: ${local(20)}`,
      `enemy: ${local(0)}`,
      `dangling: ${local(404)}`,
      `shell: ${external(turret, 11)}`,
      `gone: ${external("Assets/Gone.mat", 2100000)}`,
      "skins:",
      `- ${external(red, 2100000)}`,
      "waves:",
      "- count: 1",
      "- count: 2",
      "packed: 0100000002000000",
      "brain:",
      "  rid: 1",
      "spare:",
      "  rid: -2",
      "plans: []",
      "references:",
      "  version: 2",
      "  RefIds:",
      ...managed(1, "Patrol", "speed: 1", "next:", "  rid: 1"),
      "  - rid: -2",
      "    type: {class: , ns: , asm: }",
    ),
  ),
  ...yamlAsset(
    tower,
    gameObject(1, "Tower"),
    instance(4096, turret, {
      parent: 2,
      removed: [20],
      overrides: [
        [5, "range", 20],
        [5, "rate", 2],
      ],
    }),
  ),
  ...yamlAsset(
    scene,
    document("Material", 7, "m_Name: Embedded"),
    gameObject(100, "Player"),
    instance(65_536, tower, {
      overrides: [
        [gun, "rate", 3],
        [gun, "aim.y", 5],
        [gun, "enemy", "", local(101)],
        [gun, "'skins.Array.data[1]'", "", local(7)],
        [gun, "skins.Array.size", 2],
        [gun, "waves.Array.data[1].count", 9],
        [gun, "waves.Array.size", 1],
        [gun, "packed.Array.data[1]", 7],
        [gun, "managedReferences[1].speed", 4],
        [gun, "plans.Array.size", 1],
        [gun, "plans.Array.data[0]", 8],
        [gun, "managedReferences[8].delay", 2],
        [gun, "managedReferences[8]", "Game Game.Wait"],
      ],
    }),
    stripped("GameObject", 300, 65_536, tower, nested(4096, 1)),
    component("Light", 301, 300, "m_Range: 3"),
    instance(400, "Assets/Tree.fbx", { overrides: [["-8679921383154817045", "m_LocalPosition.x", 4]] }),
  ),
};

let project;
let server;
const inspect = (target, args) => server.result("inspect", { target, ...args });
const property = async (target, path, args) =>
  (await inspect(target, { property: path, ...args })).objects[0].properties[0];
const errorOf = async (target, args) => (await server.call("inspect", { target, ...args })).error;

beforeAll(async () => {
  project = makeProject(files);
  server = await startRest(project);
});
afterAll(() => server.close());

test("overrides apply from the inside out, and only the scene's own are marked", async () => {
  const { stdout } = await cli(["inspect", "--project", project, "--target", "Tower/Turret", "--component", "Gun"]);
  expect(
    stdout
      .replace(/#[a-z]{11}/g, "#id")
      .trimEnd()
      .split("\n"),
  ).toEqual([
    "Tower/Turret #id in Assets/Main.unity, from files",
    "Instance of Assets/Turret.prefab",
    "Gun",
    "  range: 20",
    "  rate*: 3",
    "  aim*: {x: 0, y*: 5}",
    "  muzzle: Transform on Tower/Turret/Muzzle #id",
    "  flag: missing",
    "  enemy*: Transform on Player #id",
    "  dangling: missing",
    '  shell: Assets/Turret.prefab (Transform "Muzzle")',
    `  gone: missing (guid ${guidOf("Assets/Gone.mat")})`,
    '  skins*: [Assets/Red.mat, 1*: Main.unity (Material "Embedded")]',
    "  waves*: [{count: 1}]",
    "  packed*: (packed in its source as 0100000002000000) [?, 1*: 7]",
    "  brain*: (Patrol) {speed*: 4, next*: (Patrol) {…2 more}}",
    "  spare: null",
    "  plans*: [0*: (Wait) {delay*: 2}]",
    "*: overrides the prefab.",
    'To see what "…" leaves out, pass its path as property, such as a.b[2].c',
  ]);
});

test("an id from a reference is enough, and names the instance's own copy", async () => {
  const { reference } = await property("Turret", "muzzle");
  expect(await inspect(reference.id)).toMatchObject({ source: "files", file: scene, path: "Tower/Turret/Muzzle" });
});

test("a component that the instance adds is marked", async () => {
  const { objects } = await inspect("Turret");
  expect(objects.map(({ type, added }) => [type, added])).toEqual([
    ["GameObject", undefined],
    ["Transform", undefined],
    ["Gun", undefined],
    ["Light", true],
  ]);
});

test("a model shows its overrides, and says that there is more", async () => {
  const { objects, warnings } = await inspect("Tree", { component: "Transform" });
  expect(objects[0].properties).toMatchObject([{ name: "m_LocalPosition", children: [{ name: "x", value: "4" }] }]);
  expect(warnings).toEqual([expect.stringContaining("model")]);
});

test.each([
  ["Turret", "waves[0].count", "1"],
  ["Turret", "waves.Array.data[0].count", "1"],
  ["Turret", "skins.Array.size", "2"],
  ["Turret", "brain.next.next.speed", "4"],
  [turret, "rate", "1"],
  [guidOf(red), "m_SavedProperties.m_Floats[0].second", "1"],
  ["Assets\\Red.mat", "m_SavedProperties.m_Colors[1].first", "_B"],
  ["TimeManager", "Fixed Timestep", "0.02"],
  ["Assets/Icon.png", "maxTextureSize", "512"],
  [scene, "m_Name", "Embedded"],
])("%s has %s", async (target, path, value) => {
  expect((await property(target, path)).value).toBe(value);
});

test("an asset's main object comes first, and fileId picks any one", async () => {
  expect((await inspect(red)).objects.map(({ name, fileId }) => [name, fileId])).toEqual([
    ["Red", "2100000"],
    ["Version", "-5"],
  ]);
  expect((await inspect(red, { fileId: "-5" })).objects).toMatchObject([{ name: "Version" }]);
  expect(await inspect(scene, { fileId: "301" })).toMatchObject({ path: "Tower/Turret", objects: [{ type: "Light" }] });
  expect((await property(tower, "range", { fileId: String(gun) })).value).toBe("20");
});

test.each([
  ["Turret", { component: "Gum" }, "OBJECT_NOT_FOUND", /Did you mean Gun/],
  ["Turret", { property: "waves[1]" }, "PROPERTY_NOT_FOUND", /waves/],
  ["Nobody", {}, "OBJECT_NOT_FOUND", /Nobody/],
  ["#aaaaaaaaaaa", {}, "STALE_ID", /aaaaaaaaaaa/],
  ["Assets/Blue.mat", {}, "ASSET_NOT_FOUND", /Blue/],
  ["Assets/Baked.asset", {}, "UNREADABLE_FILE", /Baked.asset:1: .*binary/],
  [red, { fileId: "404" }, "OBJECT_NOT_FOUND", /404/],
])("%s with %j is refused", async (target, args, code, message) => {
  expect(await errorOf(target, args)).toMatchObject({ code, message: expect.stringMatching(message) });
});

describe("describeFileObject", () => {
  let index;
  beforeAll(async () => {
    index = await AssetIndex.open(new ProjectFolders(project));
  });
  afterAll(() => index.close());

  test.each([
    [turret, 5, { type: "Gun", name: "Turret", path: "Turret" }],
    [tower, gun, { type: "Gun", name: "Turret", path: "Tower/Turret" }],
    [scene, 300, { type: "GameObject", name: "Turret", path: "Tower/Turret" }],
    [scene, 65_536, { type: "PrefabInstance", name: "Tower", path: "Tower" }],
    [scene, 7, { type: "Material", name: "Embedded" }],
    [scene, 404, undefined],
    ["Assets/Baked.asset", 1, undefined],
  ])("%s, %s", (path, fileId, expected) => {
    const id = expected?.path && expect.stringMatching(/^[a-z]{11}$/);
    expect(describeFileObject(index, path, String(fileId))).toEqual(expected && { ...expected, id });
  });
});
