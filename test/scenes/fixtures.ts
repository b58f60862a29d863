import { createHash } from "node:crypto";

export const guidOf = (path) => createHash("md5").update(path).digest("hex");

export const unityYaml = (...documents) => `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n${documents.join("")}`;

/** A file and its `.meta`, for `makeProject`. */
export function asset(path, content = "", meta = "") {
  return { [path]: content, [`${path}.meta`]: `fileFormatVersion: 2\nguid: ${guidOf(path)}\n${meta}` };
}

export const yamlAsset = (path, ...documents) => asset(path, unityYaml(...documents));

export const local = (fileId) => `{fileID: ${fileId}}`;
export const external = (path, fileId) => `{fileID: ${fileId}, guid: ${guidOf(path)}, type: 3}`;

/** The fileID, in a prefab, of a part of an instance in it. */
export const nested = (instance, fileId) => (BigInt(instance) ^ BigInt(fileId)) & 0x7fffffffffffffffn;

const list = (items, indent) => (items.length === 0 ? " []" : items.map((item) => `\n${indent}- ${item}`).join(""));

/** A GameObject with the fileID `id`, and its Transform with the next one. `name` is YAML. */
export function gameObject(id, name, options = {}) {
  const { parent = 0, children = [], components = [], active = 1, tag = "Untagged", layer = 0, rootOrder } = options;
  const transform = BigInt(id) + 1n;
  const listed = [transform, ...components].map((component) => `component: ${local(component)}`);
  return `--- !u!1 &${id}
GameObject:
  m_ObjectHideFlags: 0
  m_CorrespondingSourceObject: {fileID: 0}
  m_PrefabInstance: {fileID: 0}
  m_PrefabAsset: {fileID: 0}
  serializedVersion: 6
  m_Component:${list(listed, "  ")}
  m_Layer: ${layer}
  m_Name: ${name}
  m_TagString: ${tag}
  m_Icon: {fileID: 0}
  m_NavMeshLayer: 0
  m_StaticEditorFlags: 0
  m_IsActive: ${active}
--- !u!${options.rect ? 224 : 4} &${transform}
${options.rect ? "RectTransform" : "Transform"}:
  m_ObjectHideFlags: 0
  m_CorrespondingSourceObject: {fileID: 0}
  m_PrefabInstance: {fileID: 0}
  m_PrefabAsset: {fileID: 0}
  m_GameObject: ${local(id)}
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Children:${list(children.map(local), "  ")}
  m_Father: ${local(parent)}
${rootOrder === undefined ? "" : `  m_RootOrder: ${rootOrder}\n`}  m_LocalEulerAnglesHint: {x: 0, y: 0, z: 0}
`;
}

const indented = (fields) => fields.map((field) => `  ${field}\n`).join("");
const classIds = {
  GameObject: 1,
  Transform: 4,
  Material: 21,
  BoxCollider: 65,
  Light: 108,
  MonoBehaviour: 114,
  MeshRenderer: 23,
  MeshFilter: 33,
};

export const document = (type, id, ...fields) => `--- !u!${classIds[type]} &${id}\n${type}:\n${indented(fields)}`;

export const component = (type, id, owner, ...fields) => document(type, id, `m_GameObject: ${local(owner)}`, ...fields);

export const behaviour = (script, id, owner, ...fields) =>
  component("MonoBehaviour", id, owner, `m_Script: ${external(script, 11500000)}`, ...fields);

/** Each of `overrides` is [target, propertyPath, value, objectReference]; each addition [target, index, fileID]. */
export function instance(id, source, options = {}) {
  const {
    parent = 0,
    overrides = [],
    removedComponents = [],
    removed = [],
    added = [],
    addedComponents = [],
  } = options;
  const inSource = (fileId) => (fileId === 0 ? local(0) : external(source, fileId));
  const override = ([target, path, value, reference = local(0)]) =>
    `target: ${inSource(target)}\n      propertyPath: ${path}\n      value: ${value}\n      objectReference: ${reference}`;
  const addition = ([target, index, fileId]) =>
    `targetCorrespondingSourceObject: ${inSource(target)}\n      insertIndex: ${index}\n      addedObject: ${local(fileId)}`;
  return `--- !u!1001 &${id}
PrefabInstance:
  m_ObjectHideFlags: 0
  serializedVersion: 2
  m_Modification:
    serializedVersion: 3
    m_TransformParent: ${local(parent)}
    m_Modifications:${list(overrides.map(override), "    ")}
    m_RemovedComponents:${list(removedComponents.map(inSource), "    ")}
    m_RemovedGameObjects:${list(removed.map(inSource), "    ")}
    m_AddedGameObjects:${list(added.map(addition), "    ")}
    m_AddedComponents:${list(addedComponents.map(addition), "    ")}
  m_SourcePrefab: ${external(source, 100100000)}
`;
}

export const stripped = (type, id, instanceId, source, fileId) => `--- !u!${classIds[type]} &${id} stripped
${type}:
  m_CorrespondingSourceObject: ${external(source, fileId)}
  m_PrefabInstance: ${local(instanceId)}
  m_PrefabAsset: {fileID: 0}
`;

export const sceneRoots = (...fileIds) =>
  `--- !u!1660057539 &9223372036854775807\nSceneRoots:\n  m_ObjectHideFlags: 0\n  m_Roots:${list(fileIds.map(local), "  ")}\n`;

/** `count` objects. The first `roots` are roots, and the rest fill each parent in turn with `breadth` children. */
export function largeScene(count, { roots, breadth, components = [["BoxCollider", "m_Enabled: 1"]] }) {
  const idOf = (index) => 1000 + 10 * index;
  const documents = [];
  for (let index = 0; index < count; index++) {
    const first = roots + index * breadth;
    const length = Math.max(0, Math.min(breadth, count - first));
    documents.push(
      gameObject(idOf(index), `Rock ${index}`, {
        parent: index < roots ? 0 : idOf(Math.floor((index - roots) / breadth)) + 1,
        children: Array.from({ length }, (_, at) => idOf(first + at) + 1),
        components: components.map((_, at) => idOf(index) + 2 + at),
      }),
      ...components.map(([type, ...fields], at) => component(type, idOf(index) + 2 + at, idOf(index), ...fields)),
    );
  }
  return unityYaml(documents.join(""));
}

/** An outline's nodes as indented names. */
export const tree = ({ nodes }) => nodes.map(({ name, depth }) => " ".repeat(depth) + name);
