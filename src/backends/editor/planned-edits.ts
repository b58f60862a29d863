/* The Editor previews each edit against what it holds now. This corrects that for the earlier steps of a dry run. */
import { extensionOf, isWithin } from "../../common/asset-path.ts";
import { CannotPreview } from "../../engine/command.ts";
import { isAssetRef } from "../../scene/object-ref.ts";
import type { EditFacts, ParsedEdit } from "../../scene/scene-edit.ts";
import type { ProjectContext } from "../context.ts";
import { PlannedChanges } from "../planned-changes.ts";

interface PlannedEdit {
  edit: ParsedEdit;
  facts: EditFacts;
}

/** What a dry run's memory holds under this class: the edits that its steps would send to the Editor. */
class PlannedEdits {
  readonly all: PlannedEdit[] = [];
}

export function checkScenesAreKnown({ scene, targets }: ParsedEdit, context: ProjectContext): void {
  if (PlannedChanges.of(context)?.changesWhatIsOpen && scene === "" && !targets.some(isAssetRef))
    throw new CannotPreview("An earlier step changes what the Editor has open.");
}

/** The facts, with the old values that earlier edits would leave. Throws if such an edit leaves them open. */
export function afterEarlierEdits(edit: ParsedEdit, facts: EditFacts, context: ProjectContext): EditFacts {
  const { dryRun } = context;
  if (dryRun === undefined) return facts;
  const known = dryRun.memory.get(PlannedEdits);
  const planned = known instanceof PlannedEdits ? known : new PlannedEdits();
  dryRun.memory.set(PlannedEdits, planned);
  const earlier = dryRun.followsChanges ? planned.all.filter((one) => one.facts.scene === facts.scene) : [];
  planned.all.push({ edit, facts });
  const file = facts.scene ?? facts.path;
  if (file && extensionOf(file) !== ".unity") PlannedChanges.of(context)?.addUnknown([file]);

  const subject = edit.given.kind === "create" ? (facts.parent ?? "") : subjectOf(facts);
  const gone = earlier.flatMap(pathsEndedBy).find((path) => isWithin(subject, path));
  if (gone !== undefined)
    throw new CannotPreview(`An earlier step moves, renames or deletes ${gone}, or a part of it.`);
  const onSubject = earlier.filter((one) => subjectOf(one.facts) === subject);
  if (isAboutOverrides(edit) && earlier.length > 0)
    throw new CannotPreview("An earlier step may change this instance's overrides.");
  if (edit.given.kind !== "set") return facts;

  if (earlier.some((one) => isAboutOverrides(one.edit)))
    throw new CannotPreview("An earlier step's overrides may change these values.");
  const written = onSubject.flatMap((one) => (one.edit.given.kind === "set" ? one.facts.values : []));
  const values = facts.values.map((value) => {
    const last = written.findLast(({ key }) => fieldOf(key) === fieldOf(value.key));
    if (last === undefined) return value;
    const isSameProperty = last.key === value.key && onSubject.every((one) => one.facts.type === facts.type);
    if (isSameProperty && typeof value.after !== "object") return { ...value, before: last.after };
    throw new CannotPreview(`An earlier step also sets ${last.key} of ${subject}.`);
  });
  return { ...facts, values };
}

function pathsEndedBy({ edit: { given }, facts }: PlannedEdit): string[] {
  if (given.kind === "delete") return facts.items.map(objectOf);
  const renames = given.kind === "set" && facts.values.some(({ key }) => fieldOf(key) === "name");
  return renames || (given.kind === "move" && (given.parent || given.toScene)) ? [subjectOf(facts)] : [];
}

function isAboutOverrides({ given }: ParsedEdit): boolean {
  return given.kind === "revertOverrides" || given.kind === "applyOverrides";
}

function subjectOf({ target, path }: EditFacts): string {
  return objectOf(target || path);
}

function objectOf(label: string): string {
  return label.split("::")[0] ?? "";
}

/** `position` for `m_LocalPosition.x`, so that most ways to name one field compare equal. */
function fieldOf(key: string): string {
  return (key.split(/[.[]/)[0] ?? "").toLowerCase().replace(/^(m_)?(local)?/, "");
}
