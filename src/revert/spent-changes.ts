import type { OperationRecord } from "../engine/operation.ts";
import type { EditorState, ProjectRun } from "./project-run.ts";

/**
 * A scene lists each of its unsaved changes, also an edit that has been reverted since and the inverse that did it.
 * Those two add up to nothing, so a scene that has changes of this run's own may be reloaded in spite of them.
 */
export async function claimSpentChanges({ open }: EditorState, run: ProjectRun): Promise<void> {
  const shared = open.filter(({ persons, changes }) => !persons && changes.some((id) => run.ownChanges.has(id)));
  const ids = shared.flatMap(({ changes }) => changes);
  if (ids.every((id) => run.ownChanges.has(id))) return;
  // A change's id begins with that of its operation. With no journal the scene is merely not reloaded.
  const operations = [...new Set(ids.map((id) => id.replace(/\..*/, "")))];
  const records = await run.context.store((store) => operations.flatMap((id) => store.find(id) ?? [])).catch(() => []);
  for (const id of records.flatMap(spentChangesOf)) run.ownChanges.add(id);
}

function spentChangesOf({ steps }: OperationRecord): string[] {
  return steps.flatMap(({ effects = [], sent = [] }) => {
    const inverses = effects.flatMap((effect) => (effect.kind === "edit" && effect.undoneBy) || []);
    const isSpent = effects.some(({ kind }) => kind === "edit") && effects.every(({ reverted }) => reverted);
    return isSpent ? [...inverses, ...sent.map(({ id }) => id)] : inverses;
  });
}
