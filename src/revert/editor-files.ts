import { mayBeLoaded } from "../backends/files/editor-guard.ts";
import { withoutMeta } from "../common/asset-path.ts";
import { readCompileReply } from "../link/compile-result.ts";
import { unityPathOf } from "../project/files/confine.ts";
import type { EditorState, ProjectRun } from "./project-run.ts";

/* What the Editor has to do with files that are restored or moved back. */

/** Returns a function that says why the Editor forbids a change to a file, if it does. */
export function editorObjection(editor: EditorState, run: ProjectRun): (path: string) => string | undefined {
  const held = new Map(editor.held.map(({ path, why }) => [path, why]));
  // Edits in the Editor's memory may need any of the files, as a component needs its script.
  const hasEdits = run.job.effects.some((effect) => effect.kind === "edit" && !run.isReverted(effect));
  return (path) =>
    editor.presence === "unreachable" && (hasEdits || (mayBeLoaded(path) && !editor.mayBePassed))
      ? `the Editor may be using it, and can't be reached: ${editor.why}`
      : held.size === 0
        ? undefined
        : held.get(unityPathOf(run.root, withoutMeta(path)));
}

/** An Editor that has ended is no problem, since it imports everything at its next start. */
export async function reportImportProblem(what: string, problem: string | undefined, run: ProjectRun): Promise<void> {
  if (problem !== undefined && (await run.readEditor()).presence !== "absent")
    run.keep(run.aftermath, `${what} back, but Unity has not imported that: ${problem}`);
}

/** Compiles the restored scripts and waits for the reload. `paths` are the files that were restored with them. */
export async function compileRestoredCode(run: ProjectRun, paths: readonly string[]): Promise<void> {
  const { editor } = run.context;
  const { success, outcome } = readCompileReply(await editor.change("compile", {}));
  if (outcome === "failed") return run.markReverted([], ["The scripts are back, and have compile errors"]);
  if (!success) return run.markReverted([], ["The scripts are back; Unity has put off loading them"]);
  // These scenes were read while the newer code ran, which dropped the values of fields that only the older code has.
  const { open, playing } = await run.readEditor();
  const reload = open
    .filter(({ path, loaded, dirty }) => loaded && !dirty && paths.includes(path))
    .map(({ path }) => path);
  if (reload.length > 0 && !playing && !open.some(({ prefabStage }) => prefabStage))
    await editor.change("restoreScenes", { reload });
}
