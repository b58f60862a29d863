import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { decodeTextOrBinary } from "../../src/formats/binary/index.ts";
import { UnityFile } from "../../src/formats/yaml/index.ts";
import { loadExpanded } from "../../src/project/scene/loader.ts";
import { asset, guidOf } from "../scenes/fixtures.ts";
import { makeProject } from "../support/project.ts";
import { hasHistory, historySet } from "../support/shared-data.ts";
import { float, int, list, managedData, pointer, serializedFile, struct, text } from "./builders.ts";
import { indexOf, survivesDamage, toolsOn } from "./support.ts";

const script = "Assets/Door.cs";
const name = '扉: "1"\n--- !u!1 &9';

function scene(format, ...fields) {
  const components = list(
    "m_Component",
    [2, -3].map((fileId) => struct("ComponentPair", "data", pointer("component", fileId))),
  );
  const objects = [
    [1, 1, struct("GameObject", "Base", components, text("m_Name", name))],
    [4, 2, struct("Transform", "Base", pointer("m_GameObject", 1), pointer("m_Father", 0))],
    [114, -3, struct("MonoBehaviour", "Base", pointer("m_GameObject", 1), pointer("m_Script", 11500000, 1), ...fields)],
  ];
  return serializedFile(format, objects, {
    guids: [guidOf(script)],
    managed: [["Ai", struct("Patrol", "Base", float("speed", 0))]],
  });
}

const fields = [
  float("speed", 0.1),
  list("codes", [int("data", 1), int("data", 2)]),
  list("names", [], text("data", "")),
  list("colors", [struct("pair", "data", text("first", "_Tint"), float("second", 2))]),
  pointer("self", 2),
];
const readAll = (bytes) =>
  new UnityFile(decodeTextOrBinary("A.unity", bytes)).documents.map((document) => document.parse());
const toolsWith = (bytes) => toolsOn(makeProject({ ...asset(script), ...asset("Assets/Main.unity", bytes) }));

test.each([17, 22])("a binary scene of format %i is read as a text one would be", async (format) => {
  const tools = toolsWith(scene(format, ...fields));
  const { nodes } = await tools.result("get_hierarchy", {});
  expect(nodes).toMatchObject([{ name, components: ["Transform", "Door"] }]);
  expect(await tools.text("inspect", { target: nodes[0].id, component: "Door" })).toContain(
    "Door\n  speed: 0.1\n  codes: 0100000002000000\n  names: []\n  colors: [{_Tint: 2}]\n  self: Transform on this object",
  );
});

test("a binary file counts as a user, and a damaged one as unread", async () => {
  const bytes = scene(22, ...fields);
  const files = {
    ...asset(script),
    ...asset("Assets/Main.unity", bytes),
    ...asset("Assets/Cut.unity", bytes.subarray(0, 100)),
  };
  expect(await toolsOn(makeProject(files)).result("find_references", { asset: script })).toMatchObject({
    totalFiles: 1,
    files: [{ path: "Assets/Main.unity" }],
    unread: { files: [{ path: "Assets/Cut.unity", cause: "binary" }] },
  });
});

test("a binary file is never edited", async () => {
  const bytes = scene(22, ...fields);
  const root = makeProject({ ...asset(script), ...asset("Assets/Main.unity", bytes) });
  const tools = toolsOn(root);
  const [{ id }] = (await tools.result("get_hierarchy", {})).nodes;
  for (const address of [{ target: `${id}::Door` }, { target: "Assets/Main.unity", fileId: "-3" }]) {
    const error = await tools.error("set_properties", { ...address, properties: { speed: 2 } });
    expect(error?.message).toMatch(/binary/);
  }
  expect(readFileSync(join(root, "Assets/Main.unity"))).toEqual(bytes);
});

test("a managed reference is read by the description of its own class", async () => {
  const type = struct("ReferencedManagedType", "type", text("class", "Patrol"), text("ns", "Ai"), text("asm", "Game"));
  const entry = struct("ReferencedObject", "data", int("rid", 7), type, managedData(float("speed", 3)));
  const registry = struct("ManagedReferencesRegistry", "references", int("version", 2), list("RefIds", [entry]));
  const tools = toolsWith(scene(22, struct("managedReference", "brain", int("rid", 7)), registry));
  expect(await tools.text("inspect", { target: "Assets/Main.unity", fileId: "-3" })).toContain(
    "brain: (Patrol) {speed: 3}",
  );
});

test("bulk numbers are given as their size and a hash, and references among them are kept", () => {
  const many = (item) => Array.from({ length: 3000 }, () => item);
  const textWith = (height) =>
    decodeTextOrBinary(
      "A",
      scene(22, list("heights", many(float("data", height))), list("trees", many(pointer("data", 5, 1)))),
    ).text;
  expect(textWith(1)).toMatch(/heights: 3000 values in 12000 bytes \(hash \w+\)\n/);
  expect(textWith(1)).not.toBe(textWith(2));
  expect(textWith(1).split(`{fileID: 5, guid: ${guidOf(script)}`)).toHaveLength(3001);
});

test("a few bytes that describe endless values are refused", () => {
  const endless = { ...list("all", [], struct("Empty", "data")), bytes: Buffer.from([255, 255, 255, 127]) };
  expect(() => readAll(scene(22, endless))).toThrow(/more values than can be read/);
});

test("a cut file and a newer format are named as such", () => {
  const bytes = scene(22, ...fields);
  expect(() => readAll(bytes.subarray(0, 100))).toThrow(`it has 100 of its ${bytes.length} bytes`);
  bytes.writeUInt32BE(23, 8);
  expect(() => readAll(bytes)).toThrow("in format 23");
});

test.each([17, 22])("a damaged file of format %i is read or refused", (format) => {
  survivesDamage(scene(format, ...fields), readAll);
});

describe.skipIf(!hasHistory)("files that real Editors wrote", () => {
  const listed = () => JSON.parse(readFileSync(join(historySet("binary"), "index.json"), "utf8"));
  const bytesOf = ({ id, path }, form) => readFileSync(join(historySet("binary"), id, form + extname(path)));

  test("both forms give the same hierarchy", async () => {
    const pairs = listed().cases.filter(({ sameObjects }) => sameObjects);
    expect(pairs).toHaveLength(25);
    const pathOf = ({ id, path }) => `Assets/${id}${extname(path)}`;
    const [binary, text] = await Promise.all(
      ["binary", "text"].map((form) =>
        indexOf(makeProject(Object.assign({}, ...pairs.map((pair) => asset(pathOf(pair), bytesOf(pair, form)))))),
      ),
    );
    for (const path of pairs.map(pathOf)) {
      const outline = (index) =>
        loadExpanded(index, path).objects.map(({ id, path, components, active, tag, layer }) => ({
          id,
          path,
          components,
          active,
          tag,
          layer,
        }));
      expect(outline(binary), path).toEqual(outline(text));
      expect(outline(binary).length).toBeGreaterThan(0);
    }
  });

  test("those of format 22 are read whole, and survive damage", () => {
    for (const file of listed().unpaired) expect(readAll(bytesOf(file, "binary")).length).toBeGreaterThan(5);
    survivesDamage(
      bytesOf(
        listed().cases.find(({ format }) => format === 14),
        "binary",
      ),
      readAll,
      200,
    );
  });
});
