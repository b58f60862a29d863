import { createFileRegistry } from "@bufbuild/protobuf";
import { fieldCode } from "./csharp-fields.mjs";
import { csharpFile, docComment, paragraphs } from "./csharp-layout.mjs";
import { enumMemberName, fileName, oneofCaseName, oneofNames } from "./csharp-names.mjs";
import { assertSupported } from "./csharp-support.mjs";

/** Maps each descriptor proto of a file to its comment. The numbers in a path are fields of descriptor.proto. */
function commentsOf(file) {
  const locations = new Map(file.proto.sourceCodeInfo.location.map((location) => [location.path.join(), location]));
  const comments = new Map();
  const visit = (protos, path, children = () => {}) => {
    for (const [index, proto] of protos.entries()) {
      const location = locations.get(`${path},${index}`);
      comments.set(proto, location?.leadingComments || location?.trailingComments);
      children(proto, `${path},${index}`);
    }
  };
  const inEnum = (proto, path) => visit(proto.value, `${path},2`);
  const inMessage = (proto, path) => {
    visit(proto.field, `${path},2`);
    visit(proto.nestedType, `${path},3`, inMessage);
    visit(proto.enumType, `${path},4`, inEnum);
    visit(proto.oneofDecl, `${path},8`);
  };
  visit(file.proto.messageType, "4", inMessage);
  visit(file.proto.enumType, "5", inEnum);
  return comments;
}

function enumCode(type, doc) {
  const members = type.values.flatMap((value) => [...doc(value), `${enumMemberName(value)} = ${value.number},`]);
  return [...doc(type), `internal enum ${type.name}`, members];
}

function oneofCode(oneof, doc) {
  const { storage, property, enumeration, clear } = oneofNames(oneof);
  return [
    `public enum ${enumeration}`,
    ["None = 0,", ...oneof.fields.map((field) => `${oneofCaseName(field)} = ${field.number},`)],
    "",
    ...doc(oneof),
    `public ${enumeration} ${property} { get; private set; }`,
    "",
    `public void ${clear}()`,
    [`${storage} = null;`, `this.${property} = ${enumeration}.None;`],
  ];
}

function messageCode(message, doc) {
  const fields = message.fields.map((field) => ({ field, ...fieldCode(field) }));
  const byNumber = fields.toSorted((a, b) => a.field.number - b.field.number);
  const nested = typesCode(message.nestedEnums, message.nestedMessages, doc);
  const members = paragraphs([
    [
      ...fields.flatMap(({ storage }) => storage ?? []),
      ...message.oneofs.map((oneof) => `private object? ${oneofNames(oneof).storage};`),
    ],
    ...message.oneofs.map((oneof) => oneofCode(oneof, doc)),
    ...fields.map(({ field, declare }) => [...doc(field), ...declare]),
    [`public static ${message.name} Parse(byte[] data) => WireReader.Parse(data, new ${message.name}());`],
    ["public byte[] ToBytes() => WireWriter.Serialize(this);"],
    ["void IWireMessage.WriteFields(WireWriter writer)", byNumber.flatMap(({ write }) => write)],
    [
      "void IWireMessage.ReadField(WireReader reader)",
      [
        "switch (reader.FieldNumber)",
        [
          ...byNumber.flatMap(({ field, read }) => [`case ${field.number}:`, [...read, "break;"]]),
          "default:",
          ["reader.SkipField();", "break;"],
        ],
      ],
    ],
    nested.length > 0 ? ["internal static class Types", nested] : [],
  ]);
  return [...doc(message), `internal sealed class ${message.name} : IWireMessage`, members];
}

function typesCode(enums, messages, doc) {
  return paragraphs([...enums.map((type) => enumCode(type, doc)), ...messages.map((type) => messageCode(type, doc))]);
}

/** The C# messages of a FileDescriptorSet, as a map from file name to text. They need only unity/Link/Wire. */
export function generateCSharp(descriptors) {
  const files = [...createFileRegistry(descriptors).files];
  assertSupported(files);
  return new Map(
    files.map((file) => {
      const comments = commentsOf(file);
      const doc = (descriptor) => docComment(comments.get(descriptor.proto));
      return [fileName(file), csharpFile(file.proto.name, typesCode(file.enums, file.messages, doc))];
    }),
  );
}
