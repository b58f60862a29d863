import { join } from "node:path";
import { createFileRegistry } from "@bufbuild/protobuf";
import { nestedTypes } from "@bufbuild/protobuf/reflect";
import { readDescriptors } from "../../scripts/codegen/descriptors.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";

const messagesOf = (file) => [...nestedTypes(file)].filter((type) => type.kind === "message");

const linkModules = Object.values(import.meta.glob("../../src/generated/**/*_pb.ts", { eager: true }));

/** Every message of the link, from the generated TypeScript. */
export const linkMessages = linkModules
  .flatMap((module) => Object.values(module))
  .filter((exported) => exported.kind === "file")
  .flatMap(messagesOf);

export const testDescriptors = readDescriptors(join(repositoryRoot, "test", "codec", "proto"));

export const testMessages = [...createFileRegistry(testDescriptors).files].flatMap(messagesOf);

export const testMessage = (name) => testMessages.find((message) => message.name === name);
