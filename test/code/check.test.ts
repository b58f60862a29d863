import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cli, startRest } from "../support/entrances.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";

const files = {
  "Assets/Core (旧)/Core.asmdef": '\ufeff{ "name": "Core" }',
  "Assets/Core (旧)/Rules.cs": "public static class Rules { public static int Lives => 3; }",
  "Assets/Core (旧)/Spare.cs": "public class Spare {}",
  "Assets/Game.cs": "class Game : UnityEngine.MonoBehaviour { int Start() => Rules.Lives; }",
  "Assets/Phone/Phone.asmdef": '{ "name": "Phone", "includePlatforms": ["iOS"] }',
  "Assets/Phone/Never.cs": "not C#",
  "Assets/Optional/Optional.asmdef": '{ "name": "Optional", "defineConstraints": ["ABSENT"] }',
  "Assets/Optional/Never.cs": "not C#",
  "Assets/Samples~/Never.cs": "not C#",
};
let root;
let server;

const errorsOf = ({ diagnostics }) => diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`);
const unitysFiles = () =>
  readdirSync(root, { recursive: true })
    .filter((path) => !path.includes("Sceneward/") && statSync(join(root, path)).isFile())
    .map((path) => `${path} ${statSync(join(root, path)).mtimeMs}`);

beforeAll(async () => {
  root = makeProject(files);
  await (await startStandin(root, { flags: ["--no-package"] })).quit();
  server = await startRest(root);
});
afterAll(() => server?.close());

test("a project that Unity never compiled can't be checked", async () => {
  const { stdout, stderr } = await cli(["compile", "--project", makeProject(files)]);
  expect(stdout + stderr).toMatch(/NO_EDITOR.*can't be checked.*no response files/);
});

test("what Unity has built is not compiled again, and the answer says that it is a check", async () => {
  expect(await server.result("compile")).toMatchObject({
    success: true,
    outcome: "checked",
    check: true,
    diagnostics: [],
  });
  expect((await cli(["compile", "--project", root])).stdout).toMatch(/^Check only: the scripts compile\..*\nNo Editor/);
  expect(readdirSync(join(root, "Library/Sceneward"))).not.toContain("check");
});

test("a package outside the project's folders is still referred to, and a warning is no failure", async () => {
  const other = makeProject({ "Assets/Old.cs": "class Old { void Run() { int unused; } }" });
  await (await startStandin(other)).quit();
  writeFiles(other, { "Assets/Uses.cs": "class Uses { string Name => nameof(Sceneward.AILogger); }" });
  expect(JSON.parse((await cli(["compile", "--json", "--project", other])).stdout)).toMatchObject({
    success: true,
    diagnostics: [{ severity: "warning", code: "CS0168", file: "Assets/Old.cs" }],
  });
});

test("an assembly sees the new code of another, with files added and removed, and Unity's folders stay as they are", async () => {
  rmSync(join(root, "Assets/Core (旧)/Rules.cs"));
  writeFiles(root, { "Assets/Core (旧)/New 規則.cs": "public static class Rules { public static int Hearts => 3; }" });
  const before = unitysFiles();
  const broken = await server.result("compile");
  expect(broken).toMatchObject({ success: false, outcome: "failed", check: true });
  expect(broken.diagnostics).toEqual([
    {
      severity: "error",
      code: "CS0117",
      file: "Assets/Game.cs",
      line: 1,
      column: 63,
      message: expect.stringContaining("Lives"),
    },
  ]);
  expect(await server.result("compile")).toEqual(broken);
  expect(unitysFiles()).toEqual(before);
});

test("assemblies that Unity has not seen are checked too", async () => {
  const guid = /guid: (\w+)/.exec(readFileSync(join(root, "Assets/Core (旧)/Core.asmdef.meta"), "utf8"))[1];
  writeFiles(root, {
    "Assets/More/More.asmdef": `{ "name": "More", "references": ["GUID:${guid}"], "allowUnsafeCode": true }`,
    "Assets/More/More.cs": "public unsafe class More { public static int Hearts => Rules.Hearts + Elsewhere.One; }",
    "Assets/Far/Far.asmref": '{ "reference": "More" }',
    "Assets/Far/Elsewhere.cs": "class Elsewhere { public const int One = 1; }",
    "Assets/Game.cs": "public class Game { public int Start() => More.Hearts; }",
    "Assets/Editor/Tool.cs": "class Tool {\n string Run() => new Game().Start(); }",
  });
  const result = await server.result("compile");
  expect(errorsOf(result)).toEqual(["Assets/Editor/Tool.cs:2 CS0029"]);
  expect(result.notes.join()).toContain("More is new");
  for (const folder of ["More", "Far", "Editor"]) rmSync(join(root, "Assets", folder), { recursive: true });
});

test.each([
  ["{ name", /not valid JSON/],
  ['{ "name": "Phone" }', /Another assembly is named Phone/],
  ['{ "name": "Core", "references": ["Loop"] }', /cycle: .*Core.*Loop/],
])("the assembly definition %s is an error", async (text, message) => {
  writeFiles(root, {
    "Assets/Core (旧)/Core.asmdef": text,
    "Assets/Loop/Loop.asmdef": '{ "name": "Loop", "references": ["Core"] }',
    "Assets/Loop/Loop.cs": "",
  });
  expect(await server.result("compile")).toMatchObject({
    success: false,
    diagnostics: [{ message: expect.stringMatching(message) }],
  });
  rmSync(join(root, "Assets/Loop"), { recursive: true });
});

test("in Safe Mode it gives Unity's errors, and then tells that they are mended", async () => {
  // Game.cs has not changed since its assembly was last built, and yet it no longer compiles.
  const safe = makeProject(files);
  await (await startStandin(safe, { flags: ["--no-package"] })).quit();
  writeFiles(safe, { "Assets/Core (旧)/Rules.cs": "public static class Rules {}" });
  const editor = await startStandin(safe, { flags: ["--no-package"] });
  try {
    const compile = async () => JSON.parse((await cli(["compile", "--json", "--project", safe])).stdout);
    const broken = await compile();
    expect(errorsOf(broken)).toEqual(["Assets/Game.cs:1 CS0117"]);
    expect(broken.notes[0]).toContain("Safe Mode");
    writeFiles(safe, { "Assets/Game.cs": "class Game {}" });
    expect(await compile()).toMatchObject({ success: true, check: true });
  } finally {
    await editor.kill();
  }
});
