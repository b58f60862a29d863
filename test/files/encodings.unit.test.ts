import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { loadEncoding } from "../../src/common/encodings.ts";
import { createEngine } from "../../src/library/index.ts";
import { decodeFile, encodeLike } from "../../src/project/files/text-form.ts";
import { makeProject } from "../support/project.ts";

const path = "Assets/Door.cs";
const script = (hex, number) =>
  Buffer.concat([Buffer.from("// "), Buffer.from(hex, "hex"), Buffer.from(`\r\nint n = ${number};\r\n`)]);

function open(bytes) {
  const project = makeProject(bytes && { [path]: bytes });
  const engine = createEngine({ project });
  onTestFinished(() => engine.close());
  return {
    call: (tool, args) => engine.call(tool, { path, ...args }),
    onDisk: () => readFileSync(join(project, path)),
  };
}

const legacy = [
  ["shift_jis", "94e0955c", "扉表"],
  ["windows-1252", "4772f6df6580", "Größe€"],
  ["GB2312", "c3c5", "门"],
  ["euc-kr", "b9ae", "문"],
  ["cp1251", "c4e2e5f0fc", "Дверь"],
];

test.each(legacy)("a %s file is read and written in its encoding when that is named", async (encoding, hex, word) => {
  const { call, onDisk } = open(script(hex, 1));
  const { content, hash, warning } = (await call("read_file", { encoding })).result;
  expect([content, warning]).toEqual([`// ${word}\nint n = 1;\n`, undefined]);
  await call("write_file", { content: content.replace("1", "2"), expectedHash: hash, encoding });
  expect(onDisk()).toEqual(script(hex, 2));
});

test.each(legacy)("without that, a %s file is read with a warning and never overwritten", async (_label, hex) => {
  const { call, onDisk } = open(script(hex, 1));
  const { result, text } = await call("read_file");
  expect(text.split("\n")[0]).toMatch(/not valid UTF-8.*`encoding`/);
  const { content, hash: expectedHash } = result;
  for (const args of [{ content, expectedHash }, { content: "new" }, { content, encoding: "utf-8" }])
    expect((await call("write_file", args)).text).toMatch(/^INVALID_ARGUMENT: .*not valid UTF-8.*`encoding`/s);
  expect(onDisk()).toEqual(script(hex, 1));
});

test("a file is converted by writing its text with the encoding utf-8", async () => {
  const { call, onDisk } = open(script("94e0", 1));
  const { content } = (await call("read_file", { encoding: "shift_jis" })).result;
  await call("write_file", { content, encoding: "utf-8" });
  expect(onDisk().toString()).toBe("// 扉\r\nint n = 1;\r\n");
});

test.each([
  ["windows-1252", "扉"],
  ["shift_jis", "😀"],
  ["shift_jis", "¥"],
])("%s refuses %s, and names its line", async (encoding, character) => {
  const { call, onDisk } = open("old");
  const { error } = await call("write_file", { content: `a\nb ${character}`, encoding });
  expect(error.message).toContain(`can't hold "${character}", which is in line 2`);
  expect(onDisk().toString()).toBe("old");
});

test.each(["utf8", "utf16le"])("a %s byte-order mark comes before the named encoding", async (marked) => {
  const { call, onDisk } = open(Buffer.from("\ufeff扉", marked));
  expect((await call("read_file", { encoding: "shift_jis" })).result.content).toBe("扉");
  await call("write_file", { content: "門", encoding: "shift_jis" });
  expect(onDisk()).toEqual(Buffer.from("\ufeff門", marked));
});

test("UTF-16 with no mark is text when it is named, and a new UTF-16 file gets a mark", async () => {
  const encoding = "utf-16le";
  const [old, fresh] = [open(Buffer.from("ab", "utf16le")), open()];
  expect((await old.call("read_file", { encoding })).result.content).toBe("ab");
  for (const { call } of [old, fresh]) await call("write_file", { content: "c", encoding });
  expect([old.onDisk().toString("hex"), fresh.onDisk().toString("hex")]).toEqual(["6300", "fffe6300"]);
});

test.each(["klingon", "replacement"])("%s is no encoding", async (encoding) => {
  expect((await open("a").call("read_file", { encoding })).text).toMatch(
    /^INVALID_ARGUMENT: .*no encoding.*shift_jis/s,
  );
});

test("whatever is written reads back the same, or is refused", async () => {
  const labels = ["shift_jis", "euc-jp", "iso-2022-jp", "big5", "gb18030", "koi8-r", "latin1", "utf-16be"];
  const encodings = await Promise.all(labels.map(loadEncoding));
  const texts = fc.string({ unit: fc.constantFrom(..."a\\~¥‾−ｱ扉éД€😀\n"), maxLength: 3 });
  const readsBack = (encoding, text) => {
    let bytes;
    try {
      bytes = encodeLike(undefined, text, path, encoding);
    } catch (error) {
      return error.message.includes("can't hold");
    }
    return decodeFile(bytes, encoding).text === text;
  };
  fc.assert(fc.property(fc.constantFrom(...encodings), texts, readsBack), { seed: 1, numRuns: 500 });
});
