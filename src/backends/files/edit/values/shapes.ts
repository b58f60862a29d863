/* What a field may hold. A script's declaration says so, or the table of Unity's classes, or else only its text. */

import { formatDouble, formatFloat } from "../../../../formats/yaml/floats.ts";
import {
  blockMap,
  flowMap,
  listValue,
  referenceValue,
  toValue,
  type YamlValue,
} from "../../../../formats/yaml/index.ts";
import type { EnumMember, FieldSchema, FieldType, NamedType, TypeSchema } from "../../../../scene/type-catalog.ts";

export interface WholeShape {
  kind: "whole";
  bytes: number;
  isSigned: boolean;
}

export interface Member {
  name: string;
  shape: Shape;
  declaration?: FieldSchema;
}

export interface StructShape {
  kind: "struct";
  members(): readonly Member[];
  /** Unity's value type, such as "Vector3", if it can be given as a list of its numbers. */
  tuple?: string;
  /** It has no members but these. */
  isComplete?: boolean;
  /** For a UnityEvent: what it passes to its listeners. */
  passes?: readonly NamedType[];
  /** As Unity writes one whose numbers are all zero, where that is not simply its members. */
  empty?: YamlValue;
}

export type Shape =
  | { kind: "flag" | "float" | "double" | "text" | "char" | "managed" | "unknown" }
  | WholeShape
  | { kind: "enum"; members: readonly EnumMember[] }
  | { kind: "reference"; type: string }
  | { kind: "list"; element: Shape }
  | StructShape;

export const unknown: Shape = { kind: "unknown" };
export const float: Shape = { kind: "float" };
export const flag: Shape = { kind: "flag" };
export const text: Shape = { kind: "text" };
export const int = whole(4, true);
export const uint = whole(4, false);

function whole(bytes: number, isSigned: boolean): WholeShape {
  return { kind: "whole", bytes, isSigned };
}

export function struct(members: Readonly<Record<string, Shape>>, more: Partial<StructShape> = {}): StructShape {
  const list = Object.entries(members).map(([name, shape]) => ({ name, shape }));
  return { kind: "struct", members: () => list, isComplete: true, ...more };
}

function tuple(
  name: string,
  parts: string,
  shape: Shape,
  written: (parts: Record<string, string>) => YamlValue = flowMap,
): StructShape {
  const each = <Value>(value: Value): Record<string, Value> =>
    Object.fromEntries(parts.split(" ").map((part) => [part, value]));
  return struct(each(shape), { tuple: name, empty: written(each("0")) });
}

const versioned = (parts: Record<string, string>): YamlValue => blockMap({ serializedVersion: "2", ...parts });
const vector3 = tuple("Vector3", "x y z", float);
const keyframe = struct({
  time: float,
  value: float,
  inSlope: float,
  outSlope: float,
  tangentMode: int,
  weightedMode: int,
  inWeight: float,
  outWeight: float,
});
keyframe.empty = blockMap({
  serializedVersion: "3",
  ...Object.fromEntries(keyframe.members().map(({ name }) => [name, "0"])),
});

export const valueTypes = {
  Vector2: tuple("Vector2", "x y", float),
  Vector3: vector3,
  Vector4: tuple("Vector4", "x y z w", float),
  Vector2Int: tuple("Vector2Int", "x y", int),
  Vector3Int: tuple("Vector3Int", "x y z", int),
  Quaternion: tuple("Quaternion", "x y z w", float),
  Color: tuple("Color", "r g b a", float),
  Color32: struct({ rgba: uint }, { empty: versioned({ rgba: "0" }) }),
  Rect: tuple("Rect", "x y width height", float, versioned),
  Bounds: struct({ m_Center: vector3, m_Extent: vector3 }, { tuple: "Bounds" }),
  LayerMask: struct({ m_Bits: uint }, { empty: versioned({ m_Bits: "0" }) }),
  AnimationCurve: struct(
    { m_Curve: { kind: "list", element: keyframe }, m_PreInfinity: int, m_PostInfinity: int, m_RotationOrder: int },
    {
      empty: blockMap({
        serializedVersion: "2",
        m_Curve: listValue([]),
        m_PreInfinity: "2",
        m_PostInfinity: "2",
        m_RotationOrder: "4",
      }),
    },
  ),
} satisfies Record<string, StructShape>;

const anyObject: Shape = { kind: "reference", type: "Object" };
const listener = struct({
  m_Target: anyObject,
  m_TargetAssemblyTypeName: text,
  m_MethodName: text,
  m_Mode: int,
  m_Arguments: struct({
    m_ObjectArgument: anyObject,
    m_ObjectArgumentAssemblyTypeName: text,
    m_IntArgument: int,
    m_FloatArgument: float,
    m_StringArgument: text,
    m_BoolArgument: flag,
  }),
  m_CallState: int,
});

export function eventShape(passes?: readonly NamedType[]): StructShape {
  return struct(
    { m_PersistentCalls: struct({ m_Calls: { kind: "list", element: listener } }) },
    { passes, isComplete: false },
  );
}

const primitives: Record<string, Shape> = {
  bool: flag,
  byte: whole(1, false),
  sbyte: whole(1, true),
  short: whole(2, true),
  ushort: whole(2, false),
  int,
  uint,
  long: whole(8, true),
  ulong: whole(8, false),
  float,
  double: { kind: "double" },
  char: { kind: "char" },
  string: text,
};

/** By the name of a C# keyword or of one of Unity's value types. */
export function shapeNamed(name: string): Shape | undefined {
  const all: Record<string, Shape> = { ...primitives, ...valueTypes };
  return Object.hasOwn(all, name) ? all[name] : undefined;
}

export function shapeOfType(type: FieldType): Shape {
  if (type.kind === "primitive" || type.kind === "builtIn") return shapeNamed(type.name) ?? unknown;
  if (type.kind === "enum") return { kind: "enum", members: type.schema.enumMembers };
  if (type.kind === "reference") return { kind: "reference", type: type.schema.name };
  if (type.kind === "event") return eventShape(type.parameters);
  if (type.kind === "list") return { kind: "list", element: shapeOfType(type.element) };
  return type.kind === "nested" ? shapeOfClass(type.schema) : { kind: type.kind };
}

/** A class may hold itself, so its members are worked out when they are asked for. */
export function shapeOfClass({ fields, isComplete }: TypeSchema): StructShape {
  const members = (): Member[] =>
    fields.map((declaration) => ({ name: declaration.name, shape: shapeOfType(declaration.type), declaration }));
  return { kind: "struct", members, isComplete };
}

/** Unity writes a list of whole numbers or flags as one run of hex digits, with this many bytes for each. */
export function packedBytesOf(element: Shape): number | undefined {
  if (element.kind === "whole") return element.bytes;
  return element.kind === "flag" ? 1 : element.kind === "char" ? 2 : element.kind === "enum" ? 4 : undefined;
}

/** Unity stops at this depth too. */
const deepestClass = 10;

/** What a new element of a list holds: zeros, empty texts and nulls. Undefined if a type in it is not known. */
export function emptyValueOf(shape: Shape, depth = 0): YamlValue | undefined {
  if (shape.kind === "unknown" || shape.kind === "managed" || depth > deepestClass) return undefined;
  if (shape.kind === "reference") return referenceValue({ fileId: "0" });
  if (shape.kind === "list") return packedBytesOf(shape.element) ? toValue("") : listValue([]);
  if (shape.kind !== "struct") return toValue(shape.kind === "text" ? "" : "0");
  if (shape.empty) return shape.empty;
  const entries = shape.members().flatMap(({ name, shape: inner }) => {
    const value = emptyValueOf(inner, depth + 1);
    return value ? { key: name, value } : [];
  });
  return entries.length === shape.members().length ? { kind: "map", flow: false, entries } : undefined;
}

/** What a field holds in a new object. Undefined if only running its initialiser would tell. */
export function initialValueOf({ shape, declaration }: Member): YamlValue | undefined {
  const value = declaration?.initializer ? declaration.initializer.value : null;
  if (value === undefined || !declaration) return undefined;
  if (value === null && shape.kind === "struct" && declaration.type.kind === "nested") {
    const entries = shape.members().flatMap((inner) => {
      // A class that holds itself has no end.
      const initial = inner.declaration?.type.name === declaration.type.name ? undefined : initialValueOf(inner);
      return initial ? { key: inner.name, value: initial } : [];
    });
    return entries.length === shape.members().length ? { kind: "map", flow: false, entries } : undefined;
  }
  if (value === null) return emptyValueOf(shape);
  if (typeof value === "string") return toValue(shape.kind === "char" ? `${value.charCodeAt(0)}` : value);
  return toValue(shape.kind === "float" ? formatFloat(Number(value)) : formatDouble(Number(value)));
}
