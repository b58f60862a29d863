import fc from "fast-check";
import { expect, test } from "vitest";
import {
  child,
  dashOf,
  decodeLines,
  parsePlainYaml,
  SourceBytes,
  spliceText,
  YamlSource,
} from "../../src/formats/yaml/index.ts";

test("a node's offsets enclose exactly its text", () => {
  const text = "a: one\n  two  \nb: \nc:\n- {x: 1,\n  y: 'q'}\n- -1\n- \n- k: []\n  l: \"z\"\n\nd: end";
  const map = parsePlainYaml(new YamlSource("A", text));
  const shown = (node) => text.slice(node.offset, node.end);
  expect(map.entries.map(({ keyOffset }) => text[keyOffset])).toEqual(["a", "b", "c", "d"]);
  expect(["a", "b", "d"].map((key) => shown(child(map, key)))).toEqual(["one\n  two", "", "end"]);
  const list = child(map, "c");
  expect(list.items.map(shown)).toEqual(["{x: 1,\n  y: 'q'}", "-1", "", 'k: []\n  l: "z"']);
  expect(list.items.map((item) => text.slice(dashOf(text, item), item.offset))).toEqual(["- ", "- ", "- ", "- "]);
  expect([list.flow, list.items[0].flow, list.items[3].flow, list.end]).toEqual([
    false,
    true,
    false,
    list.items[3].end,
  ]);
});

test("a splice keeps every other byte, whatever the encoding and the line ends", () => {
  const piece = fc.constantFrom("a", " ", "é", "😀", "\n", "\r\n", "\r ");
  const encodings = {
    plain: (text) => Buffer.from(text),
    marked: (text) => Buffer.from(`\ufeff${text}`),
    little: (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    big: (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  };
  const pieces = fc.array(piece).map((all) => all.join(""));
  fc.assert(
    fc.property(pieces, pieces, pieces, fc.constantFrom(...Object.values(encodings)), (head, old, tail, encode) => {
      const source = new SourceBytes(encode(head + old + tail));
      const [start, end] = [head, head + old].map((text) => decodeLines(Buffer.from(text)).length);
      const splice = { start, end, text: "ñ\nx" };
      expect(source.splice([splice])).toEqual(encode(`${head}ñ${source.lineEnd}x${tail}`));
      expect(decodeLines(source.splice([splice]))).toBe(spliceText(source.text, [splice]));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("bytes that are not UTF-8 stay, also on the line that changes", () => {
  const source = new SourceBytes(Buffer.from("a: caf\xe9\r\nb: {n: \xf0\x9f\xe9, v: 1}\r\n", "latin1"));
  const { offset, end } = child(parsePlainYaml(new YamlSource("A", source.text)), "b", "v");
  const bytes = source.splice([{ start: offset, end, text: "2" }]);
  expect(bytes.toString("latin1")).toBe("a: caf\xe9\r\nb: {n: \xf0\x9f\xe9, v: 2}\r\n");
});
