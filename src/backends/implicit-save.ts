import { someNames } from "../common/more-lines.ts";
import type { ProjectContext } from "./context.ts";

/** Puts to the gate the saves that a change makes on its way, so that the rules about `save_scene` apply to them. */
export async function admitImplicitSave(context: ProjectContext, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  await context.admit({ paths, actsAs: "save_scene", reason: `This would save ${someNames(paths, 5)}.` });
}

/** For a test run or a build, before which the Editor saves every scene that has unsaved changes. */
export async function admitSavingAll(context: ProjectContext, unsaved: string | undefined): Promise<void> {
  const open = unsaved === "discard" ? [] : ((await context.editor.status()).editor?.scenes ?? []);
  await admitImplicitSave(
    context,
    open.filter(({ path, dirty }) => dirty && path !== "").map(({ path }) => path),
  );
}
