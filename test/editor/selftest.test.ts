import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { probes } from "../../src/setup/selftest/probes/index.ts";
import { usedTools } from "../../src/setup/selftest/tool-caller.ts";
import { graphicsSettings } from "../selftest/support.ts";
import { cli } from "../support/entrances.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { withTests } from "../support/with-tests.ts";
import { openProject, realEditor } from "./suite.ts";

// The self-test's probes are this suite's basic scenario for each family. The other files go on from there.
const files = withTests();
// A real Editor writes its own settings, in which the Input System is not active.
if (!realEditor) {
  const manifest = JSON.parse(files["Packages/manifest.json"]);
  manifest.dependencies["com.unity.inputsystem"] = "1.7.0";
  Object.assign(files, graphicsSettings);
  files["Packages/manifest.json"] = JSON.stringify(manifest);
  files["ProjectSettings/ProjectSettings.asset"] =
    "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!129 &1\nPlayerSettings:\n  runInBackground: 0\n  activeInputHandler: 1\n";
}
const { root, result, close } = await openProject(files);
afterAll(close);

await result("open_scene", { path: "Assets/Scenes/Menu.unity", additive: true });
await result("open_prefab", { path: "Assets/Prefabs/Coin.prefab" });
const openScenes = async () => (await result("ping")).editor.scenes;
const before = { bytes: projectBytes(root), scenes: await openScenes() };
const { code, stdout, stderr } = await cli(["selftest", "--json", "--project", root]);
const report = JSON.parse(stdout);

/** The stand-in draws nothing, and has no render pipeline. */
const skippedInStandin = ["camera-picture", "game-view-picture", "play-picture", "primitive-material"];

test.for(probes)("$name: $belief", ({ name }, { skip }) => {
  const { status, detail } = report.probes.find((probe) => probe.name === name);
  if (realEditor && status === "skipped") skip(detail);
  expect(status, detail).toBe(!realEditor && skippedInStandin.includes(name) ? "skipped" : "holds");
});

test("the project is byte for byte as it was, with the same scenes and prefab open", async () => {
  expect(projectBytes(root)).toEqual(before.bytes);
  expect(await openScenes()).toEqual(before.scenes);
  expect(before.scenes).toHaveLength(3);
  expect(report.cleanUp).toMatchObject({ problems: [], otherChangedFiles: 0 });
  expect([code, stderr]).toEqual([0, expect.not.stringContaining("[1/")]);
  expect((await result("get_menu_items", { filter: "Self-Test" })).total).toBe(0);
});

test("it went through the journal, and called all of the tools that it approves and no others", async () => {
  const { operations } = await result("list_operations", { limit: 1000 });
  const called = new Set(operations.filter(({ client }) => client === "selftest").map(({ tool }) => tool));
  // Only the clean-up after an interruption waits for a call.
  if (!realEditor) expect([...called, "get_result"].sort()).toEqual([...usedTools].sort());
  expect(usedTools).toEqual(expect.arrayContaining([...called]));
});

test("the report has no path and no token", () => {
  const { token } = JSON.parse(readFileSync(join(root, "Library/Sceneward/endpoint.json"), "utf8"));
  expect(stdout).not.toContain(token);
  expect(stdout).not.toMatch(/[/\\]|ゲーム/);
});
