import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { placeOf } from "../../src/features/tests/test-results.ts";
import { connectMcp, startRest } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { sampleTests } from "./fixtures.ts";

const usings = "using System.Collections; using NUnit.Framework; using UnityEngine.TestTools;\n";
const hangs = `${usings}public class Slow { [Test] public void First() { }
  [UnityTest] public IEnumerator Hangs() { while (true) yield return null; } }`;
const awkward = `${usings}using UnityEditor;
public class Many { [Test] public void Fails([Range(1, 400)] int n) => Assert.Fail(new string('é', 3000)); }
public class Untidy { [Test] public void Passes() { } [OneTimeTearDown] public void End() => throw new System.Exception("mess"); }
public class Writes { [Test] public void AFile() => System.IO.File.WriteAllText("Assets/Left.txt", "left"); }
public class Reloads { [UnityTest] public IEnumerator Midway() {
  EditorApplication.UnlockReloadAssemblies(); EditorUtility.RequestScriptReload(); while (true) yield return null; } }`;

const mainScene = "Assets/Scenes/Main.unity";
const flags = ["--allow", "run_tests"];
const passing = { names: ["Game.Sums.Adds"] };

function useProject(files) {
  const project = { root: copyExample() };
  beforeAll(async () => {
    writeFiles(project.root, files);
    project.editor = await startStandin(project.root, { flags: ["--tick", "20"] });
    Object.assign(project, await startRest(project.root, { flags }));
  });
  afterAll(async () => {
    await project.close?.();
    await project.editor?.quit();
  });
  project.scenes = async () => (await project.result("ping")).editor.scenes.map(({ path }) => path);
  return project;
}

describe.each(["1.1.33", "1.4.6"])("with the test framework %s", (version) => {
  const p = useProject(
    sampleTests(version, { editMode: { "Slow.cs": hangs, "Awkward.cs": awkward }, playMode: { "Slow.cs": hangs } }),
  );

  test("a PlayMode run gives back every open scene, and leaves nothing that a revert could not take back", async () => {
    await p.editor.send("open Assets/Scenes/Menu.unity additive");
    const assets = readdirSync(join(p.root, "Assets"));
    const { result, log_id: operation } = await p.call("run_tests", { mode: "PlayMode", names: ["Frames"] });
    expect(result).toMatchObject({ success: true, total: 1 });
    expect(await p.scenes()).toEqual([mainScene, "Assets/Scenes/Menu.unity"]);
    expect(readdirSync(join(p.root, "Assets"))).toEqual(assets);
    await p.editor.send(`open ${mainScene}`);
    expect((await p.result("revert", { operation })).notReverted).toEqual([]);
  });

  test.each(["EditMode", "PlayMode"])(
    "a hung %s run shows its counts, keeps edits out, and can be cancelled",
    async (mode) => {
      const running = p.call("run_tests", { mode, names: ["Slow"] });
      const patience = { timeout: 30_000, interval: 200 };
      const { operation } = await vi.waitUntil(async () => {
        const { operations } = await p.result("list_operations");
        return operations.find(({ tool, status }) => tool === "run_tests" && status === "running");
      }, patience);
      const progress = async () => (await p.result("get_result", { operation })).progress;
      await expect.poll(progress, patience).toBe("1 passed and 0 failed of 2; running Slow.Hangs");
      expect((await p.call("create_game_object", { name: "Lost" })).error.code).toBe("PROJECT_BUSY");
      await p.result("cancel_operation", { operation });
      expect(await running).toMatchObject({ status: "cancelled" });
      expect(await p.scenes()).toEqual([mainScene]);
      expect(await p.result("run_tests", passing)).toMatchObject({ success: true, total: 1 });
    },
  );

  test("a run that a reload cuts, with no RunFinished, ends as incomplete", async () => {
    const run = await p.result("run_tests", { names: ["Game.Sums.Adds", "Reloads"] });
    expect(run).toMatchObject({ success: false, outcome: "incomplete", passed: 1 });
    expect(run.interruption).toContain("Reloads.Midway");
    expect(await p.scenes()).toEqual([mainScene]);
  });

  if (version === "1.1.33") return;
  const sceneText = () => readFileSync(join(p.root, mainScene), "utf8");

  test("a person's unsaved work is refused, saved or discarded as asked, and no dialog opens", async () => {
    const before = sceneText();
    await p.editor.send("dirty");
    expect((await p.call("run_tests", passing)).error).toMatchObject({
      code: "UNSAVED_WORK",
      message: expect.stringContaining(mainScene),
    });
    expect((await p.result("run_tests", { ...passing, unsaved: "discard" })).success).toBe(true);
    expect(sceneText()).toBe(before);
    await p.editor.send("dirty");
    expect((await p.result("run_tests", { ...passing, unsaved: "save" })).settled).toEqual([`Saved ${mainScene}`]);
    expect(sceneText()).not.toBe(before);

    await p.editor.send("open");
    await p.result("create_game_object", { name: "Ours" });
    expect((await p.call("run_tests", { ...passing, unsaved: "save" })).error.message).toContain("untitled");
    expect((await p.result("run_tests", { ...passing, unsaved: "discard" })).success).toBe(true);
    await p.editor.send(`open ${mainScene}`);
  });

  test("Prefab Mode is open again after a run", async () => {
    await p.editor.send("prefab-mode Assets/Prefabs/Coin.prefab");
    await p.result("run_tests", passing);
    expect(await p.scenes()).toEqual([mainScene, "Assets/Prefabs/Coin.prefab"]);
    await p.editor.send("prefab-mode");
  });

  test("a failing test fails a plan, whose revert restores the scene that the run saved", async () => {
    const before = sceneText();
    const steps = [
      { tool: "create_game_object", args: { name: "Door" } },
      { tool: "run_tests", args: { names: ["Game.Mixed.Fails"] } },
    ];
    const { error } = await p.call("run_plan", { steps });
    expect(error).toMatchObject({ message: expect.stringContaining("Sums.cs:16"), revert: { complete: true } });
    expect(sceneText()).toBe(before);
  });

  test("a file that a test wrote is named by a revert", async () => {
    const { log_id: operation } = await p.call("run_tests", { names: ["Writes"] });
    expect(JSON.stringify(await p.call("revert", { operation }))).toContain("Assets/Left.txt");
  });

  test("a suite whose teardown fails is no pass, and hundreds of failures make a short answer", async () => {
    expect(await p.result("run_tests", { names: ["Untidy"] })).toMatchObject({
      success: false,
      total: 1,
      passed: 1,
      failures: [{ name: "Untidy" }],
    });
    const mcp = await connectMcp(p.root, { flags });
    const { text } = await mcp.call("run_tests", { names: ["Many"] });
    await mcp.close();
    expect(text).toMatch(/^EditMode: 0 passed, 400 failed\..*\d+ more failures: narrow the filter/s);
    expect(encode(text).length).toBeLessThan(4000);
  });

  test("scripts are compiled first, and their errors stop tests and play mode alike", async () => {
    writeFiles(p.root, { "Assets/Broken.cs": "class Broken {" });
    const failure = { code: "COMPILE_FAILED", message: expect.stringContaining("Assets/Broken.cs(1,15)") };
    expect((await p.call("run_tests", passing)).error).toMatchObject(failure);
    expect((await p.call("set_play_mode", { mode: "play" })).error).toMatchObject(failure);
    rmSync(join(p.root, "Assets/Broken.cs"));
    writeFiles(p.root, {
      "Assets/Editor/New.cs":
        "public class New { [NUnit.Framework.Test] public void IsSeen() => new Pickup[0].ToString(); }",
    });
    expect(await p.result("run_tests", { names: ["New"] })).toMatchObject({ success: true, total: 1 });
  });
});

describe("without the test framework", () => {
  const p = useProject({});

  test("run_tests names the package that is missing", async () => {
    expect((await p.call("run_tests")).error).toMatchObject({
      code: "UNSUPPORTED",
      message: expect.stringContaining("com.unity.test-framework"),
      next: expect.stringContaining("add_packages"),
    });
  });
});

test.each([
  ["at A.B () [0x1] in <9f3a>:0\n  at T.M () [0x00001] in ./Assets/My Tests/T.cs:12 ", "Assets/My Tests/T.cs", 12],
  ["at T.M () [0x1] in C:\\My Game\\Assets\\T.cs:7\r\n", "Assets/T.cs", 7],
  ["at U.V() in ./Library/PackageCache/u/V.cs:line 3\nat T.M() in ./Packages/p/T.cs:line 9", "Packages/p/T.cs", 9],
  ["T:M () (at Assets/T.cs:5)", "Assets/T.cs", 5],
  ["at T.M () [0x1] in <9f3a>:0", undefined, undefined],
])("the place in %j", (stack, file, line) => {
  expect(placeOf(stack, "C:\\My Game")).toEqual({ file, line });
});
