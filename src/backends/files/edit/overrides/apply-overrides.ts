import { hasCode, orUndefined } from "../../../../common/errors.ts";
import { isModel } from "../../../../project/asset-types.ts";
import { confine } from "../../../../project/files/confine.ts";
import type { Part } from "../../../../project/scene/parts.ts";
import { parsePropertyPath } from "../../../../scene/property-path.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import type { EditFacts, ParsedEdit } from "../../../../scene/scene-edit.ts";
import { outerFileId } from "../instances.ts";
import { EditSite } from "../site.ts";
import { deleteParts } from "../structure/delete-objects.ts";
import { leavesOf } from "../values/changed-overrides.ts";
import { isPartlyAssumed, shapeOf } from "../values/edited-field.ts";
import { FieldFinder, type Slot } from "../values/find-field.ts";
import type { Holder } from "../values/holder.ts";
import { partHolder } from "../values/open-holder.ts";
import { applyAdditions } from "./apply-additions.ts";
import { type Difference, type Differences, findDifferences } from "./differences.ts";
import { forgetOverrides, forgetRemovals, partsOf } from "./revert-overrides.ts";

export async function applyOverrides(
  { targets, property }: ParsedEdit<"applyOverrides">,
  site: EditSite,
): Promise<EditFacts> {
  const differences = await findDifferences(site, targets[0], property);
  const { instance, prefab, found } = differences;
  if (isModel(prefab) || !orUndefined(() => confine(site.session.catalog.root, prefab))) {
    throw new Refusal("INVALID_ARGUMENT", "PREFAB_IMMUTABLE", { prefab });
  }
  const inPrefab = new EditSite(site.session, prefab);
  // Objects come first, since a property may refer to one.
  const [added, removed] = [partsOf(found, "added"), partsOf(found, "removed")];
  if (added.length > 0) applyAdditions(site, inPrefab, instance, added);
  const { view } = site;
  const now = { ...differences, view, instance: view.instances.get(instance.document.fileId) ?? instance };
  const applied = found.filter((difference) => {
    const part = difference.listed.property ? view.find(outerFileId(difference.part)) : undefined;
    return !part || applyProperty(site, now, { ...difference, part });
  });
  if (removed.length > 0) {
    forgetRemovals(site, instance, removed);
    await deleteParts(
      inPrefab,
      removed.flatMap(({ source }) => (source && inPrefab.view.find(outerFileId(source))) ?? []),
    );
  }
  for (const warning of inPrefab.warnings) site.warnings.add(warning);
  return site.facts(site.view.find(outerFileId(instance.root)), {
    prefab,
    overrides: applied.map(({ listed }) => listed),
  });
}

/** False if some of it stays an override: a reference to an object of the scene can't go into a prefab. */
function applyProperty(
  site: EditSite,
  { view, instance, prefab, types }: Differences,
  { part, paths, listed }: Difference,
): boolean {
  const { session } = site;
  const prefabView = session.view(prefab);
  const inPrefab = (one: Part | undefined): Part | undefined =>
    one?.instance === instance && one.source ? prefabView.find(outerFileId(one.source)) : undefined;
  const source = inPrefab(part);
  if (!source) throw needsUnity(`Files can't show ${listed.target} in ${prefab}.`);
  const own = partHolder(session, view, part, types);
  const holder = partHolder(session, prefabView, source, types);
  const finder = new FieldFinder(holder, false);
  const leaves = leavesOf(own.fields);
  const staying = new Set<string>();
  // Sizes come first, from the outside in, so that values find their places.
  const rank = (path: string): number => (path.endsWith(".Array.size") ? path.length : Number.MAX_SAFE_INTEGER);
  for (const path of paths.toSorted((a, b) => rank(a) - rank(b))) {
    const value = leaves.get(path)?.field;
    if (/^managedReferences\[-?\d+\]$/.test(path) || value?.managedId !== undefined) {
      throw needsUnity(`Only Unity can make the [SerializeReference] object of ${listed.target} in its prefab.`);
    }
    if (!value) continue;
    const { field, sizeOf } = slotOf(holder, finder, path, listed.target);
    const named = own.partOf(value);
    if (sizeOf) finder.resize(sizeOf, Number(value.text));
    else if (value.reference && !value.reference.guid && value.reference.fileId !== "0" && !inPrefab(named))
      staying.add(path);
    else {
      const reference = value.reference ?? (field.reference && !value.text ? { fileId: "0", level: 0 } : undefined);
      const target = inPrefab(named);
      Object.assign(field, {
        text: reference ? undefined : value.text,
        reference,
        target,
        given: "named",
        isAssumed: false,
      });
    }
  }
  if (!holder.inherits && holder.fields.root.children?.some((top) => top && isPartlyAssumed(top))) {
    throw needsUnity(
      `${prefab} was saved before its script had ${listed.property}, and the override has only a part of it.`,
    );
  }
  holder.save();
  const done = paths.filter((path) => !staying.has(path));
  session.keepingView(() => forgetOverrides(site, part, done));
  return staying.size === 0;
}

function slotOf(holder: Holder, finder: FieldFinder, path: string, label: string): Slot {
  const [, id, inner] = /^managedReferences\[(-?\d+)\]\.(.+)$/.exec(path) ?? [];
  const object = holder.fields.managed.get(id ?? "");
  try {
    if (!object || !inner) return finder.find(parsePropertyPath(path));
    return finder.below(
      { field: object, shape: shapeOf(object), path: `managedReferences[${id}]` },
      parsePropertyPath(inner),
    );
  } catch (error) {
    if (!hasCode(error, "PROPERTY_NOT_FOUND")) throw error;
    throw needsUnity(`Neither ${holder.path} nor a script on disk has the field ${path}, which ${label} overrides.`);
  }
}
