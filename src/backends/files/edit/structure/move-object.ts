import { extensionOf } from "../../../../common/asset-path.ts";
import type { GameObject } from "../../../../project/scene/parts.ts";
import { isAssetRef, topRef } from "../../../../scene/object-ref.ts";
import { type Pose, reparented } from "../../../../scene/pose.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import type { EditFacts, ParsedEdit } from "../../../../scene/scene-edit.ts";
import { writtenFileId } from "../instances.ts";
import { EditSite } from "../site.ts";
import { forgetAdditions } from "./additions.ts";
import { deleteParts } from "./delete-objects.ts";
import { dialectOf } from "./dialect.ts";
import { copiesOf, destinationOf, documentsOf, dropUnusedStripped, withContents } from "./documents.ts";
import { placedFacts, poseOf, setPose } from "./pose.ts";
import { fieldLabel, linksToParent, listed } from "./referrers.ts";
import {
  childrenOf,
  fatherIdFor,
  handleOf,
  placeAt,
  refuseInsideInstance,
  refusePrefabRoot,
  setFather,
  transformOf,
  writeChildren,
} from "./siblings.ts";

export async function moveObject(edit: ParsedEdit<"move">, site: EditSite): Promise<EditFacts> {
  const { index, keepLocal } = edit.given;
  const target = await site.gameObject(edit.targets[0] ?? topRef);
  refusePrefabRoot(site, target);
  const { to, parent } = await destination(edit, site, target);
  if (ancestry(parent).includes(target)) throw new Refusal("INVALID_ARGUMENT", "UNDER_ITSELF", { name: target.name });
  refuseInsideInstance(target);
  dialectOf(site);
  const names = { target: target.path, parent: parent?.path, leftScenes: to === site ? [] : [site.path] };
  const isReparented = to !== site || parent !== target.parent;
  const pose = parent === target.parent || keepLocal ? {} : poseUnder(site, target, parent);

  let handle = handleOf(target);
  if (to !== site) handle = await moveToScene(site, target, to, parent);
  else if (isReparented) reparent(site, target, parent);
  if (isReparented || index !== undefined) placeAt(to, handle, index);
  await setPose(to, handle, pose);
  for (const warning of site.warnings) to.warnings.add(warning);
  return placedFacts(to, handle, names);
}

async function destination(
  { given: { toScene }, newParent }: ParsedEdit<"move">,
  site: EditSite,
  target: GameObject,
): Promise<{ to: EditSite; parent: GameObject | undefined }> {
  const siteOf = (path: string): EditSite => {
    const other = new EditSite(site.session, path, site.earlier);
    if (other.path === site.path) return site;
    if (site.isPrefab || extensionOf(other.path) !== ".unity")
      throw new Refusal("INVALID_ARGUMENT", "MOVE_ACROSS_PREFAB");
    return other;
  };
  const named = toScene ? siteOf(toScene) : site;
  if (!newParent && !toScene) return { to: site, parent: target.parent };
  if (!newParent || newParent.isTop) return { to: named, parent: named.isPrefab ? named.view.objects[0] : undefined };
  // An id may be of another scene, which the object then moves to.
  const isId = !isAssetRef(newParent) && !newParent.otherwise;
  const parent = (isId ? named.lookup(newParent).owner : undefined) ?? (await named.gameObject(newParent));
  if (toScene && parent.file.path !== named.path) {
    throw new Refusal("INVALID_ARGUMENT", "PARENT_ELSEWHERE", { scene: named.path });
  }
  return { to: siteOf(parent.file.path), parent };
}

/** The object and its ancestors, nearest first. */
function ancestry(object: GameObject | undefined): GameObject[] {
  const chain: GameObject[] = [];
  for (let one = object; one; one = one.parent) chain.push(one);
  return chain;
}

/** The local values that must change for the object to stay where it is in the world. */
function poseUnder({ session }: EditSite, target: GameObject, parent: GameObject | undefined): Partial<Pose> {
  function known(object: GameObject): Pose {
    const { position, rotation, scale } = poseOf(session, object);
    const isRect = transformOf(object).typeName === "RectTransform";
    if (position && rotation && scale && !isRect) return { position, rotation, scale };
    const source = isRect ? "its layout" : "its model or prefab";
    throw needsUnity(`Only Unity knows where ${object.path} is, from ${source}. With keepLocal, files can move it.`);
  }
  const [from, to] = [ancestry(target.parent), ancestry(parent)];
  const before = known(target);
  const after = reparented(
    before,
    from.filter((one) => !to.includes(one)).map(known),
    to.filter((one) => !from.includes(one)).map(known),
  );
  const changed = (key: keyof Pose): number[] | undefined =>
    after[key].some((part, at) => Math.fround(part) !== Math.fround(before[key][at] ?? 0)) ? after[key] : undefined;
  return { position: changed("position"), rotation: changed("rotation"), scale: changed("scale") };
}

function reparent(site: EditSite, target: GameObject, parent: GameObject | undefined): void {
  const { view } = site;
  const fatherId = fatherIdFor(site, parent);
  const old = target.parent;
  const writtenIds = [target, ...(old ? [old] : [])].map((one) => writtenFileId(view, transformOf(one)) ?? "0");
  if (old) forgetAdditions(site, old, "m_AddedGameObjects", new Set(writtenIds.slice(0, 1)));
  const staying = childrenOf(view, old).filter((one) => one !== target);
  writeChildren(site, view, old, staying);
  setFather(site, target, fatherId);
  // Under a parent, an instance's root is listed by its stripped transform, so that is kept.
  dropUnusedStripped(site, parent ? writtenIds.slice(1) : writtenIds);
}

/** Returns its handle in the other scene. Unity saves no reference from one scene to another. */
async function moveToScene(
  from: EditSite,
  target: GameObject,
  to: EditSite,
  parent: GameObject | undefined,
): Promise<string> {
  const { view } = from;
  const [dialect, other] = [dialectOf(from), dialectOf(to)];
  if (dialect.hasRootOrder !== other.hasRootOrder || dialect.listsAdditions !== other.listsAdditions) {
    throw needsUnity(`${from.path} and ${to.path} were saved by versions of Unity that order objects differently.`);
  }
  const originals = documentsOf(from, withContents(target));
  const fatherId = fatherIdFor(to, parent) ?? "0";
  const lost: string[] = [];
  const { documents, newIds } = copiesOf(originals, destinationOf(to), (_fileId, holder, path) => {
    if (!linksToParent.test(path)) lost.push(fieldLabel(view, holder, path));
    return "0";
  });
  if (lost.length > 0) from.warnings.add(`These referred to what stayed behind, and are now empty: ${listed(lost)}.`);
  for (const document of documents) to.file.addDocument(document);
  const handle = newIds.get(handleOf(target)) ?? "0";
  const copy = to.view.objectOf(handle);
  if (copy) setFather(to, copy, fatherId);
  await deleteParts(from, [from.view.objectOf(handleOf(target)) ?? target]);
  return handle;
}
