import type { ScenewardError } from "../../common/errors.ts";
import { type Failure, FailureReason } from "../../generated/sceneward/v1/common_pb.ts";
import type * as wire from "../../generated/sceneward/v1/inspect_pb.ts";
import type { EditResult } from "../../generated/sceneward/v1/objects_pb.ts";
import type { ListedOverride } from "../../generated/sceneward/v1/prefabs_pb.ts";
import type { ListScenesReply } from "../../generated/sceneward/v1/scene_pb.ts";
import type { EditorFailure } from "../../link/failure.ts";
import { bookkeeping, type InspectedObject, type Inspection, type Property } from "../../scene/inspection.ts";
import { propertyJson, type TypedProperty } from "../../scene/property-json.ts";
import { isRefusalReason, Refusal, sentenceOf } from "../../scene/refusals.ts";
import type { EditFacts, Override } from "../../scene/scene-edit.ts";
import { missingScript, type SceneListing, untitledScene } from "../../scene/scene-listing.ts";

/** A failure whose reason has a sentence gets it here. Any other keeps the Editor's own message. */
export function worded(failure: EditorFailure): ScenewardError {
  const reason = FailureReason[failure.reason] ?? "";
  return isRefusalReason(reason)
    ? new Refusal(failure.code, reason, failure.fields, { candidates: failure.candidates })
    : failure;
}

export function toWarnings(warnings: readonly Failure[]): string[] {
  const sentences = warnings.map(({ reason, fields, message }) => {
    const name = FailureReason[reason] ?? "";
    return isRefusalReason(name) ? sentenceOf(name, fields) : message;
  });
  return [...new Set(sentences)];
}

export function toFacts(result: EditResult): EditFacts {
  // Unity's floats have seven digits; the rest is noise from widening them.
  const rounded = (parts: number[]): number[] => parts.map((part) => Number(part.toPrecision(7)) + 0);
  return {
    ...result,
    position: rounded(result.position),
    rotation: rounded(result.rotation),
    scale: rounded(result.scale),
    values: result.values.map(({ key, before, after }) => ({
      key,
      before: before && toJson(before),
      after: toJson(after),
    })),
    overrides: result.overrides.map(toOverride),
    warnings: toWarnings(result.warnings),
  };
}

export function toOverride({ kind, target, property, value, prefabValue }: ListedOverride): Override {
  return property
    ? { kind, target, property, value: toJson(value), prefabValue: toJson(prefabValue) }
    : { kind, target };
}

/** By the numbers of PropertyForm. */
const forms = ["integer", "flag", "float", "layerMask", "tuple", "pair"] as const;

function toJson(whole: wire.Property | undefined): unknown {
  const typed = ({ value, form, children, ...rest }: wire.Property): TypedProperty => {
    const { name, childCount, label } = rest;
    if (value.case === "reference") return { name, form: "text", value: value.value.address || null };
    const own = { name, form: value.case === "text" ? "text" : forms[form], label: label || undefined } as const;
    if (value.case) return { ...own, value: value.value };
    if (!rest.isArray && childCount === 0 && !label) return { ...own, value: null };
    return { ...own, isArray: rest.isArray || undefined, childCount, children: children.map(typed) };
  };
  return propertyJson(whole && typed(whole));
}

export function toListings({ scenes, componentTypes, componentLineages }: ListScenesReply): SceneListing[] {
  const lineages = componentLineages.map((names) => names.split(" "));
  return scenes.map(({ path, name, dirty, objects }) => ({
    path,
    name: name || untitledScene,
    dirty,
    warnings: [],
    objects: objects.map(({ id, name, depth, active, tag, layer, components, prefab, selected }) => ({
      id,
      name,
      depth,
      active,
      tag,
      layer,
      components: components.map((index) => componentTypes[index] || missingScript),
      lineages: components.map((index) => lineages[index] ?? []),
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
    if (value.case !== "text" && forms[rest.form] === "flag") property.display = String(value.value === "1");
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
