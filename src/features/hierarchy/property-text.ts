import { quote, showName, showPath } from "../../common/show-name.ts";
import { clip } from "../../common/text-budget.ts";
import type { InspectedObject, ObjectReference, Property } from "../../scene/inspection.ts";
import { withShortListeners } from "./listeners.ts";

const lineWidth = 160;

export function objectHeading({ type, name, fileId, added, cut }: InspectedObject): string {
  const marks = [
    fileId && `fileId ${fileId}`,
    added && "added to the prefab",
    cut && "not read in full: ask for it by component",
  ].filter(Boolean);
  return `${showName(type)}${name ? ` ${quote(clip(name, 100))}` : ""}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;
}

/** On one line if that is short enough, else one line for each child. */
export function propertyLines(given: Property, indent: string): string {
  const property = withShortListeners(given, flowOf);
  const { children = [], childCount = 0 } = property;
  const start = `${indent}${keyOf(property)}`;
  const flow = flowOf(property);
  if (children.length === 0 || property.display !== undefined || flow.length <= lineWidth) return `${start} ${flow}`;
  const lines = children.map((inner) => propertyLines(inner, `${indent}  `));
  if (childCount > children.length) lines.push(`${indent}  ${elision(property)}`);
  return [`${start}${property.label ? ` ${labelOf(property)}` : ""}`, ...lines].join("\n");
}

function keyOf({ name, overridden }: Property): string {
  return `${showName(name, 200)}${overridden ? "*" : ""}:`;
}

function labelOf({ label = "" }: Property): string {
  return `(${showName(label.replace(/^(\w+\.)+/, ""))})`;
}

function elision({ children = [], childCount = 0 }: Property): string {
  return `…${childCount - children.length} more`;
}

function flowOf(given: Property): string {
  const property = withShortListeners(given, flowOf);
  const { value, length, reference, children, childCount = 0, isArray, label } = property;
  if (property.display !== undefined) return property.display;
  if (reference) return referenceText(reference);
  if (value === null) return "null";
  if (value !== undefined) {
    const isPlain = /^[\w.+-]+( [\w.()+-]+)*$/.test(value) && value !== "null";
    const cut = length === undefined ? "" : `…${length - value.length} more characters`;
    return `${isPlain ? value : quote(value)}${cut}${label ? ` ${labelOf(property)}` : ""}`;
  }
  if (!children) return "?";
  const parts = children.map((inner) => {
    const bare = isArray && !inner.overridden && children[0]?.name === "0";
    return bare ? flowOf(inner) : `${keyOf(inner)} ${flowOf(inner)}`;
  });
  if (childCount > children.length) parts.push(elision(property));
  return `${label ? `${labelOf(property)} ` : ""}${isArray ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`}`;
}

function referenceText({ missing, name, type, asset, guid, fileId, id, path, inside }: ObjectReference): string {
  const kind = type && type !== "GameObject" ? showName(type) : undefined;
  if (missing) return `missing${asset ? ` from ${showPath(asset)}` : guid ? ` (guid ${guid})` : ""}`;
  if (id) {
    const object = path === undefined ? "this object" : `${showPath(path, 120)} #${id}`;
    return `${kind ? `${kind} ` : ""}${inside ? "inside " : kind ? "on " : ""}${object}`;
  }
  if (!asset && guid && name) return `${showName(name)} (one of Unity's scripts)`;
  if (!asset)
    return guid
      ? `not on disk, perhaps in an absent package (guid ${guid})`
      : `${kind ?? "object"} ${quote(clip(name ?? "", 100))}`;
  const isMain = name !== undefined && asset.replace(/^.*\/|\.[^./]*$/gs, "") === name;
  const isBuiltIn = guid?.startsWith("0000000000000000");
  const file = isBuiltIn ? "built-in" : showPath(asset);
  if (isMain && !(kind && /\.(?:prefab|fbx)$/i.test(asset))) return file;
  const inner = [isBuiltIn ? undefined : kind, name ? quote(clip(name, 100)) : `fileId ${fileId}`].filter(Boolean);
  return `${file} (${inner.join(" ")})`;
}
