import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../../scripts/lib/paths.mjs";
import { copyExample, writeFiles } from "../../support/project.ts";
import { startStandin } from "../../support/standin.ts";

export const mainScene = "Assets/Scenes/Main.unity";
export const toggleLink = "menu Tools/Sceneward/Allow Connections";

/** A user's script that is slow on demand, so that a test can keep the Editor in a state for as long as it needs. */
const gates = `using System.IO;
using System.Threading;
using UnityEditor;
using UnityEditor.SceneManagement;

static class Gates
{
    [InitializeOnLoadMethod]
    static void Install()
    {
        AssemblyReloadEvents.beforeAssemblyReload += () => Pass("reload");
        EditorApplication.update += () => Pass(EditorApplication.isUpdating ? "import" : EditorApplication.isCompiling ? "compile" : "tick");
        EditorApplication.quitting += () => Pass("quit");
        EditorSceneManager.sceneDirtied += _ => Pass("create");
        Pass("load");
    }

    static void Pass(string gate)
    {
        if (!File.Exists("Temp/hold-" + gate)) return;
        File.WriteAllText("Temp/at-" + gate, "");
        while (File.Exists("Temp/hold-" + gate)) Thread.Sleep(5);
    }
}
`;

export function packageFolder(root) {
  return join(root, "Packages", "com.sceneward.editor");
}

/** The example project with the package and the gates. */
export function linkedProject(folder) {
  const root = copyExample(folder);
  cpSync(join(repositoryRoot, "unity"), packageFolder(root), { recursive: true });
  writeFiles(root, { "Assets/Editor/Gates.cs": gates });
  return root;
}

export function endpointPath(root) {
  return join(root, "Library", "Sceneward", "endpoint.json");
}

export function endpointOf(root) {
  return JSON.parse(readFileSync(endpointPath(root), "utf8"));
}

export function creationsPath(root) {
  return join(root, "creations.txt");
}

/** The name of each object that any Editor of this project has ever made. */
export function creations(root) {
  return existsSync(creationsPath(root)) ? readFileSync(creationsPath(root), "utf8").split("\n").slice(0, -1) : [];
}

export function timesCreated(root, name) {
  return creations(root).filter((made) => made === name).length;
}

export function openEditor(root, { flags = [], ...options } = {}) {
  return startStandin(root, { ...options, flags: ["--record-creations", creationsPath(root), ...flags] });
}

export function logLines(root, name) {
  const text = readFileSync(join(root, "Library", "Sceneward", "logs", name), "utf8");
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
