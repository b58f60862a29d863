// Gives every file and folder of the Unity package a .meta, and removes those whose asset is gone. Unity ignores what
// has none in an immutable package. With --check it changes nothing, and fails if it would have.
import { createHash } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { extname, join, posix } from "node:path";
import { parseArgs } from "node:util";
import { repositoryRoot } from "./lib/paths.mjs";

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
const root = positionals[0] ?? join(repositoryRoot, "unity");

const importers = {
  ".asmdef": "AssemblyDefinitionImporter",
  ".json": "TextScriptImporter",
  ".md": "TextScriptImporter",
};
const scriptSettings = ["serializedVersion: 2", "defaultReferences: []", "executionOrder: 0", "icon: {instanceID: 0}"];

function importerOf(path) {
  if (path === "package.json") return "PackageManifestImporter";
  return extname(path) === ".cs" ? "MonoImporter" : (importers[extname(path)] ?? "DefaultImporter");
}

function metaText(path, isFolder) {
  const guid = createHash("sha256").update(`com.sceneward.editor/${path}`).digest("hex").slice(0, 32);
  const importer = isFolder ? "DefaultImporter" : importerOf(path);
  const settings = [
    "externalObjects: {}",
    ...(importer === "MonoImporter" ? scriptSettings : []),
    "userData:",
    "assetBundleName:",
    "assetBundleVariant:",
  ];
  const header = ["fileFormatVersion: 2", `guid: ${guid}`, ...(isFolder ? ["folderAsset: yes"] : []), `${importer}:`];
  return `${[...header, ...settings.map((line) => `  ${line}`)].join("\n")}\n`;
}

function* faults(folder) {
  const entries = readdirSync(join(root, folder), { withFileTypes: true });
  const imported = entries.filter(({ name }) => !name.startsWith(".") && !name.endsWith("~"));
  const names = new Set(imported.map(({ name }) => name));
  for (const entry of imported) {
    const path = posix.join(folder, entry.name);
    if (entry.name.endsWith(".meta")) {
      if (!names.has(entry.name.slice(0, -".meta".length))) {
        yield { message: `${path} belongs to nothing`, repair: () => rmSync(join(root, path)) };
      }
      continue;
    }
    if (!names.has(`${entry.name}.meta`)) {
      const repair = () => writeFileSync(join(root, `${path}.meta`), metaText(path, entry.isDirectory()));
      yield { message: `${path} has no .meta`, repair };
    }
    if (entry.isDirectory()) yield* faults(path);
  }
}

const found = [...faults("")];
if (!values.check) {
  for (const { repair } of found) repair();
} else if (found.length > 0) {
  console.error(`${found.map(({ message }) => message).join("\n")}\nRun \`node scripts/unity-meta.mjs\`.`);
  process.exitCode = 1;
}
