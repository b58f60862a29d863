import { stemOf } from "../../../../common/asset-path.ts";
import {
  child,
  itemsOf,
  prefabInstanceClass,
  referenceOf,
  type UnityDocument,
} from "../../../../formats/yaml/index.ts";
import { newFileId } from "../../../../formats/yaml/new-ids.ts";
import { type GameObject, nestedKey } from "../../../../project/scene/parts.ts";
import { toModification } from "../../../../project/scene/skim.ts";
import { parseFields } from "../../../../scene/given-value.ts";
import { isAssetRef, topRef } from "../../../../scene/object-ref.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import type { EditFacts, ParsedEdit } from "../../../../scene/scene-edit.ts";
import { readFields } from "../../inspect/fields.ts";
import { assetOf } from "../find-object.ts";
import { localFileId, writtenFileId } from "../instances.ts";
import { assign } from "../set-properties.ts";
import { EditSite } from "../site.ts";
import { leavesOf } from "../values/changed-overrides.ts";
import { forgetAdditions } from "./additions.ts";
import { dialectOf, dialectOfVersion } from "./dialect.ts";
import {
  copiesOf,
  documentsOf,
  localReference,
  mentionedIds,
  withContents,
  withReferences,
  writeNewFile,
} from "./documents.ts";
import { instanceSource, rootOverrides } from "./instantiate.ts";
import { instanceDocument, type NewOverride } from "./new-documents.ts";
import { linksToParent, warnOfOtherFiles } from "./referrers.ts";
import {
  childrenOf,
  fatherIdFor,
  handleOf,
  objectAt,
  placeAt,
  refuseInsideInstance,
  refusePrefabRoot,
  transformOf,
  writeChildren,
} from "./siblings.ts";

export async function createPrefab({ given, targets }: ParsedEdit<"createPrefab">, site: EditSite): Promise<EditFacts> {
  const { catalog } = site.session;
  const { path } = given;
  const [ref = topRef] = targets;
  if (catalog.fileOf(path) || catalog.guidOf(path)) throw new Refusal("ALREADY_EXISTS", "PREFAB_EXISTS", { path });
  if (isAssetRef(ref)) {
    const basePrefab = assetOf(catalog, ref);
    writeVariant(site, basePrefab, path);
    return site.facts(undefined, { prefab: path, basePrefab, target: stemOf(basePrefab) });
  }
  const root = await site.gameObject(ref);
  refusePrefabRoot(site, root);
  refuseInsideInstance(root);
  if (root.unreadable && root.unreadable !== "model") {
    throw new Refusal("INVALID_ARGUMENT", "PREFAB_MISSING", { name: root.name });
  }
  const handle = await saveAndConnect(site, root, path);
  const basePrefab = root.instance ? root.prefab : undefined;
  return site.facts(objectAt(site, handle), { prefab: path, basePrefab: basePrefab ?? "", target: root.name });
}

function writeVariant({ session }: EditSite, base: string, path: string): void {
  const source = instanceSource(session, base);
  const dialect = dialectOfVersion(session.version);
  const fileId = newFileId(false, () => false);
  const overrides = rootOverrides(session, source, stemOf(path), dialect);
  const instance = instanceDocument({ fileId, sourceGuid: source.guid, parentId: undefined, overrides }, dialect);
  writeNewFile(session, path, [instance]);
  placeAt(new EditSite(session, path), fileId);
}

/** Moves the object's documents into a new prefab, puts an instance in their place, and returns that one's fileID. */
async function saveAndConnect(site: EditSite, root: GameObject, path: string): Promise<string> {
  const { session } = site;
  const dialect = dialectOf(site);
  const parts = withContents(root);
  await warnOfOtherFiles(site, parts);
  const originals = documentsOf(site, parts);
  const parentId = fatherIdFor(site, root.parent);

  const { documents, newIds } = copiesOf(originals, { path, isTaken: () => false }, (fileId, holder, field) => {
    const target = site.file.document(fileId);
    // A mesh or material that a scene holds itself can't be saved with the prefab, and Unity would drop it from there.
    if (target && !site.view.objectOf(fileId) && !linksToParent.test(field)) {
      throw needsUnity(`A ${holder.typeName} of ${root.name} uses a ${target.typeName} that only ${site.path} holds.`);
    }
    return "0";
  });
  writeNewFile(session, path, documents);
  const prefab = new EditSite(session, path);
  const rootId = newIds.get(handleOf(root)) ?? "0";
  placeAt(prefab, rootId);
  await assign(prefab, objectAt(prefab, rootId), parseFields({ name: stemOf(path) }));

  const source = instanceSource(session, path);
  const fileId = session.newFileId(site.path);
  const overrides = [
    ...rootOverrides(session, source, root.name, dialect),
    ...originals.flatMap((original) => referencesOut(original, newIds)),
  ];
  site.file.addDocument(instanceDocument({ fileId, sourceGuid: source.guid, parentId, overrides }, dialect));
  replaceWithInstance(site, handleOf(root), fileId, newIds);
  return fileId;
}

/** A prefab can't refer to an object of the scene, so each such reference stays as an override of the instance. */
export function referencesOut(original: UnityDocument, newIds: ReadonlyMap<string, string>): NewOverride[] {
  const copyId = newIds.get(original.fileId) ?? "0";
  const isOutside = (fileId: string): boolean => fileId !== "0" && !newIds.has(fileId);
  if (!mentionedIds(original).some(isOutside)) return [];
  const references =
    original.classId === prefabInstanceClass
      ? itemsOf(original.field("m_Modifications", 2)).map((item) => {
          const { target, propertyPath } = toModification(item);
          const reference = referenceOf(child(item, "objectReference"));
          return { target: `${nestedKey(copyId, target)}`, propertyPath, reference };
        })
      : [...leavesOf(readFields(original.parse(), 0))].map(([propertyPath, { field }]) => ({
          target: copyId,
          propertyPath,
          reference: field.reference,
        }));
  return references.flatMap(({ target, propertyPath, reference }) =>
    reference && !reference.guid && isOutside(reference.fileId) && !linksToParent.test(propertyPath)
      ? { target, propertyPath, value: "", objectReference: localReference(reference.fileId) }
      : [],
  );
}

/** The instance takes the object's place, and what referred to one of its parts refers to the instance's. */
function replaceWithInstance(
  site: EditSite,
  handle: string,
  instanceId: string,
  newIds: ReadonlyMap<string, string>,
): void {
  const { view, file, session } = site;
  const [old, made] = [objectAt(site, handle), objectAt(site, instanceId)];
  const { parent } = old;
  const oldId = writtenFileId(view, transformOf(old)) ?? "0";
  const siblings = childrenOf(view, parent).flatMap((one) => (one === old ? made : one === made ? [] : one));
  if (parent) forgetAdditions(site, parent, "m_AddedGameObjects", new Set([oldId]));
  writeChildren(site, view, parent, siblings);
  for (const fileId of newIds.keys()) file.removeDocument(fileId);

  function successorOf(fileId: string): string {
    const copyId = newIds.get(fileId);
    if (copyId === undefined) return fileId;
    const part = made.instance?.find(copyId);
    if (!part) throw needsUnity(`Something refers to an object of ${old.name} that files don't show.`);
    return localFileId(session, view, part);
  }
  for (const document of file.documents) {
    if (!mentionedIds(document).some((fileId) => newIds.has(fileId))) continue;
    file.update(document.fileId, (fields) => withReferences(fields, successorOf));
  }
}
