import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadParser, parseDeclarations } from "../../src/formats/csharp/parser.ts";
import { CSharpSource, UnreadableScript } from "../../src/formats/csharp/source.ts";
import { createEngine } from "../../src/library/index.ts";
import { DeclarationTable } from "../../src/project/scripts/declaration-table.ts";
import { ScriptCatalog } from "../../src/project/scripts/script-catalog.ts";
import { scriptSizeLimit } from "../../src/project/scripts/script-facts.ts";
import { lfsPointer } from "../assets/fixtures.ts";
import { makeProject, writeFiles } from "../support/project.ts";
import { catalogOf, guidOf, openScripts, toolIn, withMetas } from "./support.ts";

const door = (members) => `using UnityEngine;\npublic class Door : MonoBehaviour {\n${members}\n}\n`;
const fieldNames = (type) => type.fields.map(({ name }) => name);

test("the index follows changed, added, moved and deleted scripts", async () => {
  const root = makeProject(withMetas({ "Assets/Door.cs": door("public int a;") }));
  const scripts = await openScripts(root);
  const types = async () => (await scripts()).types;
  expect(fieldNames((await types()).find("Door"))).toEqual(["a"]);
  writeFiles(root, { "Assets/Door.cs": door("public int b;"), "Assets/Gate.cs": "class Gate : Door {}" });
  expect(fieldNames((await types()).find("Gate"))).toEqual(["b"]);
  for (const ending of ["", ".meta"])
    renameSync(join(root, `Assets/Door.cs${ending}`), join(root, `Assets/Moved.cs${ending}`));
  expect((await types()).ofScript(guidOf("Assets/Door.cs")).paths).toEqual(["Assets/Moved.cs"]);
  rmSync(join(root, "Assets/Moved.cs"));
  expect((await types()).find("Gate").unknownBase).toBe("Door");
});

test("a new process gets the same answers from the cache, and a damaged cache is made again", async () => {
  const root = makeProject(
    withMetas({ "Assets/Door.cs": door("public int a;"), "Assets/Gate.cs": "class Gate : Door {}" }),
  );
  async function subclasses() {
    const engine = createEngine({ project: root });
    const { result } = await engine.call("find_references", { asset: "Door.cs" });
    await engine.close();
    return result.subclasses.map(({ name }) => name);
  }
  const cache = "Library/Sceneward/scripts.index";
  // A file that was written just now is not cached yet.
  await expect.poll(async () => (await subclasses()) && readFileSync(join(root, cache), "utf8")).toContain("Gate");
  expect(await subclasses()).toEqual(["Gate"]);
  writeFiles(root, { [cache]: readFileSync(join(root, cache), "utf8").replaceAll("Gate", "Fake") });
  expect(await subclasses()).toEqual(["Gate"]);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["a comment in Shift JIS", (text) => Buffer.from(text.replace("扉", "x").replace("note", "\x94\xe0"), "latin1")],
])("a script saved with %s reads the same", async (_, saved) => {
  const types = await catalogOf({ Door: saved(door('// note\n#if UNITY_EDITOR\npublic string a = "扉", b;\n#endif')) });
  expect(types.find("Door").fields.map(({ name, line }) => [name, line])).toEqual([
    ["a", 5],
    ["b", 5],
  ]);
});

test("scripts that can't be read are listed with their causes, and the rest is still known", async () => {
  const scripts = {
    Binary: Buffer.from([1, 0, 2]),
    Conflict: door("<<<<<<< ours\nint a;\n=======\nint b;\n>>>>>>> theirs"),
    Deep: "class A { ".repeat(5000) + "}".repeat(5000),
    Generic: `class G { int x = ${"a.b<".repeat(50_000)}; }`,
    Huge: "/".repeat(scriptSizeLimit + 1),
    Pointer: lfsPointer,
    Prose: "Not a script at all.",
    Sound: "class Sound {}",
  };
  const types = await catalogOf(scripts);
  expect(types.unread.map(({ cause }) => cause)).toEqual([
    "binary",
    "a merge conflict at line 3",
    "nested over 64 deep",
    "brackets nested over 200 deep",
    "over 4 MiB",
    "a Git LFS pointer",
    "a syntax error at line 1",
  ]);
  expect(types.find("Sound").isComplete).toBe(true);
  const root = makeProject(withMetas({ "Assets/Conflict.cs": scripts.Conflict }));
  expect((await toolIn(root, "find_references")({ method: "Open" })).text).toContain(
    "Assets/Conflict.cs (a merge conflict",
  );
});

const sample = `using Alias = A.B<int>;
namespace A { [Serializable] public partial class B<T> : C<B<T>>, IFace where T : class {
#if UNITY_EDITOR && !X
  [SerializeField, FormerlySerializedAs("old")] List<B<T[]>> list = new(); const int K = 1 << (int)E.Two;
#else
  [field: SerializeField] public E Kind { get; set; } = E.One;
#endif
  public enum E { One = K, Two } /* note */ public string s = $@"{"a"}""", t = "\\u0041"; char c = '"';
  void M(Alias a, params int[] b) { if (a) { } } }
class C<U> : B<U>.E { public U u; } }`;
const pieces = [
  "{",
  "}",
  "(",
  "<",
  ">",
  '"',
  '$"{',
  '@"',
  "/*",
  "\n#if A\n",
  "\n#else\n",
  "\n#elif B\n",
  "\n#endif\n",
  "class X : X ",
  "[",
  "-",
  ".",
  "'",
  "\\",
  "=",
  "1+",
  "namespace N.",
];

/** Asks for everything that a catalog works out lazily. */
function exhaust(declarations) {
  const table = new DeclarationTable();
  table.set("Assets/B.cs", declarations);
  const catalog = new ScriptCatalog({ guidOf: () => undefined }, table, [], () => undefined);
  return catalog.declaredIn("Assets/B.cs").map((type) => {
    const { fields, methods, enumMembers, requiredComponents, interfaces, guids, isComplete } = type;
    return {
      fields,
      methods,
      enumMembers,
      requiredComponents,
      interfaces,
      guids,
      isComplete,
      below: catalog.subclassesOf(type),
    };
  });
}

test("a damaged script is refused or counts as incomplete, and never breaks the catalog", {
  timeout: 120_000,
}, async () => {
  const parser = await loadParser();
  const damage = fc.tuple(
    fc.nat(sample.length),
    fc.nat(20),
    fc.constantFrom("", ...pieces),
    fc.constantFrom(1, 1, 1, 1, 2, 250),
  );
  const property = fc.property(fc.array(damage, { minLength: 1, maxLength: 3 }), (damages) => {
    const text = damages.reduce(
      (old, [at, cut, piece, times]) => old.slice(0, at) + piece.repeat(times) + old.slice(at + cut),
      sample,
    );
    try {
      const declarations = parseDeclarations(parser, new CSharpSource(text));
      const types = exhaust(declarations);
      if (declarations.errorLine) expect(types.filter(({ isComplete }) => isComplete)).toEqual([]);
    } catch (error) {
      if (!(error instanceof UnreadableScript)) throw error;
    }
  });
  fc.assert(property, { seed: 3, numRuns: 150, endOnFailure: true });
  expect(parseDeclarations(parser, new CSharpSource(sample)).errorLine).toBeUndefined();
});
