/* New GameObjects, transforms and prefab instances, as Unity saves them. */
import type { NewDocument } from "../../../../formats/yaml/emit.ts";
import {
  blockMap,
  child,
  flowMap,
  gameObjectClass,
  listValue,
  type MapValue,
  prefabInstanceClass,
  referenceValue,
  textOf,
  withValueAt,
  type YamlValue,
} from "../../../../formats/yaml/index.ts";
import { compareOverrides } from "../../../../formats/yaml/order.ts";
import { nullReference, type OverrideValue } from "../instances.ts";
import type { Dialect } from "./dialect.ts";
import { localReference } from "./documents.ts";

/** A component that has no fileID and no GameObject yet. */
export type ComponentBody = Pick<NewDocument, "classId" | "typeName" | "fields">;

const header = {
  m_ObjectHideFlags: "0",
  m_CorrespondingSourceObject: nullReference,
  m_PrefabInstance: nullReference,
  m_PrefabAsset: nullReference,
};

const zero = flowMap({ x: "0", y: "0", z: "0" });

export function gameObjectDocument(fileId: string, name: string, layer = 0): NewDocument {
  const fields = blockMap({
    ...header,
    serializedVersion: "6",
    m_Component: listValue([]),
    m_Layer: `${layer}`,
    m_Name: name,
    m_TagString: "Untagged",
    m_Icon: nullReference,
    m_NavMeshLayer: "0",
    m_StaticEditorFlags: "0",
    m_IsActive: "1",
  });
  return { classId: gameObjectClass, typeName: "GameObject", fileId, fields };
}

export function componentDocument(body: ComponentBody, fileId: string, ownerId: string): NewDocument {
  const start = blockMap({ ...header, m_GameObject: localReference(ownerId) });
  return { ...body, fileId, fields: { ...start, entries: [...start.entries, ...body.fields.entries] } };
}

/** It comes last among its siblings until its place is written. */
export function transformBody({ hasRootOrder, constrainsScale }: Dialect, parentId: string | undefined): ComponentBody {
  const fields = blockMap({
    ...(!hasRootOrder && { serializedVersion: "2" }),
    m_LocalRotation: flowMap({ x: "0", y: "0", z: "0", w: "1" }),
    m_LocalPosition: zero,
    m_LocalScale: flowMap({ x: "1", y: "1", z: "1" }),
    ...(constrainsScale && { m_ConstrainProportionsScale: "0" }),
    m_Children: listValue([]),
    m_Father: localReference(parentId),
    ...(hasRootOrder && { m_RootOrder: lastInOrder }),
    m_LocalEulerAnglesHint: zero,
  });
  return { classId: 4, typeName: "Transform", fields };
}

/** The RectTransform that takes the place of a Transform with these fields. */
export function rectTransformBody(transform: MapValue): ComponentBody {
  const [x = "0", y = "0", z = "0"] = ["x", "y", "z"].map((axis) => textOf(child(transform, "m_LocalPosition", axis)));
  const middle = flowMap({ x: "0.5", y: "0.5" });
  const rect = blockMap({
    m_AnchorMin: middle,
    m_AnchorMax: middle,
    m_AnchoredPosition: flowMap({ x, y }),
    m_SizeDelta: flowMap({ x: "100", y: "100" }),
    m_Pivot: middle,
  });
  const kept = withValueAt(transform, ["m_LocalPosition"], flowMap({ x: "0", y: "0", z })).entries;
  const entries = [...kept.filter(({ key }) => key !== "serializedVersion"), ...rect.entries];
  return { classId: 224, typeName: "RectTransform", fields: { ...rect, entries } };
}

export const lastInOrder = `${2 ** 31 - 1}`;

/** An override of the source's object with the fileID `target`. */
export type NewOverride = OverrideValue & { target: string };

export interface NewInstance {
  fileId: string;
  sourceGuid: string;
  parentId: string | undefined;
  overrides: readonly NewOverride[];
}

/** Every prefab and model has this fileID for the asset as a whole. */
const prefabAssetId = "100100000";

export function instanceDocument(wanted: NewInstance, { listsAdditions }: Dialect): NewDocument {
  const { fileId, sourceGuid: guid, parentId } = wanted;
  const overrides = wanted.overrides.map(({ target, propertyPath, value, objectReference = nullReference }) =>
    blockMap({ target: referenceValue({ fileId: target, guid }), propertyPath, value, objectReference }),
  );
  const none: YamlValue = listValue([]);
  const fields: MapValue = blockMap({
    m_ObjectHideFlags: "0",
    serializedVersion: "2",
    m_Modification: blockMap({
      ...(listsAdditions && { serializedVersion: "3" }),
      m_TransformParent: localReference(parentId),
      m_Modifications: listValue(overrides.toSorted(compareOverrides)),
      m_RemovedComponents: none,
      ...(listsAdditions && { m_RemovedGameObjects: none, m_AddedGameObjects: none, m_AddedComponents: none }),
    }),
    m_SourcePrefab: referenceValue({ fileId: prefabAssetId, guid }),
  });
  return { classId: prefabInstanceClass, typeName: "PrefabInstance", fileId, fields };
}

export function sceneRootsDocument(): NewDocument {
  const fields = blockMap({ m_ObjectHideFlags: "0", m_Roots: listValue([]) });
  return { classId: 1660057539, typeName: "SceneRoots", fileId: `${2n ** 63n - 1n}`, fields };
}
