import { join } from "node:path";
import { extensionOf, withoutMeta } from "../../common/asset-path.ts";
import { hasCode, isErrorCode, messageOf, ScenewardError, systemCode } from "../../common/errors.ts";
import { isStateError, type LinkState, type LinkStatus, statusReport } from "../../link/status.ts";
import { unityPathOf } from "../../project/files/confine.ts";
import { isReadOnly } from "../../project/files/disk.ts";
import { isCode, isImported } from "../../project/files/tree.ts";
import type { ProjectContext } from "../context.ts";

export interface Writes {
  /** The files and folders that will be made, replaced, moved or deleted. */
  paths: readonly string[];
  /** What the Editor does afterwards. Only a refresh notices that a file is gone. */
  afterwards: "nothing" | "import" | "refresh";
  moved?: { from: string; to: string };
}

/** The guard's decision about one change. */
export interface WriteGuard {
  /** For a dry run. It throws the error with which `run` would refuse. */
  check(): Promise<void>;
  /** Runs the write. If an Editor then fails to import the files, the reason is returned. */
  run(write: () => Promise<void>): Promise<string | undefined>;
}

/** How each state of the link counts. An Editor that can't answer is never taken for one with nothing unsaved. */
export const reachOf: Record<LinkState, "ready" | "busy" | "outOfReach" | "absent"> = {
  ready: "ready",
  compiling: "busy",
  importing: "busy",
  reloading: "busy",
  blocked: "busy",
  package_missing: "outOfReach",
  starting: "outOfReach",
  turned_off: "outOfReach",
  schema_mismatch: "outOfReach",
  refused: "outOfReach",
  no_editor: "absent",
  died: "absent",
  // In Safe Mode no scene or asset is loaded.
  safe_mode: "absent",
};

/** Whether an Editor can be asked, now or after a wait. One that is starting counts once its package has loaded. */
export function isEditorThere({ state, editor }: LinkStatus): boolean {
  return reachOf[state] === "ready" || reachOf[state] === "busy" || (state === "starting" && editor !== undefined);
}

/** Unity only reads these. It has no way to edit one, so it never holds unsaved changes to one. */
const plainText = new Set(
  ".txt .md .json .xml .csv .tsv .yaml .yml .html .htm .shader .hlsl .cginc .glsl .compute .jslib".split(" "),
);

/** Whether the Editor may hold unsaved changes to this file, or to the asset of this .meta. */
export function mayBeLoaded(path: string): boolean {
  const asset = withoutMeta(path);
  const extension = extensionOf(asset);
  if (extension === "" || plainText.has(extension) || isCode(asset)) return false;
  return isImported(asset) || asset.startsWith("ProjectSettings/");
}

/**
 * The one guard for every write to the project's files. For a file that Unity loads, a ready Editor is asked first, a
 * busy one is waited for or refuses, and one that is out of reach makes the change `danger`. Call it while the change
 * is prepared, since it may throw the gate's refusal.
 */
export async function guardWrites(context: ProjectContext, writes: Writes): Promise<WriteGuard> {
  const takesPart = await editorTakesPart(context, writes);
  return {
    check: () => checkWrites(context, takesPart, writes.paths),
    // Taking the snapshots may have taken long enough for an Editor to start.
    run: async (write) =>
      withEditorGuard(context, takesPart || (await editorTakesPart(context, writes)), writes, write),
  };
}

async function editorTakesPart(context: ProjectContext, { paths, afterwards }: Writes): Promise<boolean> {
  const { root } = context.folders;
  const loaded = paths.find(mayBeLoaded);
  const needsCheckout = (): boolean => paths.some((path) => isReadOnly(join(root, path)));
  if (loaded === undefined && afterwards === "nothing" && !needsCheckout()) return false;
  const status = await context.editor.status();
  const reach = reachOf[status.state];
  if (reach === "busy" && loaded === undefined)
    return status.state !== "blocked" && (afterwards === "refresh" || needsCheckout());
  if (isOutOfReach(status) && loaded !== undefined) await admitOutOfReach(context, loaded, status);
  return reach === "ready" || reach === "busy";
}

export function isOutOfReach({ state, hidden }: LinkStatus): boolean {
  return reachOf[state] === "outOfReach" || hidden === true;
}

/** Nobody can ask this Editor what it has unsaved, so a person has to decide. */
export function admitOutOfReach(context: ProjectContext, path: string, status: LinkStatus): Promise<void> {
  const why =
    status.state === "died"
      ? "It doesn't answer, and its process can't be seen from here."
      : statusReport(status)?.message;
  return context.admit({
    hazard: "danger",
    reason: `An Editor that can't be asked may hold unsaved changes to ${path}. ${why}`,
  });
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
