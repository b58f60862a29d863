// A message as words that owe nothing to protobuf's encoding. csharp/ObjectText.cs is the other side.
import { ScalarType } from "@bufbuild/protobuf";
import { reflect } from "@bufbuild/protobuf/reflect";
import { oneofNames, presenceNames, propertyName } from "../../scripts/codegen/csharp-names.mjs";

const enclose = (items) => ["[", ...items, "]"].join(" ");

function scalarText(type, value) {
  if (type === ScalarType.STRING) return `x${Buffer.from(value, "utf16le").toString("hex")}`;
  if (type === ScalarType.BYTES) return `x${Buffer.from(value).toString("hex")}`;
  const isFloating = type === ScalarType.FLOAT || type === ScalarType.DOUBLE;
  return String(isFloating && !Number.isNaN(value) ? new BigInt64Array(Float64Array.of(value).buffer)[0] : value);
}

function fieldText(message, field, messageText) {
  const text = (value) => (field.message ? messageText(value) : scalarText(field.scalar, value));
  const value = message.get(field);
  if (field.fieldKind === "list") return enclose([...value].map(text));
  if (field.fieldKind === "map") {
    return enclose([...value].map(([key, item]) => `${scalarText(field.mapKey, key)} ${text(item)}`).sort());
  }
  return field.message && !message.isSet(field) ? "null" : text(value);
}

function assignments(message) {
  const set = message.fields.filter((field) => message.isSet(field));
  return enclose(set.map((field) => `${propertyName(field)} ${fieldText(message, field, assignments)}`));
}

function properties(message) {
  const optional = message.fields.filter(presenceNames);
  return enclose(
    [
      ...message.fields.map((field) => `${propertyName(field)} ${fieldText(message, field, properties)}`),
      ...optional.map((field) => `${presenceNames(field).has} ${message.isSet(field)}`),
      ...message.oneofs.map((oneof) => `${oneofNames(oneof).property} ${message.oneofCase(oneof)?.number ?? 0}`),
    ].sort(),
  );
}

/** What C# must assign to make this message. */
export const assignmentsOf = (schema, message) => assignments(reflect(schema, message));

/** What every public property of this message must read as in C#. */
export const propertiesOf = (schema, message) => properties(reflect(schema, message));
