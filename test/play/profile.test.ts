import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

// The costs are far apart, and each is a least time, so no load on the machine can turn their order round for long.
const game = `using System.IO;
using System.Threading;
using UnityEngine;
using UnityEngine.Profiling;

public class Spawner : MonoBehaviour
{
    public static byte[] kept;
    int frames;

    void Update()
    {
        var mode = File.Exists("Temp/mode") ? File.ReadAllText("Temp/mode") : "";
        Profiler.BeginSample("Spawn");
        kept = new byte[mode == "lean" ? 10_000 : 100_000];
        Profiler.EndSample();
        if (++frames == 5 && mode == "error") Debug.LogError("broken");
        if (frames != 20 || mode != "spike") return;
        Profiler.BeginSample("Level");
        Profiler.BeginSample("Pathfinding");
        Thread.Sleep(1500);
        Profiler.EndSample();
        Profiler.EndSample();
    }

    void LateUpdate()
    {
        Profiler.BeginSample("WaitForTargetFPS");
        kept = new byte[1_000_000];
        Profiler.EndSample();
    }
}
`;

const person = `using System.IO;
using UnityEditor;
using UnityEditorInternal;

static class Person
{
    [MenuItem("Person/Record")]
    static void Record() => ProfilerDriver.enabled = ProfilerDriver.profileEditor = true;

    [MenuItem("Person/Save")]
    static void Save() => ProfilerDriver.SaveProfile("Temp/mine.data");

    [MenuItem("Person/Attach")]
    static void Attach() => EditorPrefs.SetBool("Standin.ProfilerOnPlayer", true);

    [MenuItem("Person/Look")]
    static void Look() => File.WriteAllText("Temp/seen", $"{ProfilerDriver.enabled} {ProfilerDriver.profileEditor} {ProfilerDriver.lastFrameIndex >= 0}");
}
`;

const root = copyExample();
let editor;
let engine;
let asked;

const play = (mode, args) => {
  writeFiles(root, { "Temp/mode": mode });
  return engine.call("profile", args);
};

async function profiler() {
  await editor.send("menu Person/Look");
  const [recording, onEditor, hasFrames] = readFileSync(join(root, "Temp/seen"), "utf8").split(" ");
  return { recording: recording === "True", onEditor: onEditor === "True", hasFrames: hasFrames === "True" };
}

beforeAll(async () => {
  writeFiles(root, { "Assets/Spawner.cs": game, "Assets/Editor/Person.cs": person });
  editor = await startStandin(root, { flags: ["--tick", "2"] });
  const approve = async ({ text }) => {
    asked = text;
    return "once";
  };
  engine = createEngine({ project: root, approve });
  await engine.call("add_component", { target: "Ground", type: "Spawner" });
});

afterAll(() => Promise.all([engine?.close(), editor?.quit()]));

test("it finds a spike's hot path and what allocates, leaves waits out, and gives the Profiler back", async () => {
  const { result, text } = await play("spike", { frames: 30 });
  const { frames, worstFrame, markers, allocators, allocatedBytes, counters } = result.summary;
  expect(frames).toBe(30);
  expect(worstFrame.hotPath.map(({ name }) => name)).toEqual([
    "PlayerLoop",
    "Spawner.Update() [Invoke]",
    "Level",
    "Pathfinding",
  ]);
  expect(markers[0].name).toBe("Pathfinding");
  expect(allocators[0]).toMatchObject({ name: "Spawn", calls: 1, bytes: expect.closeTo(100_000, -4) });
  expect(allocatedBytes.median).toBeLessThan(1_000_000);
  expect(Object.keys(counters)).toEqual(["GC Used Memory"]);
  expect(readFileSync(result.file, "utf8")).not.toMatch(/WaitForTargetFPS|EditorLoop|FrameHook/);
  expect(text).toMatch(/^30 frames\nPlayer loop.* median .*Worst frame \(\d+\): PlayerLoop .* > Pathfinding/s);
  expect(await profiler()).toEqual({ recording: false, onEditor: false, hasFrames: false });
  expect((await engine.call("ping")).result.editor.playMode).toBe("editing");
});

test("it reads more frames than Unity's history holds, and compares with the last profile", async () => {
  const { result, text } = await play("lean", { frames: 350, compareTo: "last" });
  expect(result.summary).toMatchObject({ frames: 350, lostFrames: 0 });
  expect(result.comparison.markers).toContainEqual({ name: "Pathfinding", beforeMs: expect.any(Number), ms: 0 });
  expect(result.summary.allocatedBytes.median).toBeLessThan(result.comparison.before.allocatedBytes.median - 80_000);
  expect(text).toMatch(/Allocated a frame: median [\d.]+ KiB → [\d.]+ KiB/);

  const reader = createEngine({ project: root, readOnly: true });
  expect((await reader.call("profile", { capture: result.file })).result.summary).toEqual(result.summary);
  await reader.close();
});

test("round a play test that fails, it reports both, and fails a plan's step", async () => {
  writeFiles(root, { "Temp/mode": "error" });
  const steps = [{ tool: "profile", args: { steps: [{ wait: { frames: 20 } }] } }];
  const { error } = await engine.call("run_plan", { steps });
  expect(error.message).toMatch(/Failed at step 1 of 1.*broken.*Player loop/s);
  expect(await profiler()).toMatchObject({ recording: false, hasFrames: false });
});

test("a person's capture is cleared only with their approval, their settings come back, and a saved one is read", async () => {
  await editor.send("menu Person/Record");
  await editor.send("play");
  await expect.poll(profiler).toMatchObject({ hasFrames: true });
  await editor.send("stop");
  await editor.send("menu Person/Save");
  for (const args of [{ frames: 5 }, { capture: "Temp/mine.data" }])
    expect((await play("", args)).error).toMatchObject({
      code: "UNSAVED_WORK",
      next: expect.stringMatching(/discard/),
    });
  expect(await profiler()).toEqual({ recording: true, onEditor: true, hasFrames: true });
  expect(asked).toBeUndefined();

  const { result } = await play("", { capture: "Temp/mine.data", discardCapture: true });
  expect(asked).toContain("It clears the capture");
  expect(result.summary.allocators.map(({ name }) => name)).toContain("Spawn");
  expect(await profiler()).toEqual({ recording: true, onEditor: true, hasFrames: false });
});

test.each([
  [{ capture: "../elsewhere.data" }, "ASSET_NOT_FOUND"],
  [{ capture: "Temp/other.raw" }, "INVALID_ARGUMENT"],
  [{ capture: "Packages/manifest.json" }, "UNREADABLE_FILE"],
  [{ frames: 5, compareTo: "Temp/mine.data" }, "UNREADABLE_FILE"],
  [{ frames: 5, capture: "last" }, "INVALID_ARGUMENT"],
])("%j is refused with %s", async (args, code) => {
  writeFiles(root, { "Temp/other.raw": "Something else", "../elsewhere.data": "" });
  expect((await engine.call("profile", args)).error.code).toBe(code);
});

test("while the Profiler is attached to a player, it measures nothing", async () => {
  await editor.send("menu Person/Attach");
  expect((await play("", { frames: 5 })).error.code).toBe("NOT_IN_THIS_MODE");
});
