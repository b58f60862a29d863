import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generateCSharp } from "./codegen/csharp.mjs";
import { hashSchema, readDescriptors, SchemaError } from "./codegen/descriptors.mjs";
import { hashConstants } from "./codegen/hash-constants.mjs";
import { generateTypeScript } from "./codegen/typescript.mjs";
import { repositoryRoot } from "./lib/paths.mjs";

const outputs = [
  { folder: "unity/Generated", extension: ".cs", generate: generateCSharp },
  { folder: "src/generated", extension: ".ts", generate: generateTypeScript },
];

const absolute = (path) => join(repositoryRoot, path);
const read = (path) => (existsSync(absolute(path)) ? readFileSync(absolute(path), "utf8") : undefined);

function expectedFiles() {
  const descriptors = readDescriptors(absolute("proto"));
  const hash = hashSchema(absolute("proto"));
  return new Map([
    ...outputs.flatMap(({ folder, generate }) =>
      [...generate(descriptors)].map(([name, text]) => [`${folder}/${name}`, text]),
    ),
    ...hashConstants.map(({ path, write }) => [path, write(hash)]),
  ]);
}

function presentFiles() {
  return outputs
    .filter(({ folder }) => existsSync(absolute(folder)))
    .flatMap(({ folder, extension }) =>
      readdirSync(absolute(folder), { recursive: true })
        .filter((name) => name.endsWith(extension))
        .map((name) => `${folder}/${name.replaceAll("\\", "/")}`),
    );
}

function differences() {
  const expected = expectedFiles();
  return {
    stale: [...expected].filter(([path, text]) => read(path) !== text),
    leftOver: presentFiles().filter((path) => !expected.has(path)),
  };
}

function check() {
  const { stale, leftOver } = differences();
  const problems = [
    ...stale.map(([path]) => `${path} is ${read(path) === undefined ? "missing" : "stale"}.`),
    ...leftOver.map((path) => `${path} comes from no .proto file.`),
  ];
  const hashes = hashConstants.map((constant) => constant.read(read(constant.path) ?? "") ?? "none");
  if (new Set(hashes).size > 1) {
    const held = hashConstants.map(({ path }, index) => `${path} has ${hashes[index]}`);
    problems.push(`The schema hash constants differ: ${held.join(", but ")}.`);
  }
  if (problems.length > 0)
    throw new SchemaError(`${problems.join("\n")}\nRun "npm run generate" and commit the result.`);
  console.log(`Generated code is current. Schema hash: ${hashes[0]}`);
}

function write() {
  const { stale, leftOver } = differences();
  for (const path of leftOver) {
    rmSync(absolute(path));
    rmSync(absolute(`${path}.meta`), { force: true });
    console.log(`Removed ${path}`);
  }
  for (const [path, text] of stale) {
    mkdirSync(dirname(absolute(path)), { recursive: true });
    // By rename, so that a running build never reads half a file. Unity ignores names that end in .tmp.
    const temporary = absolute(`${path}.${process.pid}.tmp`);
    writeFileSync(temporary, text);
    renameSync(temporary, absolute(path));
    console.log(`Wrote ${path}`);
  }
}

const action = new Map([
  ["", write],
  ["--check", check],
]).get(process.argv.slice(2).join(" "));

if (!action) {
  console.error("Usage: node scripts/generate.mjs [--check]");
  process.exit(2);
}
try {
  action();
} catch (error) {
  if (!(error instanceof SchemaError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
