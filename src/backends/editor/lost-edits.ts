import { ScenewardError } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import type { OperationRecord } from "../../engine/operation.ts";
import type { Link } from "../../link/link.ts";
import { readSavedChanges } from "../../project/snapshots/editor-effects.ts";

/** Throws if an Editor has ended with unsaved edits of this operation, whose later steps could succeed all the same. */
export async function refuseIfEditsAreLost(
  { id, steps }: OperationRecord,
  link: Link,
  folders: ProjectFolders,
): Promise<void> {
  const edits = steps.flatMap(({ effects = [], sent = [] }) =>
    effects.flatMap((effect) => (effect.kind === "edit" && !effect.reverted ? { ...effect, sent } : [])),
  );
  if (edits.length === 0) return;
  const { state } = await link.status();
  const hasEnded = ["no_editor", "died", "starting", "safe_mode"].includes(state);
  const ledger = link.connection?.ledger?.ledgerId;
  const earlier = edits.filter(({ sent }) => hasEnded || sent.some(({ ledgerId }) => ledger && ledgerId !== ledger));
  if (earlier.length === 0) return;
  const saved = readSavedChanges(folders.state, id);
  const lost = earlier.find(({ sent, scene }) => !sent.some((ticket) => saved.has(`${ticket.id} ${scene}`)));
  if (lost === undefined) return;
  throw new ScenewardError("EDITOR_DIED", `The Editor has ended, and this unsaved edit with it: ${lost.summary}.`, {
    next: "Run the plan again, with the Editor open.",
  });
}
