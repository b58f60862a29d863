import { join } from "node:path";
import { readText } from "../../../common/decode-text.ts";
import type { CompileResult } from "../../../link/compile-result.ts";
import { check, kept, Skipped } from "../check.ts";
import { editorOf, scratchFolder } from "../open-scenes.ts";
import type { Probe } from "../probe.ts";
import type { Scratch } from "../scratch.ts";
import { compileScripts, counts, menuItem, needScripts, removeAndCompile, scriptFolder } from "../scratch-scripts.ts";
import { internalMethod } from "../snippets.ts";

const brokenFolder = `${scriptFolder}/Broken`;
const brokenDefinition = `${brokenFolder}/Broken.asmdef`;
const brokenScript = `${brokenFolder}/Broken.cs`;

interface BrokenInput {
  definition: CompileResult;
  isFlagged: boolean | undefined;
  script: CompileResult;
  mended: CompileResult;
}

/** Breaks an assembly definition and then a script, so that one reload mends both. */
async function breakAndMend(scratch: Scratch): Promise<BrokenInput> {
  await needScripts(scratch);
  await scratch.call("write_file", {
    path: brokenScript,
    content: "class SelfTestBroken\n{\n    int count = nothing;\n}\n",
  });
  const broken = await kept(compileBroken(scratch));
  const mended = await removeAndCompile(scratch, brokenFolder);
  return { ...broken(), mended };
}

async function compileBroken(scratch: Scratch): Promise<Omit<BrokenInput, "mended">> {
  await scratch.call("write_file", { path: brokenDefinition, content: "{ This is broken on purpose." });
  const definition = await scratch.call("compile");
  const isFlagged = (await editorOf(scratch.app)).compileFailed;
  return { definition, isFlagged, script: await removeAndCompile(scratch, brokenDefinition) };
}

function errorsOf({ diagnostics }: CompileResult): CompileResult["diagnostics"] {
  return diagnostics.filter(({ severity }) => severity === "error");
}

/** Asks for a build of scripts that have not changed, beside a new file that nothing has imported. */
async function requestBuild(scratch: Scratch): Promise<{ isImported: unknown; reloads: number }> {
  const before = await counts(scratch);
  const path = `${scratchFolder}/Not imported.txt`;
  const isImported = await scratch.code(`System.IO.File.WriteAllText("${path}", "");
    UnityEditor.Compilation.CompilationPipeline.RequestScriptCompilation();
    return AssetDatabase.AssetPathToGUID("${path}") != "";`);
  await scratch.call("compile");
  return { isImported, reloads: (await counts(scratch)).loads - before.loads };
}

// The Editor itself releases this lock, so that it ends even if the self-test is killed.
const lockUntilBuilt = `using UnityEditor.Compilation;
var (hasStarted, hasFinished, ticksSince) = (false, false, 0);
var deadline = EditorApplication.timeSinceStartup + 20;
void OnStarted(object _) => hasStarted = true;
void OnFinished(object _) => hasFinished = true;
void Watch()
{
    var isLate = EditorApplication.timeSinceStartup > deadline + (hasStarted ? 100 : 0);
    if (hasFinished ? ++ticksSince < 3 : !isLate) return;
    EditorApplication.update -= Watch;
    CompilationPipeline.compilationStarted -= OnStarted;
    CompilationPipeline.compilationFinished -= OnFinished;
    SessionState.SetString("SelfTest.lock", !hasFinished ? "no build" : EditorApplication.isCompiling ? "compiling" : "idle");
    EditorApplication.UnlockReloadAssemblies();
}
SessionState.SetString("SelfTest.lock", "held");
CompilationPipeline.compilationStarted += OnStarted;
CompilationPipeline.compilationFinished += OnFinished;
EditorApplication.update += Watch;
EditorApplication.LockReloadAssemblies();`;

export const compileProbes: Probe[] = [
  {
    name: "compile",
    belief: "Scripts that were just written are compiled, and the call outlasts the reload.",
    tools: ["compile"],
    async run(scratch) {
      check("The outcome", (await scratch.once(compileScripts)).result.outcome, "reloaded");
    },
  },
  {
    name: "new-scripts",
    belief: "A new component, ScriptableObject and menu item work as soon as compile returns.",
    tools: ["add_component", "create_asset", "execute_menu_item"],
    async run(scratch) {
      await needScripts(scratch);
      const target = await scratch.make("Scripted");
      await scratch.edit("add_component", { target, type: "SelfTestCounter", properties: { label: "一つ" } });
      check("The component's field", await scratch.read(target, "SelfTestCounter", "label"), "一つ");
      const path = `${scratchFolder}/Settings.asset`;
      await scratch.call("create_asset", { path, type: "SelfTestSettings", properties: { level: 7 } });
      check(
        "The asset's file has its field",
        readText(join(scratch.app.folders.root, path)).includes("level: 7"),
        true,
      );
      check("The menu item", await scratch.call("execute_menu_item", { path: menuItem }), {
        success: true,
        logs: [{ type: "log" }],
      });
    },
  },
  {
    name: "reload-order",
    belief: "In a reload, DidReloadScripts runs before afterAssemblyReload.",
    tools: ["compile"],
    async run(scratch) {
      await needScripts(scratch);
      const order = await scratch.code('SessionState.GetString("SelfTest.order", "")');
      check("The order", order, "InitializeOnLoad DidReloadScripts afterAssemblyReload");
    },
  },
  {
    name: "reload-keeps-undo",
    belief: "A reload keeps the Undo steps.",
    tools: ["revert", "run_plan"],
    async run(scratch) {
      const { made, after } = (await needScripts(scratch)).undo();
      check("The steps that it lost", made.filter((name) => !after.includes(name)).length, 0);
    },
  },
  {
    name: "own-edit-after-reload",
    belief: "After a compile, an agent's unsaved edit is not taken for a person's.",
    tools: ["save_scene"],
    async run(scratch) {
      check("The save", (await needScripts(scratch)).saveError() ?? "saved", "saved");
    },
  },
  {
    name: "save-hook",
    belief: "SaveAssetIfDirty does not call OnWillSaveAssets.",
    tools: ["execute_code"],
    async run(scratch) {
      const path = `${scratchFolder}/Hooked.asset`;
      await needScripts(scratch);
      await scratch.call("create_asset", { path, type: "SelfTestSettings" });
      const before = await counts(scratch);
      await scratch.call("set_properties", { target: path, properties: { level: 3 } });
      check("Its calls", (await counts(scratch)).assetSaves - before.assetSaves, 0);
    },
  },
  {
    name: "idle-refresh",
    belief: "A refresh with no changed script starts no build.",
    tools: ["compile", "import_assets"],
    async run(scratch) {
      const before = await counts(scratch);
      await scratch.call("compile");
      check("The builds", (await counts(scratch)).builds - before.builds, 0);
    },
  },
  {
    name: "request-imports-nothing",
    belief: "Asking for a build does not import new files first.",
    tools: ["compile"],
    async run(scratch) {
      check("A new file was imported", (await scratch.once(requestBuild)).isImported, false);
    },
  },
  {
    name: "unchanged-build-reloads",
    belief: "A build that changes no assembly reloads all the same.",
    tools: ["compile"],
    async run(scratch) {
      check("It reloaded", (await scratch.once(requestBuild)).reloads > 0, true);
    },
  },
  {
    name: "broken-asmdef",
    belief: "A broken assembly definition fails the compile, and Unity knows that it has.",
    tools: ["compile", "set_play_mode"],
    async run(scratch) {
      const { definition, isFlagged } = await scratch.once(breakAndMend);
      check("The outcome", definition.outcome, "failed");
      check("The first error's file", errorsOf(definition)[0]?.file, brokenDefinition);
      check("scriptCompilationFailed", isFlagged, true);
    },
  },
  {
    name: "compile-error",
    belief: "A compile error comes with its file and line, and is gone once it is mended.",
    tools: ["compile"],
    async run(scratch) {
      const { script, mended } = await scratch.once(breakAndMend);
      check("The errors", errorsOf(script), [{ code: "CS0103", file: brokenScript, line: 3 }]);
      check("The compile after mending", mended, { success: true });
    },
  },
  {
    name: "locks-are-counted",
    belief: "Two locks on reloads take two unlocks.",
    tools: ["compile"],
    async run(scratch) {
      const state = await scratch.code(`${internalMethod}
        var canReload = Internal(typeof(EditorApplication), "CanReloadAssemblies");
        bool IsLocked() => !(bool)canReload.Invoke(null, null);
        if (canReload == null) return "unknown";
        if (IsLocked()) return "in use";
        EditorApplication.LockReloadAssemblies();
        EditorApplication.LockReloadAssemblies();
        EditorApplication.UnlockReloadAssemblies();
        var isLocked = IsLocked();
        EditorApplication.UnlockReloadAssemblies();
        return isLocked ? "locked" : "free";`);
      if (state === "in use") throw new Skipped("Something else has locked reloads.");
      check("After one unlock, reloads are", state, "locked");
    },
  },
  {
    name: "compiling-while-locked",
    belief: "isCompiling stays true while a lock holds a reload back.",
    tools: ["compile"],
    async run(scratch) {
      await needScripts(scratch);
      await scratch.code(lockUntilBuilt);
      await scratch.call("write_file", { path: `${scriptFolder}/Added.cs`, content: "class SelfTestAdded { }\n" });
      let state: unknown = "held";
      while (state === "held") {
        await scratch.call("compile");
        state = await scratch.code('SessionState.GetString("SelfTest.lock", "")');
      }
      if (state === "no build") throw new Skipped("Unity built nothing while the lock was held.");
      check("Unity was", state, "compiling");
    },
  },
];
