import type { App } from "../../app/app.ts";
import { isWithin } from "../../common/asset-path.ts";
import { hasCode, ScenewardError } from "../../common/errors.ts";
import type { OpenScene } from "../../link/endpoint.ts";
import { type EditorFacts, statusError } from "../../link/status.ts";
import type { ToolCaller, ToolName } from "./tool-caller.ts";

/** The only place in the project that the self-test writes to. */
export const scratchFolder = "Assets/ScenewardSelfTest";

export function isScratch({ path }: OpenScene): boolean {
  return isWithin(path, scratchFolder);
}

/** Throws the link's state if there is no Editor. */
export async function editorOf(app: App): Promise<EditorFacts> {
  const status = await app.link.status();
  if (status.editor !== undefined) return status.editor;
  throw statusError(status) ?? new ScenewardError("NO_EDITOR", "No Editor has this project open.");
}

/**
 * Makes a call that saves or closes scratch scenes. Some probes make an edit that passes for a person's, and Unity may
 * do so too. Only while nothing else is unsaved does `unsaved` settle that.
 */
export async function callPastUnsaved(
  tools: ToolCaller,
  tool: ToolName,
  args: object,
  unsaved: "save" | "discard",
): Promise<void> {
  try {
    await tools.call(tool, args);
  } catch (error) {
    if (!hasCode(error, "UNSAVED_WORK", "SCENE_CHANGED_ON_DISK")) throw error;
    const { scenes } = await editorOf(tools.app);
    // close_scene leaves the other scenes as they are.
    if (tool !== "close_scene" && scenes.some((scene) => scene.dirty && !isScratch(scene))) throw error;
    await tools.call(tool, { ...args, unsaved });
  }
}
