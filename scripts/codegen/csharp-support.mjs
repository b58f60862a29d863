import { nestedTypes } from "@bufbuild/protobuf/reflect";
import { enumMemberName, fileName, oneofNames, presenceNames, propertyName } from "./csharp-names.mjs";
import { SchemaError } from "./descriptors.mjs";

const reservedTypeNames = [
  ...["Frames", "IWireMessage", "SchemaHash", "WireException", "WireFloat", "WireReader", "WireType", "WireWriter"],
  ...["Parse", "ToBytes", "Types"],
];

function* clashes(owner, names) {
  for (const name of new Set(names.filter((name, index) => names.indexOf(name) !== index))) {
    yield `${owner} would have the C# name ${name} twice; rename one`;
  }
}

function memberNames(message) {
  return [
    message.name,
    ...message.fields.flatMap((field) => [propertyName(field), ...Object.values(presenceNames(field) ?? {})]),
    ...message.oneofs.flatMap((oneof) => Object.values(oneofNames(oneof))),
  ];
}

function* fileProblems(file) {
  if (file.proto.syntax !== "proto3") yield "only proto3 is supported";
  for (const dependency of file.dependencies) {
    if (dependency.name.startsWith("google/protobuf/")) {
      yield `imports ${dependency.proto.name}, but well-known types and custom options are not supported`;
    }
  }
  for (const type of nestedTypes(file)) {
    if (type.kind === "service" || type.kind === "extension") yield `${type}: ${type.kind}s are not supported`;
    else if (!/^[A-Z]/.test(type.name)) yield `${type} must start with a capital letter`;
    else if (reservedTypeNames.includes(type.name)) yield `${type} has a name that the C# codec uses; rename it`;
    else yield* clashes(type, type.kind === "enum" ? type.values.map(enumMemberName) : memberNames(type));
  }
}

/** Refuses a schema that the C# generator would get wrong, and names every reason. */
export function assertSupported(files) {
  const ours = files.filter((file) => !file.name.startsWith("google/protobuf/"));
  const packages = [...new Set(ours.map((file) => `"${file.proto.package}"`))];
  // Windows and macOS don't tell file names apart by case.
  const fileNames = ["SchemaHash.cs", ...ours.map(fileName)].map((name) => name.toLowerCase());
  const problems = [
    ...ours.flatMap((file) => [...fileProblems(file)].map((problem) => `${file.proto.name}: ${problem}`)),
    ...clashes("The folder of generated files", fileNames),
  ];
  if (packages.length > 1) problems.push(`Only one package is supported, but there are ${packages.join(" and ")}`);
  if (problems.length > 0) throw new SchemaError(problems.map((problem) => `${problem}.`).join("\n"));
}
