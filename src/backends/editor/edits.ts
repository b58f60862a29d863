import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Effect, joinPreviews, type Preview } from "../../common/effects.ts";
import { clip } from "../../common/text-budget.ts";
import type { PreparedChange } from "../../engine/command.ts";
import type { EditResult, SceneEditSchema } from "../../generated/sceneward/v1/objects_pb.ts";
import { EditorFailure } from "../../link/failure.ts";
import { isStateError } from "../../link/status.ts";
import { inGroups } from "../../project/files/in-groups.ts";
import { describeEdit, editKinds, previewEdit, resultOfEdit } from "../../scene/edit-kinds.ts";
import { isAssetRef } from "../../scene/object-ref.ts";
import type { ParsedEdit } from "../../scene/scene-edit.ts";
import type { ProjectContext } from "../context.ts";
import { admitFiles, failureOfTarget, filesWrittenBy, untilFailure } from "../parse-edits.ts";
import type { EditsRun } from "../scene-backend.ts";
import { afterEarlierEdits, checkScenesAreKnown } from "./planned-edits.ts";
import { toFacts, worded } from "./replies.ts";

type WireEdit = MessageInitShape<typeof SceneEditSchema>;

const longestSummary = 300;
const previewsAtOnce = 32;

/** The edits will run in one tick, as one step of Undo. */
export async function prepareEdits(
  edits: readonly ParsedEdit[],
  context: ProjectContext,
  allOrNone: boolean,
): Promise<PreparedChange<EditsRun>> {
  const { editor } = context;
  const writable = new Set<string>();
  const open = edits.some(({ scene }) => scene === "") ? ((await editor.status()).editor?.scenes ?? []) : [];
  const stages = open.filter(({ prefabStage }) => prefabStage).map(({ path }) => path);
  async function admit(edit: ParsedEdit): Promise<ParsedEdit> {
    const { given, scene, property, targets } = edit;
    // With no scene named, the edit may be in the prefab that is open.
    const files = [...filesWrittenBy(edit), ...(scene === "" && !targets.some(isAssetRef) ? stages : [])];
    if (given.kind === "applyOverrides") {
      files.push((await editor.read("listOverrides", { scene, target: targets[0], property })).prefab);
    }
    await admitFiles(
      files.filter((file) => !writable.has(file)),
      context,
    );
    for (const file of files) writable.add(file);
    return edit;
  }
  const { ready, failure: refusal } = await untilFailure(edits, admit, allOrNone);
  const [first] = ready;
  return {
    durability: "ledger",
    async preview() {
      if (allOrNone) return joinPreviews(await previewEach(ready, context));
      const preview = first ? await previewOne(first, context) : { changes: [] };
      const ofOthers = { changes: [], unchecked: "The edits after the first depend on it." };
      return edits.length > 1 ? joinPreviews([preview, ofOthers]) : preview;
    },
    async apply() {
      if (allOrNone && !editor.hasSent()) await previewEach(ready, context);
      const undoName = first && ready.length === 1 ? editKinds[first.given.kind].title : `${ready.length} Edits`;
      const reply = await editor.change("editObjects", { edits: ready.map(toWire), writable: [...writable], undoName });
      const done = reply.results.flatMap((result, index) => (ready[index] ? { edit: ready[index], result } : []));
      const effects = done.flatMap(({ edit, result }) => effectsOf(edit, result));
      if (effects.length > 0) await context.record(...effects);
      const results = done.map(({ edit, result }) => resultOfEdit(edit, toFacts(result)));
      return { results, failure: reply.failure ? worded(new EditorFailure(reply.failure)) : refusal };
    },
  };
}

async function previewOne(edit: ParsedEdit, context: ProjectContext): Promise<Preview> {
  checkScenesAreKnown(edit, context);
  const { result } = await context.editor.read("previewEdits", { edit: toWire(edit) });
  if (!result) return { changes: [] };
  const facts = afterEarlierEdits(edit, toFacts(result), context);
  return joinPreviews([
    previewEdit(edit, facts),
    ...(facts.warnings ?? []).map((unchecked) => ({ changes: [], unchecked })),
  ]);
}

/** For edits that don't depend on each other. Several are asked about at once, so that each needs no tick of its own. */
function previewEach(edits: readonly ParsedEdit[], context: ProjectContext): Promise<Preview[]> {
  return inGroups(
    edits,
    (edit) =>
      previewOne(edit, context).catch((error: unknown) => {
        throw isStateError(error) ? error : failureOfTarget(edit, error);
      }),
    previewsAtOnce,
  );
}

function toWire({ given, ...parsed }: ParsedEdit): WireEdit {
  // The kinds and their own fields have the same names on the link. TypeScript can't pair each with its case.
  return { ...parsed, kind: { case: given.kind, value: given } as WireEdit["kind"] };
}

function effectsOf(edit: ParsedEdit, result: EditResult): Effect[] {
  if (result.inverse.length === 0) return [];
  const inverse = Buffer.from(result.inverse).toString("base64");
  const summary = clip(describeEdit(edit, toFacts(result)).changes.join("; "), longestSummary);
  return [...result.leftScenes, result.scene ?? ""].map((scene) => ({ kind: "edit", scene, summary, inverse }));
}
