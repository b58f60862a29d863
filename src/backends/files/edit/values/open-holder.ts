import { ScenewardError } from "../../../../common/errors.ts";
import { updatePlainYaml } from "../../../../formats/yaml/editable-file.ts";
import {
  child,
  entriesOf,
  itemsOf,
  listValue,
  type MapValue,
  prefabInstanceClass,
  referenceValue,
  textOf,
  withValueAt,
  YamlSource,
  type YamlValue,
} from "../../../../formats/yaml/index.ts";
import { importerOf, parseMeta } from "../../../../formats/yaml/meta.ts";
import { typeOfDocument } from "../../../../project/scene/describe.ts";
import type { ExpandedFile } from "../../../../project/scene/expanded-file.ts";
import { Component, GameObject, nestedKey, type Part, targetKey } from "../../../../project/scene/parts.ts";
import { sourceGuidOf } from "../../../../project/scene/prefab-instance.ts";
import { type Modification, toModification } from "../../../../project/scene/skim.ts";
import type { TypeCatalog } from "../../../../scene/type-catalog.ts";
import { fieldNamed, readFields, type SerializedFields } from "../../inspect/fields.ts";
import { applyOverrides } from "../../inspect/overrides.ts";
import { localFileId, type OverrideTarget, overridesOf, overrideTargetOf, setOverrides } from "../instances.ts";
import type { EditSession } from "../session.ts";
import { changedOverrides } from "./changed-overrides.ts";
import { type EditedField, toYaml, unpack, writtenReference } from "./edited-field.ts";
import type { Holder } from "./holder.ts";
import { type StructShape, shapeOfClass } from "./shapes.ts";
import { shapeOfUnityClass } from "./unity-classes.ts";

function shapeOfObject(typeName: string, scriptGuid: string | undefined, types: TypeCatalog | undefined): StructShape {
  const schema = scriptGuid ? types?.ofScript(scriptGuid) : undefined;
  const own = shapeOfUnityClass(schema?.isComplete ? "MonoBehaviour" : typeName);
  if (!schema) return own;
  const declared = shapeOfClass(schema);
  return { ...declared, members: () => [...declared.members(), ...own.members()] };
}

function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

function fieldsOf(map: MapValue | undefined, level: number, shape: StructShape): SerializedFields {
  const fields = readFields(map, level);
  unpack(fields.root, shape);
  return fields;
}

/** A GameObject or component, of the file itself or inside an instance at any depth. */
export function partHolder(
  session: EditSession,
  view: ExpandedFile,
  part: Part,
  types: TypeCatalog | undefined,
  isSerialized = false,
): Holder {
  const { path } = view;
  const chain = [part];
  for (let source = part.source; source; source = source.source) chain.push(source);
  const shape = shapeOfObject(part.typeName, part instanceof Component ? part.script?.guid : undefined, types);
  const inherited = (): SerializedFields => {
    const isWritable = !part.instance && view.yaml.source.origin === "text";
    const document = isWritable ? session.file(path).document(part.fileId) : part.document;
    const fields = fieldsOf(document?.parse(), chain.length - 1, shape);
    for (const [level, link] of [...chain.entries()].slice(1).reverse()) {
      if (link.instance) applyOverrides(fields, link.instance.modificationsOf(link), level);
    }
    return fields;
  };
  const target = part.instance && overrideTargetOf(part);
  const own = once(() => (target ? overridesOf(session, path, target) : []));
  const load = (): SerializedFields => withOverrides(inherited(), own());
  const fields = once(load);

  function partOf({ target: named, reference }: EditedField): Part | undefined {
    if (named || !reference || reference.guid || reference.fileId === "0") return named;
    // A reference that is written in a source means the instance's own copy of what it names.
    let found = (chain[reference.level]?.owner?.file ?? view).find(reference.fileId);
    for (let above = reference.level - 1; above >= 0; above--) found = chain[above]?.instance?.copyOf(found);
    return found;
  }
  function writeReference(field: EditedField): MapValue {
    const isWritten = !field.target && (field.reference?.level === 0 || field.reference?.guid);
    if (isWritten) return writtenReference(field);
    const named = partOf(field);
    return referenceValue({ fileId: named?.isPresent ? localFileId(session, view, named) : "0" });
  }
  const holder: Holder = {
    path,
    typeName: part.typeName,
    part,
    shape,
    inherits: target !== undefined,
    isPartial: part.document?.source.origin === "model" || !part.document,
    isSerialized,
    get fields() {
      return fields();
    },
    partOf,
    save: () =>
      session.keepingView(() => {
        if (!target) session.file(path).update(part.fileId, (old) => mapOf(fields(), old, writeReference));
        else {
          const old = { fields: load(), inherited: inherited(), overrides: own() };
          setOverrides(session, path, target, changedOverrides(holder, old, writeReference));
        }
        if (part instanceof GameObject) showInView(part, fields());
      }),
  };
  return holder;
}

function withOverrides(fields: SerializedFields, overrides: readonly Modification[]): SerializedFields {
  applyOverrides(fields, overrides, 0);
  return fields;
}

/** The session's view is not built again after a change of values, so what it shows of them is set here. */
function showInView(object: GameObject, { root }: SerializedFields): void {
  const textAt = (name: string): string | undefined => fieldNamed(root, name)?.text;
  object.name = textAt("m_Name") ?? object.name;
  object.tag = textAt("m_TagString") ?? object.tag;
  object.layer = Number(textAt("m_Layer") ?? object.layer);
  object.active = textAt("m_IsActive") === undefined ? object.active : textAt("m_IsActive") !== "0";
}

/** An object that is no GameObject or component: a material, a setting, a ScriptableObject, or a prefab instance. */
export function documentHolder(
  session: EditSession,
  path: string,
  fileId: string,
  types: TypeCatalog | undefined,
  isSerialized = false,
): Holder {
  const file = session.file(path);
  const document = file.document(fileId);
  if (!document) throw noSuchFileId(path, fileId);
  const typeName = typeOfDocument(session.catalog, document);
  const shape = shapeOfObject(typeName, document.reference("m_Script")?.guid, types);
  const fields = fieldsOf(document.parse(), 0, shape);
  const writeReference = (field: EditedField): MapValue =>
    field.target
      ? referenceValue({ fileId: localFileId(session, session.view(path), field.target) })
      : writtenReference(field);
  const update = (): void => file.update(fileId, (old) => mapOf(fields, old, writeReference));
  return {
    ...plainHolder(session, path, typeName),
    shape,
    fields,
    isSerialized,
    // An instance's overrides can rename its objects.
    save: document.classId === prefabInstanceClass ? update : () => session.keepingView(update),
  };
}

export function importerHolder(session: EditSession, asset: string): Holder {
  const path = `${asset}.meta`;
  const bytes = session.bytesOf(path);
  const importer = importerOf(parseMeta(YamlSource.decode(path, bytes)));
  const { key = "DefaultImporter", value } = importer ?? {};
  const fields = readFields(value?.kind === "map" ? value : undefined, 0);
  const update = (old: MapValue): MapValue => withValueAt(old, [key], toYaml(fields.root, writtenReference));
  return {
    ...plainHolder(session, path, key),
    fields,
    save: () => session.write(path, updatePlainYaml(path, bytes, session.style, update)),
  };
}

/** An object of an instance whose source can't be read. Only its overrides show that it exists, and what it has. */
export function unreadPartHolder(session: EditSession, view: ExpandedFile, fileId: string): Holder {
  const { path } = view;
  const stripped = session.file(path).document(fileId);
  for (const { document } of view.instances.values()) {
    const isOwn = stripped?.localId("m_PrefabInstance") === document.fileId;
    if (stripped && !isOwn) continue;
    const key = stripped
      ? targetKey(stripped.reference("m_CorrespondingSourceObject")?.fileId ?? "0")
      : nestedKey(document.fileId, fileId);
    const isTarget = (id: string): boolean => targetKey(id) === key;
    const first = itemsOf(document.field("m_Modifications", 2))
      .map(toModification)
      .find(({ target }) => isTarget(target));
    if (!first) continue;
    const target: OverrideTarget = {
      instance: document,
      source: { fileId: first.target, guid: sourceGuidOf(document) },
      isTarget,
    };
    const overrides = overridesOf(session, path, target);
    const load = (): SerializedFields => withOverrides(readFields(undefined, 0), overrides);
    const writeReference = (field: EditedField): MapValue =>
      field.target ? referenceValue({ fileId: localFileId(session, view, field.target) }) : writtenReference(field);
    const holder: Holder = {
      ...plainHolder(session, path, stripped?.typeName ?? "Object"),
      fields: load(),
      inherits: true,
      isPartial: true,
      isSerialized: true,
      save() {
        const old = { fields: load(), inherited: readFields(undefined, 0), overrides };
        setOverrides(session, path, target, changedOverrides(holder, old, writeReference));
      },
    };
    return holder;
  }
  throw noSuchFileId(path, fileId);
}

function plainHolder(session: EditSession, path: string, typeName: string): Omit<Holder, "fields" | "save"> {
  const partOf = ({ target, reference }: EditedField): Part | undefined =>
    target ??
    (reference && !reference.guid && !path.endsWith(".meta") ? session.view(path).find(reference.fileId) : undefined);
  return {
    path,
    typeName,
    shape: shapeOfUnityClass(typeName),
    inherits: false,
    isPartial: false,
    isSerialized: false,
    partOf,
  };
}

function noSuchFileId(path: string, fileId: string): ScenewardError {
  return new ScenewardError("OBJECT_NOT_FOUND", `${path} has no object with the fileID ${fileId}.`, {
    next: "inspect shows the fileIDs of an asset's objects.",
  });
}

/** A document's fields, with the objects of its [SerializeReference] fields back in their registry at the end. */
function mapOf(
  { root, managed }: SerializedFields,
  old: MapValue,
  writeReference: (field: EditedField) => MapValue,
): MapValue {
  const entries = [...entriesOf(toYaml(root, writeReference))];
  const registry = fieldNamed(root, "references") ? undefined : child(old, "references");
  if (!registry) return { ...old, entries };
  const withData = (entry: YamlValue, id: string | undefined): YamlValue => {
    const object = managed.get(id ?? "");
    return object?.children?.length ? withValueAt(entry, ["data"], toYaml(object, writeReference)) : entry;
  };
  const listed = itemsOf(child(registry, "RefIds")).map((entry) => withData(entry, textOf(child(entry, "rid"))));
  const keyed = entriesOf(registry).map(({ key, value }) => ({
    key,
    value:
      key === "RefIds"
        ? listValue(listed)
        : withData(value, /^[\dA-F]{8}$/i.test(key) ? `${Number.parseInt(key, 16)}` : undefined),
  }));
  return { ...old, entries: [...entries, { key: "references", value: { kind: "map", flow: false, entries: keyed } }] };
}
