import { existsSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../app/app.ts";
import { rulesAbout } from "../../app/self-checks.ts";
import { ScenewardError } from "../../common/errors.ts";
import { someNames } from "../../common/more-lines.ts";
import type { EditorFacts } from "../../link/status.ts";
import { cleanUpTools } from "./clean-up.ts";
import { editorOf, scratchFolder } from "./open-scenes.ts";
import { endsRun } from "./scratch.ts";
import type { ToolCaller } from "./tool-caller.ts";

const shownNames = 5;

// An imported object, such as a font's texture, can be dirty too, but nobody can save it.
const listUnsavedAssets = `return Resources.FindObjectsOfTypeAll<Object>()
    .Where(item => EditorUtility.IsDirty(item) && EditorUtility.IsPersistent(item))
    .Select(item => (item, path: AssetDatabase.GetAssetPath(item)))
    .Where(each => each.path.StartsWith("Assets/") && (AssetDatabase.IsNativeAsset(each.item) || each.path.EndsWith(".prefab")))
    .Select(each => each.path).Distinct().ToArray();`;

/** Throws unless the self-test can run with no risk to anybody's work, and can clean up after itself. */
export async function preflight(tools: ToolCaller, ignoreUnsavedAssets: boolean): Promise<EditorFacts> {
  const { app } = tools;
  if (app.settings.readOnly)
    throw new ScenewardError("READ_ONLY", "The self-test makes changes, and Sceneward is set to read only.", {
      next: "Run it without that setting.",
    });
  refuseIfPolicyCouldStopCleanUp(app);
  if ([scratchFolder, `${scratchFolder}.meta`].some((path) => existsSync(join(app.folders.root, path))))
    throw new ScenewardError("ALREADY_EXISTS", `${scratchFolder} is there already, and no self-test is on record.`, {
      next: "Move or delete it and its .meta file, and run the self-test again.",
    });
  refuseIfInUse(await editorOf(app));
  if (!ignoreUnsavedAssets) {
    const next = "Use Save Project in Unity. If it marks them unsaved again by itself, pass --ignore-unsaved-assets.";
    refuseUnsaved(await unsavedAssets(tools), next);
  }
  if (!(await tools.call("compile")).success)
    throw new ScenewardError("COMPILE_FAILED", "The project's scripts don't compile, or Unity has not loaded them.", {
      next: "`sceneward compile` says why. Mend that, and run the self-test again.",
    });
  const editor = await editorOf(app);
  refuseIfInUse(editor);
  return editor;
}

function refuseIfPolicyCouldStopCleanUp(app: App): void {
  for (const tool of cleanUpTools) {
    const obstacle = rulesAbout(app, tool).find((rule) => {
      if (rule.rule === "confinePaths")
        return !rule.paths.some((path) => app.host.guards.isInside(scratchFolder, path));
      // If play mode is denied, no game is started, and so none has to be stopped.
      if (rule.rule === "deny") return tool !== "set_play_mode";
      return rule.rule === "rateLimit" || rule.rule === "requireState";
    });
    if (obstacle === undefined) continue;
    const message = `The project's policy has a ${obstacle.rule} rule that could stop ${tool}, which the self-test needs to clean up ${scratchFolder}.`;
    throw new ScenewardError("DENIED", obstacle.reason ? `${message} ${obstacle.reason}` : message, {
      next: "Run the self-test in another project with this version of Unity.",
    });
  }
}

function refuseIfInUse({ playMode, scenes }: EditorFacts): void {
  if (playMode !== "editing")
    throw new ScenewardError("NOT_IN_THIS_MODE", "The game is playing.", {
      next: "Leave play mode, and run the self-test again.",
    });
  const unsaved = scenes.filter(({ dirty }) => dirty).map(({ path }) => path || "the untitled scene");
  refuseUnsaved(unsaved, "Save or discard them in Unity, and run the self-test again.");
}

function refuseUnsaved(names: string[], next: string): void {
  if (names.length === 0) return;
  throw new ScenewardError("UNSAVED_WORK", `There are unsaved changes in ${someNames(names, shownNames)}.`, { next });
}

/** Where no snippet can run, this finds none. That risks nothing, since no tool saves a person's asset unasked. */
async function unsavedAssets(tools: ToolCaller): Promise<string[]> {
  try {
    const { value } = await tools.call("execute_code", { code: listUnsavedAssets });
    return Array.isArray(value) ? value.map(String) : [];
  } catch (error) {
    if (endsRun(error)) throw error;
    return [];
  }
}
