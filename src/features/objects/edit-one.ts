import { type ErrorReport, ScenewardError } from "../../common/errors.ts";
import { ask } from "../../engine/command.ts";
import type { Plan } from "../../engine/msg.ts";
import type { Batching } from "../../engine/tool.ts";
import type { EditArguments, EditKind, EditOutcome, EditResults, SceneEdit } from "../../scene/scene-edit.ts";

export type EditResult<Kind extends EditKind> = EditResults[Kind] & EditOutcome;

/** The plan of a tool that is one edit. In a plan, its `references` may hold the ids of the edits just before it. */
export function batchedEdit<Kind extends EditKind>(
  kind: Kind,
  references: (keyof EditArguments[Kind] & string)[],
): { batch: Batching<EditArguments[Kind]>; plan(args: EditArguments[Kind]): Plan<EditResult<Kind>> } {
  const editOf = (args: EditArguments[Kind]): SceneEdit<Kind> => ({ kind, ...args });
  return { batch: { command: "edit_objects", references, editOf }, plan: (args) => editOne<Kind>(editOf(args)) };
}

/** Sends one edit, and returns its result or throws its failure. */
export async function* editOne<Kind extends EditKind>(
  edit: SceneEdit<Kind>,
  command: "edit_objects" | "create_prefab" | "apply_overrides" = "edit_objects",
): Plan<EditResult<Kind>> {
  const msg = { command, args: { edits: [edit] } };
  const { results, failure } = yield* ask<{ results: EditResult<Kind>[]; failure?: ErrorReport }>(msg);
  if (failure !== undefined) throw ScenewardError.from(failure);
  if (results[0] === undefined) throw new ScenewardError("EDITOR_ERROR", "The Editor's reply has no result.");
  return results[0];
}
