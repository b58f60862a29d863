/* New files, moves, new assets and packages with no Editor. */
import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { shaderNameIn, shaderPropertiesIn } from "../../src/formats/shaderlab.ts";
import { withMetas } from "../scripts/support.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, move, write } from "../support/project-engine.ts";

const builds = "ProjectSettings/EditorBuildSettings.asset";
const gold = "Assets/Materials/Gold.mat";

/** The example project. `undo` reverts an operation, and holds the project to its first bytes. */
function example(assets = {}, others = {}, options = {}) {
  const root = copyExample();
  writeFiles(root, { ...withMetas(assets), ...others });
  const before = projectBytes(root);
  const game = engineFor(root, options);
  async function undo(operation) {
    expect(await game.revert(operation)).toMatchObject({ complete: true });
    expect(projectBytes(root)).toEqual(before);
  }
  async function call(tool, args) {
    const answer = await game.engine.call(tool, args);
    expect(answer.error).toBeUndefined();
    return answer;
  }
  return { ...game, before, undo, call };
}

describe("a new file or folder", () => {
  test("gets a .meta, so one plan can write a script and use it, and that plan reverts exactly", async () => {
    const game = example();
    const script = (name, base) =>
      write(
        `Assets/New/Code/${name}.cs`,
        `using UnityEngine;\npublic class ${name} : ${base} { public int size = 3; }`,
      );
    const operation = await game.plan(
      script("Door", "MonoBehaviour"),
      script("Loot", "ScriptableObject"),
      { tool: "add_component", args: { target: "Player", scene: "Main", type: "Door", properties: { size: 4 } } },
      { tool: "create_asset", args: { path: "Assets/Data/Gem.asset", type: "Loot" } },
      { tool: "create_prefab", args: { target: "Ground", scene: "Main", path: "Assets/Made/Ground.prefab" } },
      { tool: "create_folder", args: { path: "Assets/Empty/Inner" } },
      move(gold, "Assets/Art/Metal/Gold.mat"),
    );
    const [, guid] = /guid: (\w+)/.exec(game.read("Assets/New/Code/Door.cs.meta"));
    expect(game.read("Assets/Scenes/Main.unity")).toContain(`m_Script: {fileID: 11500000, guid: ${guid}, type: 3}`);
    for (const folder of ["New", "New/Code", "Data", "Made", "Empty", "Empty/Inner", "Art", "Art/Metal"])
      expect(game.read(`Assets/${folder}.meta`)).toContain("folderAsset: yes");
    expect((await game.call("check_project", { strict: true })).result.findings).toEqual([]);
    await game.undo(operation);
  });

  test("gets none where Unity gives none, and keeps one that is there", async () => {
    const game = example({}, { "Assets/Back.txt.meta": "guid: 1" });
    const bare = ["Assets/.hidden/a.txt", "Assets/Docs~/a.txt", "Assets/a.tmp", "Assets/A.bundle/a.txt"];
    await game.plan(...[...bare, "ProjectSettings/a.txt", "Assets/Back.txt"].map((path) => write(path)));
    const metas = Object.keys(projectBytes(game.root)).filter((path) => path.endsWith(".meta") && !game.before[path]);
    expect(metas).toEqual(["Assets/A.bundle.meta"]);
    expect(game.read("Assets/Back.txt.meta")).toBe("guid: 1");
  });
});

describe("a move", () => {
  const code = `class Loader { void Go() {
    Open("Assets/Scenes/Main.unity");
    Open("Assets/ScenesOld"); // Assets/Scenes
    Load("Menu");
  } }`;

  test("mends the build settings, and lists what names the old path", async () => {
    const game = example({ "Assets/Loader.cs": code });
    const old = game.read(builds);
    const args = { from: "Assets/Scenes", to: "Assets/Levels" };
    const dryRun = await game.call("move_asset", { ...args, dryRun: true });
    const { result, text, operation } = await game.call("move_asset", args);
    expect(game.read(builds)).toBe(old.replaceAll("Assets/Scenes/", "Assets/Levels/"));
    expect(result.mentions).toEqual([{ path: "Assets/Loader.cs", line: 2, text: 'Open("Assets/Scenes/Main.unity");' }]);
    for (const one of [text, dryRun.text]) expect(one).toMatch(/Set the paths of 2 scenes.*Assets\/Loader.cs:2: Open/s);
    await game.undo(operation);
  });

  test("of a scene lists code that loads it by its old name, and data that holds its path", async () => {
    const game = example({ "Assets/Loader.cs": code });
    const properties = { name: "Assets/Scenes/Menu.unity" };
    await game.change("set_properties", { target: "Ground", scene: "Main", properties });
    const { result } = await game.call("move_asset", { from: "Menu.unity", to: "Assets/Scenes/Title.unity" });
    expect(result.mentions).toEqual([
      { path: "Assets/Loader.cs", line: 4, text: 'Load("Menu");' },
      { path: "Assets/Scenes/Main.unity" },
    ]);
  });

  test.for([
    ["the policy keeps it out of", [{ rule: "confinePaths", paths: ["Assets"] }]],
    ["it can't write", []],
  ])("goes on, and says so, if %s the build settings", async ([, rules]) => {
    const game = example({}, {}, { rules });
    if (rules.length === 0) chmodSync(game.file(builds), 0o444);
    const { result, text } = await game.call("move_asset", { from: "Menu.unity", to: "Assets/Menu.unity" });
    expect(result.staleBuildScenes).toBe(1);
    expect(text).toContain("Could not set the scene's path in the build settings: ");
  });

  test.for([
    [gold, "m_Name: Gold", "m_Name: '#1 thing'"],
    ["Assets/Settings/Game Settings.asset", "m_Name: Game Settings", "m_Name: '#1 thing'"],
    ["Assets/Prefabs/Coin.prefab", "m_Name: Coin", "m_Name: '#1 thing'"],
    ["Assets/Prefabs/Big Coin.prefab", "value: Big Coin", "value: '#1 thing'"],
  ])("renames the object inside %s", async ([from, before, after]) => {
    const game = example();
    const [old, to] = [game.read(from), from.replace(/[^/]+(?=\.)/, "#1 thing")];
    const operation = await game.change("move_asset", { from, to });
    expect(game.read(to)).toBe(old.replace(before, after));
    await game.undo(operation);
  });

  test("stays whole if the renamed asset has been changed since", async () => {
    const game = example();
    const to = "Assets/Materials/Brass.mat";
    const operation = await game.change("move_asset", { from: gold, to });
    await game.change("set_properties", { target: to, properties: { _Metallic: 0.5 } });
    expect(await game.revert(operation)).toMatchObject({ complete: false });
    expect(game.read(to)).toContain("m_Name: Brass");
  });
});

describe("create_asset", () => {
  const shader = `// Shader "Not this"
Shader "Game/Glow" {
  Properties {
    [HDR] _Tint ("Tint (a // b)", Color) = (1, .5, 0)
    /* _Gone ("", Float) = 1 */
    [Enum(A, 0, B, 1)] _Mode("Mode", Int) = 1
    _Count ("Count", Integer) = 2
    _Edge ("Edge", Range(-1, 1)) = -0.25
    [NoScaleOffset] _Mask ("Mask", 2D) = "white" { }
  }
  SubShader { Pass { } }
}`;

  test("writes a ScriptableObject as Unity wrote the example's", async () => {
    const game = example();
    const path = "Assets/Settings/Hard.asset";
    const args = { path, type: "gamesettings", properties: { difficulty: "Hard" } };
    expect((await game.call("create_asset", { ...args, dryRun: true })).text).toContain(
      `Create the GameSettings ${path}`,
    );
    const { result, operation } = await game.call("create_asset", args);
    expect(result).toMatchObject({ path, type: "GameSettings", source: "files" });
    expect(game.read(`${path}.meta`)).toContain(`guid: ${result.guid}`);
    const head = (text) => text.slice(0, text.indexOf("m_EditorClassIdentifier"));
    expect(head(game.read(path))).toBe(
      head(game.read("Assets/Settings/Game Settings.asset")).replace("Game Settings", "Hard"),
    );
    expect(game.read(path)).toContain("difficulty: 2");
    await game.undo(operation);
  });

  test("gives a material the properties of its shader", async () => {
    const game = example({ "Assets/Glow.shader": shader });
    await game.change("create_asset", { path: "Assets/Glow.mat", shader: "Game/Glow", properties: { _Edge: 0.5 } });
    const [, guid] = /guid: (\w+)/.exec(game.read("Assets/Glow.shader.meta"));
    const text = game.read("Assets/Glow.mat");
    expect(text).toContain(`m_Name: Glow\n  m_Shader: {fileID: 4800000, guid: ${guid}, type: 3}`);
    expect(text.slice(text.indexOf("  m_LockedProperties"))).toBe(`  m_LockedProperties:${" "}
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:
    - _Mask:
        m_Texture: {fileID: 0}
        m_Scale: {x: 1, y: 1}
        m_Offset: {x: 0, y: 0}
    m_Ints:
    - _Count: 2
    m_Floats:
    - _Edge: 0.5
    - _Mode: 1
    m_Colors:
    - _Tint: {r: 1, g: 0.5, b: 0, a: 1}
  m_BuildTextureStacks: []
`);
    await game.change("set_properties", { target: gold, properties: { shader: "Game/Glow" } });
    expect(game.read(gold)).toContain(guid);
    await game.change("set_properties", { target: gold, properties: { shader: "Standard" } });
    expect(projectBytes(game.root)[gold]).toBe(game.before[gold]);
  });

  test("reads a shader's name, and gives up on a block that it doesn't understand", () => {
    expect(shaderNameIn(shader)).toBe("Game/Glow");
    for (const broken of [shader.replace("-0.25", "LOW"), shader.slice(0, shader.indexOf("_Edge") + 9)])
      expect(shaderPropertiesIn(broken)).toBeUndefined();
  });

  test.for([
    [{ path: gold }, "ALREADY_EXISTS"],
    [{ path: "Assets/New/A.mat", properties: { _Nothing: 1 } }, "PROPERTY_NOT_FOUND"],
    [{ path: "Assets/A.mat", properties: { name: "B" } }, "INVALID_ARGUMENT"],
    [{ path: "Assets/A.mat", shader: "Unlit/Color" }, "ASSET_NOT_FOUND"],
    [{ path: "Assets/A.mat", shader: "Assets/Graph.shadergraph" }, "UNSUPPORTED"],
    [{ path: "Assets/A.asset", type: "Pickup" }, "TYPE_NOT_FOUND"],
    [{ path: "Assets/A.asset", type: "ScriptableObject" }, "INVALID_ARGUMENT"],
    [{ path: "Assets/A.asset", type: "GameSettings", shader: "Standard" }, "INVALID_ARGUMENT"],
  ])("refuses %j, and leaves nothing", async ([args, code]) => {
    const game = example({ "Assets/Graph.shadergraph": "{}" });
    expect(await game.errorOf("create_asset", args)).toMatchObject({ code });
    expect(projectBytes(game.root)).toEqual(game.before);
  });
});

describe("packages", () => {
  const json = (dependencies) => `${JSON.stringify({ dependencies }, null, 2)}\n`.replaceAll("\n", "\r\n");
  const entry = (dependencies = {}) => ({ version: "2.0.0", depth: 0, source: "registry", dependencies });
  const [manifest, lock] = ["Packages/manifest.json", "Packages/packages-lock.json"];
  const audio = { "com.unity.modules.audio": "1.0.0" };
  const project = () =>
    example(
      {},
      {
        [manifest]: json({ "com.a": "2.0.0", "com.b": "2.0.0", "com.c": "2.0.0", ...audio }),
        [lock]: json({ "com.a": entry({ "com.b": "1.0.0" }), "com.b": entry(), "com.c": entry() }),
        "Packages/own/package.json": '{"name": "com.own", "version": "1.0.0"}',
      },
      { allow: ["add_packages", "remove_packages"] },
    );

  test("are added in Unity's order, changed and removed, and a revert restores both files", async () => {
    const game = project();
    const { text, operation } = await game.call("run_plan", {
      steps: [
        { tool: "add_packages", args: { packages: ["org.z@0.1.0-pre.1", "com.c@1.0.0"] } },
        { tool: "remove_packages", args: { packages: ["com.b"] } },
      ],
    });
    expect(game.read(manifest)).toBe(json({ "com.a": "2.0.0", "com.c": "1.0.0", "org.z": "0.1.0-pre.1", ...audio }));
    expect(game.read(lock)).toBe(json({ "com.a": entry({ "com.b": "1.0.0" }), "com.b": entry() }));
    expect(text).toMatch(/Nothing was fetched.*com.a depends on com.b, so Unity will keep it/s);
    await game.undo(operation);
  });

  test.for([
    ["add_packages", "com.d", "NO_EDITOR"],
    ["add_packages", "com.d@latest", "NO_EDITOR"],
    ["add_packages", "com.own@2.0.0", "INVALID_ARGUMENT"],
    ["remove_packages", "com.d", "INVALID_ARGUMENT"],
  ])("%s refuses %s", async ([tool, id, code]) => {
    expect(await project().errorOf(tool, { packages: [id] })).toMatchObject({
      code,
      ...(code === "NO_EDITOR" && { next: expect.stringContaining("NAME@VERSION") }),
    });
  });
});
