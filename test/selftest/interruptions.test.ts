import { appendFileSync, cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { until } from "../link/support/waiting.ts";
import { cli, startRest } from "../support/entrances.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { startStandin } from "../support/standin.ts";
import { only, startSelfTest, statusesOf } from "./support.ts";

const [main, menu] = ["Main", "Menu"].map((name) => `Assets/Scenes/${name}.unity`);
const unfinished = "UserSettings/Sceneward/selftest/unfinished.json";
const policy = "ProjectSettings/Sceneward.json";

// It holds the Editor as it enters play mode, for as long as the file Hold is there. Its menu acts for a person.
const gatekeeper = `using System.IO;
using UnityEditor;

[InitializeOnLoad]
static class Gatekeeper
{
    static Gatekeeper() => EditorApplication.playModeStateChanged += state =>
    {
        if (state != PlayModeStateChange.EnteredPlayMode || !File.Exists("Hold")) return;
        File.WriteAllText("Held", "");
        while (File.Exists("Hold")) System.Threading.Thread.Sleep(10);
        File.Delete("Held");
    };

    [MenuItem("Person/Tint")]
    static void Tint() => EditorUtility.SetDirty(AssetDatabase.LoadMainAssetAtPath("Assets/Spare.mat"));

    [MenuItem("Person/Save Project")]
    static void Save() => AssetDatabase.SaveAssets();

    [MenuItem("Person/List Menu")]
    static void List() => UnityEditor.SceneManagement.EditorSceneManager.OpenScene(
        "${menu}", UnityEditor.SceneManagement.OpenSceneMode.AdditiveWithoutLoading);
}
`;

const root = copyExample();
// With no snippets no compiler is started, which makes these tests much quicker.
const usualPolicy = JSON.stringify({ rules: [{ rule: "deny", tools: ["execute_code"] }] });
writeFiles(root, { "Assets/Editor/Gatekeeper.cs": gatekeeper, [policy]: usualPolicy });
const editor = await startStandin(root, { flags: ["--tick", "10"] });
const server = await startRest(root);
const before = projectBytes(root);
afterAll(() => Promise.all([server.close(), editor.kill()]));
afterEach(() => expect(projectBytes(root)).toEqual(before));

const selftest = (...flags) => cli(["selftest", "--project", root, ...flags]);
const refusal = async (...flags) => JSON.parse((await selftest("--json", ...flags)).stdout).error;
const state = async () => (await server.call("ping", {})).result.editor;
const openScenes = async () => (await state()).scenes.map(({ path, dirty }) => `${path}${dirty ? " dirty" : ""}`);
const isUnfinished = (folder = root) => existsSync(join(folder, unfinished));

/** Starts a self-test, and returns once it is held in play mode, with its scripts loaded and its scene unsaved. */
async function heldInPlayMode() {
  writeFiles(root, { Hold: "" });
  const run = startSelfTest(root, ["--json", ...only("edit", "play", "stop")]);
  await until(() => existsSync(join(root, "Held")));
  return { ...run, release: () => rmSync(join(root, "Hold")) };
}

async function withPolicy(rules, work) {
  writeFiles(root, { [policy]: JSON.stringify({ rules }) });
  try {
    return await work();
  } finally {
    writeFiles(root, { [policy]: usualPolicy });
  }
}

describe("it refuses, and changes nothing", () => {
  test("while a scene or an asset is unsaved, or the game plays", async () => {
    await editor.send("dirty");
    expect(await refusal()).toMatchObject({ code: "UNSAVED_WORK", message: expect.stringContaining(main) });
    expect(await openScenes()).toEqual([`${main} dirty`]);
    await editor.send(`open ${main}`);

    await server.call("create_asset", { path: "Assets/Spare.mat", type: "Material" });
    await editor.send("menu Person/Tint");
    expect((await withPolicy([], selftest)).stderr).toMatch(/^UNSAVED_WORK: .*Spare\.mat/);
    await editor.send("menu Person/Save Project");
    await server.call("delete_assets", { paths: ["Assets/Spare.mat"] });

    await editor.send("play");
    expect((await refusal()).code).toBe("NOT_IN_THIS_MODE");
    await editor.send("stop");
  });

  test("when it is read-only, a probe is unknown, or the scratch folder is not its own", async () => {
    expect((await refusal("--read-only")).code).toBe("READ_ONLY");
    expect((await refusal(...only("prefb"))).message).toContain("Did you mean prefab");
    writeFiles(root, { "Assets/ScenewardSelfTest/Mine.txt": "mine" });
    expect((await refusal()).code).toBe("ALREADY_EXISTS");
    expect((await selftest("--clean")).stdout).toBe("No self-test has left anything.\n");
    rmSync(join(root, "Assets/ScenewardSelfTest/Mine.txt"));
    rmSync(join(root, "Assets/ScenewardSelfTest"), { recursive: true });
  });

  test.each([
    { rule: "deny", tools: ["delete_assets"] },
    { rule: "confinePaths", paths: ["Assets/Game"] },
    { rule: "requireState", state: "saved" },
    { rule: "rateLimit", calls: 20, perSeconds: 60 },
  ])("when a $rule rule could keep it from cleaning up", async (rule) => {
    expect(await withPolicy([rule], refusal)).toMatchObject({
      code: "DENIED",
      message: expect.stringContaining(`a ${rule.rule} rule`),
    });
  });
});

test("what the policy denies is skipped, and what only needs approval runs", async () => {
  const rules = [
    { rule: "deny", hazards: ["danger"] },
    { rule: "deny", tools: ["create_prefab"] },
    { rule: "requireApproval", tools: ["move_object"] },
  ];
  const probes = only("snippet", "delay-call", "prefab", "edit");
  const { code, stdout } = await withPolicy(rules, () => selftest("--json", ...probes));
  expect(statusesOf(stdout)).toEqual({ snippet: "skipped", "delay-call": "skipped", prefab: "skipped", edit: "holds" });
  expect([code, JSON.parse(stdout).probes[0].detail]).toEqual([0, expect.stringMatching(/^DENIED/)]);
});

test("an untitled scene is there again, and so is a scene that was listed and not loaded", async () => {
  await editor.send("open");
  expect((await selftest("--json", ...only("query"))).code).toBe(0);
  expect((await server.call("get_hierarchy", {})).result).toMatchObject({ scenes: [{ path: "" }], totalObjects: 2 });

  await editor.send(`open ${main}`);
  await editor.send("menu Person/List Menu");
  expect((await selftest("--json", ...only("query"))).code).toBe(0);
  const { value } = await server.result("query", { expression: "SceneManager.sceneCount" });
  expect([value, await openScenes()]).toEqual([2, [main]]);
  await editor.send(`open ${main}`);
});

describe.skipIf(process.platform === "win32")("it is cut off", () => {
  test("by Ctrl+C: it reports what it has, and also restores a setting that changed", async () => {
    const run = await heldInPlayMode();
    appendFileSync(join(root, "ProjectSettings/TagManager.asset"), "\n");
    writeFiles(root, { "Assets/Notes.txt": "A person's." });
    run.signal("SIGINT");
    await until(run.progress, (progress) => progress.includes("Cleaning up"));
    run.release();
    const { code, stdout } = await run.ended;
    expect([code, statusesOf(stdout)]).toEqual([130, { edit: "holds", play: "skipped", stop: "skipped" }]);
    expect(JSON.parse(stdout).cleanUp).toEqual({ problems: [], restoredSettings: 1, otherChangedFiles: 2 });
    expect(run.progress()).toMatch(
      /\[1\/3\] edit\n.*\[2\/3\] play\n.*Restored: ProjectSettings\/TagManager.*Notes\.txt/s,
    );
    expect([(await state()).playMode, await openScenes(), isUnfinished()]).toEqual(["editing", [main], false]);
    expect(readFileSync(join(root, "Assets/Notes.txt"), "utf8")).toBe("A person's.");
    for (const name of ["Notes.txt", "Notes.txt.meta"]) rmSync(join(root, "Assets", name), { recursive: true });
  });

  const copy = temporaryFolder();

  test("by a kill of its whole process group: the guard process cleans up", async () => {
    const run = await heldInPlayMode();
    // This copy is what a power cut would leave.
    cpSync(root, copy, { recursive: true, filter: (path) => !/^(Library|Temp)/.test(relative(root, path)) });
    run.signal("SIGKILL");
    await run.ended;
    run.release();
    await until(isUnfinished, (isThere) => !isThere);
    expect([(await state()).playMode, await openScenes()]).toEqual(["editing", [main]]);
    expect((await server.call("get_menu_items", { filter: "Self-Test" })).result.total).toBe(0);
    expect((await server.call("list_operations", { status: "running" })).result.operations).toEqual([]);
  });

  test("by a power cut: doctor says so, and --clean needs no Editor and leaves newer settings alone", async () => {
    const setting = "ProjectSettings/TagManager.asset";
    appendFileSync(join(copy, setting), "\n");
    expect((await cli(["doctor", "--project", copy])).stdout).toMatch(/warning +selftest .*\n.*selftest --clean/);
    const { code, stdout } = await cli(["selftest", "--clean", "--project", copy]);
    expect([code, stdout, isUnfinished(copy)]).toEqual([0, expect.stringContaining("scratch folder is gone"), false]);
    expect(projectBytes(copy)).toEqual({ ...before, [setting]: expect.not.stringMatching(before[setting]) });
  });

  test("long ago: the next self-test cleans up first, but stops no game of the person's", async () => {
    const record = { startedAt: new Date().toISOString(), scenes: [] };
    writeFiles(root, { [unfinished]: JSON.stringify(record), "Assets/ScenewardSelfTest/Left.txt": "" });
    await editor.send("play");
    expect((await refusal()).message).toContain("The game is playing");
    expect((await state()).playMode).toBe("playing");
    await editor.send("stop");
    expect((await selftest("--json", ...only("query"))).code).toBe(0);
  });

  test("by a person who opens a scene and edits it: their work stays", async () => {
    const run = startSelfTest(root, ["--json", ...only("edit", "scenes", "prefab", "closed-prefab", "file-ids")]);
    await until(run.progress, (progress) => progress.includes("[1/5]"), 1);
    run.signal("SIGSTOP");
    await editor.send(`open ${menu}`);
    await editor.send("dirty");
    run.signal("SIGCONT");
    const { code, stdout } = await run.ended;
    expect([code, JSON.parse(stdout)]).toMatchObject([
      2,
      {
        stopped: expect.stringContaining("Somebody opened"),
        cleanUp: { scenesNotReopened: "somebody has opened others" },
      },
    ]);
    expect(await openScenes()).toEqual([`${menu} dirty`]);
    await editor.send(`open ${main}`);
  });

  test("by the Editor's death: the scratch folder goes, and nothing is said to differ", async () => {
    const run = await heldInPlayMode();
    await editor.kill();
    const { code, stdout } = await run.ended;
    expect([code, statusesOf(stdout)]).toEqual([2, { edit: "holds", play: "skipped", stop: "skipped" }]);
    expect(JSON.parse(stdout).cleanUp).toMatchObject({ problems: [], scenesNotReopened: "Unity is no longer running" });
    expect((await refusal()).code).toBe("EDITOR_DIED");
  });
});
