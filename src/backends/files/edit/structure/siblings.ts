/* Who hangs under whom, and in what order. Files say so in up to four places, which must agree. */
import { ScenewardError } from "../../../../common/errors.ts";
import { listValue } from "../../../../formats/yaml/index.ts";
import type { ExpandedFile } from "../../../../project/scene/expanded-file.ts";
import type { Component, GameObject } from "../../../../project/scene/parts.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import { localFileId, overridesOf, overrideTargetOf, setOverrides } from "../instances.ts";
import type { EditSite } from "../site.ts";
import { checkSourceIsKnown, listsAdditions, writeAdditions } from "./additions.ts";
import { dialectOf } from "./dialect.ts";
import { documentOf, isInherited, localReference } from "./documents.ts";
import { sceneRootsDocument } from "./new-documents.ts";

export function transformOf(object: GameObject): Component {
  const { transform } = object;
  if (!transform) throw needsUnity(`${object.path} has no Transform, so its file is damaged.`);
  return transform;
}

export function childrenOf(view: ExpandedFile, parent: GameObject | undefined): GameObject[] {
  return parent ? parent.children : view.objects.filter(({ depth }) => depth === 0);
}

/** The fileID that stands for an object that this file places: its own, or that of the instance whose root it is. */
export function handleOf(object: GameObject): string {
  return object.instance?.document.fileId ?? object.fileId;
}

/** The object with this handle in the file as it is now. */
export function objectAt(site: EditSite, handle: string): GameObject {
  const object = site.view.objectOf(handle);
  if (!object) throw new ScenewardError("INTERNAL", `${site.path} has no object ${handle}.`);
  return object;
}

export function refusePrefabRoot(site: EditSite, object: GameObject): void {
  if (site.isPrefab && !object.parent) throw new Refusal("INVALID_ARGUMENT", "ROOT_STAYS", { prefab: site.path });
}

export function refuseInsideInstance(object: GameObject): void {
  if (isInherited(object)) throw new Refusal("INVALID_ARGUMENT", "INSIDE_INSTANCE", { name: object.name });
}

/** The fileID that a child of `parent`, an object of the present view, gives as its father. */
export function fatherIdFor(site: EditSite, parent: GameObject | undefined): string | undefined {
  if (!parent) return undefined;
  checkSourceIsKnown(site, parent);
  return localFileId(site.session, site.view, transformOf(parent));
}

export function setFather(site: EditSite, object: GameObject, fatherId: string | undefined): void {
  const father = localReference(fatherId);
  if (object.instance) site.file.set(handleOf(object), ["m_Modification", "m_TransformParent"], father);
  else site.file.set(transformOf(object).fileId, ["m_Father"], father);
}

/** Gives an object that already names its father a place among its siblings, by default the last. */
export function placeAt(site: EditSite, handle: string, index = Number.POSITIVE_INFINITY): void {
  const { view } = site;
  const object = objectAt(site, handle);
  const before = childrenOf(view, object.parent);
  const after = before.filter((one) => one !== object).toSpliced(index, 0, object);
  const write = (): void => writeChildren(site, view, object.parent, after);
  if (after.every((one, at) => one === before[at])) site.session.keepingView(write);
  else write();
}

/** Writes that `parent`, or the top of the scene, has exactly these children. They are all objects of `view`. */
export function writeChildren(
  site: EditSite,
  view: ExpandedFile,
  parent: GameObject | undefined,
  children: readonly GameObject[],
): void {
  const idOf = (object: GameObject): string => localFileId(site.session, view, transformOf(object));
  let isListed = true;
  if (!parent) isListed = site.isPrefab || writeRoots(site, view, children);
  else if (!parent.instance) {
    const listed = children.map((object) => localReference(idOf(object)));
    site.file.set(transformOf(parent).fileId, ["m_Children"], listValue(listed));
  } else if (listsAdditions(site, parent)) {
    const members = children.map((object) => (isInherited(object) ? undefined : idOf(object)));
    writeAdditions(site, transformOf(parent), "m_AddedGameObjects", members);
  } else {
    isListed = false;
    const firstAdded = children.findIndex((object) => !isInherited(object));
    if (firstAdded >= 0 && firstAdded < children.findLastIndex(isInherited)) {
      throw needsUnity(`${site.path} was saved before Unity 2022.2, when what an instance adds had to come last.`);
    }
  }
  // Newer versions leave an old m_RootOrder override as it is.
  if (isListed && !dialectOf(site).hasRootOrder) return;
  for (const [index, object] of children.entries()) {
    if (!isInherited(object)) writeRootOrder(site, object, index, !isListed);
  }
}

/** False if the scene has no list of its roots, and orders them by m_RootOrder. */
function writeRoots(site: EditSite, view: ExpandedFile, roots: readonly GameObject[]): boolean {
  const fresh = sceneRootsDocument();
  const { file } = site;
  const fileId = file.documents.findLast(({ typeName }) => typeName === "SceneRoots")?.fileId ?? fresh.fileId;
  if (!file.document(fileId)) {
    if (dialectOf(site).hasRootOrder) return false;
    file.addDocument(fresh);
  }
  // An instance is listed by its own fileID or by that of its stripped transform.
  const oldIds = documentOf(site, fileId).localIds("m_Roots");
  const known = new Map(oldIds.map((id) => [view.objectOf(id), id]));
  const idOf = (root: GameObject): string => known.get(root) ?? (root.instance?.document ?? transformOf(root)).fileId;
  file.set(fileId, ["m_Roots"], listValue(roots.map((root) => localReference(idOf(root)))));
  return true;
}

/** Where a list gives the order, Unity 2022 writes -1, which stays. */
function writeRootOrder(site: EditSite, object: GameObject, index: number, isNeeded: boolean): void {
  const transform = transformOf(object);
  const target = transform.instance && overrideTargetOf(transform);
  const old = target
    ? overridesOf(site.session, site.path, target).find(({ propertyPath }) => propertyPath === "m_RootOrder")?.value
    : documentOf(site, transform.fileId).text("m_RootOrder");
  if (old === `${index}` || (!isNeeded && (old === undefined || old === "-1"))) return;
  if (target) setOverrides(site.session, site.path, target, [{ propertyPath: "m_RootOrder", value: `${index}` }]);
  else site.file.set(transform.fileId, ["m_RootOrder"], `${index}`);
}
