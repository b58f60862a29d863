import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { monoLibraries, roslyn } from "../../scripts/lib/dotnet.mjs";
import { ProjectFolders } from "../../src/common/folders.ts";
import { quoted, writeResponseFile } from "../../src/compiler/csc.ts";
import { lineBreak } from "../../src/compiler/csharp-tokens.ts";
import { findCompiler } from "../../src/compiler/locate.ts";
import { parseQuery } from "../../src/compiler/query-parser.ts";
import { readLastBuild } from "../../src/compiler/response-files.ts";
import { snippetSource } from "../../src/compiler/snippet-source.ts";
import { Snippets } from "../../src/compiler/snippets.ts";
import { WarmCompiler } from "../../src/compiler/warm-compiler.ts";
import { makeProject, temporaryFolder, writeFiles } from "../support/project.ts";

const oldCsc = "DotNetSdkRoslyn/csc.dll";
const newCsc = "DotNetSdk/sdk/8.0.318/Roslyn/bincore/csc.dll";
const installs = [
  ["win32", "Editor/Unity.exe", "Editor/Data", ".exe"],
  ["linux", "Editor/Unity", "Editor/Data", ""],
  ["darwin", "Unity.app/Contents/MacOS/Unity", "Unity.app/Contents", ""],
  ["darwin", "Unity.app/Contents/MacOS/Unity", "Unity.app/Contents/Resources/Scripting", ""],
];
const layouts = [
  ["NetCoreRuntime/dotnet", oldCsc],
  ["DotNetSdk/dotnet", newCsc],
  ["DotNetSdk/dotnet", oldCsc],
  ["NetCoreRuntime/dotnet", newCsc],
];

test.each(installs.flatMap((install) => layouts.map((layout) => [...install, ...layout])))(
  "finds the compiler on %s beside %s in %s: %s %s %s",
  (platform, executable, folder, extension, host, csc) => {
    const home = temporaryFolder();
    const expected = { from: "unity", host: join(home, folder, host + extension), csc: join(home, folder, csc) };
    writeFiles(home, { [executable]: "", [`${folder}/${host}${extension}`]: "", [`${folder}/${csc}`]: "" });
    expect(findCompiler(makeProject(), { env: { HOME: home, UNITY_EDITOR: home }, platform })).toEqual(expected);
    const contentsFolder = join(home, folder.replace("/Resources/Scripting", ""));
    expect(findCompiler(makeProject(), { env: { HOME: home }, platform, contentsFolder })).toEqual(expected);
  },
);

test("without Unity it takes the newest SDK, or finds nothing", () => {
  const home = temporaryFolder();
  const env = { USERPROFILE: home, ProgramFiles: home };
  expect(findCompiler(makeProject(), { env, platform: "win32" })).toBeUndefined();
  const csc = (version) => `dotnet/sdk/${version}/Roslyn/bincore/csc.dll`;
  writeFiles(home, {
    "dotnet/dotnet.exe": "",
    [csc("9.0.100")]: "",
    [csc("10.0.100")]: "",
    "dotnet/sdk/11.0.0/half": "",
  });
  expect(findCompiler(makeProject(), { env, platform: "win32" })).toMatchObject({
    from: "sdk",
    csc: join(home, csc("10.0.100")),
  });
});

test("reads the response files of the Editor's build that Bee's log names", () => {
  const dag = "Library/Bee/artifacts/1900b0aEDbg.dag";
  const lines = [
    ...[`-out:"${dag}/A.B.dll"`, `-refout:"${dag}/A.B.ref.dll"`, "-define:X", `-r:"${dag}/C.D.ref.dll"`],
    ...[
      '-r:"/Unity Hub/E.dll"',
      '-analyzer:"/g.dll"',
      '"Assets/a b.cs"',
      '"/local/c.cs"',
      "/nowarn:0169",
      "/doc:A.xml",
    ],
  ];
  const root = makeProject({
    [`${dag}/A.B.rsp`]: `\ufeff${lines.join("\r\n")}`,
    [`${dag}/A.B.dll.mvfrm.rsp`]: "other",
    "Library/Bee/artifacts/1900b0aE.dag/Z.rsp": "-out:Z.dll",
    "Library/Bee/artifacts/1900b0aP.dag/Z.rsp": "-out:Z.dll",
    "Library/Bee/tundra.log.json": '{"msg":"init","dagFile":"Library/Bee/1900b0aEDbg.dag"}\n',
  });
  expect([...readLastBuild(root).values()]).toMatchObject([
    {
      name: "A.B",
      options: ["-define:X", '-analyzer:"/g.dll"', "/nowarn:0169"],
      sources: [join(root, "Assets/a b.cs"), "/local/c.cs"],
      dependencies: ["C.D"],
      libraries: ["/Unity Hub/E.dll"],
    },
  ]);
});

test("a snippet sees 200 assemblies, and is not kept if one of them is not the loaded one", async () => {
  const folders = new ProjectFolders(makeProject());
  const built = temporaryFolder(`長い 名前, #1; ${"x".repeat(150)}`);
  const libraries = ["mscorlib", "System.Core"].map((name) => join(monoLibraries(), `${name}.dll`));
  const warm = new WarmCompiler({ from: "sdk", ...roslyn() }, join(folders.cache, "compiler"));
  const unity =
    "namespace UnityEngine { public class Object {} public class Random {} public class Debug {} namespace SceneManagement { class A {} } } namespace UnityEditor.SceneManagement { class A {} }";
  const paths = [];
  for (let number = 0; number < 200; number++) {
    writeFileSync(join(built, "a.cs"), `public class Part${number} { public const int N = 1; } ${number ? "" : unity}`);
    const options = ["-target:library", `-out:Part${number}.dll`, "a.cs", `-r:${quoted(libraries[0])}`];
    expect(await warm.compile(writeResponseFile(built, options), { cwd: built, timeoutMs: 100_000 })).toEqual([]);
    paths.push(join(built, `Part${number}.dll`));
  }
  warm.close();
  const code = paths.map((_, number) => `Part${number}.N`).join(" + ");
  const prepare = (binding, moduleId) => {
    const assemblies = [...libraries, ...paths, paths[7]].map((path) => ({
      path,
      moduleId: path === paths[0] ? moduleId : [],
    }));
    const listing = async () => ({ binding, assemblies, defines: ["A"], contentsFolder: "" });
    return Snippets.of(folders).prepare(code, listing, new AbortController().signal);
  };
  expect((await prepare("a", readFileSync(paths[0]).subarray(600, 616))).file).toMatch(/^[\da-f]+$/);
  expect((await prepare("b", Buffer.from("sixteen unlikely"))).file).toMatch(/-once$/);
});

const pieces = [
  '"',
  '@"',
  '$"',
  "'",
  "{",
  "}",
  "(",
  ")",
  ";",
  "\n",
  "\r\n",
  " ",
  "//",
  "/*",
  "*/",
  "\\",
  "using A",
  "class B",
  "x",
  "=",
  "await ",
  "日",
  "[",
  "]",
  ".",
];
const scraps = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));

test("wrapping keeps each character of any snippet, at its line and column", () => {
  const marks = (line, number) =>
    [...line].flatMap((character, column) => (character === " " ? [] : `${number}:${column}${character}`));
  fc.assert(
    fc.property(scraps, (code) => {
      let number;
      const kept = snippetSource(code)
        .split(lineBreak)
        .flatMap((line) => {
          if (!line.startsWith("#line")) return number ? marks(line, number++) : [];
          number = Number(line.split(" ")[1]);
          return [];
        });
      expect(kept.sort()).toEqual(
        code
          .split(lineBreak)
          .flatMap((line, index) => marks(line, index + 1))
          .sort(),
      );
    }),
    { seed: 6, numRuns: 2000 },
  );
});

test("a query's text argument reads back as it was written, and no input throws", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), scraps, (text, scrap) => {
      for (const literal of [JSON.stringify(text), `@"${text.replaceAll('"', '""')}"`])
        expect(parseQuery(`A.B(${literal})`).steps[1].arguments).toEqual([{ kind: { case: "text", value: text } }]);
      parseQuery(`A${scrap}`);
    }),
    { seed: 6, numRuns: 500 },
  );
});

test.each([
  "a.b = 1",
  "a.b += 1",
  "a.b--c.d",
  "a.b << 1",
  "a.b & c.d",
  "(int)-a.b",
  "a.b ?? c.d",
  "1L",
  `${"!".repeat(100)}a.b`,
  "a.b(c.d())",
  'a.b($"{c()}")',
  "new A().b",
  "a.b; c.d()",
  "a ? b : c",
  "",
])("%j is left to the compiler", (expression) => expect(parseQuery(expression)).toBeUndefined());
