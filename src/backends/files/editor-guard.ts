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

/** Whether the Editor can take part. One that can't is passed over, unless it is known to have one of the files open. */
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

/** For a dry run: throws what `withEditorGuard` would. */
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
 * Changes files in the same way with an Editor and without. One that takes part first guards what is unsaved, and
 * afterwards imports. Returns why it could not import, if so.
 */
export async function withEditorGuard(
  context: ProjectContext,
  takesPart: boolean,
  { paths, afterwards, moved }: Writes,
  write: () => Promise<void>,
): Promise<string | undefined> {
  const { editor, folders } = context;
  const known = (path: string): string => unityPathOf(folders.root, path);
  // Named now: a package's name may go with its files.
  const finish = {
    paths: { nothing: [], import: paths.filter(isImported), refresh: paths }[afterwards].map(known),
    refresh: afterwards === "refresh",
    moved: moved ? { [known(moved.from)]: known(moved.to) } : {},
  };
  if (takesPart) await editor.change("prepareWrites", { paths: paths.map(known) }).catch(nothingWritten);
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

/** Whether the Editor had prepared is of no account: that ends by itself. */
function nothingWritten(error: unknown): never {
  throw hasCode(error, "OUTCOME_UNKNOWN")
    ? new ScenewardError("NOT_RUN", "The Editor was lost before any file was changed.")
    : error;
}

function refuseReadOnly(root: string, paths: readonly string[]): void {
  const locked = paths.find((path) => isReadOnly(join(root, path)));
  if (locked !== undefined)
    throw new ScenewardError("WRITE_FAILED", `${locked} is read-only, and no Editor could check it out.`);
}
