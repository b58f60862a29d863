import { extensionOf, foldCase } from "../common/asset-path.ts";
import type { EditorFacts } from "../link/status.ts";
import { guidAt } from "../project/files/meta.ts";
import { filesWithId } from "../project/scene/scope.ts";
import { idPrefix } from "../scene/object-id.ts";
import type { ParsedEdit } from "../scene/scene-edit.ts";
import type { ProjectContext } from "./context.ts";
import { fileEdits } from "./files/edit/kinds.ts";
import { isEditorThere, reachOf } from "./files/editor-guard.ts";

type Source = "editor" | "files";

/**
 * Chooses the back end for the first edit, and gives it with the edits after it that go the same way. An Editor that
 * is there gets all but closed scenes and fileIDs. Whatever goes to the files is written under the Editor guard, which
 * waits for a busy Editor and asks a person about one that is out of reach.
 */
export async function chooseForEdits(
  context: ProjectContext,
  edits: readonly ParsedEdit[],
): Promise<{ source: Source; chosen: ParsedEdit[] }> {
  const { editor } = context;
  // Only the Editor's ledger knows what became of a change that an earlier server sent.
  if (editor.hasSent()) return { source: "editor", chosen: [...edits] };
  const status = await editor.status();
  const { state, editor: facts } = status;
  if (!isEditorThere(status)) {
    const count = edits.findIndex(({ given }) => !fileEdits[given.kind]);
    if (count === 0 && reachOf[state] === "outOfReach") return { source: "editor", chosen: [...edits] };
    return { source: "files", chosen: edits.slice(0, count < 0 ? undefined : Math.max(count, 1)) };
  }

  const chosen: ParsedEdit[] = [];
  let source: Source | undefined;
  for (const given of edits) {
    const edit = await withHomeOfId(given, facts, context);
    const followsEarlier = edit.scene === "" && edit.targets[0]?.earlierEdit !== undefined;
    const toFiles = followsEarlier ? source === "files" && fileEdits[edit.given.kind] : goesToFiles(edit, facts);
    const own = toFiles ? "files" : "editor";
    source ??= own;
    if (own !== source) break;
    chosen.push(edit);
  }
  return { source: source ?? "editor", chosen };
}

/** For a change that is no edit of an object. As for those, an Editor that is there makes it, and else the files do. */
export async function needsFiles({ editor }: ProjectContext): Promise<boolean> {
  return !editor.hasSent() && !isEditorThere(await editor.status());
}

function goesToFiles({ given, scene }: ParsedEdit, editor: EditorFacts | undefined): boolean {
  if (given.kind === "set" && given.fileId !== undefined) return true;
  const isClosed = (path: string): boolean =>
    extensionOf(path) === ".unity" && editor?.scenes.every((open) => foldCase(open.path) !== foldCase(path)) === true;
  const scenes = given.kind === "move" && given.toScene ? [scene, given.toScene] : [scene];
  return fileEdits[given.kind] !== undefined && scenes.every(isClosed);
}

/** An id that begins like none of the open scenes' is looked for in the files, and the edit then names its scene. */
async function withHomeOfId(
  edit: ParsedEdit,
  editor: EditorFacts | undefined,
  context: ProjectContext,
): Promise<ParsedEdit> {
  const id = edit.scene === "" ? edit.targets[0]?.id : undefined;
  if (id === undefined || editor === undefined) return edit;
  if (editor.scenes.some(({ path }) => path && id.startsWith(idPrefix(guidAt(context.folders.root, path) ?? ""))))
    return edit;
  const [home, other] = filesWithId(await context.assets(), id);
  return home && !other ? { ...edit, scene: home.path } : edit;
}
