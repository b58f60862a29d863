import { create } from "@bufbuild/protobuf";
import { ScenewardError } from "../common/errors.ts";
import { isRecord } from "../common/json.ts";
import {
  type Value,
  ValueListSchema,
  type ValueMap,
  ValueMapSchema,
  ValueSchema,
} from "../generated/sceneward/v1/common_pb.ts";

/** Each level is three messages deep on the link, whose reader bounds nesting. */
const deepest = 16;

/** JSON as the link carries it. */
export function toValue(json: unknown, depth = 0): Value {
  if (depth > deepest) throw new ScenewardError("LIMIT_EXCEEDED", `A value may be nested ${deepest} deep at most.`);
  if (typeof json === "boolean") return create(ValueSchema, { kind: { case: "flag", value: json } });
  if (typeof json === "number") return create(ValueSchema, { kind: { case: "number", value: json } });
  if (typeof json === "string") return create(ValueSchema, { kind: { case: "text", value: json } });
  if (Array.isArray(json)) {
    const value = create(ValueListSchema, { items: json.map((item) => toValue(item, depth + 1)) });
    return create(ValueSchema, { kind: { case: "list", value } });
  }
  if (isRecord(json)) return create(ValueSchema, { kind: { case: "fields", value: toValueMap(json, depth) } });
  return create(ValueSchema);
}

export function toValueMap(json: Record<string, unknown>, depth = 0): ValueMap {
  const given = Object.entries(json).filter(([, value]) => value !== undefined);
  const entries = Object.fromEntries(given.map(([key, value]) => [key, toValue(value, depth + 1)]));
  return create(ValueMapSchema, { entries });
}

export function fromValue(value: Value | undefined): unknown {
  switch (value?.kind.case) {
    case undefined:
      return null;
    case "list":
      return value.kind.value.items.map(fromValue);
    case "fields":
      return fromValueMap(value.kind.value);
    default:
      return value?.kind.value;
  }
}

export function fromValueMap(map: ValueMap | undefined): Record<string, unknown> {
  return Object.fromEntries(Object.entries(map?.entries ?? {}).map(([key, value]) => [key, fromValue(value)]));
}
