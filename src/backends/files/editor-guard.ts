import { join } from "node:path";
import { hasCode, isErrorCode, messageOf, ScenewardError, systemCode } from "../../common/errors.ts";
import { isStateError, type LinkState, statusError } from "../../link/status.ts";
import { unityPathOf } from "../../project/files/confine.ts";
import { isReadOnly } from "../../project/files/disk.ts";
import { isImported } from "../../project/files/tree.ts";
import type { ProjectContext } from "../context.ts";

export interface Writes {
  /** The files and folders that will be made, replaced, moved or deleted. */
  paths: readonly string[];
  /** What the Editor does afterwards. Only a refresh notices that a file is gone. */
  afterwards: "nothing" | "import" | "refresh";
  moved?: { from: string; to: string };
}

const willAnswer: readonly LinkState[] = ["ready", "compiling", "importing", "reloading"];

/**
 * Whether the Editor will guard and import a write. If it can't answer, the write goes ahead without it, unless it is
 * known to have one of the files open. With `waits` false, the same holds for an Editor that is only busy.
 */
export async function editorTakesPart(
  { editor }: ProjectContext,
  paths: readonly string[],
  waits = true,
): Promise<boolean> {
  const status = await editor.status();
  const isOpen = status.editor?.scenes.some((scene) => paths.includes(scene.path)) === true;
  if (status.state === "ready" || (willAnswer.includes(status.state) && (waits || isOpen))) return true;
  if (isOpen) throw statusError(status);
  return false;
}

/** For a dry run. It throws the error with which `withEditorGuard` would refuse these writes. */
export async function checkWrites(
  context: ProjectContext,
  takesPart: boolean,
  paths: readonly string[],
): Promise<void> {
  const { root } = context.folders;
  if (!takesPart) return refuseReadOnly(root, paths);
  const [held] = (await context.editor.read("listUnsaved", { paths: paths.map((path) => unityPathOf(root, path)) }))
    .held;
  if (held)
    throw new ScenewardError(
      isErrorCode(held.code) ? held.code : "EDITOR_ERROR",
      `${held.path} would be left alone: ${held.why}.`,
    );
}

/**
 * Runs `write`, with or without an Editor. An Editor that takes part first refuses if the files have unsaved changes,
 * and afterwards imports them. If that import fails, the reason is returned.
 */
export async function withEditorGuard(
  context: ProjectContext,
  takesPart: boolean,
  { paths, afterwards, moved }: Writes,
  write: () => Promise<void>,
): Promise<string | undefined> {
  const { editor, folders } = context;
  const unityPath = (path: string): string => unityPathOf(folders.root, path);
  // The paths are translated before the write, which may remove the package.json that gives a package its name.
  const finish = {
    paths: { nothing: [], import: paths.filter(isImported), refresh: paths }[afterwards].map(unityPath),
    refresh: afterwards === "refresh",
    moved: moved ? { [unityPath(moved.from)]: unityPath(moved.to) } : {},
  };
  if (takesPart) await editor.change("prepareWrites", { paths: paths.map(unityPath) }).catch(throwAsNotRun);
  let problem: string | undefined;
  try {
    refuseReadOnly(folders.root, paths);
    await write();
  } catch (cause) {
    throw cause instanceof ScenewardError || systemCode(cause) === undefined
      ? cause
      : new ScenewardError("WRITE_FAILED", messageOf(cause), { cause });
  } finally {
    if (takesPart)
      problem = await editor.change("finishWrites", finish).then((reply) => reply.problem || undefined, messageOf);
  }
  return problem;
}

export function isLostEditor(error: unknown): boolean {
  return isStateError(error) || hasCode(error, "OUTCOME_UNKNOWN", "NOT_RUN");
}

/** No file has changed yet. It doesn't matter whether the Editor prepared for the write, since that expires by itself. */
function throwAsNotRun(error: unknown): never {
  throw hasCode(error, "OUTCOME_UNKNOWN")
    ? new ScenewardError("NOT_RUN", "The Editor was lost before any file was changed.")
    : error;
}

function refuseReadOnly(root: string, paths: readonly string[]): void {
  const locked = paths.find((path) => isReadOnly(join(root, path)));
  if (locked !== undefined)
    throw new ScenewardError("WRITE_FAILED", `${locked} is read-only, and no Editor could check it out.`);
}
