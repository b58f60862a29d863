import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generateCSharp } from "../../scripts/codegen/csharp.mjs";
import { hashSchema, readDescriptors } from "../../scripts/codegen/descriptors.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { schemaHashHex } from "../../src/generated/schema-hash.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { protocHash } from "./protoc.ts";

const generatedFolders = ["src/generated", "unity/Generated"];

function copyOfRepository(...folders) {
  const root = temporaryFolder();
  for (const folder of ["scripts", "proto", ...folders]) {
    cpSync(join(repositoryRoot, folder), join(root, folder), { recursive: true });
  }
  symlinkSync(join(repositoryRoot, "node_modules"), join(root, "node_modules"), "junction");
  return root;
}

function generate(root, ...args) {
  const options = { cwd: temporaryFolder(), encoding: "utf8" };
  return spawnSync(process.execPath, [join(root, "scripts", "generate.mjs"), ...args], options);
}

const read = (root, path) => readFileSync(join(root, path), "utf8");
const edit = (root, path, change) => writeFiles(root, { [path]: change(read(root, path)) });

function filesIn(root, folders, pattern) {
  const paths = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  return Object.fromEntries(paths.filter((path) => pattern.test(path)).map((path) => [path, read(root, path)]));
}

const generatedCode = (root) => filesIn(root, generatedFolders, /\.(cs|ts)$/);
const addField = (text) => text.replace("message Empty {}", "message Empty { bool added = 1; }");

describe("the hash", () => {
  test("ignores comments", () => {
    const root = copyOfRepository();
    edit(root, "proto/sceneward/v1/common.proto", (text) => text.replace("message Empty", "// New.\nmessage Empty"));
    expect(read(root, "proto/sceneward/v1/common.proto")).toContain("// New.");
    expect(hashSchema(join(root, "proto"))).toBe(schemaHashHex);
    expect(protocHash(join(root, "proto"))).toBe(schemaHashHex);
  });

  test("changes with a field, as protoc's does", () => {
    const root = copyOfRepository();
    edit(root, "proto/sceneward/v1/common.proto", addField);
    const hash = hashSchema(join(root, "proto"));
    expect(hash).not.toBe(schemaHashHex);
    expect(hash).toBe(protocHash(join(root, "proto")));
  });

  test("is protoc's for every supported kind of field", () => {
    const protoDir = join(repositoryRoot, "test", "codec", "proto");
    expect(hashSchema(protoDir)).toBe(protocHash(protoDir));
  });
});

describe("generate.mjs", () => {
  test("writes the committed bytes from another folder, from .proto files saved with CRLF and a BOM", () => {
    const root = copyOfRepository();
    for (const path of Object.keys(filesIn(root, ["proto"], /\.proto$/))) {
      edit(root, path, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);
    }
    expect(generate(root)).toMatchObject({ status: 0, stderr: "" });
    expect(generatedCode(root)).toEqual(generatedCode(repositoryRoot));
  });

  test("--check names stale, missing and left-over files; generating cures them and keeps other .meta files", () => {
    const root = copyOfRepository(...generatedFolders);
    edit(root, "proto/sceneward/v1/common.proto", addField);
    rmSync(join(root, "unity/Generated/Ipc.cs"));
    writeFiles(join(root, "unity/Generated"), { "Old.cs": "", "Old.cs.meta": "", "Common.cs.meta": "kept" });
    const before = generatedCode(root);

    const { status, stderr } = generate(root, "--check");
    expect(status).toBe(1);
    expect(stderr.trim().split("\n")).toEqual([
      "unity/Generated/Common.cs is stale.",
      "unity/Generated/Ipc.cs is missing.",
      "src/generated/sceneward/v1/common_pb.ts is stale.",
      "src/generated/schema-hash.ts is stale.",
      "unity/Generated/SchemaHash.cs is stale.",
      "unity/Generated/Old.cs comes from no .proto file.",
      'Run "npm run generate" and commit the result.',
    ]);
    expect(generatedCode(root)).toEqual(before);

    expect(generate(root).status).toBe(0);
    expect(generate(root, "--check").status).toBe(0);
    expect(existsSync(join(root, "unity/Generated/Old.cs.meta"))).toBe(false);
    expect(read(root, "unity/Generated/Common.cs.meta")).toBe("kept");
  });

  test("--check fails when the two constants differ", () => {
    const root = copyOfRepository(...generatedFolders);
    edit(root, "unity/Generated/SchemaHash.cs", (text) => text.replace(schemaHashHex, "0".repeat(64)));
    const { status, stderr } = generate(root, "--check");
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`constants differ: .*ts has ${schemaHashHex}, but .*cs has 0{64}`));
  });

  test("a syntax error is named by file and line, and changes nothing", () => {
    const root = copyOfRepository(...generatedFolders);
    writeFiles(root, { "proto/broken.proto": 'syntax = "proto3";\nmessage {' });
    expect(generate(root)).toMatchObject({ status: 1, stderr: expect.stringMatching(/^broken\.proto:2:/) });
    expect(generatedCode(root)).toEqual(generatedCode(repositoryRoot));
  });
});

describe("the C# generator", () => {
  function csharpFor(files) {
    const protoDir = temporaryFolder();
    writeFiles(protoDir, files);
    return generateCSharp(readDescriptors(protoDir));
  }
  const proto3 = (text) => `syntax = "proto3";\n${text}`;

  test("refuses what it doesn't support, with every reason at once", () => {
    const files = {
      "old.proto": 'syntax = "proto2"; package other;',
      "time.proto": proto3('import "google/protobuf/timestamp.proto"; message T { google.protobuf.Timestamp at = 1; }'),
      "service.proto": proto3("service S {}"),
      "names.proto": proto3("message Frames {} message lower {} message M { optional int32 a = 1; bool has_a = 2; }"),
      "schema_hash.proto": proto3(""),
    };
    const reasons = [
      "names.proto: message Frames has a name that the C# codec uses; rename it.",
      "names.proto: message lower must start with a capital letter.",
      "names.proto: message M would have the C# name HasA twice; rename one.",
      "old.proto: only proto3 is supported.",
      "service.proto: service S: services are not supported.",
      "time.proto: imports google/protobuf/timestamp.proto, but well-known types and custom options are not supported.",
      "The folder of generated files would have the C# name schemahash.cs twice; rename one.",
      'Only one package is supported, but there are "" and "other".',
    ];
    expect(() => csharpFor(files)).toThrow(reasons.join("\n"));
  });

  test("keeps a comment a comment, whatever line breaks it holds", () => {
    const code = csharpFor({ "a.proto": proto3("// a\u2028b\u0085c <&>\nmessage M {}") }).get("A.cs");
    expect(code).toContain("    /// a\n    /// b\n    /// c &lt;&amp;&gt;\n");
  });
});
