import fc from "fast-check";
import jsYaml from "js-yaml";
import { describe, expect, test } from "vitest";
import {
  child,
  parsePlainYaml,
  referenceOf,
  UnityFile,
  UnreadableFile,
  visitLeaves,
  YamlSource,
} from "../../src/formats/yaml/index.ts";
import { gameObjectFields, transformFields } from "../../src/project/scene/skim.ts";
import { gameObject, instance, unityYaml } from "./fixtures.ts";

const source = (content) => YamlSource.decode("Assets/A.asset", Buffer.from(content));
const plain = (node) => {
  if (node.kind === "scalar") return node.text;
  return node.kind === "list"
    ? node.items.map(plain)
    : Object.fromEntries(node.entries.map((e) => [e.key, plain(e.value)]));
};
const read = (text) => plain(parsePlainYaml(source(text)));
const readAll = (content) => new UnityFile(source(content)).documents.map((document) => plain(document.parse()));

function faultOf(content) {
  try {
    readAll(content);
  } catch (error) {
    return error;
  }
}

describe("what Unity writes", () => {
  test.each([
    [
      "numbers stay text",
      "a: 0000000000000000e000000000000000\nb: -0\nc: Y\nd: 1e-7",
      { a: "0000000000000000e000000000000000", b: "-0", c: "Y", d: "1e-7" },
    ],
    ["nothing after the colon", "a: \nb:\nc:", { a: "", b: "", c: "" }],
    ["a closing quote in column 0", "a:\n  b: 'one\n    two\n\n'\n  c: 1\n", { a: { b: "one two\n", c: "1" } }],
    ["a continuation that looks like a key", "a: 'x: 1\n  y: it''s'\n", { a: "x: 1 y: it's" }],
    ["a wrapped plain value", "a: Name.Space,\n  Assembly\nb: 1", { a: "Name.Space, Assembly", b: "1" }],
    ["escapes", 'a: "\\uE877\\xB0\\U0001F600\\uD83D\\uDE00\\n\\"\\\\ x\\\n  \\ y"', { a: '\ue877°😀😀\n"\\ x y' }],
    ["a wrapped reference", "a: {fileID: 1, guid: ab,\n    type: 3}", { a: { fileID: "1", guid: "ab", type: "3" } }],
    ["empty values in braces", "a: {class: , ns: , asm: }", { a: { class: "", ns: "", asm: "" } }],
    [
      "odd keys",
      "<A>k__BackingField: 1\nfield of view: 2\nb:\n  : Any",
      { "<A>k__BackingField": "1", "field of view": "2", b: { "": "Any" } },
    ],
    [
      "lists",
      "a:\n- - {x: 1}\n  - {x: 2}\n- []\n- \n- b: 1\n  c:\n  - d\ne: {}",
      { a: [[{ x: "1" }, { x: "2" }], [], "", { b: "1", c: ["d"] }], e: {} },
    ],
    [
      "a hash, which starts no comment",
      "a: Cube #1\n# a line of its own does\nb: http://x",
      { a: "Cube #1", b: "http://x" },
    ],
  ])("%s", (_, text, expected) => expect(read(text)).toEqual(expected));

  test("a repeated key keeps every value", () => {
    expect(parsePlainYaml(source("data: 1\ndata: 2")).entries.map(({ value }) => value.text)).toEqual(["1", "2"]);
  });

  test("headers give class, 64-bit fileID, stripped, type and line", () => {
    const text = unityYaml(
      "--- !u!4 &-8679921383154817045 stripped\nTransform:\n  a: 1\n--- !u!114 &2\nMonoBehaviour:\n",
    );
    const { documents } = new UnityFile(source(text));
    expect(documents.map((d) => [d.classId, d.fileId, d.stripped, d.typeName, d.line])).toEqual([
      [4, "-8679921383154817045", true, "Transform", 3],
      [114, "2", false, "MonoBehaviour", 6],
    ]);
  });

  test("one field is found among deeper ones of its name, and each value knows its line and path", () => {
    const file = new UnityFile(
      source(
        unityYaml("--- !u!1 &1\nA:\n  list:\n  - m_Name: no\n    to: {fileID: 7}\n  x_m_Name: no\n  m_Name: yes\n"),
      ),
    );
    const [document] = file.documents;
    expect(document.text("m_Name")).toBe("yes");
    const leaves = [];
    visitLeaves(document.parse(), (leaf, path) => leaves.push([path, file.source.lineAt(leaf.offset)]));
    expect(leaves).toEqual([
      ["list.Array.data[0].m_Name", 6],
      ["list.Array.data[0].to", 7],
      ["x_m_Name", 8],
      ["m_Name", 9],
    ]);
    expect(referenceOf(child(document.field("list").items[0], "to"))).toEqual({ fileId: "7" });
  });

  test("a line of 2 MB", () => {
    expect(read(`a: ${"0f".repeat(2 ** 20)}\nb: 1`).a).toHaveLength(2 ** 21);
  });
});

const sample = unityYaml(
  gameObject(1, "扉 Door", { children: [4, 6] }),
  instance(9, "Assets/B.prefab", { overrides: [[1, "m_Name", "'a\n\n'"]] }),
);

test.each([
  ["CRLF", sample.replaceAll("\n", "\r\n")],
  ["CR", sample.replaceAll("\n", "\r")],
  ["a byte-order mark", `\ufeff${sample}`],
  ["UTF-16", Buffer.from(`\ufeff${sample}`, "utf16le")],
  ["no last line break", sample.trimEnd()],
  ["spaces at line ends", sample.replaceAll("\n", "  \n")],
  ["a deeper indent", sample.replace(/^ +/gm, "  $&")],
])("a file reads the same with %s", (_, content) => {
  expect(readAll(content)).toEqual(readAll(sample));
  const skimmed = (text) => {
    const [object, transform] = new UnityFile(source(text)).documents;
    return [gameObjectFields(object), transformFields(transform)];
  };
  expect(skimmed(content)).toEqual(skimmed(sample));
});

const inDocument = (body) => unityYaml(`--- !u!1 &1\nA:\n${body}`);

test.each([
  ["binary", Buffer.from([0, 0, 0, 22, 1]), 1, /binary/],
  ["empty", " \n", 1, /empty/],
  ["json", '{ "a": 1 }', 1, /JSON/],
  ["lfs-pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", 1, /Git LFS/],
  ["merge-conflict", inDocument("<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> other\n"), 5, /merge-conflict/],
  ["syntax", "Dear diary\n", 1, /header/],
  ["syntax", unityYaml("--- !u!1 &"), 3, /fileID/],
  ["syntax", inDocument("  a: 1\n  b: 'open\n  c: 2\n"), 6, /quote is never closed/],
  ["syntax", inDocument("  a: {fileID: 1\n  b: {fileID: 2}\n"), 5, /never closed/],
  ["syntax", inDocument("  a: 1\n    b: 2\n"), 6, /indented under/],
  ["syntax", inDocument("  a:\n\tb: 2\n"), 6, /tab/],
  ["limit", inDocument(`  a: ${"[".repeat(100_000)}\n`), 5, /limit of 128/],
  ["limit", inDocument(`  a:\n  ${"- ".repeat(100_000)}\n`), 6, /limit of 128/],
])("a fault of the kind %s names file, line and cause (%#)", (kind, content, line, cause) => {
  const fault = faultOf(content);
  expect(fault).toMatchObject({ code: "UNREADABLE_FILE", kind, line });
  expect(fault.message).toMatch(`Assets/A.asset:${line}: `);
  expect(fault.message).toMatch(cause);
});

describe("properties", () => {
  const text = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.string({ unit: fc.constantFrom(..."ab  \n'\":-#{}[],\\"), maxLength: 60, size: "max" }),
  );
  const key = fc.stringMatching(/^[a-z<][\w >]{0,6}\w$/);
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, text, fc.array(tie("value"), { maxLength: 4 }), tie("map")),
    map: fc.dictionary(key, tie("value"), { maxKeys: 4, noNullPrototype: true }),
  }));

  test("what another emitter writes reads back, in block and flow style", () => {
    fc.assert(
      fc.property(
        map,
        fc.integer({ min: 1, max: 4 }),
        fc.constantFrom("'", '"'),
        fc.boolean(),
        (value, flowLevel, quotingType, noArrayIndent) => {
          // Unity has no block scalars, which js-yaml would choose for unquoted text with line breaks.
          const dumped = jsYaml.dump(
            { root: value },
            { flowLevel, quotingType, noArrayIndent, forceQuotes: true, noRefs: true },
          );
          expect(read(dumped)).toEqual({ root: value });
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });

  test("wrapped scalars fold as js-yaml folds them", () => {
    const pieces = fc.array(fc.constantFrom("a", "b c", " ", "\n  ", "\n\n  ", "''", "\\n", "\\\n  z", "\\ "), {
      maxLength: 12,
    });
    fc.assert(
      fc.property(pieces, fc.constantFrom("'", '"'), (inner, mark) => {
        const yaml = `key: ${mark}${inner.join("")}${mark}\n`;
        expect(read(yaml)).toEqual(jsYaml.load(yaml));
      }),
      { seed: 2, numRuns: 1000 },
    );
  });

  test("a damaged file is read or refused with a line in it, and nothing else", () => {
    const edit = fc.tuple(
      fc.nat(sample.length),
      fc.nat(12),
      fc.string({ unit: fc.constantFrom(..." \n\t:-'\"{}[],&a1"), maxLength: 4 }),
    );
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
        const damaged = edits.reduce(
          (before, [at, cut, put]) => before.slice(0, at) + put + before.slice(at + cut),
          sample,
        );
        const fault = faultOf(damaged);
        return fault === undefined || (fault instanceof UnreadableFile && fault.line <= damaged.split("\n").length);
      }),
      { seed: 3, numRuns: 3000 },
    );
  });
});
