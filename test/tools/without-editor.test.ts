import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connectMcp, startRest } from "../support/entrances.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";

const root = copyExample();
const outside = temporaryFolder();
const long = `${Array.from({ length: 1500 }, (_, n) => `int field${n} = ${n}; // ゲーム\n`).join("")}${"😀".repeat(3000)}`;
const main = readFileSync(join(root, "Assets/Scenes/Main.unity"), "utf8");
let mcp;
let rest;
const text = async (tool, args) => (await mcp.call(tool, args)).text;

beforeAll(async () => {
  writeFiles(outside, { "secret.txt": "secret" });
  writeFiles(root, {
    "Assets/Windows.txt": "\ufeffone\r\ntwo\r\n",
    "Assets/Long.txt": long,
    "Assets/Picture.png": "\0PNG",
    "Assets/Temp/Kept.txt": "",
    "Temp/Litter.txt": "",
    "Assets/A/Twin.txt": "",
    "Assets/B/Twin.txt": "",
    "Assets/Resources/Text/Story.txt": "",
    "Assets/Gone.txt.meta": `fileFormatVersion: 2\nguid: ${"ab".repeat(16)}\n`,
    "Assets/Dark.unity": main.replace(/(m_Name: Pickups\n[\s\S]*?m_IsActive: )1/, (_, start) => `${start}0`),
    "Packages/manifest.json": JSON.stringify({ dependencies: { "com.example.kit": "file:../Kit" } }),
    "Kit/package.json": '{"name": "com.example.kit", "version": "1.0.0"}',
    "Kit/Tool.cs": "class Tool {}",
    "Vendor/bridge/package.json": '{"name": "com.sceneward.editor"}',
  });
  [mcp, rest] = await Promise.all([connectMcp(root, { flags: ["--allow", "add_packages"] }), startRest(root)]);
});

afterAll(() => Promise.all([mcp?.close(), rest?.close()]));

test("read_file gives the text, and the hash that write_file checks", async () => {
  const answer = await text("read_file", { path: "windows" });
  const [, expectedHash] = /^Assets\/Windows.txt: 2 lines, hash (\w{16})\.\none\ntwo\n$/.exec(answer);
  expect(await text("read_file", { path: "Windows.txt", line: 2 })).toMatch(/lines 2-2 of 2 lines, .*\ntwo\n$/);
  expect(await text("read_file", { path: "Windows.txt", line: 3 })).toContain("has only 2 lines");
  const write = { path: "Assets/Windows.txt", content: "three\n", expectedHash };
  expect(await text("write_file", write)).toMatch(/^Wrote/);
  expect(await text("write_file", write)).toMatch(/^FILE_CHANGED/);
});

test("read_file's pages are small, add up to the file, and notice a change", async () => {
  const pages = [];
  const cursors = [];
  do {
    const [, head, body] = /^(.*)\n([\s\S]*)$/.exec(
      await text("read_file", { path: "Long.txt", cursor: cursors.at(-1) }),
    );
    expect(countTokens(head + body)).toBeLessThan(4000);
    pages.push(body);
    cursors.push(/cursor (\S+)$/.exec(head)?.[1]);
  } while (cursors.at(-1));
  expect(pages.join("")).toBe(long);
  writeFiles(root, { "Assets/Long.txt": `x${long}` });
  expect(await text("read_file", { path: "Long.txt", cursor: cursors[0] })).toContain("has changed");
});

test("read_file reads packages, and nothing but the project's text", async () => {
  expect(await text("read_file", { path: "Tool.cs" })).toMatch(
    /^Packages\/com.example.kit\/Tool.cs: .*\nclass Tool \{\}$/,
  );
  expect(await text("read_file", { path: "Picture.png" })).toMatch(/^UNREADABLE_FILE/);
  symlinkSync(outside, join(root, "Assets/Link"), "junction");
  symlinkSync(outside, join(root, "Kit/Link"), "junction");
  for (const path of [
    "Temp/Litter.txt",
    "Assets/../Temp/Litter.txt",
    "Packages/com.example.kit/../../Temp/Litter.txt",
    join(outside, "secret.txt"),
    "Assets/Link/secret.txt",
    "Packages/com.example.kit/Link/secret.txt",
  ]) {
    expect(await text("read_file", { path }), path).toMatch(/^(PATH_REFUSED|ASSET_NOT_FOUND)/);
  }
});

test("file tools take a name or a GUID, but never guess", async () => {
  const preview = (name) => text("delete_assets", { paths: [name], dryRun: true });
  const [guid] = /\w{32}/.exec(readFileSync(join(root, "Assets/Materials/Gold.mat.meta"), "utf8"));
  for (const name of ["gold", "Materials/Gold.mat", guid]) {
    expect(await preview(name)).toContain("Delete Assets/Materials/Gold.mat");
  }
  expect(await preview("Twin")).toMatch(/AMBIGUOUS.*\n +Assets\/A\/Twin.txt\n +Assets\/B\/Twin.txt\n +next: /);
  expect(await text("delete_assets", { paths: ["Temp"] })).toMatch(/^PATH_REFUSED/);
  expect(existsSync(join(root, "Assets/Temp/Kept.txt"))).toBe(true);
  expect(await text("delete_assets", { paths: ["manifest.json"] })).toMatch(/^ASSET_NOT_FOUND/);
  expect((await rest.result("snapshot_files", { paths: ["Pickup.cs"] })).paths).toEqual(["Assets/Scripts/Pickup.cs"]);
});

test("a move says when Resources.Load will miss the asset", async () => {
  const warning = 'Resources.Load no longer finds it as "Text/Story".';
  const move = (to, dryRun) => text("move_asset", { from: "Story", to, dryRun });
  expect(await move("Assets/A/Resources/Text/Story.txt", true)).toMatch(/with its GUID$/);
  expect(await move("Assets/Story.txt", true)).toContain(warning);
  expect(await move("Assets/Story.txt")).toContain(warning);
});

test("list_operations pages by nextCursor", async () => {
  const first = await rest.call("create_folder", { path: "Assets/One" });
  await rest.call("create_folder", { path: "Assets/Two" });
  const { nextCursor: cursor } = await rest.result("list_operations", { tool: "create_folder", limit: 1 });
  expect((await rest.result("list_operations", { tool: "create_folder", cursor })).operations).toMatchObject([
    { operation: first.log_id },
  ]);
});

test.each([
  ["file:../Vendor/bridge", true],
  ["https://example.com/team/Sceneward.git?path=unity#v2", true],
  ["git@example.com:team/sceneward.git", true],
  ["file:../com.sceneward.editor-0.2.0.tgz", true],
  ["file:../Kit", false],
  ["https://example.com/sceneward/extras.git", false],
])("add_packages knows whether %s is Sceneward's own package", async (id, isOwn) => {
  const answer = await text("add_packages", { packages: [id], dryRun: true });
  expect(answer).toContain(isOwn ? "Sceneward's own package" : "would fail: NO_EDITOR");
});

test("inspect takes a property as set_properties does, and offers near names", async () => {
  expect(await text("inspect", { target: "Player", property: "mass" })).toMatch(/\nRigidbody\n {2}m_Mass: /);
  expect(await text("inspect", { target: "Player", property: "localposition.y" })).toContain("m_LocalPosition.y: ");
  expect(await text("inspect", { target: "Player", property: "gravity" })).toMatch(
    /^PROPERTY_NOT_FOUND.*\n {2}m_UseGravity\n/,
  );
});

test("answers name the cause, or the tool that goes further", async () => {
  expect(await text("find_game_objects", { scene: "Dark", name: "First Coin" })).toContain("inactive, as Pickups is");
  expect(await text("find_game_objects", { scene: "Dark", name: "Pickups" })).toContain("(inactive)");
  expect(await text("find_references", { asset: "Pickup.cs" })).toContain("Instances of these prefabs");
  expect(await text("find_references", { asset: "Gold.mat" })).not.toContain("Instances of these prefabs");
  expect(await text("check_project", { kinds: ["orphanedMeta"] })).toMatch(/\nTo mend orphanedMeta: .*delete_assets/);
  expect(await text("list_overrides", { target: "First Coin" })).toContain("spinSpeed: 180, in the prefab 90");
});
