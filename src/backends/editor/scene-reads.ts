import type * as wire from "../../generated/sceneward/v1/inspect_pb.ts";
import type { ListScenesReply } from "../../generated/sceneward/v1/scene_pb.ts";
import { bookkeeping, type InspectedObject, type Inspection, type Property } from "../../scene/inspection.ts";
import { missingScript, type SceneListing } from "../../scene/scene-listing.ts";

export function toListings({ scenes, componentTypes }: ListScenesReply): SceneListing[] {
  return scenes.map(({ path, name, dirty, objects }) => ({
    path,
    name: name || "Untitled",
    dirty,
    warnings: [],
    objects: objects.map(({ id, name, depth, active, tag, layer, components, prefab, selected }) => ({
      id,
      name,
      depth,
      active,
      tag,
      layer,
      components: components.map((index) => componentTypes[index]?.name || missingScript),
      prefab: prefab || undefined,
      selected,
    })),
  }));
}

export function toInspection(reply: wire.InspectReply, propertyPath: string | undefined): Inspection {
  const toObject = ({ type, name, added, properties, propertyCount }: wire.InspectedObject): InspectedObject => ({
    type: type || missingScript,
    // Every component has the name of its GameObject.
    name: reply.id ? undefined : name || undefined,
    added: added || undefined,
    properties: properties
      .filter((property) => propertyPath || !bookkeeping.has(property.name))
      .map((property) => toProperty(property, propertyPath ?? property.name)),
    cut: (!propertyPath && properties.length < propertyCount) || undefined,
  });
  const { file, id, hierarchyPath, prefab, objects } = reply;
  const gameObject = id ? { id, path: hierarchyPath, prefab: prefab || undefined } : {};
  return { file, ...gameObject, objects: objects.map(toObject) };
}

function toProperty({ value, isArray, children, childCount, ...rest }: wire.Property, name: string): Property {
  const property: Property = { name };
  if (value.case === "reference") {
    const { missing, name, type, assetPath, guid, fileId, id, hierarchyPath } = value.value;
    const place = id ? { id, path: hierarchyPath } : {};
    const asset =
      guid || assetPath ? { asset: assetPath || undefined, guid: guid || undefined, fileId: `${fileId}` } : {};
    property.reference = {
      missing: missing || undefined,
      name: name || undefined,
      type: type || undefined,
      ...place,
      ...asset,
    };
  } else if (value.case) {
    property.value = value.value;
    if (rest.textLength > value.value.length) property.length = rest.textLength;
  } else if (isArray || childCount > 0 || rest.label) {
    if (isArray) property.isArray = true;
    property.childCount = childCount;
    property.children = children.map((inner, index) => toProperty(inner, isArray ? String(index) : inner.name));
  } else property.value = null;
  if (rest.overridden) property.overridden = true;
  if (rest.label) property.label = rest.label;
  return property;
}
