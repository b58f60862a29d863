/* What a file writes about the prefab instances in it: stripped documents and overrides. */
import { extensionOf } from "../../../common/asset-path.ts";
import {
  blockMap,
  child,
  gameObjectClass,
  itemsOf,
  listValue,
  type MapValue,
  type Reference,
  referenceOf,
  referenceValue,
  textOf,
  type UnityDocument,
  valueAt,
  withValueAt,
  type YamlValue,
} from "../../../formats/yaml/index.ts";
import { withOverrides } from "../../../formats/yaml/order.ts";
import type { ExpandedFile } from "../../../project/scene/expanded-file.ts";
import { Component, GameObject, type Part } from "../../../project/scene/parts.ts";
import { sourceGuidOf } from "../../../project/scene/prefab-instance.ts";
import { type Modification, toModification } from "../../../project/scene/skim.ts";
import { needsUnity } from "../../../scene/refusals.ts";
import type { EditSession } from "./session.ts";

export const nullReference = referenceValue({ fileId: "0" });

const modifications = ["m_Modification", "m_Modifications"];

/** The fileID by which other files know a part of a prefab or model. It may have no document. */
export function outerFileId(part: Part): string {
  return BigInt.asIntN(64, part.key).toString();
}

/** How an override, a removal or a stripped document names the source of an instance's part. */
export function sourceReferenceOf(part: Part): Reference {
  const guid = part.instance && sourceGuidOf(part.instance.document);
  return { fileId: part.source ? outerFileId(part.source) : part.fileId, guid };
}

const writtenIds = new WeakMap<ExpandedFile, Map<Part, string>>();

/** The fileID of the part's document in this file, stripped or not, if it has one. */
export function writtenFileId(view: ExpandedFile, part: Part): string | undefined {
  if (!part.instance) return part.fileId;
  const known =
    writtenIds.get(view) ?? new Map([...view.written].flatMap(([id, one]) => (one.instance ? [[one, id]] : [])));
  writtenIds.set(view, known);
  return known.get(part);
}

/** The fileID by which its own file refers to a part. One inside an instance gets a stripped document if it has none. */
export function localFileId(session: EditSession, view: ExpandedFile, part: Part): string {
  const written = writtenFileId(view, part);
  if (written !== undefined || !part.instance) return written ?? part.fileId;
  const { document: instance } = part.instance;
  refuseOldInstance(view.path, instance);
  const fileId =
    extensionOf(view.path) === ".prefab" ? outerFileId(part) : session.newFileId(view.path, instance.fileId);
  const script = part instanceof Component && part.script ? part.document : undefined;
  const fields = blockMap({
    m_CorrespondingSourceObject: referenceValue(sourceReferenceOf(part)),
    m_PrefabInstance: referenceValue({ fileId: instance.fileId }),
    m_PrefabAsset: nullReference,
    ...(script && {
      m_GameObject: nullReference,
      m_Enabled: "1",
      m_EditorHideFlags: "0",
      m_Script: script.field("m_Script") ?? nullReference,
      m_Name: "",
      m_EditorClassIdentifier: script.text("m_EditorClassIdentifier") ?? "",
    }),
  });
  const { classId, typeName } =
    part.document ??
    (part instanceof GameObject
      ? { classId: gameObjectClass, typeName: "GameObject" }
      : { classId: 4, typeName: "Transform" });
  session.keepingView(() => session.file(view.path).addDocument({ classId, typeName, fileId, stripped: true, fields }));
  view.written.set(fileId, part);
  writtenIds.get(view)?.set(part, fileId);
  return fileId;
}

function refuseOldInstance(path: string, { typeName }: UnityDocument): void {
  if (typeName === "Prefab") throw needsUnity(`${path} holds its prefab instances as Unity did before 2018.3.`);
}

/** What overrides are aimed at: an object of an instance's source. */
export interface OverrideTarget {
  instance: UnityDocument;
  source: Reference;
  /** A model's object may be known by several fileIDs. */
  isTarget(sourceFileId: string): boolean;
}

export function overrideTargetOf(part: Part): OverrideTarget {
  const { instance } = part;
  if (!instance) throw new Error(`The object ${part.fileId} is in no instance.`);
  return { instance: instance.document, source: sourceReferenceOf(part), isTarget: (id) => instance.find(id) === part };
}

/** An edit reads an instance's overrides several times. A change gives the instance a new document. */
const parsedOverrides = new WeakMap<UnityDocument, Modification[]>();

/** The overrides that the file has now. The view's may be out of date. */
export function overridesOf(
  session: EditSession,
  path: string,
  { instance, isTarget }: OverrideTarget,
): Modification[] {
  const document = session.file(path).document(instance.fileId);
  if (!document) return [];
  const all = parsedOverrides.get(document) ?? itemsOf(document.field("m_Modifications", 2)).map(toModification);
  parsedOverrides.set(document, all);
  return all.filter(({ target }) => isTarget(target));
}

/** A reference has an empty `value`. Without a GUID it is a fileID of the file that holds the instance. */
export interface OverrideValue {
  propertyPath: string;
  value: string;
  objectReference?: MapValue;
}

/** Changes the overrides that exist, and adds the others where Unity would. */
export function setOverrides(
  session: EditSession,
  path: string,
  target: OverrideTarget,
  values: readonly OverrideValue[],
): void {
  updateOverrides(session, path, target, (items, isOwn) => {
    const own = new Map(items.filter(isOwn).map((item) => [textOf(child(item, "propertyPath")), item]));
    const changed = new Map<YamlValue, YamlValue>();
    const added: YamlValue[] = [];
    for (const { propertyPath, value, objectReference = nullReference } of values) {
      const old = own.get(propertyPath);
      if (old) changed.set(old, withValueAt(withValueAt(old, ["value"], value), ["objectReference"], objectReference));
      else added.push(blockMap({ target: referenceValue(target.source), propertyPath, value, objectReference }));
    }
    return withOverrides(
      items.map((item) => changed.get(item) ?? item),
      added,
    );
  });
}

export function removeOverrides(
  session: EditSession,
  path: string,
  target: OverrideTarget,
  isRemoved: (propertyPath: string) => boolean,
): void {
  updateOverrides(session, path, target, (items, isOwn) =>
    items.filter((item) => !(isOwn(item) && isRemoved(textOf(child(item, "propertyPath")) ?? ""))),
  );
}

function updateOverrides(
  session: EditSession,
  path: string,
  { instance, isTarget }: OverrideTarget,
  change: (items: readonly YamlValue[], isOwn: (item: YamlValue) => boolean) => YamlValue[],
): void {
  refuseOldInstance(path, instance);
  const isOwn = (item: YamlValue): boolean => isTarget(referenceOf(child(item, "target"))?.fileId ?? "0");
  session.file(path).update(instance.fileId, (old) => {
    const items = change(itemsOf(valueAt(old, modifications)), isOwn);
    return withValueAt(old, modifications, listValue(items));
  });
}
