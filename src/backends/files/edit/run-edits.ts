import { ScenewardError } from "../../../common/errors.ts";
import type { PreparedChange } from "../../../engine/command.ts";
import { mayHoldObjects } from "../../../project/diff/compare-file.ts";
import { findUsers } from "../../../project/references/find-users.ts";
import { previewEdit, resultOfEdit } from "../../../scene/edit-kinds.ts";
import type { EditFacts, EditKind, ParsedEdit } from "../../../scene/scene-edit.ts";
import type { ProjectContext } from "../../context.ts";
import { admitFiles, filesWrittenBy, untilFailure } from "../../parse-edits.ts";
import { PlannedChanges } from "../../planned-changes.ts";
import type { EditsRun } from "../../scene-backend.ts";
import { prepareFileWrites } from "../file-writes.ts";
import { fileEdits } from "./kinds.ts";
import { EditSession } from "./session.ts";
import { EditSite } from "./site.ts";

/** The session for a change. In a dry run it starts from what the earlier steps would have written. */
export async function openSession(context: ProjectContext): Promise<EditSession> {
  // What is read from here on is written back, so nobody else may change the project meanwhile.
  await context.takeProject();
  const usersOf = async (path: string): Promise<string[]> =>
    (await findUsers(await context.assets(), [path], context.signal)).stillUsedBy.map((user) => user.path);
  const planned = PlannedChanges.of(context);
  if (!planned || !context.dryRun) return new EditSession(await context.assets(), () => context.types(), usersOf);

  Object.assign(context.dryRun.foresight, { seesEarlierSteps: true, isSeenByLaterSteps: true });
  const plannedUsersOf = async (path: string): Promise<string[]> => [
    ...((await context.assets()).fileOf(path) ? await usersOf(path) : []),
    ...planned.written.filter(mayHoldObjects),
  ];
  const session =
    planned.session instanceof EditSession
      ? planned.session
      : new EditSession(await planned.catalog(context), () => planned.types(context), plannedUsersOf);
  session.chosenScenes = planned.chosenScenes;
  // A step that fails half way must not hand its session on.
  planned.session = undefined;
  return session;
}

/** Makes the edits in memory until one fails. Applying the change then writes each file once. */
export async function prepareFileEdits(
  edits: readonly ParsedEdit[],
  context: ProjectContext,
  allOrNone: boolean,
): Promise<PreparedChange<EditsRun>> {
  // The gate speaks first, so that a caller who may not write a file learns nothing else from trying.
  await admitFiles(edits.slice(0, 1).flatMap(filesWrittenBy), context);
  const session = await openSession(context);
  const admitted = new Set<string>();
  const earlier: EditFacts[] = [];
  async function make(edit: ParsedEdit): Promise<{ edit: ParsedEdit; facts: EditFacts }> {
    if (context.signal.aborted) throw new ScenewardError("CANCELLED", "The call was cancelled.");
    const facts = await session.allOrNothing(async () => {
      const made = await runEdit(edit, new EditSite(session, edit.scene, earlier));
      // Asked for each edit, so that a refusal is the failure of the one that earned it.
      const unasked = session.touched.filter((path) => !admitted.has(path));
      await admitFiles(unasked, context);
      for (const path of unasked) admitted.add(path);
      return made;
    });
    earlier.push(facts);
    return { edit, facts };
  }
  const { ready, failure } = await untilFailure(edits, make, allOrNone);
  const writes = await prepareFileWrites(context, { files: session.writes(), addsMetas: true });
  return {
    durability: "write-ahead",
    async preview() {
      const { diffs } = await writes.preview();
      if (failure) throw failure;
      const changes = ready.flatMap(({ edit, facts }) => previewEdit(edit, facts).changes);
      const planned = PlannedChanges.of(context);
      if (planned) planned.session = session;
      const results = ready.map(({ edit, facts }) => ({ ...resultOfEdit(edit, facts), source: "files" }));
      if (context.dryRun) context.dryRun.foresight.result = { results };
      const warnings = new Set(earlier.flatMap((facts) => facts.warnings ?? []));
      return { changes, diffs, unchecked: [...warnings].join(" ") || undefined };
    },
    async apply() {
      const { notImported } = await writes.apply();
      const results = ready.map(({ edit, facts }) => {
        const warnings = [...(facts.warnings ?? []), ...(notImported ? [notImported] : [])];
        return resultOfEdit(edit, { ...facts, warnings });
      });
      return { results, failure };
    },
  };
}

function runEdit<Kind extends EditKind>(edit: ParsedEdit<Kind>, site: EditSite): Promise<EditFacts> {
  const run = fileEdits[edit.given.kind];
  if (!run) throw new ScenewardError("INTERNAL", `Files can't make an edit of the kind ${edit.given.kind}.`);
  return run(edit, site);
}
