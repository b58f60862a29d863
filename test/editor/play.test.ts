import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { hasWindows, openProject, realEditor, takeAsked } from "./suite.ts";

const menus = `using UnityEditor;
using UnityEngine;

static class Menus
{
    [MenuItem("Chores/Make Marker")]
    static void Make() { new GameObject("Marker"); Debug.LogWarning("made 一つ"); }

    [MenuItem("Chores/Throw")]
    static void Throw() => throw new System.InvalidOperationException("boom");

    [MenuItem("Chores/Never")]
    static void Never() => Debug.Log("never");

    [MenuItem("Chores/Never", true)]
    static bool CanNever() => false;
}
`;

const { root, result, call, close } = await openProject(
  { "Assets/Editor/Menus.cs": menus },
  { allow: ["execute_menu_item"] },
);
afterAll(close);

const playMode = async () => (await result("ping")).editor.playMode;

test("a game that is not playing can't be stepped, and only a step takes frames", async () => {
  expect((await call("set_play_mode", { mode: "step" })).error.code).toBe("NOT_IN_THIS_MODE");
  expect((await call("set_play_mode", { mode: "play", frames: 7 })).error.code).toBe("INVALID_ARGUMENT");
});

test("a play test starts the game, reads it frame by frame, and stops it", async () => {
  const steps = [{ wait: { seconds: 0.1 } }, { expect: { query: "Time.deltaTime", equals: 0.02 } }];
  expect(await result("play_test", { steps, frameTime: 0.02 })).toMatchObject({ passed: true, frames: 5 });
  expect(await playMode()).toBe("editing");
});

test("with only the old Input Manager a key is refused before the game starts, and clicks are offered", async () => {
  const { error } = await call("play_test", { steps: [{ wait: { frames: 1 } }, { press: "space" }] });
  expect(error).toMatchObject({
    code: "UNSUPPORTED",
    message: expect.stringMatching(/^Step 2 \(press\) needs the Input System/),
    next: expect.stringContaining("click"),
  });
  expect(await playMode()).toBe("editing");
});

test("menu items are found in three ways, and say whether they are enabled", async () => {
  const paths = async (args) => (await result("get_menu_items", args)).items.map(({ path }) => path);
  expect((await result("get_menu_items", { filter: "chores/", match: "startsWith" })).items).toEqual([
    { path: "Chores/Make Marker", enabled: true },
    { path: "Chores/Never", enabled: false },
    { path: "Chores/Throw", enabled: true },
  ]);
  expect(await paths({ filter: "make marker" })).toEqual(["Chores/Make Marker"]);
  expect(await paths({ filter: "Chores/Never", match: "exact" })).toEqual(["Chores/Never"]);
  expect(await paths({ filter: "Chores", match: "exact" })).toEqual([]);
  const { nextCursor: cursor, omitted } = await result("get_menu_items", { filter: "Chores/", limit: 2 });
  expect([omitted, await paths({ filter: "Chores/", cursor })]).toEqual([1, ["Chores/Throw"]]);
});

test("a menu item runs and says what it logged, or says why it did not run", async () => {
  const run = (path) => call("execute_menu_item", { path });
  const made = await run("Chores/Make Marker");
  expect(made.result).toMatchObject({ success: true, logs: [{ type: "warning", message: "made 一つ" }] });
  expect((await result("get_hierarchy")).nodes.map(({ name }) => name)).toContain("Marker");
  expect((await run("Chores/Throw")).result).toMatchObject({
    success: false,
    logs: [{ message: expect.stringContaining("boom") }],
  });
  expect((await run("Chores/Never")).error.message).toContain("disabled");
  expect((await run("Chores/Make Maker")).error.candidates).toContain("Chores/Make Marker");
  expect((await run("Tools/Sceneward/Allow Connections")).error.code).toBe("DENIED");
});

test("a camera's picture is scaled, and a copy is saved", async () => {
  const shot = await result("screenshot", { view: "camera", maxSize: 320 });
  const image = Buffer.from(shot.data, "base64");
  expect(shot).toMatchObject({ camera: expect.stringContaining("Main Camera"), width: 320, mimeType: "image/png" });
  expect(readFileSync(shot.file)).toEqual(image);
  if (realEditor) expect([image.readUInt32BE(16), image.readUInt32BE(20)]).toEqual([shot.width, shot.height]);
  else {
    expect(takeAsked(root)).toEqual([
      "Render Main Camera into 1920x1080",
      "Blit 1920x1080 to 960x540",
      "Blit 960x540 to 480x270",
      "Blit 480x270 to 320x180",
      "ReadPixels 320x180 of 320x180",
      ...["1920x1080", "960x540", "480x270", "320x180"].map((size) => `ReleaseTemporary ${size}`),
    ]);
  }
});

test.runIf(hasWindows)("the Scene view comes as a JPEG", async () => {
  const { data, width, height } = await result("screenshot", { view: "scene", format: "jpeg", maxSize: 64 });
  expect(Math.max(width, height)).toBe(64);
  if (realEditor) expect(Buffer.from(data, "base64").readUInt16BE(0)).toBe(0xffd8);
  else expect(takeAsked(root)[0]).toBe("Render SceneCamera into 1920x1080");
});

test.runIf(hasWindows)("the Game view is drawn anew while the game plays", async () => {
  await result("set_play_mode", { mode: "play" });
  const { data, width } = await result("screenshot", { maxSize: 64 });
  await result("set_play_mode", { mode: "stop" });
  if (realEditor) expect(Buffer.from(data, "base64").readUInt32BE(16)).toBe(width);
  else expect(takeAsked(root).slice(0, 2)).toEqual(["RepaintImmediately PlayModeView", "Blit 3840x2160 to 1920x1080"]);
});

test.runIf(!hasWindows)("with no window, a picture of the Game view is an error that names another way", async () => {
  expect((await call("screenshot")).error).toMatchObject({
    code: "UNSUPPORTED",
    next: expect.stringContaining("camera"),
  });
});
