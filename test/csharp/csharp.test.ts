import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileForMono, nunitLibraries, runNUnit } from "../../scripts/lib/dotnet.mjs";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { matchHierarchyPath } from "../../src/scene/hierarchy-path.ts";
import { objectId } from "../../src/scene/object-id.ts";
import { foldFieldName } from "../../src/scene/property-path.ts";
import { temporaryFolder } from "../support/project.ts";

const sourcesIn = (folder) =>
  readdirSync(join(repositoryRoot, folder), { recursive: true })
    .filter((name) => name.endsWith(".cs"))
    .map((name) => join(folder, name));

// No Unity assembly is referred to, so this also shows that these files use no Unity type.
const sources = [
  ...["unity/Link", "unity/Generated", "test/csharp"].flatMap(sourcesIn),
  ...["Console/ClearDetector", "Console/ConsoleNumbering", "Hierarchy/Numbers", "Hierarchy/ObjectNames"].map(
    (name) => `unity/Commands/${name}.cs`,
  ),
  "unity/Compat/ConsoleRow.cs",
  ...sourcesIn("unity/Window").filter((path) => !/(ScenewardWindow|WindowSetup)\.cs$/.test(path)),
];

/** What the TypeScript answers, for the C# to agree with. */
function vectors() {
  const sample = (arbitrary) => fc.sample(arbitrary, { seed: 1, numRuns: 300 });
  const key = fc.bigInt({ min: -(2n ** 31n), max: 2n ** 64n - 1n }).map(String);
  const path = fc.stringMatching(/^[aA/]{1,4}$/);
  return [
    ...sample(fc.tuple(fc.stringMatching(/^[0-9a-f]{32}$/), key)).map((parts) => ["id", ...parts, objectId(...parts)]),
    ...sample(fc.stringMatching(/^(m_|<|_)?[mM_aÉß٣1 -]{0,6}(>k__BackingField)?$/)).map((name) => [
      "plain",
      name,
      foldFieldName(name),
    ]),
    ...sample(fc.tuple(path, fc.array(path, { minLength: 4 }))).map(([wanted, paths]) => [
      "path",
      wanted,
      paths,
      matchHierarchyPath(wanted, paths, (one) => one),
    ]),
  ];
}

test("the package's NUnit tests pass on Mono", () => {
  const file = join(temporaryFolder("vectors"), "vectors.tsv");
  writeFileSync(
    file,
    vectors()
      .map((parts) => `${parts.join("\t")}\n`)
      .join(""),
  );
  const assembly = compileForMono({
    sources,
    output: ".build/csharp/Sceneward.Tests.dll",
    references: [nunitLibraries().framework],
  });
  const { status, stdout, stderr } = runNUnit(assembly, [`--testparam:vectors=${file}`], { timeout: 110_000 });
  expect(status, stdout + stderr).toBe(0);
  expect(stdout).toMatch(/Passed: [1-9]\d*, Failed: 0/);
});
