import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { behaviour, gameObject, guid, material, meta, userOf, yaml } from "../assets/fixtures.ts";
import { commitAll, git } from "../support/git.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { absentPackage, event, open, project, script } from "./fixtures.ts";

const cart = "Assets/Code/Cart.cs";
const scene = "Assets/Yard.unity";
const baseline = "ProjectSettings/ScenewardBaseline.json";
const files = {
  ...absentPackage,
  [cart]: script("Cart", "public UnityEvent moved; public void Roll() {}"),
  "Assets/Code/Other.cs": script("Other"),
  "Assets/FromKit.mat": userOf("the kit's shader"),
  [scene]: yaml(
    gameObject(1, "Cart", { components: [3] }),
    behaviour(3, 1, cart, ...event("moved", ["{fileID: 3}", "Roll"])),
  ),
};

function committed(more = {}) {
  const game = project({ ...files, ...more });
  commitAll(game.root);
  return game;
}

function shallowClone(root) {
  const clone = temporaryFolder();
  git(root, "clone", "--depth", "1", pathToFileURL(root).href, clone);
  return open(clone);
}

const missing = (what) => [`error missingScript ${scene}: Cart m_Script points at ${what}.`];

describe("Git's history", () => {
  test("shows that an unknown GUID was the project's own, under its last path", async () => {
    const game = committed();
    expect(await game.check()).toMatchObject({ passed: true, findings: [], unverified: { guids: 1 }, history: "full" });
    await game.result("move_asset", { from: cart, to: "Assets/Cart.cs" });
    commitAll(game.root);
    game.remove("Assets/Cart.cs");
    expect(await game.findings()).toEqual(missing("Assets/Cart.cs, which is in HEAD but not on disk"));
    const commit = commitAll(game.root).slice(0, 10);
    commitAll(game.root);
    expect(await game.findings()).toEqual(missing(`Assets/Cart.cs, which was deleted in commit ${commit}`));
    const clone = await shallowClone(game.root).call("check_project");
    expect(clone.text).toMatch(/^Not an all-clear.*\n.*This clone is shallow/);
  });

  test("shows a .meta that was made again with another GUID", async () => {
    const game = committed();
    game.replace(`${cart}.meta`, guid(cart), guid("new"));
    expect(await game.findings()).toEqual(missing(`the GUID that ${cart} has in HEAD`));
    const commit = commitAll(game.root).slice(0, 10);
    expect(await game.findings()).toEqual(missing(`the GUID that ${cart} had before commit ${commit}`));
  });

  test.each([
    ["a folder with an absent package's name", "Assets/Vendor/Kit", {}],
    [
      "a folder that went when a package came",
      "Assets/Lib",
      { "Packages/manifest.json": '{"dependencies": {"com.maker.kit": "1", "com.x.y": "1"}}' },
    ],
  ])("leaves the GUIDs of %s unverified", async (_, folder, manifest) => {
    const game = committed({ [`${folder}/Lit.shader`]: "", "Assets/Lit.mat": userOf(`${folder}/Lit.shader`) });
    game.remove(folder);
    writeFiles(game.root, manifest);
    expect(await game.check()).toMatchObject({ errors: 0, unverified: { guids: 2 } });
    commitAll(game.root);
    expect(await game.check()).toMatchObject({ errors: 0, unverified: { guids: 2 } });
  });
});

describe("a baseline", () => {
  test("accepts today's findings, and catches a deletion in a shallow clone", async () => {
    const game = committed({ "Assets/Old.png.meta": meta(guid("old")) });
    expect((await game.call("check_project", { baseline: true })).text).toContain(
      "It accepts 1 finding, and lists 1 GUID",
    );
    expect(await game.check({ strict: true })).toMatchObject({ passed: true, accepted: 1, unverified: { guids: 0 } });
    expect(await game.check({ includeAccepted: true })).toMatchObject({ passed: false, totalFindings: 1 });
    expect(await game.result("write_baseline")).toMatchObject({ changed: false });
    game.remove(cart);
    commitAll(game.root);
    expect(await shallowClone(game.root).findings()).toEqual(
      missing(`${guid(cart)}, which no asset has and the baseline does not list`),
    );
  });

  test("that was written beside Library serves a clone without it, while that package is still asked for", async () => {
    const cache = "Library/PackageCache/com.maker.kit@1.0.0";
    const game = committed({
      [`${cache}/package.json`]: "{}",
      [`${cache}/Lit.shader`]: "",
      [`${cache}/Lit.shader.meta`]: meta(guid("the kit's shader")),
    });
    await game.result("write_baseline");
    commitAll(game.root);
    const clone = shallowClone(game.root);
    expect(await clone.check({ strict: true })).toMatchObject({ passed: true });
    clone.replace("Packages/manifest.json", "com.maker.kit", "com.maker.other");
    expect(await clone.check()).toMatchObject({ passed: false, findings: [{ path: "Assets/FromKit.mat" }] });
  });

  test("still accepts a finding after its file has moved and its object was renamed", async () => {
    const game = project(files);
    game.replace(cart, "Roll", "Spin");
    await game.result("write_baseline");
    game.replace(scene, "  m_Name: Cart", "  m_Layer: 0\n  m_Name: Wagon");
    await game.result("move_asset", { from: scene, to: "Assets/Code/Field.unity" });
    expect(await game.check()).toMatchObject({ findings: [], accepted: 1 });
  });

  test("is written through the gate, and is reverted", async () => {
    const game = project(files);
    const refused = await open(game.root, { readOnly: true }).call("check_project", { baseline: true });
    expect(refused.error.code).toBe("READ_ONLY");
    expect((await game.call("check_project", { baseline: true, path: "Assets" })).error.code).toBe("INVALID_ARGUMENT");
    await game.result("write_baseline", { dryRun: true });
    expect(existsSync(join(game.root, baseline))).toBe(false);
    const { operation } = await game.call("call_tool", { tool: "check_project", args: { baseline: true } });
    expect(JSON.parse(readFileSync(join(game.root, baseline), "utf8")).unverifiedGuids).toEqual([
      guid("the kit's shader"),
    ]);
    await game.result("revert", { operation });
    expect(existsSync(join(game.root, baseline))).toBe(false);
  });

  test("that is damaged stops the check until it is written again", async () => {
    const game = project({ ...files, [baseline]: "<<<<<<< HEAD\n" });
    expect((await game.call("check_project")).error).toMatchObject({
      code: "UNREADABLE_FILE",
      next: expect.stringContaining("write_baseline"),
    });
    await game.result("write_baseline");
    expect((await game.check()).passed).toBe(true);
  });
});

describe("since", () => {
  test("keeps what a change caused, also in files that it didn't touch", async () => {
    const game = committed({ "Assets/Old.png.meta": meta(guid("old")), "Assets/Cut.mat": material("Cut", "a: {b") });
    expect(await game.check({ since: "HEAD", strict: true })).toMatchObject({ passed: true, since: { older: 2 } });
    game.replace(cart, "Roll", "Spin");
    commitAll(game.root);
    writeFiles(game.root, { "Assets/New/Note.txt": "", "Assets/Cut.mat": material("Still cut", "a: {b") });
    const kindsOf = async (since) => (await game.findings({ since })).map((line) => line.split(":")[0]);
    const untracked = ["error missingMeta Assets/New", "error missingMeta Assets/New/Note.txt"];
    expect(await kindsOf("HEAD")).toEqual(untracked);
    expect(await kindsOf("HEAD~1")).toEqual([...untracked, `error deadListener ${scene}`]);
    expect((await game.call("check_project", { since: "--all" })).error.code).toBe("REVISION_NOT_FOUND");
    expect((await project(files).call("check_project", { since: "HEAD" })).error.code).toBe("NO_REPOSITORY");
  });

  test("finds a deletion in a shallow clone that has only the two commits", async () => {
    const game = committed();
    git(game.root, "tag", "base");
    game.remove("Assets/Code");
    commitAll(game.root);
    const clone = shallowClone(game.root);
    git(clone.root, "fetch", "--depth", "1", "origin", "tag", "base");
    const base = git(clone.root, "rev-parse", "base").slice(0, 10);
    expect(await clone.findings({ since: "base" })).toEqual(
      missing(`${cart}, which is in commit ${base} but not on disk`),
    );
  });

  test("goes on where a partial clone lacks a file's older content", async () => {
    const game = committed();
    const blob = git(game.root, "rev-parse", "HEAD:Assets/FromKit.mat");
    game.replace("Assets/FromKit.mat", "User", "Renamed");
    game.replace(cart, "Roll", "Spin");
    rmSync(join(game.root, ".git/objects", blob.slice(0, 2), blob.slice(2)));
    expect((await game.check({ since: "HEAD" })).byKind).toEqual({ deadListener: 1 });
  });

  test("looks into submodules, and works for a project in a subfolder", async () => {
    const top = temporaryFolder();
    renameSync(project(files).root, join(top, "game"));
    const inner = join(top, "game/Assets/Code");
    commitAll(inner);
    commitAll(top);
    const game = open(join(top, "game"));
    game.replace(cart, "Roll", "Spin");
    commitAll(inner);
    expect((await game.check({ since: "HEAD" })).findings).toMatchObject([
      { kind: "deadListener", repositoryPath: `game/${scene}` },
    ]);
  });
});
