import { ScalarType } from "@bufbuild/protobuf";
import { oneofCaseName, oneofNames, presenceNames, propertyName, typeName } from "./csharp-names.mjs";

const noBytes = "global::System.Array.Empty<byte>()";
const collections = "global::System.Collections.Generic";

function scalar(method, type, wireType, { zero = "0", isSet = (value) => `${value} != 0`, isReference = false } = {}) {
  return {
    type,
    wireType,
    zero,
    isSet,
    isReference,
    read: () => `reader.Read${method}()`,
    write: (value) => `Write${method}(${value})`,
  };
}

const floating = { isSet: (value) => `!WireWriter.IsPositiveZero(${value})` };
const sized = { isSet: (value) => `${value}.Length != 0`, isReference: true };

const scalars = {
  [ScalarType.DOUBLE]: scalar("Double", "double", "Fixed64", floating),
  [ScalarType.FLOAT]: scalar("Float", "float", "Fixed32", floating),
  [ScalarType.INT32]: scalar("Int32", "int", "Varint"),
  [ScalarType.INT64]: scalar("Int64", "long", "Varint"),
  [ScalarType.UINT32]: scalar("UInt32", "uint", "Varint"),
  [ScalarType.UINT64]: scalar("UInt64", "ulong", "Varint"),
  [ScalarType.SINT32]: scalar("SInt32", "int", "Varint"),
  [ScalarType.SINT64]: scalar("SInt64", "long", "Varint"),
  [ScalarType.FIXED32]: scalar("Fixed32", "uint", "Fixed32"),
  [ScalarType.FIXED64]: scalar("Fixed64", "ulong", "Fixed64"),
  [ScalarType.SFIXED32]: scalar("SFixed32", "int", "Fixed32"),
  [ScalarType.SFIXED64]: scalar("SFixed64", "long", "Fixed64"),
  [ScalarType.BOOL]: scalar("Bool", "bool", "Varint", { zero: "false", isSet: (value) => value }),
  [ScalarType.STRING]: scalar("String", "string", "Delimited", { zero: '""', ...sized }),
  [ScalarType.BYTES]: scalar("Bytes", "byte[]", "Delimited", { zero: noBytes, ...sized }),
};

/** How one value of a field is typed, read and written: the field's own, a list's element or a map's value. */
function codecOf(field) {
  if (field.message) {
    const type = typeName(field.message);
    return {
      type,
      wireType: "Delimited",
      zero: `new ${type}()`,
      isSet: (value) => `${value} != null`,
      // A message that occurs twice is merged, as protobuf prescribes.
      read: (earlier) => `reader.ReadMessage(${earlier ? `${earlier} ?? ` : ""}new ${type}())`,
      write: (value) => `WriteMessage(${value})`,
    };
  }
  if (field.enum) {
    const type = typeName(field.enum);
    return {
      ...scalars[ScalarType.INT32],
      type,
      read: () => `(${type})reader.ReadInt32()`,
      write: (value) => `WriteInt32((int)${value})`,
    };
  }
  return scalars[field.scalar];
}

function writeTagged(number, codec, value) {
  return `writer.Tag(${number}, WireType.${codec.wireType}).${codec.write(value)};`;
}

function delimited(number, lines) {
  return [`int start = writer.BeginDelimited(${number});`, ...lines, "writer.EndDelimited(start);"];
}

function listField(field, name, codec) {
  const each = `foreach (var item in this.${name})`;
  const isPackable = codec.wireType !== "Delimited";
  return {
    declare: [`public ${collections}.List<${codec.type}> ${name} { get; } = new();`],
    write:
      isPackable && field.packed
        ? [`if (this.${name}.Count != 0)`, delimited(field.number, [each, [`writer.${codec.write("item")};`]])]
        : [each, [writeTagged(field.number, codec, "item")]],
    read: isPackable
      ? [`reader.ReadRepeated(this.${name}, WireType.${codec.wireType}, static reader => ${codec.read()});`]
      : [`this.${name}.Add(${codec.read()});`],
  };
}

function mapField(field, name, codec) {
  const key = scalars[field.mapKey];
  return {
    declare: [`public ${collections}.Dictionary<${key.type}, ${codec.type}> ${name} { get; } = new();`],
    write: [
      `foreach (var entry in this.${name})`,
      delimited(field.number, [writeTagged(1, key, "entry.Key"), writeTagged(2, codec, "entry.Value")]),
    ],
    read: [
      `${key.type} key = ${key.zero};`,
      `${codec.type} value = ${codec.zero};`,
      "int outerEnd = reader.BeginDelimited();",
      "while (reader.NextField())",
      [
        "if (reader.FieldNumber == 1)",
        [`key = ${key.read()};`],
        "else if (reader.FieldNumber == 2)",
        [field.message ? "reader.ReadMessage(value);" : `value = ${codec.read()};`],
        "else",
        ["reader.SkipField();"],
      ],
      "reader.EndDelimited(outerEnd);",
      `this.${name}[key] = value;`,
    ],
  };
}

// Unity's API has no nullable annotations and often gives null for "no text", so setters take null as empty.
function assignedValue(codec) {
  return codec.isReference ? `value ?? ${codec.zero}` : "value";
}

function oneofMember(field, name, codec) {
  const { storage, property, enumeration } = oneofNames(field.oneof);
  const selected = `${enumeration}.${oneofCaseName(field)}`;
  const isSelected = `this.${property} == ${selected}`;
  return {
    declare: [
      `public ${codec.type}${field.message ? "?" : ""} ${name}`,
      [
        `get => ${isSelected} ? (${codec.type})${storage}! : ${field.message ? "null" : codec.zero};`,
        "set",
        [
          `${storage} = ${assignedValue(codec)};`,
          `this.${property} = ${field.message ? `value == null ? ${enumeration}.None : ` : ""}${selected};`,
        ],
      ],
    ],
    condition: field.message ? codec.isSet(`this.${name}`) : isSelected,
  };
}

function optionalScalar(field, name, codec) {
  const { has, clear } = presenceNames(field);
  const storage = `_field${field.number}`;
  return {
    storage: `private ${codec.type}? ${storage};`,
    declare: [
      `public ${codec.type} ${name}`,
      [`get => ${storage} ?? ${codec.zero};`, `set => ${storage} = ${assignedValue(codec)};`],
      "",
      `public bool ${has} => ${storage} != null;`,
      "",
      `public void ${clear}() => ${storage} = null;`,
    ],
    condition: `this.${has}`,
  };
}

function plainField(field, name, codec) {
  const condition = codec.isSet(`this.${name}`);
  if (!codec.isReference) {
    return { declare: [`public ${codec.type}${field.message ? "?" : ""} ${name} { get; set; }`], condition };
  }
  const storage = `_field${field.number}`;
  return {
    storage: `private ${codec.type} ${storage} = ${codec.zero};`,
    declare: [`public ${codec.type} ${name}`, [`get => ${storage};`, `set => ${storage} = ${assignedValue(codec)};`]],
    condition,
  };
}

/** A field's C#: its backing `storage` if it has any, and the lines that `declare`, `write` and `read` it. */
export function fieldCode(field) {
  const name = propertyName(field);
  const codec = codecOf(field);
  if (field.fieldKind === "list") return listField(field, name, codec);
  if (field.fieldKind === "map") return mapField(field, name, codec);
  const kind = field.oneof ? oneofMember : presenceNames(field) ? optionalScalar : plainField;
  const { storage, declare, condition } = kind(field, name, codec);
  return {
    storage,
    declare,
    write: [`if (${condition})`, [writeTagged(field.number, codec, `this.${name}`)]],
    read: [`this.${name} = ${codec.read(`this.${name}`)};`],
  };
}
