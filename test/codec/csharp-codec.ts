import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { generateCSharp } from "../../scripts/codegen/csharp.mjs";
import { typeName } from "../../scripts/codegen/csharp-names.mjs";
import { compileForMono, nunitLibraries } from "../../scripts/lib/dotnet.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { assignmentsOf } from "./object-text.ts";
import { testDescriptors } from "./schemas.ts";

function sourcesIn(folder) {
  const names = readdirSync(resolve(repositoryRoot, folder)).filter((name) => name.endsWith(".cs"));
  return names.map((name) => resolve(repositoryRoot, folder, name));
}

/** The shipped codec and messages, and the test schema's messages. */
export function codecSources() {
  const folder = temporaryFolder();
  writeFiles(folder, Object.fromEntries(generateCSharp(testDescriptors)));
  return ["unity/Link/Wire", "unity/Generated", folder].flatMap(sourcesIn);
}

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const clrName = (schema) => typeName(schema).replaceAll(".", "+");

/** The C# codec, running on Mono. A WireException comes back as "refused: ...", any other as "crashed: ...". */
export function startCSharpCodec() {
  const assembly = compileForMono({
    sources: [...codecSources(), ...sourcesIn("test/codec/csharp")],
    output: join(temporaryFolder(), "CodecTests.exe"),
    references: [nunitLibraries().framework],
  });
  // With this heap, allocating what a false length claims is a crash.
  const env = { ...process.env, MONO_GC_PARAMS: "max-heap-size=512m" };
  const mono = spawn("mono", [assembly], { env, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(mono, "close");
  const lines = createInterface({ input: mono.stdout })[Symbol.asyncIterator]();
  const ask = async (...words) => {
    mono.stdin.write(`${words.join(" ")}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error("Mono exited.");
    return value;
  };
  const askForBytes = async (...words) => {
    const answer = await ask(...words);
    if (answer.includes(":")) throw new Error(answer);
    return new Uint8Array(Buffer.from(answer, "hex"));
  };
  return {
    assembly,
    hash: () => ask("hash"),
    parse: (schema, bytes) => ask("parse", clrName(schema), hex(bytes)),
    encode: (schema, message) => askForBytes("encode", clrName(schema), assignmentsOf(schema, message)),
    encodeFrame: (schema, message) => askForBytes("encode-frame", assignmentsOf(schema, message)),
    readFrames: async (bytes, { chunk = 4096, maxBytes }) =>
      (await ask("read-frames", hex(bytes), chunk, maxBytes)).split("|"),
    stop() {
      mono.stdin.end();
      return closed;
    },
  };
}
