import type { Message, MessageInitShape } from "@bufbuild/protobuf";
import type { Value, ValueMap, ValueSchema } from "../generated/sceneward/v1/common_pb.ts";
import { LogKind } from "../generated/sceneward/v1/console_pb.ts";
import type { LoggedLine } from "../generated/sceneward/v1/play_pb.ts";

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

/** Takes plain JSON. */
export function toValue(json: unknown): MessageInitShape<typeof ValueSchema> {
  if (typeof json === "boolean") return { kind: { case: "flag", value: json } };
  if (typeof json === "number") return { kind: { case: "number", value: json } };
  if (typeof json === "string") return { kind: { case: "text", value: json } };
  if (Array.isArray(json)) return { kind: { case: "list", value: { items: json.map(toValue) } } };
  if (typeof json !== "object" || json === null) return {};
  const entries = Object.fromEntries(Object.entries(json).map(([key, field]) => [key, toValue(field)]));
  return { kind: { case: "fields", value: { entries } } };
}

export function fromValueMap(map: ValueMap | undefined): Record<string, unknown> {
  return Object.fromEntries(Object.entries(map?.entries ?? {}).map(([key, value]) => [key, fromValue(value)]));
}

/** A message's own fields, without the type name that would otherwise end up in a result. */
export function fieldsOf<T extends Message>({ $typeName, ...fields }: T): Omit<T, "$typeName"> {
  return fields;
}

export function readLoggedLines(lines: LoggedLine[]): { type: "log" | "warning" | "error"; message: string }[] {
  return lines.map(({ kind, message }) => ({
    type: kind === LogKind.ERROR ? "error" : kind === LogKind.WARNING ? "warning" : "log",
    message,
  }));
}
