import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startRest } from "../support/entrances.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";

let root;
let server;
const read = (path) => readFileSync(join(root, path), "utf8");
const has = (path) => existsSync(join(root, path));
const codeOf = async (tool, args) => (await server.call(tool, args)).error?.code;

async function change(tool, args) {
  const answer = await server.call(tool, args);
  expect(answer.error).toBeFalsy();
  return { ...answer.result, operation: answer.log_id };
}

const revert = async ({ operation }, more) => (await server.call("revert", { operation, ...more })).result;

beforeAll(async () => {
  root = copyExample();
  writeFiles(root, { "Packages/My Tools/package.json": '{"name":"com.me.tools"}' });
  server = await startRest(root);
});
afterAll(() => server.close());

describe("write_file", () => {
  test("makes parent folders, and its revert removes them with the .meta files that Unity has added", async () => {
    const before = projectBytes(root);
    const written = await change("write_file", { path: "Assets/新しい/a b/Door.cs", content: "// 🚪\n" });
    expect(written).toMatchObject({ created: true, needsCompile: true, bytes: 8 });
    writeFiles(root, {
      "Assets/新しい.meta": "guid: 1",
      "Assets/新しい/a b.meta": "guid: 2",
      "Assets/新しい/a b/Door.cs.meta": "guid: 3",
    });
    writeFiles(root, { "Assets/新しい/a b/.sceneward-0123456789ab.tmp": "left by a killed server" });
    const report = await revert(written);
    expect(report.complete).toBe(true);
    expect(projectBytes(root)).toEqual(before);
    expect(read(`${report.recovery}/Assets/新しい/a b/Door.cs`)).toBe("// 🚪\n");
    expect(await revert(written)).toEqual({ complete: true, reverted: [], notReverted: [] });
  });

  test.each([
    ["CRLF and a BOM", Buffer.from("\ufeffa\r\nb\r\n"), Buffer.from("\ufeffx\r\ny\r\n")],
    ["LF", Buffer.from("a\nb\n"), Buffer.from("x\ny\n")],
    ["UTF-16", Buffer.from("\ufeffa\r\n", "utf16le"), Buffer.from("\ufeffx\r\ny\r\n", "utf16le")],
    [
      "big-endian UTF-16",
      Buffer.from("\ufeffa\n", "utf16le").swap16(),
      Buffer.from("\ufeffx\ny\n", "utf16le").swap16(),
    ],
  ])("keeps %s", async (_name, old, wanted) => {
    writeFiles(root, { "Assets/form.txt": old });
    await change("write_file", { path: "Assets/form.txt", content: "x\ny\r\n" });
    expect(readFileSync(join(root, "Assets/form.txt"))).toEqual(wanted);
  });

  test("writes only over the expected hash", async () => {
    const { hash } = await change("write_file", { path: "Assets/h.txt", content: "1" });
    await change("write_file", { path: "Assets/h.txt", content: "2", expectedHash: hash.slice(0, 16) });
    expect(await codeOf("write_file", { path: "Assets/h.txt", content: "3", expectedHash: hash })).toBe("FILE_CHANGED");
    expect(read("Assets/h.txt")).toBe("2");
  });

  test("a dry run shows the diff and writes nothing", async () => {
    writeFiles(root, { "Assets/d.txt": "one\r\ntwo\r\n" });
    const { steps } = await server.result("write_file", { path: "Assets/d.txt", content: "one\n2\n", dryRun: true });
    expect(steps[0].diffs).toEqual([
      { path: "Assets/d.txt", diff: "--- a/Assets/d.txt\n+++ b/Assets/d.txt\n@@ -1,2 +1,2 @@\n one\n-two\n+2" },
    ]);
    expect(read("Assets/d.txt")).toBe("one\r\ntwo\r\n");
  });

  test("refuses what is outside the project's three folders, read-only, or the gate's own", async () => {
    const outside = temporaryFolder();
    symlinkSync(outside, join(root, "Assets/Out"), "junction");
    symlinkSync(join(outside, "none"), join(root, "Assets/Dangling"), "junction");
    symlinkSync(join(root, "ProjectSettings"), join(root, "Assets/Settings2"), "junction");
    writeFiles(root, { "Assets/locked.txt": "" });
    chmodSync(join(root, "Assets/locked.txt"), 0o444);
    const refusals = {
      PATH_REFUSED: [
        "../x",
        "Assets/../x",
        "Assets\\..\\..\\x",
        "Library/x",
        join(outside, "x"),
        "Assets/Out/x",
        "Assets/Dangling",
        "Assets/nul.txt",
        "Assets/COM1",
        "Assets/x.cs.",
        "Assets/x /y",
        "Assets/x.cs:stream",
        "Assets/a\0b",
        "Assets/.git/config",
        "Packages/com.unity.ugui/x.cs",
      ],
      DENIED: ["ProjectSettings/Sceneward.json", "projectsettings/SCENEWARD.json", "Assets/Settings2/Sceneward.json"],
      APPROVAL_REQUIRED: [
        "Packages/manifest.json",
        "Assets/../packages/MANIFEST.json",
        "Packages/./packages-lock.json",
        "Packages/com.me.tools/package.json",
      ],
      ALREADY_EXISTS: ["Assets/Scenes", "Assets/locked.txt/x"],
      WRITE_FAILED: ["Assets/locked.txt"],
    };
    for (const [code, paths] of Object.entries(refusals)) {
      for (const path of paths)
        expect([path, await codeOf("write_file", { path, content: "x" })]).toEqual([path, code]);
    }
    expect(readdirSync(outside)).toEqual([]);
    expect(await codeOf("delete_assets", { paths: ["Assets/Settings2"] })).toBe("PATH_REFUSED");
    for (const link of ["Out", "Dangling", "Settings2"]) rmSync(join(root, "Assets", link));
  });

  test("finds the real path through letter case, a package's name and the project's root", async () => {
    const pathOf = async (path) => (await change("write_file", { path, content: "" })).path;
    expect(await pathOf("assets/SCENES/note.txt")).toBe("Assets/Scenes/note.txt");
    expect(await pathOf("Packages/com.me.tools/a.txt")).toBe("Packages/My Tools/a.txt");
    expect(await pathOf(join(root, "Assets", "b.txt"))).toBe("Assets/b.txt");
  });
});

describe("moving and deleting", () => {
  test("a moved folder keeps its GUIDs, and goes back with what was changed in it since", async () => {
    const before = projectBytes(root);
    const moved = await change("move_asset", { from: "Assets/Prefabs", to: "Assets/Game/Things" });
    expect(projectBytes(root)["Assets/Game/Things.meta"]).toBe(before["Assets/Prefabs.meta"]);
    writeFiles(root, { "Assets/Game/Things/theirs.txt": "theirs" });
    expect((await revert(moved)).complete).toBe(true);
    expect(read("Assets/Prefabs/theirs.txt")).toBe("theirs");
    rmSync(join(root, "Assets/Prefabs/theirs.txt"));
    expect(projectBytes(root)).toEqual(before);
  });

  test("a move replaces nothing, going or coming back", async () => {
    const gold = "Assets/Materials/Gold.mat";
    expect(await codeOf("move_asset", { from: gold, to: "Assets/Scenes/main.unity" })).toBe("ALREADY_EXISTS");
    expect(await codeOf("move_asset", { from: "Assets/Scenes", to: "Assets/Scenes/In" })).toBe("INVALID_ARGUMENT");
    expect(await codeOf("move_asset", { from: `${gold}.meta`, to: "Assets/x" })).toBe("PATH_REFUSED");
    expect((await revert(await change("move_asset", { from: gold, to: "Assets/Materials/GOLD.mat" }))).complete).toBe(
      true,
    );

    const moved = await change("move_asset", { from: gold, to: "Assets/Brass.mat" });
    writeFiles(root, { [gold]: "theirs" });
    expect((await revert(moved)).notReverted).toEqual([
      { what: `the move of ${gold} to Assets/Brass.mat`, why: `there is another ${gold} now` },
    ]);
    // As a revert that was killed between the asset and its .meta leaves it.
    renameSync(join(root, "Assets/Brass.mat"), join(root, gold));
    expect((await revert(moved)).complete).toBe(true);
    expect([has(`${gold}.meta`), has("Assets/Brass.mat.meta")]).toEqual([true, false]);
  });

  test("a delete names the files that still refer to it, and comes back byte for byte", async () => {
    mkdirSync(join(root, "Assets/Prefabs/Empty"));
    const before = projectBytes(root);
    const deleted = await change("delete_assets", { paths: ["Assets/Prefabs"] });
    expect(deleted.stillUsedBy.map(({ path }) => path)).toEqual([
      "Assets/Scenes/Main.unity",
      "Assets/Scenes/Menu.unity",
      "Assets/Settings/Game Settings.asset",
    ]);
    expect([has("Assets/Prefabs"), has("Assets/Prefabs.meta")]).toEqual([false, false]);
    expect((await revert(deleted)).complete).toBe(true);
    expect(projectBytes(root)).toEqual(before);
  });
});

describe("revert", () => {
  const write = (path, content) => ({ tool: "write_file", args: { path, content } });

  test("takes back a file that was written, moved, written and deleted", async () => {
    writeFiles(root, { "Assets/many.txt": "0" });
    const before = projectBytes(root);
    const steps = [
      write("Assets/many.txt", "1"),
      write("Assets/many.txt", "2"),
      { tool: "move_asset", args: { from: "Assets/many.txt", to: "Assets/New/many.txt" } },
      write("Assets/New/many.txt", "3"),
      { tool: "delete_assets", args: { paths: ["Assets/New"] } },
      write("Assets/New", "a file where the folder was"),
      { tool: "create_folder", args: { path: "Assets/many.txt/inside" } },
    ];
    expect(await revert(await change("run_plan", { steps }))).toMatchObject({ complete: true });
    expect(projectBytes(root)).toEqual(before);
  });

  test("leaves a file that was changed since, with its .meta and its folder, and takes back the rest", async () => {
    const plan = await change("run_plan", {
      steps: [write("Assets/Kept/a.txt", "a"), write("Assets/Kept/b.txt", "b")],
    });
    writeFiles(root, {
      "Assets/Kept/a.txt": "theirs",
      "Assets/Kept/a.txt.meta": "guid: 1",
      "Assets/Kept.meta": "guid: 2",
    });
    expect(await revert(plan)).toMatchObject({
      complete: false,
      reverted: ["Removed Assets/Kept/b.txt"],
      notReverted: [
        { what: "Assets/Kept/a.txt", why: "it has been changed since" },
        { what: "Assets/Kept", why: "it still holds a.txt, a.txt.meta" },
      ],
    });
    expect([read("Assets/Kept/a.txt"), has("Assets/Kept.meta")]).toEqual(["theirs", true]);
    writeFiles(root, { "Assets/Kept/a.txt": "a" });
    expect((await revert(plan)).complete).toBe(true);
    expect([has("Assets/Kept"), has("Assets/Kept.meta")]).toEqual([false, false]);
  });

  test("says so when a snapshot is gone or damaged", async () => {
    const { hash } = await change("write_file", { path: "Assets/old.txt", content: "the old text" });
    const second = await change("write_file", { path: "Assets/old.txt", content: "new" });
    const kept = join(root, "UserSettings/Sceneward/snapshots", hash);
    writeFileSync(kept, "rot");
    expect((await revert(second)).notReverted).toEqual([{ what: "Assets/old.txt", why: "its snapshot is damaged" }]);
    rmSync(kept);
    expect((await revert(second)).notReverted).toEqual([
      { what: "Assets/old.txt", why: "its snapshot is no longer kept" },
    ]);
    expect(read("Assets/old.txt")).toBe("new");
  });

  test("of snapshot_files first shows what it would discard", async () => {
    const before = projectBytes(root);
    const snapshot = await change("snapshot_files", {
      paths: ["Assets/Scripts", "Assets/Later.cs", "ProjectSettings"],
    });
    const policy = "ProjectSettings/Sceneward.json";
    writeFiles(root, {
      "Assets/Scripts/Pickup.cs": "mine\n",
      "Assets/Scripts/AI/Brain.cs": "",
      "Assets/Later.cs": "",
      [policy]: "{}",
    });
    rmSync(join(root, "Assets/Scripts/GameSettings.cs"));
    const edited = projectBytes(root);

    const shown = await revert(snapshot);
    expect(
      shown.notReverted
        .slice(0, -1)
        .map(({ what, why }) => `${what} ${why.split(" ")[0]}`)
        .sort(),
    ).toEqual([
      "Assets/Later.cs made",
      "Assets/Scripts/AI made",
      "Assets/Scripts/AI/Brain.cs made",
      "Assets/Scripts/GameSettings.cs deleted",
      "Assets/Scripts/Pickup.cs changed",
    ]);
    const { diffs } = (await revert(snapshot, { dryRun: true })).steps[0];
    expect(diffs.find(({ path }) => path.endsWith("Pickup.cs")).diff).toContain("\n-mine\n");
    expect(projectBytes(root)).toEqual(edited);

    const report = await revert(snapshot, { discard: true });
    expect(report.complete).toBe(true);
    expect(projectBytes(root)).toEqual({ ...before, [policy]: edited[policy] });
    expect(read(`${report.recovery}/Assets/Scripts/Pickup.cs`)).toBe("mine\n");
  });
});
