import { ScenewardError } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import type { OperationRecord, StepRecord } from "../../engine/operation.ts";
import type { Link } from "../../link/link.ts";
import { readSavedChanges } from "../../project/snapshots/editor-effects.ts";

/** How many of an operation's first steps have ended with no edit. The check runs before each step of a plan. */
const stepsWithoutEdits = new WeakMap<OperationRecord, number>();

function stepsFromFirstEdit(record: OperationRecord): StepRecord[] {
  const passed = stepsWithoutEdits.get(record) ?? 0;
  const rest = record.steps.slice(passed);
  const first = rest.findIndex(
    ({ status, effects }) => status === "running" || effects?.some(({ kind }) => kind === "edit"),
  );
  stepsWithoutEdits.set(record, passed + (first < 0 ? rest.length : first));
  return rest;
}

/** Throws if an Editor has ended with unsaved edits of this operation, whose later steps could succeed all the same. */
export async function refuseIfEditsAreLost(
  record: OperationRecord,
  link: Link,
  folders: ProjectFolders,
): Promise<void> {
  const steps = stepsFromFirstEdit(record);
  const edits = steps.flatMap(({ effects = [], sent = [] }) =>
    effects.flatMap((effect) => (effect.kind === "edit" && !effect.reverted ? { ...effect, sent } : [])),
  );
  if (edits.length === 0) return;
  const { state } = await link.status();
  const hasEnded = ["no_editor", "died", "starting", "safe_mode"].includes(state);
  const ledger = link.connection?.ledger?.ledgerId;
  const earlier = edits.filter(({ sent }) => hasEnded || sent.some(({ ledgerId }) => ledger && ledgerId !== ledger));
  if (earlier.length === 0) return;
  const saved = readSavedChanges(folders.state, record.id);
  const lost = earlier.find(({ sent, scene }) => !sent.some((ticket) => saved.has(`${ticket.id} ${scene}`)));
  if (lost === undefined) return;
  throw new ScenewardError("EDITOR_DIED", `The Editor has ended, and this unsaved edit with it: ${lost.summary}.`, {
    next: "Run the plan again, with the Editor open.",
  });
}
