import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { takeAsked } from "../editor/suite.ts";
import { cli, connectMcp, startRest } from "../support/entrances.ts";
import { copyExample, makeProject, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { buildFiles, localPackage } from "./fixtures.ts";

const probes = `using UnityEditor;

static class Probes
{
    [MenuItem("Probe/Settings")]
    static void Settings() => UnityEngine.Debug.Log(
        $"{EditorUserBuildSettings.activeBuildTarget} {EditorUserBuildSettings.selectedBuildTargetGroup} {EditorUserBuildSettings.selectedStandaloneTarget}");

    [MenuItem("Probe/Hide Tabs")]
    static void Hide() => EditorPrefs.SetBool("Standin.TabsHidden", true);
}
`;

const root = copyExample();
writeFiles(root, { ...buildFiles, "Assets/Editor/Probes.cs": probes, "Docs/Design.md": "Years of work\n" });
const editor = await startStandin(root, { flags: ["--package-delay", "1000", "--", "-force-vulkan"] });
const allowed = ["build_player", "add_packages", "remove_packages", "execute_menu_item"];
const { call, result, close } = await startRest(root, { flags: allowed.flatMap((tool) => ["--allow", tool]) });
afterAll(async () => {
  await close();
  await editor.quit();
});

const settings = async () => (await result("execute_menu_item", { path: "Probe/Settings" })).logs[0].message;
const manifest = () => readFileSync(join(root, "Packages/manifest.json"), "utf8");

test.each([
  ["Android", [], { result: { success: true, output: "Builds/Android/My ゲーム.apk" } }, "Android/6"],
  ["standalonewindows64", ["STANDIN_FAIL"], { result: { success: false, errors: 1 } }, "StandaloneWindows64/0"],
  ["WebGL", ["STANDIN_THROW"], { error: { code: "EDITOR_ERROR" } }, "WebGL/0"],
])("after a build for %s with %j the active target is back", async (target, defines, answer, built) => {
  expect(await call("build_player", { target, defines })).toMatchObject(answer);
  expect(takeAsked(root)).toEqual([
    `SwitchActiveBuildTarget ${built.split("/")[0]}`,
    expect.stringMatching(`^BuildPlayer ${built} None .*Main.unity,.*Menu.unity`),
    "SwitchActiveBuildTarget StandaloneLinux64",
  ]);
  expect(await settings()).toBe("StandaloneLinux64 Standalone StandaloneLinux64");
});

test("a build that can't be is refused before Unity is asked for anything", async () => {
  const refusal = async (args) => (await call("build_player", args)).error;
  expect(await refusal({ target: "iOS" })).toMatchObject({ candidates: expect.arrayContaining(["Android"]) });
  expect((await refusal({ target: "Android", scenes: ["Assets/None.unity"] })).code).toBe("ASSET_NOT_FOUND");
  expect((await refusal({ defines: ["A;B"] })).code).toBe("INVALID_ARGUMENT");
  await editor.send("dirty");
  expect((await refusal({ target: "Android" })).code).toBe("UNSAVED_WORK");
  expect(takeAsked(root)).toEqual([]);
  expect((await result("build_player", { unsaved: "save" })).settled).toEqual(["Saved Assets/Scenes/Main.unity"]);
});

test("a build goes only to a folder of its own in the project", async () => {
  mkdirSync(join(root, "Builds"), { recursive: true });
  symlinkSync(join(root, "Assets"), join(root, "Builds/Link"), "junction");
  const outside = [".", "..", "../Other", join(root, ".."), "Builds/../Assets/B", "aSSets", "Library\\B", "Assets."];
  for (const output of [...outside, ".git", "Builds/Link/B", "Docs", "Docs/Design.md"]) {
    expect((await call("build_player", { output })).error?.code, output).toBe("PATH_REFUSED");
  }
  const unnamed = await result("build_player", { output: "", dryRun: true });
  expect(unnamed.steps[0].changes).toEqual(["Build a player for the active target into a folder of Builds"]);
  await result("build_player", { output: "Out" });
  writeFiles(root, { "Out/Player": "" });
  expect((await result("build_player", { output: join(root, "Out") })).success).toBe(true);
  takeAsked(root);
});

test("a package request outlives a reload, and is taken back by a revert", async () => {
  const before = manifest();
  const adding = call("add_packages", { packages: [localPackage] });
  await vi.waitFor(() => expect(takeAsked(root)).toEqual([`AddAndRemove add=[${localPackage}] remove=[]`]), 60_000);
  const reloaded = editor.send("reload 0");
  const { result: added, log_id: operation } = await adding;
  await reloaded;
  expect(added).toMatchObject({ success: true, added: [{ name: "com.example.tools" }] });
  expect(await result("revert", { operation })).toMatchObject({ complete: true, notReverted: [] });
  expect(manifest()).toBe(before);
  expect(takeAsked(root)).toEqual(["Resolve"]);
  expect(existsSync(join(root, "Packages/packages-lock.json"))).toBe(false);
  expect((await result("list_packages", { filter: "example" })).packages).toEqual([]);
});

test("the Package Manager's failure is passed on, and Sceneward's own package is out of reach", async () => {
  expect((await call("add_packages", { packages: ["com.example.none@1.0.0"] })).error.message).toContain(
    "cannot be found",
  );
  expect((await call("remove_packages", { packages: ["com.sceneward.editor"] })).error.code).toBe("DENIED");
  expect((await call("add_packages", { packages: ["com.sceneward.editor@0.0.1"] })).error.code).toBe("DENIED");
});

test("with no Editor, packages are listed from the manifest, the lock file and what is embedded", async () => {
  const lock = { "com.unity.ext.nunit": { version: "1.0.6", depth: 1, source: "registry" } };
  const closed = makeProject({
    ...buildFiles,
    "Packages/manifest.json": `\ufeff${JSON.stringify({ dependencies: { "com.example.tools": localPackage, "com.unity.ugui": "1.0.0" } })}\r\n`,
    "Packages/packages-lock.json": JSON.stringify({ dependencies: lock }),
    "Packages/Mine/package.json": '{ "name": "com.example.mine", "version": "0.2.0" }',
  });
  expect((await cli(["list-packages", "--project", closed])).stdout.trim().split("\n")).toEqual([
    "4 packages, from files",
    "com.example.mine 0.2.0 (embedded)",
    "com.example.tools 1.2.3 (local)",
    "com.unity.ext.nunit 1.0.6 (dependency)",
    "com.unity.ugui 1.0.0",
  ]);
  writeFiles(closed, { "Packages/manifest.json": "{ broken" });
  const { stdout, stderr } = await cli(["list-packages", "--project", closed]);
  expect(stdout + stderr).toContain("UNREADABLE_FILE");
});

test("over MCP a screenshot is an image, turned upright where textures start at the top; a hidden view is an error", async () => {
  const mcp = await connectMcp(root);
  takeAsked(root);
  const { content } = await mcp.client.callTool({ name: "screenshot", arguments: {} });
  expect(content).toEqual([
    { type: "text", text: expect.stringMatching(/^Game view: 1024x576, scaled from 3840x2160\. A copy is in .*\.png/) },
    { type: "image", mimeType: "image/png", data: btoa("PNG 1024x576") },
  ]);
  expect(takeAsked(root).filter((line) => line.endsWith("flipped"))).toEqual(["Blit 1920x1080 to 1024x576 flipped"]);
  await editor.send("menu Probe/Hide Tabs");
  expect(await mcp.call("screenshot")).toEqual({
    isError: true,
    text: expect.stringMatching(/hidden behind.*Use view "camera"/s),
  });
  await mcp.close();
});
