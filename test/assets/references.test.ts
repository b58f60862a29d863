import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cli, connectMcp } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";
import {
  behaviour,
  doc,
  gameObject,
  guid,
  instance,
  lfsPointer,
  material,
  meta,
  ref,
  serve,
  userOf,
  withMetas,
  yaml,
} from "./fixtures.ts";

const red = "Assets/Red.mat";
const door = "Assets/Door.cs";
const prefab = "Assets/Door.prefab";
const scene = "Assets/Main.unity";
const entry = "onClick.m_PersistentCalls.m_Calls.Array.data[0]";
const big = "-8679921383154817045";

const call = (target, method, type) => [
  `    - m_Target: ${target}`,
  ...(type ? [`      m_TargetAssemblyTypeName: ${type},`, "        Assembly-CSharp"] : []),
  `      m_MethodName: ${method}`,
];

const sceneText = yaml(
  gameObject(10, "Hall", { children: [BigInt(big) + 1n] }),
  gameObject(big, '"\\u6249 Y"', { components: [22, 23], father: 11 }),
  doc(
    23,
    22,
    "MeshRenderer",
    `m_GameObject: {fileID: ${big}}`,
    "m_Materials:",
    "- {fileID: 0}",
    `- {fileID: 2100000, guid: ${guid(red)},`,
    "  type: 2}",
  ),
  `${behaviour(23, big, door, "note: 'one", "", "  like: a key", "  - and an item")}\n'\n`,
  ...[
    "  skins:",
    "  - name: a",
    "    grid:",
    "    - - {fileID: 0}",
    "  - name: b",
    "    grid:",
    "    - - {fileID: 0}",
    "      - {fileID: 2100000,",
    `        guid: ${guid(red)}, type: 2}`,
  ].map((line) => `${line}\n`),
  ...[
    "<On Open>k__BackingField:",
    "  m_PersistentCalls:",
    "    m_Calls:",
    ...call("{fileID: 23}", "Open"),
    ...call("{fileID: 0}", "set_speed", "Game.Door"),
    ...call("{fileID: 10}", "SetActive", "UnityEngine.GameObject"),
    ...call("{fileID: 0}", ""),
  ].map((line) => `  ${line}\n`),
  instance(30, prefab, [
    [1, "m_Name", "Front Door"],
    [3, `'${entry}.m_MethodName'`, "Close"],
    [3, "'paints.Array.data[2]'", "", ref(red)],
    [3, `'${entry}.m_Target'`, "", "{fileID: 23}"],
  ]),
);

const files = withMetas({
  [red]: material("Red", `m_Self: ${ref(red)}`, `m_Shader: ${ref("Assets/Lit.shader", 4800000, 3)}`),
  "Assets/Lit.shader": "",
  [door]: `// guid: ${guid(red)}`,
  [prefab]: yaml(
    gameObject(1, "Door", { components: [3] }),
    behaviour(
      3,
      1,
      door,
      "mesh: {fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}",
      `gone: ${ref("Gone")}`,
    ),
  ),
  [scene]: sceneText,
  "Assets/Ship.fbx": "",
  "Assets/Ship.fbx.meta": meta(
    guid("Assets/Ship.fbx"),
    `ModelImporter:\n  externalObjects:\n  - first:\n      name: Hull\n    second: ${ref(red)}\n`,
  ),
  "Assets/Group.asset": yaml(
    behaviour(
      11400000,
      0,
      "Group",
      "m_Name: Group",
      "m_SerializeEntries:",
      `- m_GUID: ${guid(red)}`,
      `blob: ${guid(red).repeat(40)}`,
      `word: x${guid(red)}`,
    ),
  ),
  "Assets/Game.asmdef": `{"references": ["GUID:${guid("Assets/Core.asmdef")}"]}`,
  "Assets/Core.asmdef": "{}",
  "Assets/Own.custom": userOf("Assets/Lit.shader"),
  "Assets/Other.custom": `guid: ${guid("Assets/Lit.shader")}`,
  "Assets/Binary.unity": Buffer.from([0, 0, 1, 2]),
  "Assets/Pointer.prefab": lfsPointer,
  "Assets/Samples~/Hidden.mat": userOf(red),
  "Assets/.Hidden.mat": userOf(red),
  "Assets/A/Twin.png": "",
  "Assets/B/Twin.png": "",
  "Assets/Exponent.png": "",
  "Assets/Exponent.png.meta": meta("1234567890123456e123456789012345"),
  "Assets/Deleted.png.meta": meta(guid("Assets/Deleted.png")),
  "Assets/Left.mat": userOf("Assets/Deleted.png"),
  "ProjectSettings/EditorBuildSettings.asset": yaml(
    doc(1045, 1, "EditorBuildSettings", "m_Scenes:", "- enabled: 1", `  guid: ${guid(scene)}`),
  ),
});

let root = null;
let server = null;
let mcp = null;
const find = (args) => server.result("find_references", args);
beforeAll(async () => {
  root = makeProject({ ...files, "Assets/NoMeta.png": "" });
  [server, mcp] = await Promise.all([serve(root), connectMcp(root)]);
});
afterAll(() => mcp.close());

describe("find_references", () => {
  test("names files, objects and fields, and leaves out the asset itself, code and hidden files", async () => {
    const found = await find({ asset: red });
    expect(found).toMatchObject({ totalFiles: 2, byExtension: { ".unity": 1, ".meta": 1 }, totalStringFiles: 1 });
    expect(found.files).toEqual([
      {
        path: scene,
        count: 3,
        uses: [
          { object: "扉 Y", id: expect.any(String), type: "MeshRenderer", field: "m_Materials.Array.data[1]" },
          {
            object: "扉 Y",
            id: expect.any(String),
            type: "Door",
            field: "skins.Array.data[1].grid.Array.data[0].Array.data[1]",
          },
          { object: "Front Door", type: "PrefabInstance", field: "paints.Array.data[2]", prefab, override: true },
        ],
      },
      {
        path: "Assets/Ship.fbx.meta",
        count: 1,
        uses: [{ field: "ModelImporter.externalObjects.Array.data[0].second" }],
      },
    ]);
    expect(found.stringFiles).toMatchObject([
      { path: "Assets/Group.asset", count: 1, uses: [{ field: "m_SerializeEntries.Array.data[0].m_GUID" }] },
    ]);
    expect(found.unread.files).toEqual([
      { path: "Assets/Binary.unity", cause: "binary" },
      { path: "Assets/Pointer.prefab", cause: "a Git LFS pointer" },
    ]);
  });

  test("one file's uses come with lines, and with the ids that get_hierarchy gives", async () => {
    const { nodes } = await server.result("get_hierarchy", { scene });
    const idOf = (name) => nodes.find((node) => node.name === name).id;
    const lines = sceneText.split("\n").flatMap((line, index) => (line.includes(guid(red)) ? index + 1 : []));
    expect((await find({ asset: red, path: "Main.unity" })).files[0].uses).toMatchObject([
      { object: "Hall/扉 Y", id: idOf("扉 Y"), type: "MeshRenderer", line: lines[0] },
      { object: "Hall/扉 Y", id: idOf("扉 Y"), type: "Door", line: lines[1] },
      { object: "Front Door", id: idOf("Front Door"), type: "Door", line: lines[2], override: true },
    ]);
    expect((await find({ asset: red })).files[0].uses[0].id).toBe(idOf("扉 Y"));
  });

  test("an instance is one use of its prefab, however many overrides it has", async () => {
    expect((await find({ asset: prefab })).files).toMatchObject([
      { count: 1, uses: [{ object: "Front Door", field: "m_SourcePrefab" }] },
    ]);
  });

  test("lists UnityEvent calls apart, whether known by target, by class or through overrides", async () => {
    const found = await find({ asset: door });
    expect(found.totalFiles).toBe(2);
    expect(found.eventCalls.map(({ method, field, target }) => [method, field, target])).toEqual([
      ["Open", "<On Open>k__BackingField", "Door"],
      ["set_speed", "<On Open>k__BackingField", "Door"],
      ["Close", "onClick", "Door"],
    ]);
    expect((await find({ asset: door, method: "speed" })).eventCalls).toHaveLength(1);
    expect((await find({ method: "SetActive" })).eventCalls).toMatchObject([{ path: scene, target: "GameObject" }]);
  });

  test.each([
    ["the build's scene list", scene, "ProjectSettings/EditorBuildSettings.asset"],
    ["a GUID that no asset has", guid("Gone").toUpperCase(), prefab],
    ["a built-in GUID", "0000000000000000e000000000000000", prefab],
    ["an asset of which only the .meta is left", "Assets/Deleted.png", "Assets/Left.mat"],
  ])("finds the use of %s", async (_, asset, path) => {
    expect((await find({ asset })).files).toMatchObject([{ path }]);
  });

  test("reads files of unknown extensions if they are Unity's YAML, and assembly definitions as strings", async () => {
    expect((await find({ asset: "Lit" })).files.map(({ path }) => path)).toEqual(["Assets/Own.custom", red]);
    expect(await find({ asset: "Core.asmdef" })).toMatchObject({
      totalFiles: 0,
      stringFiles: [{ path: "Assets/Game.asmdef" }],
    });
  });

  test("pages through all three lists without a gap or a repeat", async () => {
    const seen = [];
    let cursor = "";
    do {
      const page = await find({ asset: door, limit: 2, cursor });
      seen.push(...page.files.map(({ path }) => path), ...page.eventCalls.map(({ method }) => method));
      cursor = page.nextCursor;
    } while (cursor);
    expect(seen.sort()).toEqual([prefab, scene, "Close", "Open", "set_speed"]);
    const { nextCursor } = await find({ asset: door, limit: 2 });
    await expect(find({ asset: red, cursor: nextCursor })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
  });

  test.each([
    [{}, { code: "INVALID_ARGUMENT" }],
    [{ asset: "Twin" }, { code: "AMBIGUOUS", candidates: ["Assets/A/Twin.png", "Assets/B/Twin.png"] }],
    [{ asset: "Assets/Rad.mat" }, { code: "ASSET_NOT_FOUND", candidates: [red] }],
    [{ asset: "NoMeta.png" }, { code: "ASSET_NOT_FOUND", message: expect.stringContaining("no .meta") }],
    [{ asset: red, path: "Assets/Nowhere" }, { code: "ASSET_NOT_FOUND" }],
    [{ asset: "../../../etc/passwd" }, { code: "ASSET_NOT_FOUND" }],
  ])("refuses %j", async (args, error) => {
    await expect(find(args)).rejects.toMatchObject(error);
  });

  test("answers in text over MCP, and in JSON on the command line", async () => {
    const { text } = await mcp.call("find_references", { asset: red });
    expect(text).toMatch(/^2 files use Assets\/Red\.mat/);
    expect(text).toMatch(/"扉 Y" #[a-z]{11} MeshRenderer\.m_Materials\.Array\.data\[1\]/);
    expect(text).toContain('in "Front Door" paints.Array.data[2] (override)');
    const { stdout } = await cli(["find-references", "--project", root, "--asset", "Assets\\Red.mat", "--json"]);
    expect(JSON.parse(stdout).totalFiles).toBe(2);
  });

  test.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["a byte-order mark and no last newline", (text) => `\ufeff${text.trimEnd()}`],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("gives the same answers for files saved with %s", async (_, save) => {
    const saved = Object.entries(files).map(([path, text]) => [
      path,
      typeof text === "string" && text !== lfsPointer ? save(text) : text,
    ]);
    const other = await serve(makeProject(Object.fromEntries(saved)));
    for (const args of [{ asset: red }, { asset: door }, { asset: prefab }, { asset: red, path: scene }]) {
      expect(await other.result("find_references", args)).toEqual(await find(args));
    }
  });

  test("still counts a file that has merge-conflict markers", async () => {
    const conflicted = material("M", "list:").concat(
      `<<<<<<< HEAD\n  - ${ref(red)}\n=======\n  - {fileID: 0}\n>>>>>>> other\n`,
    );
    const other = await serve(makeProject(withMetas({ [red]: material("Red"), "Assets/M.mat": conflicted })));
    for (const path of [undefined, "Assets/M.mat"]) {
      expect((await other.result("find_references", { asset: red, path })).files).toMatchObject([
        { uses: [{ field: "list.Array.data[0]" }] },
      ]);
    }
  });
});

describe("get_dependencies", () => {
  const list = async (args) =>
    (await server.result("get_dependencies", args)).dependencies.map(({ path, guid, status, via }) => [
      path ?? guid,
      status,
      via,
    ]);

  test("lists what an asset and its .meta use", async () => {
    expect(await list({ asset: scene })).toEqual([door, prefab, red].map((path) => [path, "found", undefined]));
    expect(await list({ asset: "Ship.fbx" })).toEqual([[red, "found", undefined]]);
  });

  test("follows them on request, and puts what is missing first", async () => {
    expect(await list({ asset: scene, recursive: true })).toEqual([
      [guid("Gone"), "missing", prefab],
      [door, "found", undefined],
      [prefab, "found", undefined],
      ["Assets/Lit.shader", "found", red],
      [red, "found", undefined],
      ["Library/unity default resources", "builtIn", prefab],
    ]);
  });

  test("marks what only a string names, and says when a file can't be read", async () => {
    const { dependencies } = await server.result("get_dependencies", { asset: "Group.asset" });
    expect(dependencies).toContainEqual({ guid: guid(red), path: red, status: "found", inString: true });
    expect((await mcp.call("get_dependencies", { asset: "Binary.unity" })).text).toContain(
      "Assets/Binary.unity (binary)",
    );
  });
});

test("resolve_assets goes both ways, and one bad input doesn't fail the rest", async () => {
  const inputs = [
    guid(red),
    `${root}/${red}.meta`,
    "assets/red.MAT",
    "Exponent",
    "Twin",
    "Nothing",
    guid("Assets/Deleted.png"),
    "0000000000000000f000000000000000",
  ];
  expect((await server.result("resolve_assets", { assets: inputs })).assets).toMatchObject([
    { status: "found", path: red },
    { status: "found", guid: guid(red) },
    { status: "found", guid: guid(red) },
    { status: "found", guid: "1234567890123456e123456789012345" },
    { status: "ambiguous", candidates: ["Assets/A/Twin.png", "Assets/B/Twin.png"] },
    { status: "missing" },
    { status: "missing", path: "Assets/Deleted.png" },
    { status: "builtIn", path: "Resources/unity_builtin_extra" },
  ]);
});
