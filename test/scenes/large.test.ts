import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cli, connectMcp } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";
import { asset, document, gameObject, guidOf, largeScene, yamlAsset } from "./fixtures.ts";

const range = (length, make) => Array.from({ length }, (_, at) => make(at));
const noise = (at) => `"${range(300, (offset) => String.fromCodePoint(0x20000 + at * 7 + offset)).join("")}"`;

let project;
let mcp;

beforeAll(async () => {
  project = makeProject({
    ...asset("Assets/Huge.unity", largeScene(100_000, { roots: 2, breadth: 20_000, components: [] })),
    ...asset("Assets/Flat.unity", largeScene(700, { roots: 700, breadth: 0 })),
    ...asset("Assets/Tree.unity", largeScene(700, { roots: 3, breadth: 4 })),
    ...yamlAsset("Assets/Noise.unity", ...range(200, (at) => gameObject(10 + 2 * at, noise(at), { tag: noise(at) }))),
    ...yamlAsset(
      "Assets/Data.asset",
      document(
        "MonoBehaviour",
        11400000,
        `blob: ${range(40_000, (at) => guidOf(String(at))).join("")}`,
        "rows:",
        ...range(3000, (at) => `- {key: ${guidOf(String(at))}, values: [${range(20, String)}]}`),
        "texts:",
        ...range(50, (at) => `- ${noise(at)}`),
        ...range(900, (at) => `field${at}: ${at}`),
      ),
    ),
  });
  mcp = await connectMcp(project);
});
afterAll(() => mcp.close());

async function answer(tool, args) {
  const { text, isError } = await mcp.call(tool, args);
  expect(isError, text).toBe(false);
  expect(countTokens(text)).toBeLessThan(4000);
  return text;
}

/** What all pages of a text match, following the cursor as an agent would. */
async function collect(tool, args, pattern) {
  const found = [];
  let cursor;
  do {
    const text = await answer(tool, { ...args, cursor });
    found.push(...(text.match(pattern) ?? []));
    cursor = /with cursor (\S+)$/.exec(text)?.[1];
  } while (cursor);
  return found;
}

test("the first answer on 100,000 objects shows each root, accounts for all, and says how to go on", async () => {
  const text = await answer("get_hierarchy", { scene: "Huge" });
  expect(text).toContain("100000 GameObjects");
  expect(text.match(/^Rock \d/gm)).toEqual(["Rock 0", "Rock 1"]);
  const lines = text.match(/Rock.*/g);
  expect(lines.length).toBeGreaterThan(100);
  expect(lines.reduce((sum, line) => sum + 1 + Number(/\+(\d+)$/.exec(line)?.[1] ?? 0), 0)).toBe(100_000);
  expect(text).toContain("as root");
  expect(await answer("get_hierarchy", { root: /^Rock 1 (\S+)/m.exec(text)[1] })).toMatch(/with cursor/);
  expect(await answer("find_game_objects", { scene: "Huge", name: "rock" })).toMatch(/^100000 matches/);
});

test("a limit too large for one message is cut, with a cursor", async () => {
  const { text } = await mcp.call("find_game_objects", { scene: "Huge", limit: 100_000 });
  expect(text.length).toBeLessThan(4_000_000);
  expect(text.slice(-100)).toMatch(/more: repeat the call with cursor/);
});

test.each([
  ["get_hierarchy", { scene: "Flat" }, 700],
  ["get_hierarchy", { scene: "Tree", maxDepth: 99 }, 700],
  ["get_hierarchy", { scene: "Tree", limit: 150 }, 700],
  ["get_hierarchy", { scene: "Noise" }, 200],
  ["find_game_objects", { scene: "Flat" }, 700],
  ["find_game_objects", { scene: "Noise" }, 200],
])("the pages of %s %j hold each object once", async (tool, args, count) => {
  const ids = await collect(tool, args, /#[a-z]{11}/g);
  expect([ids.length, new Set(ids).size]).toEqual([count, count]);
});

test.each([[["--max-depth", "99"]], [["--limit", "100000"]]])("%j is honoured in full as JSON", async (flags) => {
  const { stdout } = await cli(["get-hierarchy", "--project", project, "--scene", "Tree", "--json", ...flags]);
  const { result = JSON.parse(stdout) } = JSON.parse(stdout);
  expect([result.nodes.length, result.nextCursor]).toEqual([700, undefined]);
});

test("inspect pages through an object's fields, and through one long array", async () => {
  const target = "Assets/Data.asset";
  expect(await collect("inspect", { target }, /field\d+/g)).toEqual(range(900, (at) => `field${at}`));
  expect(await collect("inspect", { target, property: "texts" }, /^ {4}\d+:/gm)).toEqual(
    range(50, (at) => `    ${at}:`),
  );
  expect(await answer("inspect", { target, property: "rows[2999].key" })).toContain(guidOf("2999"));
  expect(await answer("inspect", { target, property: "rows" })).toMatch(/with cursor/);
  expect(await answer("inspect", { target, property: "blob" })).toMatch(/…127\d{4} more characters/);
});
