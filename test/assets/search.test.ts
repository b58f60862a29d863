import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { makeProject } from "../support/project.ts";
import { behaviour, doc, guid, meta, serve, withMetas, yaml } from "./fixtures.ts";

const cells = ["=1+1", "+cmd", "-2", "@SUM(A1)", "007", "1e5", "3-4", "Mar 1", "TRUE", "'quoted", "a,b", "plain"];

let root = null;
let server = null;
beforeAll(async () => {
  root = makeProject({
    ...withMetas({
      "Assets/Props/Door.prefab": "",
      "Assets/Props/Door.prefab.meta": meta(guid("door"), 'labels:\n- Hero\n- "\\u91CD"\nPrefabImporter:\n'),
      "Assets/Props/Back Door (1).prefab": "",
      "Assets/Props/DoorWood.mat": "",
      "Assets/Art/Door.FBX": "",
      "Assets/Art/ドア.png": "",
      "Assets/Code/Weapon.cs": "",
      "Assets/Main.unity": "",
      "Assets/Data/Sword.asset": yaml(
        doc(28, 1, "Texture2D", "m_Name: Icon"),
        behaviour(11400000, 0, "Assets/Code/Weapon.cs"),
      ),
      "Assets/Data/Rock.asset": yaml(doc(43, 4300000, "Mesh", "m_Name: Rock")),
      ...Object.fromEntries(cells.map((name) => [`Assets/Cells/${name}.txt`, ""])),
    }),
    "Packages/kit/package.json": '{"name": "com.a.kit"}',
    "Packages/kit/Gate.prefab": "",
  });
  server = await serve(root);
});

const search = (args) => server.result("unity_search", typeof args === "string" ? { query: args } : args);

test.each([
  ["door", ["Door.FBX", "Door.prefab", "DoorWood.mat", "Back Door (1).prefab"]],
  ["p: DOOR t:Prefab", ["Door.prefab", "Back Door (1).prefab"]],
  ['"back door" (1)', ["Back Door (1).prefab"]],
  ["door -back -t:model", ["Door.prefab", "DoorWood.mat"]],
  ["!door", ["Door.FBX", "Door.prefab"]],
  ["d*wood", ["DoorWood.mat"]],
  ["*.mat", ["DoorWood.mat"]],
  ["l:hero", ["Door.prefab"]],
  ["l=重", ["Door.prefab"]],
  ["ドア".normalize("NFD"), ["ドア.png"]],
  ["t:scene or t:script", ["Weapon.cs", "Main.unity"]],
  ["t:Texture", ["ドア.png"]],
  ["t:ScriptableObject", ["Sword.asset"]],
  ["t:Weapon", ["Sword.asset"]],
  ["t:mesh", ["Rock.asset"]],
  ["t:folder art", ["Art"]],
  ["Props\\Door ext:prefab", ["Door.prefab"]],
  ["dir:Art door", ["Door.FBX"]],
  ["a:packages t:prefab", ["Gate.prefab"]],
  [`${"a*".repeat(400)}b`, []],
  [{ query: "door", types: ["Material", "Model"] }, ["Door.FBX", "DoorWood.mat"]],
  [{ extensions: [".fbx", "*.PNG"] }, ["Door.FBX", "ドア.png"]],
  [{ path: "assets/data/" }, ["Data", "Rock.asset", "Sword.asset"]],
])("files answer %j", async (args, names) => {
  const { source, hits } = await search(args);
  expect([source, hits.map(({ path }) => path.split("/").at(-1))]).toEqual(["files", names]);
});

test("a hit has its name, type and GUID", async () => {
  expect((await search("sword")).hits).toEqual([
    {
      provider: "asset",
      name: "Sword",
      path: "Assets/Data/Sword.asset",
      type: "Weapon",
      guid: guid("Assets/Data/Sword.asset"),
    },
  ]);
});

test.each([
  ["t:Rigidbody", 0, "find_game_objects"],
  ["h: door", 0, "Not searched: h:"],
  [{ query: "door", providers: ["asset", "scene"] }, 4, "Not searched: scene"],
])("files say what they can't do for %j", async (args, totalHits, warning) => {
  expect(await search(args)).toMatchObject({ totalHits, warnings: [expect.stringContaining(warning)] });
});

test.each([
  ["door size>100", "size>100", "without it"],
  ["ref:Door t:prefab", "ref:Door", "find_references"],
])("files refuse the filter in %j", async (query, filter, next) => {
  await expect(search(query)).rejects.toMatchObject({
    code: "UNSUPPORTED",
    message: expect.stringContaining(filter),
    next: expect.stringContaining(next),
  });
});

test.each([{}, { query: " " }, { types: ["a or b"] }, { query: "a", cursor: "nonsense" }])(
  "refuses %j",
  async (args) => {
    await expect(search(args)).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
  },
);

test("pages", async () => {
  const first = await search({ query: "door", limit: 3 });
  const second = await search({ query: "door", cursor: first.nextCursor });
  expect([...first.hits, ...second.hits]).toEqual((await search("door")).hits);
  expect([first.omitted, second.nextCursor]).toEqual([1, undefined]);
});

test("saves all hits as JSON, whatever the page holds", async () => {
  const { savedTo } = await search({ query: "door", limit: 1, saveAs: "json" });
  expect(savedTo.startsWith(join(root, "Library", "Sceneward"))).toBe(true);
  expect(JSON.parse(readFileSync(savedTo, "utf8"))).toEqual((await search("door")).hits);
});

test.each([
  ["csv", ","],
  ["tsv", "\t"],
])("cells of a saved %s stay text", async (saveAs, separator) => {
  const text = readFileSync((await search({ query: "ext:txt", saveAs })).savedTo, "utf8");
  expect(text.split("\r\n")[0]).toBe(`\ufeff${["provider", "name", "path", "type", "guid", "id"].join(separator)}`);
  for (const name of cells) {
    const cell = name === "plain" ? name : name === "a,b" ? '"a,b"' : `'${name}`;
    expect(text).toContain(`\r\nasset${separator}${cell}${separator}`);
  }
});

test("keeps only the newest saved searches", async () => {
  let savedTo = null;
  for (const name of cells) {
    for (const saveAs of ["json", "csv"]) ({ savedTo } = await search({ path: `Assets/Cells/${name}.txt`, saveAs }));
  }
  expect(readdirSync(dirname(savedTo))).toHaveLength(20);
  expect(readFileSync(savedTo, "utf8")).toContain("plain");
});

test("get_provider_details names the one provider that files have", async () => {
  expect(await server.result("get_provider_details")).toMatchObject({
    source: "files",
    providers: [{ id: "asset", filterId: "p:" }],
  });
  await expect(server.result("get_provider_details", { provider: "scene" })).rejects.toMatchObject({
    candidates: ["asset"],
  });
});
