import { ScenewardError } from "../../../common/errors.ts";
import type { PreparedChange } from "../../../engine/command.ts";
import { findUsers } from "../../../project/references/find-users.ts";
import { previewEdit, resultOfEdit } from "../../../scene/edit-kinds.ts";
import type { EditFacts, EditKind, ParsedEdit } from "../../../scene/scene-edit.ts";
import type { ProjectContext } from "../../context.ts";
import { admitFiles, filesWrittenBy, untilFailure } from "../../parse-edits.ts";
import type { EditsRun } from "../../scene-backend.ts";
import { prepareFileWrites } from "../file-writes.ts";
import { fileEdits } from "./kinds.ts";
import { EditSession } from "./session.ts";
import { EditSite } from "./site.ts";

/** The session for a change. All the steps of one dry run share theirs, so each sees what the earlier ones would do. */
export async function openSession(context: ProjectContext): Promise<EditSession> {
  const shared = context.dryRunMemory?.get(EditSession);
  if (shared instanceof EditSession) return shared;
  // What is read from here on is written back, so nobody else may change the project meanwhile.
  await context.takeProject();
  const index = await context.assets();
  const usersOf = async (path: string): Promise<string[]> =>
    (await findUsers(index, [path], context.signal)).stillUsedBy.map((user) => user.path);
  const session = new EditSession(index, () => context.types(), usersOf);
  context.dryRunMemory?.set(EditSession, session);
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
