import { extensionOf } from "../../../../common/asset-path.ts";
import { isModel } from "../../../../project/asset-types.ts";
import type { GameObject, Part } from "../../../../project/scene/parts.ts";
import { isFbx } from "../../../../project/scene/read-asset.ts";
import { unreadModel } from "../../../../project/scene/unread-model.ts";
import { needsUnity, Refusal } from "../../../../scene/refusals.ts";
import { outerFileId } from "../instances.ts";
import type { EditSession } from "../session.ts";
import type { Dialect } from "./dialect.ts";
import { lastInOrder, type NewOverride } from "./new-documents.ts";
import { transformValues } from "./pose.ts";
import { transformOf } from "./siblings.ts";

/** A prefab or model, as a new instance of it needs to know it. */
export interface InstanceSource {
  guid: string;
  gameObjectId: string;
  transformId: string;
  /** Undefined for a model that can't be read. */
  root?: GameObject;
}

export function instanceSource(session: EditSession, path: string): InstanceSource {
  const { catalog } = session;
  const isPrefab = extensionOf(path) === ".prefab";
  if (!catalog.fileOf(path) || !(isPrefab || isModel(path) || /\.gl(b|tf)$/i.test(path))) {
    throw new Refusal("ASSET_NOT_FOUND", "NO_SUCH_ASSET", { kind: "prefab", path });
  }
  const guid = catalog.guidOf(path);
  if (!guid) throw needsUnity(`${path} has no .meta yet, so nothing can refer to it.`);
  if (isPrefab || isFbx(path)) {
    const [root] = session.view(path).objects;
    if (!root || (root.unreadable && root.unreadable !== "model")) {
      throw needsUnity(`The root of ${path} can't be read (${root?.unreadable ?? "it has no GameObject"}).`);
    }
    return { guid, root, gameObjectId: outerFileId(root), transformId: outerFileId(transformOf(root)) };
  }
  // A package imports glTF, and gives its objects other fileIDs than Unity's own importer does.
  const ids = /\.gl(b|tf)$/i.test(path) ? undefined : unreadModel(catalog, path).root;
  if (!ids) throw needsUnity(`Only importing ${path} tells the fileID of its root.`);
  return { guid, gameObjectId: ids.gameObject, transformId: ids.transform };
}

/** Whether the source is this prefab, or holds an instance of it at any depth. */
export function containsPrefab(session: EditSession, { root }: InstanceSource, prefab: string): boolean {
  const comesFromIt = (part: Part | undefined): boolean =>
    part !== undefined && (part.owner?.file.path === prefab || comesFromIt(part.source));
  return root !== undefined && session.view(root.file.path).objects.some(comesFromIt);
}

const placement = { m_LocalPosition: "xyz", m_LocalRotation: "wxyz", m_LocalEulerAnglesHint: "xyz" };
const rectPlacement = ["m_Pivot", "m_AnchorMax", "m_AnchorMin", "m_SizeDelta", "m_AnchoredPosition"];

/** Unity overrides the name and place of every instance's root, even where they are the source's. */
export function rootOverrides(
  session: EditSession,
  { root, gameObjectId, transformId }: InstanceSource,
  name: string,
  { hasRootOrder }: Dialect,
): NewOverride[] {
  const valueAt = root && transformValues(session, root);
  const paths = [
    ...Object.entries(placement).flatMap(([field, axes]) => [...axes].map((axis) => `${field}.${axis}`)),
    ...rectPlacement.flatMap((field) => [`${field}.x`, `${field}.y`]),
  ];
  return [
    { target: gameObjectId, propertyPath: "m_Name", value: name },
    ...(hasRootOrder ? [{ target: transformId, propertyPath: "m_RootOrder", value: lastInOrder }] : []),
    ...paths.flatMap((propertyPath) => {
      const value = valueAt?.(propertyPath);
      return value === undefined ? [] : { target: transformId, propertyPath, value };
    }),
  ];
}
