import { isDeepStrictEqual } from "node:util";
import { escapeLineBreaks } from "../../common/control-characters.ts";
import type { Effect } from "../../common/effects.ts";
import { ScenewardError } from "../../common/errors.ts";
import type { ProjectFolders } from "../../common/folders.ts";
import type { OperationRecord, StepRecord } from "../../engine/operation.ts";
import type { Link } from "../../link/link.ts";
import { readSavedChanges } from "../../project/snapshots/editor-effects.ts";

/** The kinds of effect that live in the Editor's memory. */
const inMemory = new Set(["edit", "scenes", "play"]);

/** How many of an operation's first steps have ended with none of those. The check runs before each step of a plan. */
const stepsWithoutEdits = new WeakMap<OperationRecord, number>();

function stepsFromFirstEdit(record: OperationRecord): StepRecord[] {
  const passed = stepsWithoutEdits.get(record) ?? 0;
  const rest = record.steps.slice(passed);
  const first = rest.findIndex(
    ({ status, effects }) => status === "running" || effects?.some(({ kind }) => inMemory.has(kind)),
  );
  stepsWithoutEdits.set(record, passed + (first < 0 ? rest.length : first));
  return rest;
}

/**
 * Throws if an Editor has ended with unsaved edits of this operation, or with the scenes or the game that it had set up.
 * Its later steps could succeed all the same: in another scene, or for good where they were meant for the game alone.
 */
export async function refuseIfEditsAreLost(
  record: OperationRecord,
  link: Link,
  folders: ProjectFolders,
): Promise<void> {
  const effects = stepsFromFirstEdit(record).flatMap(({ effects = [], sent = [] }) =>
    effects.flatMap((effect) => (inMemory.has(effect.kind) && !effect.reverted ? { ...effect, sent } : [])),
  );
  if (effects.length === 0) return;
  const { state } = await link.status();
  const hasEnded = ["no_editor", "died", "starting", "safe_mode"].includes(state);
  const ledger = link.connection?.ledger?.ledgerId;
  const earlier = effects.filter(({ sent }) => hasEnded || sent.some(({ ledgerId }) => ledger && ledgerId !== ledger));
  if (earlier.length === 0) return;
  const saved = readSavedChanges(folders.state, record.id);
  const edit = earlier
    .filter((effect) => effect.kind === "edit")
    .find(({ sent, scene }) => !sent.some((ticket) => saved.has(`${ticket.id} ${scene}`)));
  const lost = edit ? `this unsaved edit with it: ${escapeLineBreaks(edit.summary)}` : lostSetup(earlier);
  if (lost === undefined) return;
  throw new ScenewardError("EDITOR_DIED", `The Editor has ended, and ${lost}.`, {
    next: "Run the plan again, with the Editor open.",
  });
}

function lostSetup(effects: readonly Effect[]): string | undefined {
  const mode = effects.findLast((effect) => effect.kind === "play")?.after ?? "editing";
  if (mode !== "editing") return "the game that this plan ran with it";
  const setups = effects.filter((effect) => effect.kind === "scenes");
  return isDeepStrictEqual(setups[0]?.before, setups.at(-1)?.after)
    ? undefined
    : "the scenes that this plan opened are open no more";
}
