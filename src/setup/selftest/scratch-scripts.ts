import * as z from "zod";
import type { CompileResult } from "../../link/compile-result.ts";
import { check, kept } from "./check.ts";
import { scratchFolder } from "./open-scenes.ts";
import type { Scratch } from "./scratch.ts";
import { newUndoSteps, undoSteps } from "./snippets.ts";

export const scriptFolder = `${scratchFolder}/Scripts`;
export const menuItem = "Help/Sceneward Self-Test";
export const watchedKey = "f12";
export const inputSystem = "com.unity.inputsystem";
export const testAssemblies = { EditMode: "ScenewardSelfTest.EditMode", PlayMode: "ScenewardSelfTest.PlayMode" };

const component = `using UnityEngine;

namespace ScenewardSelfTest
{
    [System.Serializable]
    public class SelfTestLoad
    {
        public int weight = 1;
    }

    public class SelfTestCounter : MonoBehaviour
    {
        public int frames;
        public string label = "";
        public GameObject partner;
        [SerializeReference] public SelfTestLoad load = new SelfTestLoad();
        public int presses;
        public bool isDown;

        void Update()
        {
            frames++;
#if SELFTEST_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
            var keyboard = UnityEngine.InputSystem.Keyboard.current;
            var wasDown = isDown;
            isDown = keyboard != null && ((UnityEngine.InputSystem.Controls.ButtonControl)keyboard["${watchedKey}"]).isPressed;
            presses += isDown && !wasDown ? 1 : 0;
#endif
        }
    }
}
`;

const settings = `using UnityEngine;

namespace ScenewardSelfTest
{
    public class SelfTestSettings : ScriptableObject
    {
        public int level;
    }
}
`;

/** It notes in SessionState what happens while no snippet can run. */
const recorder = `using UnityEditor;
using UnityEditor.Callbacks;
using UnityEditor.Compilation;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace ScenewardSelfTest
{
    [InitializeOnLoad]
    class SelfTestRecorder : AssetModificationProcessor
    {
        static SelfTestRecorder()
        {
            Count("loads");
            SessionState.SetString("SelfTest.order", "InitializeOnLoad");
            AssemblyReloadEvents.afterAssemblyReload += () => Note("afterAssemblyReload");
            CompilationPipeline.compilationStarted += _ => Count("builds");
            EditorSceneManager.sceneDirtied += _ => Count("dirtied");
            EditorSceneManager.sceneSaving += (scene, path) => Count("sceneSaves");
        }

        [DidReloadScripts]
        static void OnReloaded() => Note("DidReloadScripts");

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        static void OnGameStart() => Count("gameStarts");

        static string[] OnWillSaveAssets(string[] paths)
        {
            Count("assetSaves");
            return paths;
        }

        [MenuItem("${menuItem}")]
        static void OnMenu() => Debug.Log("The self-test's menu item ran.");

        static void Count(string what) =>
            SessionState.SetInt("SelfTest." + what, SessionState.GetInt("SelfTest." + what, 0) + 1);

        static void Note(string what) =>
            SessionState.SetString("SelfTest.order", SessionState.GetString("SelfTest.order", "") + " " + what);
    }
}
`;

const testScripts = {
  EditMode: `using NUnit.Framework;

namespace ScenewardSelfTest
{
    public class SelfTestEditMode
    {
        [Test] public void Passes() => Assert.AreEqual(2, 1 + 1);
        [Test] public void FailsOnPurpose() => Assert.Fail("On purpose.");
    }
}
`,
  PlayMode: `using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace ScenewardSelfTest
{
    public class SelfTestPlayMode
    {
        [UnityTest]
        public IEnumerator Passes()
        {
            yield return null;
            Assert.IsTrue(Application.isPlaying);
        }
    }
}
`,
};

function testFiles(mode: keyof typeof testScripts): Record<string, string> {
  const definition = {
    name: testAssemblies[mode],
    references: ["UnityEngine.TestRunner", ...(mode === "EditMode" ? ["UnityEditor.TestRunner"] : [])],
    includePlatforms: mode === "EditMode" ? ["Editor"] : [],
    overrideReferences: true,
    precompiledReferences: ["nunit.framework.dll"],
    autoReferenced: false,
    defineConstraints: ["UNITY_INCLUDE_TESTS"],
  };
  return { [`${mode}/${mode}.asmdef`]: JSON.stringify(definition), [`${mode}/SelfTest${mode}.cs`]: testScripts[mode] };
}

export async function hasPackage(scratch: Scratch, name: string): Promise<boolean> {
  return (await scratch.call("list_packages", { filter: name })).packages.some((one) => one.name === name);
}

/** What was seen on the way through the first compile. */
interface FirstCompile {
  result: CompileResult;
  /** The Undo steps of an edit just before it, and all steps after it. */
  undo(): { made: string[]; after: string[] };
  /** The code of the error with which saving that edit failed afterwards. */
  saveError(): string | undefined;
}

/** Writes and compiles the scratch scripts. Each reload takes seconds, so several probes share this one. */
export async function compileScripts(scratch: Scratch): Promise<FirstCompile> {
  const hasTests = await hasPackage(scratch, "com.unity.test-framework");
  await scratch.save();
  const made = await kept(newUndoSteps(scratch, () => scratch.make("Before the compile")));
  const files = {
    "Scripts.asmdef": JSON.stringify({
      name: "ScenewardSelfTest",
      // No assembly of the project refers to this one, so none of them is compiled again.
      autoReferenced: false,
      references: (await hasPackage(scratch, inputSystem)) ? ["Unity.InputSystem"] : [],
      versionDefines: [{ name: inputSystem, expression: "1.0.0", define: "SELFTEST_INPUT_SYSTEM" }],
    }),
    "SelfTestCounter.cs": component,
    "SelfTestSettings.cs": settings,
    "Editor/Editor.asmdef": JSON.stringify({
      name: "ScenewardSelfTest.Editor",
      autoReferenced: false,
      includePlatforms: ["Editor"],
    }),
    "Editor/SelfTestRecorder.cs": recorder,
    ...(hasTests && { ...testFiles("EditMode"), ...testFiles("PlayMode") }),
  };
  for (const [name, content] of Object.entries(files))
    await scratch.call("write_file", { path: `${scriptFolder}/${name}`, content });
  const result = await scratch.call("compile");
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  // Scripts that don't compile would keep the other probes out of play mode.
  if (!result.success) await removeAndCompile(scratch, scriptFolder);
  check("The compile's errors", errors.map(({ code, message }) => `${code} ${message}`).slice(0, 1), []);
  check("The compile", result, { success: true });
  const saving = await kept(scratch.failure("save_scene"));
  const after = await kept(undoSteps(scratch));
  return { result, undo: () => ({ made: made(), after: after() }), saveError: () => saving()?.code };
}

export function needScripts(scratch: Scratch): Promise<FirstCompile> {
  return scratch.needs(compileScripts, "the compile of the scratch scripts");
}

export async function removeAndCompile(scratch: Scratch, path: string): Promise<CompileResult> {
  await scratch.call("delete_assets", { paths: [path] });
  return scratch.call("compile");
}

const countsSchema = z.object({
  loads: z.number(),
  builds: z.number(),
  dirtied: z.number(),
  sceneSaves: z.number(),
  assetSaves: z.number(),
  gameStarts: z.number(),
});

/** How often the recorder script has seen each event. */
export type Counts = z.output<typeof countsSchema>;

export async function counts(scratch: Scratch): Promise<Counts> {
  await needScripts(scratch);
  const fields = Object.keys(countsSchema.shape).map((name) => `${name} = SessionState.GetInt("SelfTest.${name}", 0)`);
  return countsSchema.parse(await scratch.code(`new { ${fields.join(", ")} }`));
}
