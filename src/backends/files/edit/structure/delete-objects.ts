import { child, itemsOf, listValue, referenceOf, referenceValue } from "../../../../formats/yaml/index.ts";
import type { ExpandedFile } from "../../../../project/scene/expanded-file.ts";
import { Component, GameObject, type Part } from "../../../../project/scene/parts.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import type { EditFacts, ParsedEdit } from "../../../../scene/scene-edit.ts";
import type { TypeCatalog } from "../../../../scene/type-catalog.ts";
import { candidateOf, isA, labelOf, schemaOf } from "../find-object.ts";
import { requiredByBuiltIn } from "../forms/components.ts";
import { sourceReferenceOf } from "../instances.ts";
import type { EditSite } from "../site.ts";
import { checkSourceIsKnown, forgetAdditions, listsAdditions, writeAdditions } from "./additions.ts";
import { dialectOf } from "./dialect.ts";
import { documentOf, documentsOf, dropUnusedStripped, isInherited, mentionedIds, withContents } from "./documents.ts";
import { clearReferences, inheritedReferrers, listed, warnOfOtherFiles } from "./referrers.ts";
import { childrenOf, refusePrefabRoot, transformOf, writeChildren } from "./siblings.ts";

export async function deleteObjects({ targets }: ParsedEdit<"delete">, site: EditSite): Promise<EditFacts> {
  const named = new Set<Part>();
  for (const ref of targets) named.add(await site.target(ref));
  const parts = outermost(named);
  const types = parts.some((part) => part instanceof Component) ? await site.session.types() : undefined;
  for (const part of parts) {
    if (part instanceof GameObject) refusePrefabRoot(site, part);
    else if (part instanceof Component) refuseNeeded(part, named, types);
  }
  const items = parts.map(labelOf);
  await deleteParts(site, parts);
  return site.facts(undefined, { items });
}

/** What goes with its GameObject, or with an ancestor, needs no deleting of its own. */
function outermost(parts: ReadonlySet<Part>): Part[] {
  return [...parts].filter((part) => {
    let holder = part instanceof GameObject ? part.parent : part.owner;
    while (holder && !parts.has(holder)) holder = holder.parent;
    return !holder;
  });
}

function refuseNeeded(target: Component, going: ReadonlySet<Part>, types: TypeCatalog | undefined): void {
  if (target.isTransform) throw new Refusal("INVALID_ARGUMENT", "TRANSFORM_STAYS", { name: target.owner?.name ?? "" });
  const staying = (target.owner?.attached ?? []).filter((one) => !going.has(one)).map(candidateOf);
  const onlyTargetIs = (type: string | undefined): boolean =>
    !!type && isA(candidateOf(target), type, types) === true && !staying.some((one) => isA(one, type, types));
  const requirer = staying.find((one) =>
    one.scriptGuid
      ? schemaOf(one, types)?.requiredComponents.some(({ name }) => onlyTargetIs(name))
      : onlyTargetIs(requiredByBuiltIn(one.type)),
  );
  if (requirer) {
    throw new Refusal("INVALID_ARGUMENT", "COMPONENT_REQUIRED", { type: requirer.type, name: labelOf(target) });
  }
}

/**
 * Deletes GameObjects and components of the site's present view. An instance's own part becomes a removal. References
 * to them in the file are emptied, and the site's warnings list what referred to them.
 */
export async function deleteParts(site: EditSite, targets: readonly Part[]): Promise<void> {
  dialectOf(site);
  const parts = outermost(new Set(targets));
  const all = parts.flatMap(withContents);
  const gone = new Set(all);
  await warnOfOtherFiles(site, all);
  const inherited = inheritedReferrers(site, gone);
  const { view } = site;
  const documents = documentsOf(site, all);
  const removed = new Set(documents.map(({ fileId }) => fileId));

  for (const part of parts) if (isInherited(part)) recordRemoval(site, part);
  for (const part of all) {
    const isOnStayingInstance = part.instance && !gone.has(part.instance.root) && part instanceof GameObject;
    if (!isOnStayingInstance) continue;
    forgetAdditions(site, part, "m_AddedGameObjects", removed);
    forgetAdditions(site, part, "m_AddedComponents", removed);
  }
  for (const parent of new Set(parts.flatMap((part) => (part instanceof GameObject ? [part.parent] : [])))) {
    if (parent) forgetAdditions(site, transformOf(parent), "m_AddedGameObjects", removed);
    const staying = childrenOf(view, parent).filter((one) => !gone.has(one));
    writeChildren(site, view, parent, staying);
  }
  for (const owner of new Set(parts.flatMap((part) => (part instanceof Component ? (part.owner ?? []) : [])))) {
    detachComponents(site, owner, gone, removed);
  }
  finishRemoval(site, view, removed, documents.flatMap(mentionedIds), inherited);
}

function finishRemoval(
  site: EditSite,
  view: ExpandedFile,
  removed: ReadonlySet<string>,
  mentioned: readonly string[],
  inherited: readonly string[],
): void {
  for (const fileId of removed) site.file.removeDocument(fileId);
  const referrers = [...clearReferences(site, view, removed), ...inherited];
  dropUnusedStripped(site, mentioned);
  if (referrers.length > 0)
    site.warnings.add(`These referred to what is gone, and are now empty: ${listed(referrers)}.`);
}

function recordRemoval(site: EditSite, part: Part): void {
  checkSourceIsKnown(site, part);
  const isObject = part instanceof GameObject;
  if (isObject && !listsAdditions(site, part)) {
    throw needsUnity(`${site.path} was saved before Unity 2022.2, when an instance could not remove a GameObject.`);
  }
  const list = ["m_Modification", isObject ? "m_RemovedGameObjects" : "m_RemovedComponents"];
  site.file.insert(part.instance?.document.fileId ?? "0", list, referenceValue(sourceReferenceOf(part)));
}

function detachComponents(
  site: EditSite,
  owner: GameObject,
  gone: ReadonlySet<Part>,
  removed: ReadonlySet<string>,
): void {
  if (owner.instance) {
    forgetAdditions(site, owner, "m_AddedComponents", removed);
    const members = owner.attached
      .filter((one) => !gone.has(one))
      .map((one) => (one.instance ? undefined : one.fileId));
    writeAdditions(site, owner, "m_AddedComponents", members);
    return;
  }
  const items = itemsOf(documentOf(site, owner.fileId).field("m_Component"));
  const kept = items.filter((item) => !removed.has(referenceOf(child(item, "component"))?.fileId ?? "0"));
  site.file.set(owner.fileId, ["m_Component"], listValue(kept));
}
