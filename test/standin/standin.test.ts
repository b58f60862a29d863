import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { copyExample, makeProject, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

// One script for all tests, so that it is compiled once. It writes what it sees to notes.txt.
const probe = `using System; using System.IO; using System.Threading; using UnityEditor; using UnityEngine;
[InitializeOnLoad] static class Probe {
  static int loads;
  static void Note(string line) => File.AppendAllText("notes.txt", line + "\\n");
  static Probe() {
    SessionState.SetInt("loads", SessionState.GetInt("loads", 0) + 1);
    Note($"static {++loads}, session {SessionState.GetInt("loads", 0)}");
    AssemblyReloadEvents.beforeAssemblyReload += () => Note("before");
    AppDomain.CurrentDomain.DomainUnload += (_, _) => Note("unload");
    AssemblyReloadEvents.afterAssemblyReload += () => Note("after");
  }
  [InitializeOnLoadMethod] static void Method() => Note("method");
  [MenuItem("Probe/Threads")] static void Threads() {
    var thread = new Thread(() => {
      foreach (var call in new Func<object>[] { () => Application.unityVersion, () => EditorApplication.isPlaying, () => new GameObject() })
        try { Note(call().ToString()); } catch (UnityException error) { Note(error.Message); }
    });
    thread.Start();
    thread.Join();
  }
  [MenuItem("Probe/Create")] static void Create() => Undo.RegisterCreatedObjectUndo(new GameObject("Made"), "Make");
  [MenuItem("Probe/Find")] static void Find() => Note(GameObject.Find("Made") ? "found" : "gone");
}`;

const read = (root, path) => readFileSync(join(root, path), "utf8");
const notes = (root) => read(root, "notes.txt").trimEnd().split("\n");
const probeProject = (files) => makeProject({ "Assets/Editor/Probe.cs": probe, ...files });

async function open(root, ...flags) {
  const editor = await startStandin(root, { flags: ["--no-package", ...flags] });
  onTestFinished(editor.kill);
  return editor;
}

test("a reload goes in Unity's order, resets statics and keeps SessionState", async () => {
  const root = probeProject();
  await (await open(root)).send("reload 0");
  const load = (session) => [`static 1, session ${session}`, "method", "after"];
  expect(notes(root)).toEqual([...load(1), "before", "unload", ...load(2)]);
});

test("objects and Undo outlive a reload, and each creation is recorded", async () => {
  const root = probeProject();
  const editor = await open(root, "--record-creations", join(root, "made.txt"));
  for (const line of ["menu Probe/Create", "reload 0", "menu Probe/Find"]) await editor.send(line);
  expect(await editor.send("undo")).toEqual({ undone: "Make" });
  await editor.send("menu Probe/Find");
  expect(notes(root).slice(-2)).toEqual(["found", "gone"]);
  expect(read(root, "made.txt")).toBe("Made\n");
});

test("off the main thread only thread-safe calls work", async () => {
  const root = probeProject();
  await (await open(root)).send("menu Probe/Threads");
  const refused = expect.stringContaining("can only be called from the main thread");
  expect(notes(root).slice(-3)).toEqual(["2022.3.76f1", refused, refused]);
});

test("Safe Mode runs no code until a refresh finds the errors fixed", async () => {
  const root = probeProject({ "Assets/Editor/Broken.cs": "class Broken { int field = ; }" });
  const editor = await open(root);
  expect(await editor.send("stats")).toMatchObject({ safeMode: true, pid: editor.pid });
  expect(read(root, "Logs/Editor.log")).toContain("Assets/Editor/Broken.cs(1,28): error CS1525");
  expect(existsSync(join(root, "notes.txt"))).toBe(false);
  writeFiles(root, { "Assets/Editor/Broken.cs": "" });
  await editor.send("refresh");
  expect(await editor.send("stats")).toMatchObject({ safeMode: false });
  expect(notes(root)[0]).toBe("static 1, session 1");
});

test("a saved scene differs only by the edit, and a change on disk raises a modal", async () => {
  const root = copyExample();
  const scene = "Assets/Scenes/Main.unity";
  const before = read(root, scene);
  const editor = await open(root);
  for (const line of ["dirty", "play", "stop", "save"]) await editor.send(line);
  expect(read(root, scene)).toBe(before.replace("{x: 0, y: 3, z: -10}", "{x: 1, y: 3, z: -10}"));

  appendFileSync(join(root, scene), "\n");
  expect(await editor.send("refresh")).toEqual({ modal: expect.stringContaining("modified externally") });
  await expect(editor.send("play")).rejects.toThrow("A dialog is open");
  await editor.send("dismiss");
  expect(await editor.send("stats")).toMatchObject({ modal: null });
});

test("the command prints only its answers, and quits at the end of input", () => {
  const root = makeProject();
  writeFileSync(join(root, "Assets", "note.txt"), "");
  const script = join(repositoryRoot, "scripts", "standin.mjs");
  const options = { input: "block 1\nnonsense\n", encoding: "utf8" };
  const { status, stdout } = spawnSync(process.execPath, [script, root, "--no-package"], options);
  expect({ status, stdout }).toEqual({ status: 0, stdout: "ready\nbegin\nok\nerror Unknown command nonsense\n" });
  expect(existsSync(join(root, "Assets", "note.txt.meta"))).toBe(true);
  expect(existsSync(join(root, "Library", "EditorInstance.json"))).toBe(false);
});
