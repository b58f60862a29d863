import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EditableFile, updatePlainYaml } from "../../src/formats/yaml/editable-file.ts";
import { Emitter, emitDocument, fileHeader, styleOf } from "../../src/formats/yaml/emit.ts";
import { formatDouble, formatFloat } from "../../src/formats/yaml/floats.ts";
import {
  blockMap,
  flowMap,
  isSameValue,
  listValue,
  referenceValue,
  toValue,
  UnityFile,
  withValueAt,
} from "../../src/formats/yaml/index.ts";
import { newFileId } from "../../src/formats/yaml/new-ids.ts";
import { hasHistory, historySet } from "../support/shared-data.ts";

const style = { wrapsFlowMaps: true, quotesBrackets: false };
const documentOf = (fileId, fields) => ({ classId: 114, fileId, typeName: "MonoBehaviour", fields });
const textOf = (...documents) => fileHeader + documents.map((one) => emitDocument(one, style)).join("");
const open = (text, path = "A.asset") => new EditableFile(path, Buffer.from(text), style);

test("a float is the shortest text that reads back as it", () => {
  const texts = ["0.1", "-0", "16777216", "0.0000000013256853", "4.656613e-10", "3.4028235e+38", "0.00024414062"];
  expect(texts.map((text) => formatFloat(Number(text)))).toEqual(texts);
  expect([1 / 3, Number.NEGATIVE_INFINITY].map(formatFloat)).toEqual(["0.33333334", "-Infinity"]);
  expect(formatDouble(1 / 3)).toBe("0.3333333333333333");
  const readsBack = (float) => Object.is(Math.fround(Number(formatFloat(float))), float);
  fc.assert(fc.property(fc.float({ noNaN: true }), readsBack), { seed: 1, numRuns: 2000 });
});

test.each([
  ["", "k: "],
  ["Going:", "k: 'Going:'"],
  ["[TXT] Name", "k: '[TXT] Name'"],
  ["--- Lights ---", "k: --- Lights ---"],
  ["it's\n", "k: 'it''s\n\n'"],
  ['é "ア"', 'k: "\\xE9 \\"\\u30A2\\""'],
  [`${"x".repeat(77)} y z`, `k: ${"x".repeat(77)}\n  y z`],
])("the text %j is written as Unity writes it", (text, written) => {
  expect(new Emitter(style).entry("k", toValue(text), 0).text).toBe(written);
});

test("a reference wraps by the file's own style, and else by the project's", () => {
  const reference = referenceValue({ fileId: "1234567890123456789", guid: "a".repeat(32) });
  const written = (text, usual) => new Emitter(styleOf(text, usual), 2).entry("m_LongName", reference, 2).text;
  const oneLine = { ...style, wrapsFlowMaps: false };
  const [wrapped, unwrapped] = [written("", style), written("", oneLine)];
  expect(wrapped).toMatch(/,\n {4}type: 3\}$/);
  expect(unwrapped).toMatch(/a, type: 3\}$/);
  expect([written(`  ${wrapped}`, oneLine), written(`  ${unwrapped}`, style)]).toEqual([wrapped, unwrapped]);
});

describe("any change", () => {
  const unit = fc.constantFrom(..."ab  \n:#'\"-[]{},\\é\t\r😀", "long-enough-to-wrap-a-line ");
  const scalar = fc.string({ unit, maxLength: 12 }).map(toValue);
  const key = fc.constantFrom("a", "b", "c", "m_Name", "<X>k__BackingField", "two words");
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      scalar,
      fc.dictionary(key, scalar).map(flowMap),
      fc.array(tie("value"), { maxLength: 4 }).map(listValue),
      tie("map"),
    ),
    map: fc.dictionary(key, tie("value"), { minKeys: 1, maxKeys: 4 }).map(blockMap),
  }));
  const [first, last] = ["1", "3"].map((fileId) => documentOf(fileId, blockMap({ a: "1" })));

  test("reads back, leaves the other documents alone, and can be taken back, with either line end", () => {
    fc.assert(
      fc.property(map, map, fc.constantFrom("\n", "\r\n"), (before, after, lineEnd) => {
        const saved = (text) => `\ufeff${text.replaceAll("\n", lineEnd)}`;
        const original = saved(textOf(first, documentOf("2", before), last));
        const file = open(original);
        expect(isSameValue(before, file.document("2").parse())).toBe(true);
        const takeBack = file.checkpoint();
        file.update("2", () => after);
        const written = file.toBytes().toString();
        expect(isSameValue(after, open(written).document("2").parse())).toBe(true);
        expect(written.startsWith(saved(textOf(first)))).toBe(true);
        expect(written.endsWith(emitDocument(last, style).replaceAll("\n", lineEnd))).toBe(true);
        expect(saved(file.read().source.text)).toBe(written);
        takeBack();
        expect(file.toBytes().toString()).toBe(original);
      }),
      { seed: 2, numRuns: 600 },
    );
  });
});

test("fields and items that a change doesn't concern keep their own spelling", () => {
  const head = `${fileHeader}--- !u!114 &1\nMonoBehaviour:\n`;
  const file = open(`${head}  a:   .5\r\n  list:\n  - "x"\n  - y\n  - 'z'\n  empty: []\n  gone: 1`);
  file.set("1", ["list", 1], undefined);
  file.insert("1", ["list"], blockMap({ k: "1", l: "2" }), 0);
  file.insert("1", ["empty"], "e");
  file.set("1", ["gone"], undefined);
  file.addDocument(documentOf("2", blockMap({ b: "" })));
  expect(file.toBytes().toString()).toBe(
    `${head}  a:   .5\r\n  list:\n  - k: 1\n    l: 2\n  - "x"\n  - 'z'\n  empty:\n  - e\n--- !u!114 &2\nMonoBehaviour:\n  b: \n`,
  );
});

test("a .meta is changed in the same way", () => {
  const meta = Buffer.from("\ufefffileFormatVersion: 2\r\nAudioImporter:\r\n  mono: 0\r\n  userData: ");
  const written = updatePlainYaml("a.meta", meta, style, (old) => withValueAt(old, ["AudioImporter", "mono"], "1"));
  expect(written.toString()).toBe(meta.toString().replace("mono: 0", "mono: 1"));
});

test("new ids are in Unity's ranges, and never taken", () => {
  expect(newFileId(true, (id) => id === "501", "500")).toBe("502");
  expect(Number(newFileId(true, () => false))).toBeLessThan(2 ** 31);
  expect(Number(newFileId(false, () => false, "500"))).toBeGreaterThan(2 ** 53);
});

describe.skipIf(!hasHistory)("files that Unity wrote", () => {
  function* saved() {
    const folder = historySet("edits");
    for (const { id, path, unity } of JSON.parse(readFileSync(join(folder, "index.json"), "utf8")).cases) {
      yield { file: join(folder, id, `after${extname(path)}`), unity };
    }
  }

  test("99.5% of their documents are written again with the same text", { timeout: 120_000 }, () => {
    let [all, same] = [0, 0];
    for (const { file } of saved()) {
      const { documents, source } = UnityFile.read(file, file);
      const own = styleOf(source.text, style);
      for (const document of documents) {
        all++;
        const text = emitDocument({ ...document, fields: document.parse() }, own);
        if (text === source.text.slice(document.offset, document.end)) same++;
      }
    }
    expect(all).toBeGreaterThan(5000);
    expect(same / all).toBeGreaterThan(0.995);
  });

  test("from 2021.3, documents that are taken out go back to their places", { timeout: 120_000 }, () => {
    const misplaced = [...saved()].filter(({ file, unity }) => {
      if (unity < "2021.3") return false;
      const whole = new EditableFile(file, readFileSync(file), style);
      const taken = whole.documents.filter((_, index) => index % 3 === 1);
      for (const { fileId } of taken) whole.removeDocument(fileId);
      const rest = new EditableFile(file, whole.toBytes(), style);
      for (const document of taken) rest.addDocument({ ...document, fields: document.parse() });
      const ids = ({ documents }) => documents.map(({ fileId }) => fileId).join();
      return ids(rest) !== ids(whole.original);
    });
    expect(misplaced).toEqual([]);
  });
});
