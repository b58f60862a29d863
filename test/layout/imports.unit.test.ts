import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder, writeFiles } from "../support/project.ts";

/** The files that the project's own lint settings refuse by this rule. */
function refusedBy(rule, sources) {
  const { linter, overrides } = JSON.parse(readFileSync(join(repositoryRoot, "biome.json"), "utf8"));
  const folder = temporaryFolder();
  const plugin = "scripts/zod-import.grit";
  const settings = {
    "biome.json": JSON.stringify({ linter, overrides }),
    [plugin]: readFileSync(join(repositoryRoot, plugin)),
  };
  writeFiles(folder, { ...settings, ...sources });
  const biome = join(repositoryRoot, "node_modules/@biomejs/biome/bin/biome");
  const flags = ["lint", "--reporter=github", "--max-diagnostics=none", "src"];
  const { stdout } = spawnSync(process.execPath, [biome, ...flags], { cwd: folder, encoding: "utf8" });
  return [...stdout.matchAll(new RegExp(`${rule},file=[^,]*?(src/[^,]+)`, "g"))].map(([, file]) => file).toSorted();
}

test("the linter refuses an import that points up or sideways, from every folder of src", () => {
  const layers = readdirSync(join(repositoryRoot, "src")).filter((name) => name !== "generated");
  const wrong = [
    ...layers.map((layer) => [`src/${layer}/a.ts`, layer === "cli" ? "../store/b.ts" : "../cli/b.ts"]),
    ...layers
      .filter((layer) => !["engine", "store", "common"].includes(layer))
      .map((layer) => [`src/engine/${layer}.ts`, `../${layer}/b.ts`]),
    ["src/project/index/deep.ts", "../../engine/b.ts"],
    ["src/link/sideways.ts", "../project/b.ts"],
    ["src/features/files/tools.ts", "node:fs"],
  ];
  const right = [
    ["src/engine/down.ts", "../store/b.ts"],
    ["src/features/files/commands.ts", "node:fs"],
  ];
  const sources = [...wrong, ...right].map(([file, from]) => [file, `import { b } from "${from}";\nb();\n`]);
  expect(refusedBy("noRestrictedImports", Object.fromEntries(sources))).toEqual(wrong.map(([file]) => file).toSorted());
});

test("the linter refuses a cycle of imports, also one of types", () => {
  const sources = {
    "src/engine/a.ts": 'import type { B } from "./b.ts";\nexport type A = B[];\n',
    "src/engine/b.ts": 'import type { A } from "./a.ts";\nexport type B = { a: A };\n',
    "src/engine/c.ts": 'import type { A } from "./a.ts";\nexport type C = A[];\n',
  };
  expect(refusedBy("noImportCycles", sources)).toEqual(["src/engine/a.ts", "src/engine/b.ts"]);
});

test("the engine knows no word of Unity's", () => {
  const engine = join(repositoryRoot, "src/engine");
  const lines = readdirSync(engine, { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .flatMap((name) => readFileSync(join(engine, name), "utf8").split("\n"));
  expect(lines.length).toBeGreaterThan(1000);
  expect(lines.filter((line) => /unity|editor|scene(?!ward)|prefab|asset|\.meta\b|play ?mode/i.test(line))).toEqual([]);
});

test("declaring the tools loads none of their commands, and no index, parser or revert", async () => {
  const { metafile } = await build({
    absWorkingDir: repositoryRoot,
    entryPoints: ["src/app/app.ts"],
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    packages: "external",
  });
  const loaded = new Set(["src/app/app.ts"]);
  for (const file of loaded) {
    for (const { path, kind, external } of metafile.inputs[file].imports)
      if (kind === "import-statement" && !external) loaded.add(path);
  }
  expect(loaded).toContain("src/features/files/tools.ts");
  const heavy =
    /^src\/(features\/[^/]+\/commands\.ts|revert\/|compiler\/|formats\/|project\/(index|references|scene)\/)/;
  expect([...loaded].filter((file) => heavy.test(file))).toEqual([]);
});
