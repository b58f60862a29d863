import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ensureToolchain } from "../../scripts/lib/toolchain.mjs";
import { temporaryFolder } from "../support/project.ts";

/** The schema hash of a folder of .proto files as protoc computes it, with no help from the generator. */
export function protocHash(protoDir) {
  const files = readdirSync(protoDir, { recursive: true })
    .filter((path) => path.endsWith(".proto"))
    .map((path) => path.replaceAll("\\", "/"))
    .sort();
  const output = join(temporaryFolder("protoc"), "descriptors.binpb");
  // Any value of --include_source_info, even false, turns it on.
  const args = ["--proto_path=.", "--include_imports", `--descriptor_set_out=${output}`, ...files];
  execFileSync(ensureToolchain(["protoc"]).protoc.program, args, { cwd: protoDir });
  return createHash("sha256").update(readFileSync(output)).digest("hex");
}
