import type { Message } from "@bufbuild/protobuf";
import type { Value, ValueMap } from "../generated/sceneward/v1/common_pb.ts";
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
