import { chooseForEdits } from "../../backends/choose-edits.ts";
import { defineChange, type ProjectContext } from "../../backends/context.ts";
import { EditorBackend } from "../../backends/editor/editor-backend.ts";
import { FilesBackend } from "../../backends/files/files-backend.ts";
import { parseEdit, remainingEdits, untilFailure } from "../../backends/parse-edits.ts";
import type { EditsRun } from "../../backends/scene-backend.ts";
import { type ErrorReport, hasCode, ScenewardError } from "../../common/errors.ts";
import type { ChangeCommand } from "../../engine/command.ts";
import { Refusal } from "../../scene/refusals.ts";
import { type SceneEdit, targetsOf } from "../../scene/scene-edit.ts";

/** `done` holds the results of the first edits, when an earlier Msg has made them on the other back end. */
type Edits = { edits: SceneEdit[]; done?: unknown[] };
type Outcome = Pick<EditsRun, "results"> & { failure?: ErrorReport };

/** A command that runs edits together, until one fails. */
export function editCommand<Name extends string>(name: Name): ChangeCommand<Name, Edits, Outcome, ProjectContext> {
  return defineChange({
    name,
    durability: "ledger",
    traceable: true,
    async prepare({ edits, done = [] }: Edits, context) {
      const hinted = async (error: unknown): Promise<never> => {
        throw error instanceof Refusal ? await withHint(error, context) : error;
      };
      const parsed = await untilFailure(remainingEdits(edits, done), (edit) => parseEdit(edit, context));
      const { source, chosen } = await chooseForEdits(context, parsed.ready);
      const backend = source === "editor" ? new EditorBackend(context) : new FilesBackend(context, []);
      const change = await backend.prepare(chosen).catch(hinted);
      return {
        durability: change.durability,
        preview: () => change.preview().catch(hinted),
        async apply(): Promise<Outcome> {
          const run = await change.apply();
          const results = run.results.map((result) => ({ ...result, source }));
          const failure = run.failure ?? (chosen.length === parsed.ready.length ? parsed.failure : undefined);
          return failure ? { results, failure: (await withHint(failure, context)).report() } : { results };
        },
      };
    },
    target: ({ edits: [first] }) => first && (targetsOf(first)[0] ?? first.scene),
  });
}

/** Where a GameObject may be meant, a name is never taken for an asset's. The error offers the asset instead. */
async function withHint(error: ScenewardError, context: ProjectContext): Promise<ScenewardError> {
  const isUnknown = error instanceof Refusal && error.reason === "NO_SUCH_OBJECT";
  const candidates = isUnknown ? await assetsCalled(`${error.fields.name}`, context) : [];
  if (candidates.length === 0) return error;
  const next = `If you mean an asset above, give that path. ${error.next}`;
  return new ScenewardError(error.code, error.message, { candidates, next });
}

async function assetsCalled(name: string, context: ProjectContext): Promise<string[]> {
  try {
    const catalog = await context.assets();
    const path = catalog.resolve(name);
    return catalog.fileOf(path) ? [path] : [];
  } catch (error) {
    return hasCode(error, "AMBIGUOUS") ? (error.candidates ?? []) : [];
  }
}
