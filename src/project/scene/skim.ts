/*
 * The few fields that a hierarchy needs. One regex takes them from a document in the form that Unity writes; any other
 * form goes to the parser. bench/fast-paths.bench.ts shows the gain, and test/assets/fast-paths.test.ts holds the
 * two equal.
 */
import { child, referenceOf, textOf, type UnityDocument, type YamlNode } from "../../formats/yaml/index.ts";

export interface GameObjectFields {
  components: string[];
  layer: number;
  name: string;
  tag: string;
  active: boolean;
}

export interface TransformFields {
  children: string[];
  father: string | undefined;
  rootOrder: number | undefined;
}

export interface Modification {
  target: string;
  propertyPath: string;
  value: string;
  objectReference?: YamlNode;
}

const usualModification =
  /- target: \{fileID: (-?\d{1,20}),[^}]{0,99}\}\n {6}propertyPath: (\w+)\n {6}value: (\w(?:.*\S)?)\n {6}objectRef/y;
const usualGameObject =
  /\n {2}m_Component:((?:\n {2}- \w+: \{fileID: -?\d{1,20}\}){1,1000})\n {2}m_Layer: (\d+)\n {2}m_Name: (\w(?:.*\S)?)\n {2}m_TagString: (\w+)\n(?: {2}\w.*\n){0,9}? {2}m_IsActive: ([01])\n/;
const usualTransform =
  /\n {2}m_Children:( \[\]|(?:\n {2}- \{fileID: -?\d{1,20}\}){1,10000})\n {2}m_Father: \{fileID: (-?\d{1,20})\}\n(?: {2}m_RootOrder: (-?\d+)\n)?(?= {2}m_LocalEuler)/;

export function gameObjectFields(document: UnityDocument): GameObjectFields {
  const usual = usualGameObject.exec(document.body);
  if (!usual) return parseGameObjectFields(document);
  return {
    components: fileIdsIn(usual[1] ?? ""),
    layer: Number(usual[2]),
    name: usual[3] ?? "",
    // The literal is one shared string, where each match would be a new one.
    tag: usual[4] === "Untagged" ? "Untagged" : (usual[4] ?? ""),
    active: usual[5] === "1",
  };
}

export function parseGameObjectFields(document: UnityDocument): GameObjectFields {
  return {
    components: document.localIds("m_Component"),
    layer: Number(document.text("m_Layer")) || 0,
    name: document.text("m_Name") ?? "",
    tag: document.text("m_TagString") ?? "Untagged",
    active: document.text("m_IsActive") !== "0",
  };
}

export function transformFields(document: UnityDocument): TransformFields {
  const usual = usualTransform.exec(document.body);
  if (!usual) return parseTransformFields(document);
  const father = usual[2] === "0" ? undefined : usual[2];
  return { children: fileIdsIn(usual[1] ?? ""), father, rootOrder: usual[3] ? Number(usual[3]) : undefined };
}

export function parseTransformFields(document: UnityDocument): TransformFields {
  const rootOrder = document.text("m_RootOrder");
  return {
    children: document.localIds("m_Children"),
    father: document.localId("m_Father"),
    rootOrder: rootOrder ? Number(rootOrder) : undefined,
  };
}

/** Those overrides of a prefab instance in which the global regex matches. Their objectReference may be left out. */
export function modificationsMatching(document: UnityDocument, pattern: RegExp): Modification[] {
  const { body } = document;
  const modifications: Modification[] = [];
  pattern.lastIndex = 0;
  while (pattern.test(body)) {
    const dash = body.lastIndexOf("- target:", pattern.lastIndex - 1);
    if (dash < 0) break;
    usualModification.lastIndex = dash;
    const usual = usualModification.exec(body);
    if (usual) modifications.push({ target: usual[1] ?? "", propertyPath: usual[2] ?? "", value: usual[3] ?? "" });
    else modifications.push(toModification(document.itemAt(dash)));
  }
  return modifications;
}

export function toModification(item: YamlNode): Modification {
  return {
    target: referenceOf(child(item, "target"))?.fileId ?? "0",
    propertyPath: textOf(child(item, "propertyPath")) ?? "",
    value: textOf(child(item, "value")) ?? "",
    objectReference: child(item, "objectReference"),
  };
}

function fileIdsIn(list: string): string[] {
  const fileIds: string[] = [];
  for (let open = list.indexOf("{"); open >= 0; open = list.indexOf("{", open + 1)) {
    fileIds.push(list.slice(open + "{fileID: ".length, list.indexOf("}", open)));
  }
  return fileIds;
}
