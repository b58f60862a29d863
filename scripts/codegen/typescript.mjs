import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { CodeGeneratorRequestSchema, CodeGeneratorResponseSchema } from "@bufbuild/protobuf/wkt";
import { runPackageScript, SchemaError } from "./descriptors.mjs";

/** What protoc-gen-es makes of a FileDescriptorSet, as a map from relative path to text. */
export function generateTypeScript(descriptors) {
  const request = create(CodeGeneratorRequestSchema, {
    parameter: "target=ts,import_extension=ts",
    fileToGenerate: descriptors.file.map((file) => file.name),
    protoFile: descriptors.file,
  });
  const input = toBinary(CodeGeneratorRequestSchema, request);
  const output = runPackageScript("@bufbuild/protoc-gen-es/bin/protoc-gen-es", [], { input });
  const response = fromBinary(CodeGeneratorResponseSchema, output);
  if (response.error) throw new SchemaError(response.error);
  return new Map(response.file.map((file) => [file.name, file.content]));
}
