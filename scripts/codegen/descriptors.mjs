import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";

/** A fault in the .proto files, as opposed to one in the generator. */
export class SchemaError extends Error {}

/** Runs a Node script of an installed package, without the shell that npm's shims need on Windows. */
export function runPackageScript(script, args, options) {
  const path = createRequire(import.meta.url).resolve(script);
  const { error, status, stdout, stderr } = spawnSync(process.execPath, [path, ...args], {
    maxBuffer: Number.POSITIVE_INFINITY,
    ...options,
  });
  if (error) throw error;
  if (status !== 0) throw new SchemaError(stderr.toString().trim());
  return stdout;
}

function buildDescriptorSet(protoDir, ...flags) {
  const args = ["build", "--as-file-descriptor-set", "--output", "-", ...flags];
  return runPackageScript("@bufbuild/buf/bin/buf", args, { cwd: protoDir });
}

/** The FileDescriptorSet of a folder of .proto files, with their comments. */
export function readDescriptors(protoDir) {
  const descriptors = fromBinary(FileDescriptorSetSchema, buildDescriptorSet(protoDir));
  // A file saved with CRLF must generate the same bytes.
  const withLf = (comment) => comment.replaceAll("\r\n", "\n").replace(/\r$/, "");
  for (const location of descriptors.file.flatMap((file) => file.sourceCodeInfo.location)) {
    if (location.leadingComments) location.leadingComments = withLf(location.leadingComments);
    if (location.trailingComments) location.trailingComments = withLf(location.trailingComments);
    location.leadingDetachedComments = location.leadingDetachedComments.map(withLf);
  }
  return descriptors;
}

export function hashSchema(protoDir) {
  return createHash("sha256").update(buildDescriptorSet(protoDir, "--exclude-source-info")).digest("hex");
}
