import { itemsOf, referenceOf } from "../../../../formats/yaml/index.ts";
import type { ExpandedFile } from "../../../../project/scene/expanded-file.ts";
import { Component, GameObject, type Instance, type Part } from "../../../../project/scene/parts.ts";
import { toModification } from "../../../../project/scene/skim.ts";
import type { ObjectRef } from "../../../../scene/object-ref.ts";
import type { PropertyPath } from "../../../../scene/property-path.ts";
import { Refusal } from "../../../../scene/refusals.ts";
import type { Override } from "../../../../scene/scene-edit.ts";
import type { TypeCatalog } from "../../../../scene/type-catalog.ts";
import { fieldNamed } from "../../inspect/fields.ts";
import { labelOf } from "../find-object.ts";
import { overridesOf, overrideTargetOf } from "../instances.ts";
import type { EditSite } from "../site.ts";
import { leavesOf } from "../values/changed-overrides.ts";
import { type EditedField, memberOf } from "../values/edited-field.ts";
import { FieldFinder, holderOfField, keptByUnity } from "../values/find-field.ts";
import type { Holder } from "../values/holder.ts";
import { partHolder } from "../values/open-holder.ts";

/** One way in which an instance differs from its prefab. */
export interface Difference {
  listed: Override;
  /** What has the property, or what was added or removed. */
  part: Part;
  /** For a property: the paths of its overrides. Those of elements that its list no longer has are among them. */
  paths: string[];
}

/** The overrides of the outermost instance that a target and a property select. */
export interface Differences {
  view: ExpandedFile;
  instance: Instance;
  prefab: string;
  found: Difference[];
  types: TypeCatalog;
}

export const removalLists = ["m_RemovedComponents", "m_RemovedGameObjects"];

/** The name and the place of an instance's root are always its own. */
const ownOfRoot =
  /^m_(LocalPosition|LocalRotation|LocalEulerAnglesHint|AnchoredPosition|SizeDelta|AnchorMin|AnchorMax|Pivot)\b/;

export async function findDifferences(
  site: EditSite,
  ref: ObjectRef | undefined,
  property: PropertyPath,
): Promise<Differences> {
  const target = await site.target(ref ?? { text: "" });
  const instance = holdersOf(target).find((part) => part.instance)?.instance;
  if (!instance) throw new Refusal("INVALID_ARGUMENT", "NO_INSTANCE", { name: labelOf(target) });
  const { root } = instance;
  if (root.unreadable === "not on disk")
    throw new Refusal("ASSET_NOT_FOUND", "PREFAB_MISSING", { name: labelOf(root) });
  const selection = { view: site.view, instance, prefab: root.prefab ?? "", types: await site.session.types() };
  const holderOf = (part: Part): Holder => partHolder(site.session, selection.view, part, selection.types);
  if (property.length > 0) {
    const parts = target instanceof GameObject ? [target, ...target.attached] : [target];
    const holder = holderOfField(parts.map(holderOf), property);
    return { ...selection, found: holder.part?.instance === instance ? ofProperty(site, holder, property) : [] };
  }

  const document = site.file.document(instance.document.fileId);
  const targets = itemsOf(document?.field("m_Modifications", 2)).map((item) =>
    instance.find(toModification(item).target),
  );
  const objects = selection.view.objects.filter((object) => object.instance === instance);
  if (targets.includes(undefined) && objects.some(({ unreadable }) => unreadable)) {
    site.warnings.add(
      "Files can't show all of this prefab, so overrides of the objects that they don't show are left out.",
    );
  }
  const changed = new Set(targets);
  const parts = objects.flatMap((object) => [object, ...object.attached]);
  const added = [...parts, ...objects.flatMap(({ children }) => children)].filter((part) => part.instance !== instance);
  const removed = removalLists
    .flatMap((list) => itemsOf(document?.field(list, 2)))
    .flatMap((item) => instance.find(referenceOf(item)?.fileId ?? "0") ?? [])
    .filter((part) => !part.isPresent && holdersOf(part)[1]?.isPresent);
  const isSelected = (part: Part): boolean => holdersOf(part).includes(target);
  const found = [
    ...parts.filter((part) => changed.has(part) && isSelected(part)).flatMap((part) => ofFields(site, holderOf(part))),
    ...added.filter(isSelected).map((part) => ({ listed: { kind: "added", target: labelOf(part) }, part, paths: [] })),
    ...removed.filter(isSelected).map((part) => {
      const label = part instanceof Component ? `${part.owner?.path}::${part.typeName}` : labelOf(part);
      return { listed: { kind: "removed", target: label }, part, paths: [] };
    }),
  ];
  return { ...selection, found };
}

/** The part itself, its GameObject, and all above that. */
function holdersOf(part: Part): Part[] {
  const holders = part instanceof GameObject ? [] : [part];
  for (let above = part.owner; above; above = above.parent) holders.push(above);
  return holders;
}

function ofFields(site: EditSite, holder: Holder): Difference[] {
  const { fields, shape, isPartial, part } = holder;
  const isNative = !fieldNamed(fields.root, "m_Script");
  // Unity keeps the overrides of fields that a class no longer has, and shows them nowhere.
  const exists = ({ name, origin }: EditedField): boolean =>
    shape.isComplete ? memberOf(shape, name) !== undefined : origin !== undefined || isPartial || !isNative;
  const tops = (fields.root.children ?? []).flatMap((field) =>
    field && !keptByUnity.has(field.name) && exists(field) ? field : [],
  );
  const overridden = overriddenBelow(site, holder);
  return part ? tops.flatMap((field) => differenceOf(part, field.name, overridden(field, field.name))) : [];
}

function ofProperty(site: EditSite, holder: Holder, property: PropertyPath): Difference[] {
  const overridden = overriddenBelow(site, holder);
  const finder = new FieldFinder(holder, false);
  const way = property.map((_, index) => finder.find(property.slice(0, index + 1)));
  // A [SerializeReference] object that the instance has put in the place of the prefab's is one override.
  const replaced = way.find((slot) => slot.field.managedId !== undefined && slot.field.overridden);
  const { field, path, sizeOf } = replaced ?? finder.find(property);
  return holder.part ? differenceOf(holder.part, path, overridden(sizeOf ? { name: "" } : field, path)) : [];
}

function differenceOf(part: Part, property: string, paths: string[]): Difference[] {
  return paths.length > 0 ? [{ listed: { kind: "property", target: labelOf(part), property }, part, paths }] : [];
}

/** Gives a function that lists the overrides at and below a field, or none if none of them has any effect. */
function overriddenBelow(
  site: EditSite,
  { part, fields, path: file }: Holder,
): (field: EditedField, path: string) => string[] {
  const isRoot = part?.owner === part?.instance?.root;
  const isOwn = (path: string): boolean =>
    isRoot && (part instanceof Component ? part.isTransform && ownOfRoot.test(path) : path === "m_Name");
  const all = part
    ? overridesOf(site.session, file, overrideTargetOf(part)).map(({ propertyPath }) => propertyPath)
    : [];
  const leaves = leavesOf(fields);
  return (field, path) => {
    // The overrides of a [SerializeReference] object go by its id, and not by the field that holds it.
    const inside = new Set([field]);
    const prefixes = [path];
    for (const { children = [], managedId } of inside) {
      const object = fields.managed.get(managedId ?? "");
      if (object) prefixes.push(`managedReferences[${managedId}]`);
      for (const inner of [...children, object]) if (inner) inside.add(inner);
    }
    const isBelow = (one: string): boolean =>
      prefixes.some((prefix) => one === prefix || one.startsWith(`${prefix}.`)) ||
      inside.has(leaves.get(one)?.field ?? { name: "" });
    const paths = all.filter((one) => !isOwn(one) && isBelow(one));
    return paths.some((one) => leaves.has(one) || one.startsWith("managedReferences[")) ? paths : [];
  };
}
