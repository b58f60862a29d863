import { hasCode } from "../common/errors.ts";
import { differsFromFiles, isStateError } from "../link/status.ts";
import type { ProjectContext } from "./context.ts";
import type { EditorAccess } from "./editor/editor-access.ts";
import { reachOf } from "./files/editor-guard.ts";

/** A result, with the back end that gave it. `note` says why files answered when that matters. */
export type Sourced<Result> = Result & { source: "editor" | "files"; note?: string };

export interface Need {
  /** The path of the scene or prefab that is read; "" for whatever is open; undefined when no scene is read. */
  scene?: string;
  /** An Editor that is running is never passed over, however busy it is. */
  waitsForEditor?: boolean;
}

interface Sides<Result> {
  editor(editor: EditorAccess): Promise<Result>;
  /** `open` holds the paths of the scenes that a busy or reloading Editor has open. */
  files(open: readonly string[]): Promise<Result>;
}

/**
 * Chooses between the Editor and the files for a read. Files answer when its scene is closed, or when
 * the Editor can't answer and has nothing unsaved that the read would miss.
 * choose-edits.ts has the rule for edits.
 */
export async function chooseSource<Result extends object>(
  { editor }: ProjectContext,
  { scene, waitsForEditor, ...sides }: Need & Sides<Result>,
): Promise<Sourced<Result>> {
  if (waitsForEditor) {
    const isGone = reachOf[(await editor.lastStatus()).state] === "absent";
    return isGone
      ? { ...(await sides.files([])), source: "files" }
      : { ...(await sides.editor(editor)), source: "editor" };
  }
  try {
    const impatient = await editor.unlessBusy((status) => !differsFromFiles(status.editor, scene));
    return { ...(await sides.editor(impatient)), source: "editor" };
  } catch (error) {
    if (hasCode(error, "SCENE_NOT_OPEN")) return { ...(await sides.files([])), source: "files" };
    if (!isStateError(error)) throw error;
    const known = (await editor.lastStatus()).editor;
    if (differsFromFiles(known, scene)) throw error;
    const open = known?.scenes.map(({ path }) => path) ?? [];
    const note = error.code === "NO_EDITOR" ? {} : { note: error.message };
    return { ...(await sides.files(open)), source: "files", ...note };
  }
}
