import { clip } from "../../common/text-budget.ts";
import {
  child,
  gameObjectClass,
  itemsOf,
  textOf,
  type UnityDocument,
  type YamlNode,
} from "../../formats/yaml/index.ts";
import { fieldsOf, isInstance, localIdOf, overrideOf, type Version } from "./version.ts";

const longestValue = 400;

/** A merge sees one file, so an instance has the name that it overrides, and a script the class that it records. */
export function objectName(version: Version, document: UnityDocument): string {
  const objects = [...version.ownersFrom(document)].filter(isNamedInHierarchy);
  if (objects.length === 0) return document.text("m_Name") || document.typeName;
  return objects.reverse().map(ownName).join("/");
}

export function componentName(document: UnityDocument): string | undefined {
  if (document.classId === gameObjectClass || !document.localId("m_GameObject")) return undefined;
  return document.text("m_EditorClassIdentifier")?.split(/[:.]/).at(-1) || document.typeName;
}

/** Such as `Door/Handle (BoxCollider)`. */
export function fullName(version: Version, fileId: string): string {
  const document = version.get(fileId);
  if (!document) return `fileID ${fileId}`;
  const part = document.stripped ? `${document.typeName} in the prefab` : componentName(document);
  return objectName(version, document) + (part ? ` (${part})` : "");
}

/** On one line, with references into the file by name. */
export function valueText(version: Version, node: YamlNode): string {
  if (overrideOf(node)) return valueText(version, overriddenValue(node) ?? node);
  return clip(flowText(version, node), longestValue);
}

/** An override has two places for its value, and uses one. */
export function overriddenValue(override: YamlNode): YamlNode | undefined {
  const reference = child(override, "objectReference");
  const isNull = (textOf(child(reference, "fileID")) ?? "0") === "0";
  return isNull ? child(override, "value") : reference;
}

function flowText(version: Version, node: YamlNode): string {
  if (node.kind === "scalar") return node.text;
  if (node.kind === "list") return `[${node.items.map((item) => flowText(version, item)).join(", ")}]`;
  const text = `{${node.entries.map(({ key, value }) => `${key}: ${flowText(version, value)}`).join(", ")}}`;
  const fileId = localIdOf(node);
  return fileId && version.has(fileId) ? `${fullName(version, fileId)} ${text}` : text;
}

function isNamedInHierarchy(document: UnityDocument): boolean {
  return !document.stripped && (document.classId === gameObjectClass || isInstance(document));
}

function ownName(document: UnityDocument): string {
  if (!isInstance(document)) return document.text("m_Name") ?? "";
  const name = itemsOf(child(fieldsOf(document), "m_Modification", "m_Modifications")).find(
    (item) => overrideOf(item)?.path === "m_Name",
  );
  return textOf(child(name, "value")) ?? "PrefabInstance";
}
