import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { buildFiles, localPackage } from "../builds/fixtures.ts";
import { takeAsked } from "../editor/suite.ts";
import { until, untilState } from "../link/support/waiting.ts";
import { startRest } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

const profile = "Assets/Scenes/Menu.unity";
const build =
  'BuildPipeline.BuildAssetBundles("Temp", BuildAssetBundleOptions.None, BuildTarget.StandaloneLinux64).GetAllAssetBundles().Length';

const scripts = `using System.Threading;
using System.Threading.Tasks;
using Sceneward;
using UnityEditor;

public class NoArguments { }

[ToolHazard(ToolHazard.Write)]
public class BundleTool : IUnityTool<NoArguments>
{
    public object Run(NoArguments arguments) => ${build};
}

[ToolHazard(ToolHazard.Write)]
public class BundleLaterTool : IAsyncUnityTool<NoArguments>
{
    public async Task<object> RunAsync(NoArguments arguments, CancellationToken cancellation)
    {
        await Task.Yield();
        return ${build};
    }
}

static class Person
{
    [MenuItem("Person/Profile")]
    static void Profile() => EditorPrefs.SetString("Standin.BuildProfile", "${profile}");

    [MenuItem("Person/Slow Index")]
    static void Slow() => EditorPrefs.SetBool("Standin.SlowIndex", !EditorPrefs.GetBool("Standin.SlowIndex", false));
}
`;

const root = copyExample();
writeFiles(root, { ...buildFiles, "Assets/Editor/Person.cs": scripts });
const allowed = ["execute_code", "build_player", "add_packages", "remove_packages"];
let editor;
let server;

function withEditor(...quirks) {
  beforeAll(async () => {
    const flags = ["--tick", "10", "--no-reload-on-play", ...quirks.flatMap((quirk) => ["--quirk", quirk])];
    editor = await startStandin(root, { flags });
    server = await startRest(root, { flags: allowed.flatMap((tool) => ["--allow", tool]) });
  });
  afterAll(async () => {
    await server?.close();
    await editor?.quit();
  });
}

const run = async (code) => (await server.result("execute_code", { code })).value;
const search = (query) => server.result("unity_search", { query, limit: 1 });
const searchWhenIndexed = (query) =>
  until(
    () => search(query),
    ({ source }) => source === "editor",
  );
const editorLog = () => readFileSync(join(root, "Logs/Editor.log"), "utf8");

async function buildWithProfile() {
  await editor.send("menu Person/Profile");
  takeAsked(root);
  const report = await server.result("build_player", { target: "WebGL" });
  expect(report).toMatchObject({ success: true, profile });
  expect(report.profileNotRestored).toBeUndefined();
  return takeAsked(root).at(-1);
}

describe("by default", () => {
  withEditor();

  test("snippets and custom tools can build, before and after an await", async () => {
    const bundles = await run(`return ${build};`);
    expect(bundles).toBeGreaterThan(0);
    expect(await run(`var first = ${build}; await Task.Delay(1); return first + ${build};`)).toBe(2 * bundles);
    for (const tool of ["bundle", "bundle_later"]) expect((await server.result(tool)).value).toBe(bundles);
  });

  test("work that a snippet leaves behind goes on in Unity's own context", async () => {
    await run(`async void Later()
      {
          while (!SessionState.GetBool("Go", false)) await Task.Delay(5);
          Debug.Log("Left behind, and done.");
      }
      Later();
      await Task.Yield();`);
    await run('GC.Collect(); SessionState.SetBool("Go", true);');
    expect(await until(() => editorLog().includes("Left behind, and done."))).toBe(true);
  });

  test("the dialog that offers to update scripts is named, and the compile goes on once it is answered", async () => {
    const old = `static class Old
      {
          [System.Obsolete("Use Speed. (UnityUpgradable) -> Speed", true)] static int velocity => 1;
          static int Speed => velocity;
      }`;
    writeFiles(root, { "Assets/Old.cs": old });
    const compiling = server.call("compile");
    expect((await untilState(server, "blocked")).message).toContain('"Script Updating Consent"');
    expect((await server.call("create_game_object", { name: "New" })).error).toMatchObject({
      code: "EDITOR_BLOCKED",
      message: expect.stringContaining('"Script Updating Consent"'),
    });
    await editor.send("dismiss");
    expect(JSON.stringify(await compiling)).toContain("CS0619");
    await untilState(server, "ready");

    rmSync(join(root, "Assets/Old.cs"));
    await server.result("compile");
    const { done } = await editor.begin("block 2500");
    expect((await untilState(server, "blocked")).message).not.toContain("Consent");
    await done;
  });

  test("a search waits for the index to take in a new asset, and files answer while it can't", async () => {
    const found = async (name) => {
      writeFiles(root, { [`Assets/${name}.txt`]: "" });
      await editor.send("refresh");
      const { source, totalHits, note } = await search(name);
      return [source, totalHits, note];
    };
    const fromFiles = ["files", 1, expect.stringContaining("index is not up to date")];
    await editor.send("play");
    expect(await found("Aardvark")).toEqual(fromFiles);
    await editor.send("stop");
    expect(await found("Badger")).toEqual(["editor", 1, undefined]);
    expect(await found("Coyote")).toEqual(["editor", 1, undefined]);
    await editor.send("menu Person/Slow Index");
    expect(await found("Dingo")).toEqual(fromFiles);
    expect(await search("h: Player")).toMatchObject({ source: "editor" });
    await editor.send("menu Person/Slow Index");
  });

  test("a change of packages refreshes only after the Package Manager has", async () => {
    const { added } = await server.result("add_packages", { packages: [localPackage] });
    expect(added).toMatchObject([{ name: "com.example.tools" }]);
    expect(editorLog()).not.toContain("may cause import errors");
  });

  test("a build names the active profile, and activates it again after switching back", async () => {
    expect(await buildWithProfile()).toBe("SetActiveBuildProfile Menu");
  });

  test("a search goes past the index's limit of 2,999", async () => {
    writeFiles(root, Object.fromEntries(Array.from({ length: 3005 }, (_, at) => [`Assets/Many/Pebble${at}.txt`, ""])));
    await editor.send("refresh");
    expect(await searchWhenIndexed("Pebble")).toMatchObject({ source: "editor", totalHits: 3005, warnings: [] });
  });
});

describe("with the other behaviours", () => {
  withEditor("search-limit-fixed", "packages-register-at-once", "switch-keeps-profile");

  test("a search says so when it can't go past that limit", async () => {
    const warnings = [expect.stringContaining("stops at 2,999")];
    expect(await searchWhenIndexed("Pebble")).toMatchObject({ source: "editor", totalHits: 2999, warnings });
    rmSync(join(root, "Assets/Many"), { recursive: true });
  });

  test("a change of packages ends when they were registered before the request did", async () => {
    const { removed } = await server.result("remove_packages", { packages: ["com.example.tools"] });
    expect(removed).toMatchObject([{ name: "com.example.tools" }]);
  });

  test("a profile that outlasts the switch is left alone", async () => {
    expect(await buildWithProfile()).toBe("SwitchActiveBuildTarget StandaloneLinux64");
  });
});
