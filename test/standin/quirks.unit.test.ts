import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";

const tests = join(repositoryRoot, "test");
const sources = (ending) =>
  readdirSync(tests, { recursive: true })
    .filter((path) => path.endsWith(ending) && !path.includes("recorded"))
    .map((path) => readFileSync(join(tests, path), "utf8"));

const declarations = readFileSync(join(tests, "standin/Native/Editor/Quirks.cs"), "utf8");
const quirks = [...declarations.matchAll(/^\s*"([^"]+)",/gm)].map(([, name]) => name);

/** The quirks whose name is a whole string in none of the texts, comments aside. */
function missingFrom(texts) {
  const code = texts.join("\n").replace(/^\s*(\/\/|\/?\*).*/gm, "");
  return quirks.filter((name) => !code.includes(`"${name}"`));
}

test("the list of quirks is read", () => expect(quirks).toContain("lockfile-stays"));

test("every quirk changes what the stand-in does", () => {
  expect(missingFrom(sources(".cs").filter((text) => text !== declarations))).toEqual([]);
});

test("every quirk is turned on by some test", () => {
  // This file names one too, and turns none on.
  const own = readFileSync(import.meta.filename, "utf8");
  expect(missingFrom(sources(".ts").filter((text) => text !== own && /quirk/i.test(text)))).toEqual([]);
});
