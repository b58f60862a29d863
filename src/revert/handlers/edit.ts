import { join } from "node:path";
import type { EffectOf } from "../../common/effects.ts";
import { type RevertEditsReply, RevertStatus } from "../../generated/sceneward/v1/objects_pb.ts";
import { isReadOnly } from "../../project/files/disk.ts";
import { sceneName } from "../../scene/scene-listing.ts";
import type { EffectHandler, RevertStep } from "../handler.ts";
import { type ChangeLocation, type EditorState, openAs, type ProjectRun } from "../project-run.ts";
import { reloadOwnScenes } from "../unsaved-changes.ts";

type Edit = EffectOf<"edit">;

/** Reverts edits in the Editor's memory: by reloading their scene where that is safe, and otherwise by their inverses. */
export const editHandler: EffectHandler<Edit, ProjectRun> = {
  describe: ({ summary }) => summary,
  async *prepareRevert(effects, run) {
    yield* reloadOwnScenes(run);
    const editor = await run.readEditor();
    const locate = run.changeLocator(editor);
    const locationOf = (edit: Edit): ChangeLocation => locate(edit, edit.scene);
    const gone = effects.filter((edit) => locationOf(edit) === "gone").toReversed();
    yield { preview: () => run.markUndone(gone), apply: () => run.markUndone(gone) };
    // An inverse would make the scene dirty, and then its file could not be restored once it can be written.
    run.keepUnlisted(effects.filter((edit) => locationOf(edit) === "file" && awaitsRestore(edit, run)));
    const due = effects.filter((edit) => run.isPending(edit)).toReversed();
    if (due.length === 0) return;
    if (editor.presence !== "connected") {
      for (const edit of due) run.keep(edit.summary, whyEditorIsNeeded(editor, edit), [edit]);
      return;
    }
    const saved = due.filter((edit) => locationOf(edit) === "file");
    // Older unsaved edits are sent too. After this revert's own Undo step, Undo could not restore what they deleted.
    const older = run
      .pending()
      .filter((effect) => effect.kind === "edit")
      .filter((edit) => saved.length === 0 && !effects.includes(edit) && locationOf(edit) === "memory");
    yield inversesStep({ due, saved, sent: [...due, ...older.toReversed()] }, editor, run);
    yield* reloadOwnScenes(run);
  },
};

/** `sent` begins with the batch's own edits, which are `due`. Of those, somebody has `saved` some to a file. */
function inversesStep(
  { due, saved, sent }: Record<"due" | "saved" | "sent", Edit[]>,
  editor: EditorState,
  run: ProjectRun,
): RevertStep {
  const inverses = sent.map(({ inverse }) => inverse);
  const savedScenes = editor.open.map(({ path }) => path).filter((path) => saved.some(({ scene }) => scene === path));

  /** Keeps the edits that conflict or are still in a file, and returns the rest. */
  function undoneBy(outcomes: RevertEditsReply["outcomes"], after: EditorState, stillInFile: string): Edit[] {
    const undone: Edit[] = [];
    for (const [index, edit] of sent.entries()) {
      const { status, why = "the Editor did not get to it" } = outcomes[index] ?? {};
      if (status !== RevertStatus.REVERTED && status !== RevertStatus.ALREADY) {
        if (index < due.length) run.keep(edit.summary, why, [edit]);
      } else if (!saved.includes(edit) || isClean(edit.scene, after)) undone.push(edit);
      else if (after.presence === "connected") run.keep(sceneName(edit.scene), stillInFile, [edit]);
      else run.keep(sceneName(edit.scene), whyEditorIsNeeded(after, edit), [edit]);
    }
    return undone;
  }

  return {
    async preview() {
      const reply = await run.context.editor.read("previewReverts", requestOf([...run.assumedInverses, ...inverses]));
      const outcomes = reply.outcomes.slice(run.assumedInverses.length);
      const applied = sent.filter((_, index) => outcomes[index]?.status === RevertStatus.REVERTED);
      run.assumedInverses.push(...applied.map(({ inverse }) => inverse));
      const changed = new Set(applied.map(({ scene }) => scene));
      const open = editor.open.map((scene) => ({ ...scene, dirty: scene.dirty || changed.has(scene.path) }));
      const stillInFile = "it was saved with this operation's edits in it, and would need saving again";
      await run.markUndone(undoneBy(outcomes, { ...editor, open }, stillInFile));
    },
    async apply() {
      // Somebody may have changed the file of an open, clean scene. The Editor must read it before it turns dirty.
      if (saved.length > 0) await run.context.editor.change("finishWrites", { paths: savedScenes.filter(Boolean) });
      const { outcomes } = await run.context.editor.change("revertEdits", requestOf(inverses));
      const after = await run.readEditor();
      // The inverse of a saved edit must not be dropped by a reload, which would bring the edit back from the file.
      const claimed = saved.length === 0 ? claimNewChanges(editor, after, run) : [];
      const stillInFile =
        "this operation's edits are taken back in the Editor, but are in the file until it is saved again";
      const undone = undoneBy(outcomes, after, stillInFile);
      if (claimed.length > 0) for (const edit of undone) edit.undoneBy = claimed;
      await run.markUndone(undone);
    },
  };
}

function requestOf(inverses: readonly string[]): { inverses: Uint8Array[] } {
  return { inverses: inverses.map((inverse) => Buffer.from(inverse, "base64")) };
}

function whyEditorIsNeeded({ presence, why }: EditorState, { scene }: Edit): string {
  if (presence !== "absent") return why;
  return `it has been saved since, so revert again with ${sceneName(scene)} open in Unity`;
}

function awaitsRestore({ scene }: Edit, run: ProjectRun): boolean {
  const isUnwritable = (path: string): boolean => run.unwritten.has(path) || isReadOnly(join(run.root, path));
  return run.kept().some((save) => save.kind === "file" && save.unsaved?.scene === scene && isUnwritable(save.path));
}

/** The file of a clean scene holds the same as the Editor. */
function isClean(scene: string, editor: EditorState): boolean {
  return editor.presence === "connected" && openAs(scene, editor).every(({ dirty }) => !dirty);
}

/** No other operation may change anything during a revert, so any id that is new since `before` is the revert's own. */
function claimNewChanges(before: EditorState, after: EditorState, run: ProjectRun): string[] {
  const known = new Set(["*", ...before.open.flatMap(({ changes }) => changes)]);
  const claimed = after.open.flatMap(({ changes }) => changes).filter((id) => !known.has(id));
  for (const id of claimed) run.ownChanges.add(id);
  return claimed;
}
