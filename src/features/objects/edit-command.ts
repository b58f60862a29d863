import { chooseForEdits } from "../../backends/choose-edits.ts";
import { defineChange, type ProjectContext } from "../../backends/context.ts";
import { EditorBackend } from "../../backends/editor/editor-backend.ts";
import { FilesBackend } from "../../backends/files/files-backend.ts";
import { parseEdit, remainingEdits, untilFailure } from "../../backends/parse-edits.ts";
import type { EditsRun } from "../../backends/scene-backend.ts";
import { joinPreviews, type Preview } from "../../common/effects.ts";
import { type ErrorReport, hasCode, ScenewardError } from "../../common/errors.ts";
import type { ChangeCommand, PreparedChange } from "../../engine/command.ts";
import { Refusal } from "../../scene/refusals.ts";
import { type EditOutcome, type ParsedEdit, type SceneEdit, targetsOf } from "../../scene/scene-edit.ts";
import { watchTagsAndLayers } from "./tags-in-use.ts";

export interface Edits {
  edits: SceneEdit[];
  /** The results of the first edits, when an earlier Msg has made them on the other back end. */
  done?: unknown[];
  /** They are one call's edits of several targets. All are checked before the first is made. */
  allOrNone?: boolean;
}
type Outcome = Pick<EditsRun, "results"> & { failure?: ErrorReport };

/** A command that runs edits together, until one fails. */
export function editCommand<Name extends string>(name: Name): ChangeCommand<Name, Edits, Outcome, ProjectContext> {
  return defineChange({
    name,
    durability: "ledger",
    traceable: true,
    async prepare({ edits, done = [], allOrNone }: Edits, context) {
      // Rules about adding components apply to those that come with a new object too.
      if (edits.some((edit) => edit.kind === "create" && Object.keys(edit.components ?? {}).length > 0))
        await context.admit({ actsAs: "add_component" });
      const hinted = async (error: unknown): Promise<never> => {
        throw error instanceof Refusal ? await withHint(error, context) : error;
      };
      const parsed = await untilFailure(remainingEdits(edits, done), (edit) => parseEdit(edit, context), allOrNone);
      const { source, chosen, change } = await prepareFirst(parsed.ready, context, allOrNone).catch(hinted);
      const others =
        allOrNone && done.length === 0 && !context.editor.hasSent() ? parsed.ready.slice(chosen.length) : [];
      const findUses = await watchTagsAndLayers(chosen, context);
      const findWarnings = async (): Promise<string[][]> => {
        const inUse = await findUses();
        return chosen.map((edit, index) => [...(inUse[index] ?? []), ...uncheckedMethods(edit)]);
      };
      return {
        durability: change.durability,
        async preview() {
          const own = await change.preview().catch(hinted);
          const inUse = { changes: (await findWarnings()).flat().map((warning) => `Warning: ${warning}`) };
          const rest = await previewAll(others, context);
          // Part of it is the Editor's, which neither sees a dry run's other steps nor tells a result.
          if (context.dryRun && rest.length > 0)
            Object.assign(context.dryRun.foresight, {
              seesEarlierSteps: false,
              isSeenByLaterSteps: false,
              result: undefined,
            });
          return joinPreviews([own, ...rest, inUse]);
        },
        async apply(): Promise<Outcome> {
          await previewAll(others, context);
          const run = await change.apply();
          const inUse = await findWarnings();
          const results = run.results.map((result: EditsRun["results"][number] & Partial<EditOutcome>, index) => {
            const warnings = [...(result.warnings ?? []), ...(inUse[index] ?? [])];
            return { ...result, source, ...(warnings.length > 0 && { warnings }) };
          });
          const failure = run.failure ?? (chosen.length === parsed.ready.length ? parsed.failure : undefined);
          return failure ? { results, failure: (await withHint(failure, context)).report() } : { results };
        },
      };
    },
    target: ({ edits: [first] }) => first && (targetsOf(first)[0] ?? first.scene),
  });
}

/** A listener's own field takes any text, since it is a string like any other. */
function uncheckedMethods({ values }: ParsedEdit): string[] {
  return values.some(({ key }) => /m_Calls.*\.(m_)?MethodName$/i.test(key))
    ? [
        "Nothing checked that the listener's target has this method. check_project does, and so does setting the event as a list.",
      ]
    : [];
}

/** Prepares the first edit, with those after it that go to the same back end. */
async function prepareFirst(
  edits: readonly ParsedEdit[],
  context: ProjectContext,
  allOrNone?: boolean,
): Promise<{ source: EditOutcome["source"]; chosen: ParsedEdit[]; change: PreparedChange<EditsRun> }> {
  const { source, chosen } = await chooseForEdits(context, edits);
  const backend = source === "editor" ? new EditorBackend(context) : new FilesBackend(context, []);
  return { source, chosen, change: await backend.prepare(chosen, allOrNone) };
}

/** For the edits that later Msgs will make. It throws the failure of any of them. */
async function previewAll(edits: readonly ParsedEdit[], context: ProjectContext): Promise<Preview[]> {
  if (edits.length === 0) return [];
  const { chosen, change } = await prepareFirst(edits, context, true);
  return [await change.preview(), ...(await previewAll(edits.slice(chosen.length), context))];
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
