import { defineChange, type ProjectContext } from "../../backends/context.ts";
import { previewNamedEdits, runNamedEdits } from "../../backends/editor/named-edits.ts";
import type { EditsRun } from "../../backends/editor/run-edits.ts";
import type { ChangeCommand } from "../../engine/command.ts";
import type { SceneEdit } from "../../scene/scene-edit.ts";

type Edits = { edits: SceneEdit[] };

function targetOf(edit: SceneEdit | undefined): string | undefined {
  if (edit?.kind === "create") return edit.parent ?? edit.scene;
  return edit?.kind === "delete" ? edit.targets[0] : edit?.target;
}

/** A command that runs edits in one tick, as one Undo step, until one fails. */
export function editCommand<Name extends string>(
  name: Name,
  onLink: "editObjects" | "createPrefab" | "applyOverrides",
): ChangeCommand<Name, Edits, EditsRun, ProjectContext> {
  return defineChange({
    name,
    durability: "ledger",
    traceable: true,
    prepare: async ({ edits }: Edits, context) => ({
      preview: () => previewNamedEdits(edits, context),
      apply: () => runNamedEdits(onLink, edits, context),
    }),
    target: ({ edits }) => targetOf(edits[0]),
  });
}
