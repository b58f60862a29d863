import type { EditsRun } from "../../backends/editor/run-edits.ts";
import { ScenewardError } from "../../common/errors.ts";
import { ask, type Command, defineCommand } from "../../engine/command.ts";
import type { Msg } from "../../engine/msg.ts";
import type { EditArguments, EditKind, EditResults, SceneEdit } from "../../scene/scene-edit.ts";

type Edits = { edits: SceneEdit[] };

function targetOf(edit: SceneEdit | undefined): string | undefined {
  if (edit?.kind === "create") return edit.parent ?? edit.scene;
  return edit?.kind === "delete" ? edit.targets[0] : edit?.target;
}

/** A command that runs edits in one tick, as one Undo step, until one fails. */
export function editCommand(
  name: string,
  onLink: "editObjects" | "createPrefab" | "applyOverrides",
): Command<Edits, EditsRun> {
  return defineCommand({
    name,
    hazard: "write",
    target: ({ edits }: Edits) => targetOf(edits[0]),
    run: async ({ edits }, context) =>
      (await import("../../backends/editor/named-edits.ts")).runNamedEdits(onLink, edits, context),
    preview: async ({ edits }, context) =>
      (await import("../../backends/editor/named-edits.ts")).previewNamedEdits(edits, context),
  });
}

export const objects = { edit: editCommand("edit_objects", "editObjects") };

/** Sends one edit, and returns its result or throws its failure. */
export function* editOne<Kind extends EditKind>(
  edit: SceneEdit & { kind: Kind } & EditArguments[Kind],
  command = objects.edit,
): Generator<Msg, EditResults[Kind], unknown> {
  const msg = { command: command.definition.name, target: targetOf(edit), args: { edits: [edit] } };
  const { results, failure } = yield* ask<Pick<EditsRun, "failure"> & { results: EditResults[Kind][] }>(msg);
  if (failure !== undefined) throw ScenewardError.from(failure);
  if (results[0] === undefined) throw new ScenewardError("EDITOR_ERROR", "The Editor's reply has no result.");
  return results[0];
}
