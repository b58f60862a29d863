import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { buildFiles, localPackage } from "../builds/fixtures.ts";
import { openProject, realEditor, takeAsked } from "./suite.ts";

const allow = ["build_player", "build_asset_bundles", "add_packages", "remove_packages"];
const { root, result, close } = await openProject(buildFiles, { allow });
afterAll(close);

const read = (path) => readFileSync(join(root, path), "utf8");

test("a player is built from the scenes and defines that were named, which stay out of the settings", async () => {
  const buildSettings = read("ProjectSettings/EditorBuildSettings.asset");
  const scenes = ["Assets/Scenes/Menu.unity"];
  const report = await result("build_player", { scenes, development: true, defines: ["ONLY_NOW"] });
  expect(report).toMatchObject({ success: true, scenes, output: expect.stringMatching(`^Builds/${report.target}`) });
  expect(read("ProjectSettings/EditorBuildSettings.asset")).toBe(buildSettings);
  if (realEditor) {
    expect(existsSync(join(root, report.output))).toBe(true);
    expect(report.bytes).toBeGreaterThan(0);
    expect(read("ProjectSettings/ProjectSettings.asset")).not.toContain("ONLY_NOW");
  } else {
    expect(takeAsked(root)).toEqual([
      `BuildPlayer StandaloneLinux64/0 Development to Builds/StandaloneLinux64/My ゲーム.x86_64 scenes=[${scenes}] defines=[ONLY_NOW]`,
    ]);
  }
});

test("asset bundles are built into the folder that was named", async () => {
  const report = await result("build_asset_bundles", { output: "Out/Bundles", compression: "lz4" });
  expect(report).toMatchObject({ success: true, output: "Out/Bundles", bundles: [{ name: "words" }] });
  if (realEditor) expect(read("Out/Bundles/words")).toMatch(/^UnityFS/);
  else expect(takeAsked(root)).toEqual(["BuildAssetBundles StandaloneLinux64 ChunkBasedCompression to Out/Bundles"]);
});

test("a package's code is loaded when add_packages returns, and gone when remove_packages does", async () => {
  const tools = { name: "com.example.tools", version: "1.2.3", source: "local", direct: true };
  const menus = async () => (await result("get_menu_items", { filter: "Example/Hello" })).total;
  expect(await result("add_packages", { packages: [localPackage] })).toEqual({
    success: true,
    source: "editor",
    added: [tools],
    removed: [],
  });
  expect(await menus()).toBe(1);
  expect(await result("list_packages", { filter: "example" })).toEqual({ source: "editor", packages: [tools] });

  expect(await result("remove_packages", { packages: [tools.name] })).toMatchObject({
    success: true,
    removed: [tools],
  });
  expect(await menus()).toBe(0);
  expect(read("Packages/manifest.json")).not.toContain(tools.name);
});
