import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { copyExample } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { serve } from "./fixtures.ts";

let editor = null;
let live = null;
let closed = null;
beforeAll(async () => {
  const root = copyExample();
  editor = await startStandin(root);
  [live, closed] = await Promise.all([serve(root), serve(copyExample())]);
});
afterAll(() => editor?.kill());

const search = (args) => live.result("unity_search", args);
const byPath = (hits) => hits.toSorted((a, b) => a.path.localeCompare(b.path));

test.each([
  { query: "p: coin" },
  { query: "t:prefab -big", providers: ["asset"] },
  { query: "t:script" },
  { query: "t:scene" },
  { query: "t:ScriptableObject", providers: ["asset"] },
  { query: "gold or chest", types: ["Material", "Prefab"] },
  { query: "p: gold or chest", types: ["Material"] },
  { extensions: ["mat", ".unity"] },
  { query: "settings", path: "assets/scripts" },
])("the Editor and the files give the same hits for %j", async (args) => {
  const [fromEditor, fromFiles] = await Promise.all([search(args), closed.result("unity_search", args)]);
  expect([fromEditor.source, fromFiles.source, fromEditor.warnings]).toEqual(["editor", "files", []]);
  expect(fromFiles.totalHits).toBeGreaterThan(0);
  expect(fromEditor.totalHits).toBe(fromFiles.totalHits);
  expect(byPath(fromEditor.hits)).toEqual(byPath(fromFiles.hits));
});

test("a scene object's hit has the id that get_hierarchy gives", async () => {
  const { nodes } = await live.result("get_hierarchy");
  const { name, id } = nodes[0];
  const { hits } = await search({ query: `"${name}"`, providers: ["scene"] });
  expect(hits).toContainEqual({ provider: "scene", name, path: name, type: "GameObject", id });
});

test("pages, and saves more than the page", async () => {
  const args = { query: "p: t:prefab" };
  const { hits } = await search(args);
  const first = await search({ ...args, limit: 1, saveAs: "json" });
  const rest = await search({ ...args, cursor: first.nextCursor });
  expect(hits).toHaveLength(3);
  expect([...first.hits, ...rest.hits]).toEqual(hits);
  expect(JSON.parse(readFileSync(first.savedTo, "utf8"))).toEqual(hits);
});

test("passes on what Unity finds wrong with a query, and refuses an unknown provider", async () => {
  expect((await search({ query: "p: (coin" })).warnings).toEqual([expect.stringMatching(/^Unity Search: /)]);
  await expect(search({ query: "coin", providers: ["nope"] })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

test("get_provider_details lists the Editor's providers, with the files' one among them", async () => {
  const { source, providers } = await live.result("get_provider_details");
  expect(source).toBe("editor");
  expect(providers).toContainEqual((await closed.result("get_provider_details")).providers[0]);
  expect((await live.result("get_provider_details", { provider: "Scene" })).providers).toMatchObject([
    { filterId: "h:" },
  ]);
});

test("files answer once the Editor is gone", async () => {
  await editor.quit();
  expect(await search({ query: "t:prefab" })).toMatchObject({ source: "files", totalHits: 3 });
});
