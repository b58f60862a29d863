import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { isAssetPath, isWithin, isWithinOrItsMeta, topFolderOf } from "../../src/common/asset-path.ts";
import { isTemporaryName, retryIfLocked, writeAtomically } from "../../src/common/atomic-write.ts";
import { decodeText, isBinary } from "../../src/common/decode-text.ts";
import { readJson } from "../../src/common/json.ts";
import { moreLine, someLines, someNames } from "../../src/common/more-lines.ts";
import { temporaryFolder } from "../support/project.ts";

describe("decoding", () => {
  const json = '{"name": "扉 é 🚪"}';
  test.each([
    ["UTF-8", Buffer.from(json)],
    ["UTF-8 with a byte-order mark", Buffer.from(`\ufeff${json}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${json}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${json}`, "utf16le").swap16()],
  ])("%s is text", (_, bytes) => {
    expect(isBinary(bytes)).toBe(false);
    expect(decodeText(bytes)).toBe(json);
    const file = join(temporaryFolder("text"), "a.json");
    writeFileSync(file, bytes);
    expect(readJson(file)).toEqual({ name: "扉 é 🚪" });
  });

  test("UTF-16 without a byte-order mark is not guessed", () => {
    expect(isBinary(Buffer.from(json, "utf16le"))).toBe(true);
  });
});

describe("an atomic write", () => {
  test("leaves the old file, and nothing else, when its check throws", async () => {
    const folder = temporaryFolder("write");
    const file = join(folder, "a.txt");
    writeFileSync(file, "old");
    async function beforeRename(temporary) {
      expect(isTemporaryName(basename(temporary))).toBe(true);
      throw new Error(`saw ${readFileSync(temporary)}`);
    }
    await expect(writeAtomically(file, "new", { beforeRename })).rejects.toThrow("saw new");
    expect(readdirSync(folder)).toEqual(["a.txt"]);
    expect(readFileSync(file, "utf8")).toBe("old");
  });

  test.skipIf(process.platform === "win32")("gives newMode only to a new file", async () => {
    const file = join(temporaryFolder("write"), "a.txt");
    await writeAtomically(file, "one", { newMode: 0o600 });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    chmodSync(file, 0o775);
    await writeAtomically(file, "two", { newMode: 0o600 });
    expect([statSync(file).mode & 0o777, readFileSync(file, "utf8")]).toEqual([0o775, "two"]);
  });

  test("is tried again only while the file is locked", async () => {
    const codes = ["EBUSY", "EPERM", "ENOSPC", "EBUSY"];
    const failing = () => Promise.reject(Object.assign(new Error("failed"), { code: codes.shift() }));
    await expect(retryIfLocked(failing)).rejects.toMatchObject({ code: "ENOSPC" });
  });
});

test("a list that is cut says how much is missing", () => {
  const lines = ["a", "b", "c"];
  expect(someLines(lines)).toEqual(lines);
  expect(someLines(lines, { limit: 2, noun: "step" })).toEqual(["a", "b", "1 more step not shown"]);
  expect(someLines(lines, { budget: 0, total: 9, next: "ask", indent: " " })).toEqual([" a", " 8 more: ask"]);
  expect(moreLine(0)).toEqual([]);
  expect([someNames(lines, 3), someNames(lines, 1)]).toEqual(["a, b, c", "a and 2 more"]);
});

test("asset paths", () => {
  const typed = ["assets\\Door.prefab", "./Packages/a.b/C.mat", "Assets/Doors", "Door.prefab", "Assets2/A.mat"];
  expect(typed.map(isAssetPath)).toEqual([true, true, false, false, false]);
  expect(typed.map(topFolderOf)).toEqual(["Assets", "Packages", "Assets", undefined, undefined]);
  const paths = ["Assets/A", "Assets/A/b", "Assets/A.meta", "Assets/Ab"];
  expect(paths.map((path) => isWithin(path, "Assets/A"))).toEqual([true, true, false, false]);
  expect(paths.map((path) => isWithinOrItsMeta(path, "Assets/A"))).toEqual([true, true, true, false]);
});
