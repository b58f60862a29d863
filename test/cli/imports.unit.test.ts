import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder, writeFiles } from "../support/project.ts";

test("the linter refuses an import that points up or sideways, from every folder of src", () => {
  const { overrides } = JSON.parse(readFileSync(join(repositoryRoot, "biome.json"), "utf8"));
  const layers = readdirSync(join(repositoryRoot, "src")).filter((name) => name !== "generated");
  const wrong = [
    ...layers.map((layer) => [`src/${layer}/a.ts`, layer === "cli" ? "../store/b.ts" : "../cli/b.ts"]),
    ["src/project/yaml/deep.ts", "../../engine/b.ts"],
    ["src/editor/sideways.ts", "../project/b.ts"],
    ["src/tools/disk.ts", "node:fs"],
  ];
  const right = [["src/engine/down.ts", "../editor/b.ts"]];
  const folder = temporaryFolder();
  const sources = [...wrong, ...right].map(([file, from]) => [file, `import { b } from "${from}";\nb();\n`]);
  writeFiles(folder, { "biome.json": JSON.stringify({ overrides }), ...Object.fromEntries(sources) });
  const biome = join(repositoryRoot, "node_modules/@biomejs/biome/bin/biome");
  const { stdout } = spawnSync(
    process.execPath,
    [biome, "lint", "--reporter=github", "--max-diagnostics=none", "src"],
    { cwd: folder, encoding: "utf8" },
  );
  const refused = [...stdout.matchAll(/noRestrictedImports,file=[^,]*?(src\/[^,]+)/g)].map(([, file]) => file);
  expect(refused.toSorted()).toEqual(wrong.map(([file]) => file).toSorted());
});
