/* The tree of fields that inspect reads, with what it takes to change one and to write it back. */
import {
  blockMap,
  child,
  entriesOf,
  isSameReference,
  isSameValue,
  listValue,
  type MapValue,
  referenceOf,
  referenceValue,
  textOf,
  toValue,
  withValueAt,
  type YamlValue,
} from "../../../../formats/yaml/index.ts";
import type { Part } from "../../../../project/scene/parts.ts";
import { type Field, fieldNamed, toField } from "../../inspect/fields.ts";
import { emptyValueOf, eventShape, type Member, packedBytesOf, type Shape, unknown, valueTypes } from "./shapes.ts";

export interface EditedField extends Field {
  children?: (EditedField | undefined)[];
  /** A reference to a part of the edited file. It gets its fileID, and a stripped document, when it is saved. */
  target?: Part;
  /** The edit gave its value: by naming it, or as a part of a vector or list. */
  given?: "named" | "part";
  /** An element that the edit added. */
  isNew?: boolean;
  /** No file shows its value, and what it holds is only a stand-in. */
  isAssumed?: boolean;
  /** In a list that is written as hex digits: the bytes for each element. */
  packedBytes?: number;
  /** In a list: an element that it had, which shows the form of a new one. */
  example?: EditedField;
}

export const numberPattern = /^-?((0|[1-9]\d*|(?=\.\d))(\.\d+)?(e[+-]?\d+)?|Infinity|NaN)$/;

/** The declared shape, or else what the field's own form shows. A scalar's text settles nothing. */
export function shapeOf(field: EditedField, declared: Shape = unknown): Shape {
  if (field.managedId !== undefined) return { kind: "managed" };
  if (declared.kind !== "unknown") return declared;
  if (field.isArray) return { kind: "list", element: unknown };
  if (!field.children) return unknown;
  if (fieldNamed(field, "m_PersistentCalls")) return eventShape();
  const names = field.children.map((inner) => inner?.name).join();
  const byForm: Record<string, Shape> = {
    "x,y": valueTypes.Vector2,
    "x,y,z": valueTypes.Vector3,
    "x,y,z,w": /rotation/i.test(field.name) ? valueTypes.Quaternion : valueTypes.Vector4,
    "r,g,b,a": valueTypes.Color,
  };
  // A script's own struct with such fields is written as a block.
  const isFlow = field.origin?.kind === "map" && field.origin.flow;
  const isVersioned = child(field.origin, "serializedVersion") !== undefined;
  const versioned: Record<string, Shape> = {
    "x,y,width,height": valueTypes.Rect,
    m_Bits: valueTypes.LayerMask,
    rgba: valueTypes.Color32,
  };
  if (isVersioned && fieldNamed(field, "m_Curve") && fieldNamed(field, "m_PreInfinity"))
    return valueTypes.AnimationCurve;
  const table = isFlow ? byForm : isVersioned ? versioned : {};
  return (Object.hasOwn(table, names) ? table[names] : undefined) ?? { kind: "struct", members: () => [] };
}

/** The member that Unity reads a saved key into. */
export function memberOf(shape: Shape, key: string): Member | undefined {
  const members = shape.kind === "struct" ? shape.members() : [];
  return (
    members.find(({ name }) => name === key) ??
    members.find(({ declaration }) => declaration?.formerNames.includes(key))
  );
}

/** Turns the lists that are written as hex digits into lists, wherever a script says what they hold. */
export function unpack(field: EditedField, shape: Shape): void {
  if (shape.kind === "struct") {
    for (const inner of field.children ?? []) if (inner) unpack(inner, memberOf(shape, inner.name)?.shape ?? unknown);
  }
  if (shape.kind !== "list") return;
  const { element } = shape;
  const size = packedBytesOf(element);
  if (!size) {
    if (element.kind === "struct") for (const item of field.children ?? []) if (item) unpack(item, element);
  } else if (field.text !== undefined && /^[\da-f]*$/i.test(field.text) && field.text.length % (2 * size) === 0) {
    const isSigned = element.kind === "enum" || (element.kind === "whole" && element.isSigned);
    const numbers = field.text.match(new RegExp(`.{${2 * size}}`, "g")) ?? [];
    field.children = numbers.map((digits) => {
      const number = BigInt(`0x${Buffer.from(digits, "hex").reverse().toString("hex")}`);
      return { name: "", text: `${isSigned ? BigInt.asIntN(8 * size, number) : number}` };
    });
    Object.assign(field, { text: undefined, isArray: true, packedBytes: size });
  }
}

export function newField(name: string, value: YamlValue, shape: Shape): EditedField {
  const field = toField(name, value, 0);
  unpack(field, shape);
  return field;
}

export function copyOf(field: EditedField): EditedField {
  return { ...field, given: undefined, children: field.children?.map((inner) => inner && copyOf(inner)) };
}

/** A new element for a list, with zeros, empty texts and nulls. Undefined if nothing shows what its elements are. */
export function emptyElement(list: EditedField, element: Shape): EditedField | undefined {
  const example = list.children?.find((item) => item?.origin) ?? list.example;
  const value = emptyValueOf(element);
  // The file's own elements have the fields that this version of Unity writes.
  const isOwnForm = example && element.kind === "struct" && !element.isComplete;
  if (value && !isOwnForm) return newField("", value, element);
  return example && emptied(example, element);
}

function emptied(field: EditedField, declared: Shape): EditedField | undefined {
  const { name, origin, text, children } = field;
  const shape = shapeOf(field, declared);
  if (shape.kind === "managed") return undefined;
  if (field.isArray) return { ...field, children: [], example: children?.[0] ?? field.example };
  if (field.reference) return { name, reference: { fileId: "0", level: 0 } };
  if (!children) return { name, origin, text: shape.kind !== "text" && numberPattern.test(text ?? "") ? "0" : "" };
  const inner = children.flatMap((one) => (one && emptied(one, memberOf(shape, one.name)?.shape ?? unknown)) ?? []);
  return inner.length === children.length ? { name, origin, children: inner } : undefined;
}

/** Gives a field that overrides have only partly shown the rest of its form. */
export function fillIn(field: EditedField, form: EditedField): void {
  if (field.origin) return;
  field.origin = form.origin;
  if (form.reference && field.text === "") Object.assign(field, { text: undefined, reference: form.reference });
  if (field.isArray || form.isArray) {
    Object.assign(field, { packedBytes: form.packedBytes, example: form.example });
    return;
  }
  if (!form.children || !field.children) return;
  const shown = field.children;
  const inForm = form.children.flatMap((inner) => {
    const own = inner && shown.find((one) => one?.name === inner.name);
    if (own && inner) fillIn(own, inner);
    return own ?? inner ?? [];
  });
  field.children = [...inForm, ...shown.filter((one) => one && !inForm.includes(one))];
}

export type ReferenceWriter = (field: EditedField) => MapValue;

export function writtenReference({ reference, origin }: EditedField): MapValue {
  const isSame = isSameReference(referenceOf(origin), reference);
  return isSame && origin?.kind === "map" ? origin : referenceValue(reference ?? { fileId: "0" });
}

/** The field as YAML. What has not changed is the node that it was read from. */
export function toYaml(field: EditedField, writeReference: ReferenceWriter): YamlValue {
  const value = rebuilt(field, writeReference);
  return field.origin && isSameValue(value, field.origin) ? field.origin : value;
}

function rebuilt(field: EditedField, writeReference: ReferenceWriter): YamlValue {
  const { origin, children, packedBytes, managedId } = field;
  if (field.reference) return writeReference(field);
  if (managedId !== undefined) return blockMap({ [entriesOf(origin)[0]?.key ?? "rid"]: managedId });
  if (!children) return toValue(field.text ?? "");
  if (packedBytes) return toValue(children.map((item) => packed(item?.text ?? "0", packedBytes)).join(""));
  const entries = children.flatMap((inner) => (inner ? { key: inner.name, value: toYaml(inner, writeReference) } : []));
  if (field.isArray) {
    if (origin?.kind !== "map" || (origin.entries.length === 0 && entries.length > 0))
      return listValue(entries.map(({ value }) => value));
    // An empty map, or one from before Unity 5.5, which has a `data` key for each pair.
    return { ...origin, entries: entries.map(({ value }) => ({ key: "data", value })) };
  }
  const [only] = entries;
  const isOldPair = origin && only && entries.length === 1 && only.key !== "first" && child(origin, "first");
  if (isOldPair) return withValueAt(origin, ["second"], only.value);
  const version = entriesOf(origin).findIndex(({ key }) => key === "serializedVersion");
  const isShown = entries.some(({ key }) => key === "serializedVersion");
  if (version >= 0 && !isShown)
    entries.splice(version, 0, {
      key: "serializedVersion",
      value: toValue(textOf(child(origin, "serializedVersion")) ?? ""),
    });
  return { kind: "map", flow: origin?.kind === "map" && origin.flow, entries };
}

function packed(number: string, bytes: number): string {
  const digits = BigInt.asUintN(8 * bytes, BigInt(number)).toString(16);
  return Buffer.from(digits.padStart(2 * bytes, "0"), "hex")
    .reverse()
    .toString("hex");
}

export function isPartlyAssumed({ isAssumed, children, isArray }: EditedField): boolean {
  if (!children || isArray) return isAssumed === true;
  return children.some((inner) => inner && isPartlyAssumed(inner));
}
