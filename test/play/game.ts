import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../src/library/index.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

export const playerSettings = "ProjectSettings/ProjectSettings.asset";

const hero = `using UnityEngine;
using UnityEngine.InputSystem;

public class Hero : MonoBehaviour
{
    public int jumps, landings, walked, saves, clicks, touches, frames;
    public bool walking;
    public float roll, trigger;
    public Vector2 mouse, moved, scrolled, stick, finger;
    public string Mood => jumps > 0 ? name.ToUpper() : "";

    void Awake() => roll = Random.value;

    void Update()
    {
        frames++;
        if (InputSystem.settings.updateMode == InputSettings.UpdateMode.ProcessEventsInDynamicUpdate) ReadInput();
    }

    void FixedUpdate()
    {
        if (InputSystem.settings.updateMode == InputSettings.UpdateMode.ProcessEventsInFixedUpdate) ReadInput();
    }

    void ReadInput()
    {
        var keys = Keyboard.current;
        if (keys.spaceKey.wasPressedThisFrame) Debug.Log($"jump {++jumps}");
        if (keys.spaceKey.wasReleasedThisFrame) landings++;
        if (keys.wKey.wasPressedThisFrame) walking = true;
        if (keys.wKey.wasReleasedThisFrame) walking = false;
        if (keys.wKey.isPressed) walked++;
        if (keys.leftCtrlKey.isPressed && keys.sKey.wasPressedThisFrame) saves++;
        if (keys.eKey.wasPressedThisFrame) throw new System.InvalidOperationException("no door");
        if (keys.aKey.wasPressedThisFrame) Time.timeScale = 0;
        if (keys.dKey.wasPressedThisFrame) new GameObject("Spawned");
        if (keys.escapeKey.wasPressedThisFrame)
            UnityEngine.LowLevel.PlayerLoop.SetPlayerLoop(UnityEngine.LowLevel.PlayerLoop.GetDefaultPlayerLoop());
        if (Mouse.current.leftButton.wasPressedThisFrame) clicks++;
        mouse = Mouse.current.position.ReadValue();
        moved += Mouse.current.delta.ReadValue();
        scrolled += Mouse.current.scroll.ReadValue();
        stick = Gamepad.current?.leftStick.ReadValue() ?? default;
        trigger = Gamepad.current?.rightTrigger.ReadValue() ?? 0;
        if (Touchscreen.current?.primaryTouch is { } touch && touch.press.wasReleasedThisFrame)
            (touches, finger) = (touches + 1, touch.position.ReadValue());
    }
}
`;

/** Causes the fault that Temp/fault.txt names, such as "pause 3": in the test's third frame. */
const saboteur = `using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.InputSystem;

public class Saboteur : MonoBehaviour
{
    InputDevice known;
    int frames;

    void Update()
    {
        var ours = InputSystem.devices.FirstOrDefault(device => device.name.StartsWith("Sceneward"));
        (known, frames) = (ours, ours != null && ours == known ? frames + 1 : 0);
        var fault = File.Exists("Temp/fault.txt") ? File.ReadAllText("Temp/fault.txt").Split(' ') : null;
        if (fault == null || frames != int.Parse(fault[1])) return;
        File.Delete("Temp/fault.txt");
        if (fault[0] == "error") Debug.LogError("sabotage");
        if (fault[0] == "pause") EditorApplication.isPaused = true;
        if (fault[0] == "stop") EditorApplication.isPlaying = false;
        if (fault[0] == "reload") EditorUtility.RequestScriptReload();
    }
}
`;

const probe = `using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.InputSystem;

static class Probe
{
    [MenuItem("Probe/Settings")]
    static void Settings() => File.WriteAllLines("Temp/settings.txt", new[] {
        $"playing {EditorApplication.isPlaying}",
        $"paused {EditorApplication.isPaused}",
        $"runInBackground {Application.runInBackground}",
        $"captureDeltaTime {Time.captureDeltaTime}",
        $"background {InputSystem.settings.backgroundBehavior}",
        $"editorInput {InputSystem.settings.editorInputBehaviorInPlayMode}",
        $"devices {string.Join(",", InputSystem.devices.Select(device => device.name))}",
        $"loop {UnityEngine.LowLevel.PlayerLoop.GetCurrentPlayerLoop().subSystemList.Length}",
    });

    [MenuItem("Probe/Keyboard")]
    static void HasKeyboard() => File.WriteAllText("Temp/keyboard.txt", $"{Keyboard.current.enabled}");

    [MenuItem("Probe/Save")]
    static void Save() => AssetDatabase.SaveAssets();

    [MenuItem("Probe/Fixed Input")]
    static void Fixed() => InputSystem.settings.updateMode = InputSettings.UpdateMode.ProcessEventsInFixedUpdate;
}
`;

/** The example project with the Input System installed and active. */
export function projectWithInput(files = {}, packages = {}) {
  const root = copyExample();
  const manifest = JSON.parse(readFileSync(join(root, "Packages/manifest.json"), "utf8"));
  Object.assign(manifest.dependencies, { "com.unity.inputsystem": "1.7.0" }, packages);
  writeFiles(root, {
    "Packages/manifest.json": JSON.stringify(manifest),
    [playerSettings]:
      "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!129 &1\nPlayerSettings:\n  runInBackground: 0\n  activeInputHandler: 1\n",
    ...files,
  });
  return root;
}

export const ofHero = (member) => `GameObject.Find("Hero").GetComponent<Hero>().${member}`;

/** Opens a small game in an Editor that has no focus. By default play mode brings no reload, which keeps tests quick. */
export async function openGame(flags = ["--no-reload-on-play"]) {
  const root = projectWithInput({
    "Assets/Hero.cs": hero,
    "Assets/Saboteur.cs": saboteur,
    "Assets/Editor/Probe.cs": probe,
  });
  const editor = await startStandin(root, { flags });
  const engine = createEngine({ project: root });
  async function result(tool, args) {
    const answer = await engine.call(tool, args);
    if (answer.error) throw new Error(answer.text);
    return answer.result;
  }
  await result("create_game_object", { name: "Hero" });
  for (const type of ["Hero", "Saboteur"]) await result("add_component", { target: "Hero", type });
  return {
    root,
    editor,
    engine,
    result,
    play: (steps, more) => engine.call("play_test", { steps, ...more }),
    /** Everything that a play test may touch, as the project's own script sees it. */
    async settings() {
      await editor.send("menu Probe/Settings");
      const lines = readFileSync(join(root, "Temp/settings.txt"), "utf8").trim().split(/\r?\n/);
      return Object.fromEntries(lines.map((line) => line.split(/ (.*)/, 2)));
    },
    async close() {
      await engine.close();
      await editor.quit();
    },
  };
}
