import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { traps } from "../code/fixtures.ts";
import { cli } from "../support/entrances.ts";
import { writeFiles } from "../support/project.ts";
import { openProject } from "./suite.ts";

let project;
const run = async (code) => (await project.result("execute_code", { code })).value;
const failure = async (code) => (await project.call("execute_code", { code })).error;
const read = async (expression) => (await project.result("query", { expression })).value;
const exists = (name) => read(`GameObject.Find("${name}")?.activeSelf`);
const make = (name) => `Undo.RegisterCreatedObjectUndo(new GameObject("${name}"), "Make");`;

beforeAll(async () => {
  const files = {
    "Assets/Traps.cs": traps,
    "Assets/Edition.cs": "public class Edition { public const int Number = 1; }",
  };
  project = await openProject(files, { allow: ["execute_code"] });
});
afterAll(() => project?.close());

describe("execute_code", () => {
  test.each([
    ["1 + 1 // a sum", 2],
    ["\ufeffvar x = 20;\r\nreturn x + 1;", 21],
    ["var total = 0; foreach (var n in new[] { 1, 2 }) { total += n; } total", 3],
    [
      'using System.Text;\nusing static System.Math;\nnew StringBuilder("日本;").Append(Max(1, 2)).ToString()',
      "日本;2",
    ],
    ["using Random = System.Random; using var s = new System.IO.MemoryStream(); return new Random(1).Next(1);", 0],
    ["await Task.Delay(20); await Task.Yield(); await Task.Run(() => Deep.Inside.Hidden.Answer)", 42],
    ["await Task.Delay(1)", null],
    ["void Skip() { return; } Skip(); if (Eager.Limit > 0) return; throw new Exception();", null],
    [
      "record Point(int X);\nstatic class More { public static int Twice(this int n) => 2 * n; }\nnew Point(2.Twice())",
      { X: 4 },
    ],
    ['#if UNITY_EDITOR\nreturn $"{(1 > 0 ? "}" : ";")}{5:#.0}";\n#endif', "}5.0"],
    ["Mood.Angry switch { not Mood.Calm => 1, _ => 0 }", 1],
    [
      "(0.1f, float.NaN, -1 / 0d, long.MaxValue, Mood.Calm)",
      { Item1: 0.1, Item2: "NaN", Item3: "-Infinity", Item4: "9223372036854775807", Item5: "Calm" },
    ],
    [
      "new { v = Vector3.up, squares = Enumerable.Range(1, 2).Select(n => n * n) }",
      { v: { x: 0, y: 1, z: 0 }, squares: [1, 4] },
    ],
  ])("%j", async (code, value) => expect(await run(code)).toEqual(value));

  test("gives what the snippet logged, on any thread, and its time", async () => {
    const code =
      'Debug.Log("one"); await Task.Run(() => Debug.LogWarning("two")); await Task.Delay(30); Debug.Log("three")';
    const { logs, ms } = await project.result("execute_code", { code });
    expect(logs).toEqual([
      { type: "log", message: "one" },
      { type: "warning", message: "two" },
      { type: "log", message: "three" },
    ]);
    expect(ms).toBeGreaterThan(20);
  });

  test("a Unity object is an id that other tools take", async () => {
    const camera = await run("Camera.main");
    expect(camera).toMatchObject({ type: "Camera", name: "Main Camera" });
    const { nodes } = await project.result("get_hierarchy");
    expect(nodes.find(({ id }) => id === camera.id).name).toBe("Main Camera");
    expect(await run("var gone = new GameObject(); Object.DestroyImmediate(gone); gone")).toBeNull();
  });

  test("a value is bounded, and none of its code runs", async () => {
    const holder = await run("var made = new Holder(); Effects.count = 0; made");
    expect(holder.sly).toMatchObject({ nan: "NaN", self: "(cycle: Sly)", table: { a: 1 } });
    expect(await read("Effects.count")).toBe(0);
    const endless = await run("IEnumerable<int> All() { while (true) yield return 1; } All()");
    expect([endless.length, endless.at(-1)]).toEqual([1001, "(more)"]);
    const deep = await run(
      "object o = 1; for (var n = 0; n < 999; n++) o = new Dictionary<object, object> { [true] = o, [false] = o }; o",
    );
    expect(JSON.stringify(deep)).toContain("too deep");
    expect(await run("new string('x', 10_000_000)")).toMatch(/^x{65536}… \(9934464 more characters\)$/);
  });

  test("errors have the snippet's own lines", async () => {
    const wrong = await failure('using System.IO;\r\nclass A { int b = "c"; }\r\nvar x = 1;\r\n  x + nothing');
    expect(wrong.code).toBe("COMPILE_FAILED");
    expect(wrong.message).toMatch(/line 2, column 19: CS0029/);
    expect(wrong.message).toMatch(/line 4, column 7: CS0103: The name 'nothing'/);
    expect((await failure("if (true) {\n  Debug.Log(1);\n")).message).toMatch(/line 2, column 16: CS1513/);
    const dry = await project.result("execute_code", { code: "\nnothing", dryRun: true });
    expect(dry.steps[0].problem.message).toContain("line 2, column 1: CS0103");
  });

  test.each(["", "await Task.Delay(5);"])("an exception takes the snippet's edits back %s", async (pause) => {
    const error = await failure(`${make("Half")} Debug.Log("so far");\n${pause}\nThrower.Throw();\nreturn 1;`);
    expect(error.code).toBe("CODE_FAILED");
    expect(error.message).toMatch(/^line 3: InvalidOperationException: from the game\n {2}in Thrower.Throw .*so far/s);
    expect(await exists("Half")).toBeNull();
  });

  test.each([
    "async Task Fail() {\n await Task.Yield();\n throw new Exception();\n}\nawait Fail();",
    'await Task.Yield();\n\nawait Task.Run(() => 1) + int.Parse("x")',
    "var none = new string[1];\n\nnone.Select(text => text.Length)",
  ])("the line of an exception is where it was thrown: %j", async (code) => {
    expect((await failure(code)).message).toMatch(/^line 3: /);
  });

  test("edits on both sides of an await are one step of Undo, and a dry run makes none", async () => {
    const code = `${make("First")} await Task.Delay(5); ${make("Second")}`;
    expect((await project.result("execute_code", { code, dryRun: true })).steps[0].notRevertible).toBeDefined();
    expect(await exists("First")).toBeNull();
    const { log_id } = await project.call("execute_code", { code });
    expect([await exists("First"), await exists("Second")]).toEqual([true, true]);
    expect(await project.result("revert", { operation: log_id })).toMatchObject({ complete: false });
    await run("Undo.PerformUndo()");
    expect([await exists("First"), await exists("Second")]).toEqual([null, null]);
  });

  test("the same snippet is loaded once, and a recompile gives it the new scripts", async () => {
    const code = '(Edition.Number, AppDomain.CurrentDomain.GetAssemblies().Count(a => a.FullName.Contains("Snippet")))';
    const first = await run(code);
    for (let count = 0; count < 500; count++) expect(await run(code)).toEqual(first);
    writeFiles(project.root, { "Assets/Edition.cs": "public class Edition { public const int Number = 2; }" });
    await project.result("compile");
    expect([first.Item1, await run(code)]).toEqual([1, { Item1: 2, Item2: 1 }]);
  });

  test("runs in play mode", async () => {
    await project.result("set_play_mode", { mode: "play" });
    expect(await run("await Task.Yield(); Application.isPlaying")).toBe(true);
    await project.result("set_play_mode", { mode: "stop" });
  });
});

describe("query", () => {
  beforeAll(() =>
    run(
      'Settings.sly = new Sly(); Player.pocket = new Pocket<string>(); GameObject.CreatePrimitive(PrimitiveType.Cube).name = "Q \\"箱\\""; Effects.count = 0;',
    ),
  );

  // A dry run makes a read, and stops before a snippet.
  const asRead = async (expression) => (await project.result("query", { expression, dryRun: true })).steps[0];
  const cube = 'GameObject.Find("Q \\"箱\\"")';

  test.each([
    ["Camera.main.transform.localScale", { x: 1, y: 1, z: 1 }],
    [`${cube}.transform.childCount;`, 0],
    [`UnityEngine.${cube}.GetComponent<Renderer>().GetType().Name`, "MeshRenderer"],
    ['GameObject.Find("nobody")?.transform.position', null],
    ["SceneManager.GetActiveScene().GetRootGameObjects()[0].activeSelf", true],
    ["Settings.speed", 2.5],
    ["Settings.Title", "ゲーム"],
    ["Settings.primes[3]", 7],
    ["Settings.points[0].y", 2],
    ["Settings.words[Mood.Angry].Length", 3],
    ["Settings.sly.self.secret", 42],
    ["Settings.sly.list.Count", 0],
    ["Settings.sly", expect.objectContaining({ nan: "NaN" })],
    ["Eager.Limit", 9],
    ["Deep.Inside.Hidden.Answer", 42],
    ["Animator.Rig.Arm.Joint.count", 2],
    ["int.MaxValue", 2 ** 31 - 1],
    ["Player.pocket.Lives + Player.pocket.LivesInBlock", 6],
    ["Player.pocket.Items.Count > 0", false],
    ["Settings.speed < 0 && Effects.Hit() > 0", false],
  ])("%s is a read", async (expression, value) => {
    expect((await asRead(expression)).result).toEqual({ value });
    expect(await read("Effects.count")).toBe(0);
  });

  test.each([
    "Lazy.Instance.hp",
    "Eager.number",
    "Computed.Number",
    "Effects.Hit()",
    "Settings.sly.Level",
    "Settings.sly[0]",
    "Settings.sly.ToString()",
    'Settings.sly.table["a"]',
    "Settings.sly.lazy.Count()",
    "Effects.count++",
    "Player.pocket.Counted",
    "Player.pocket.MoodNumber",
    "Player.pocket == null",
    '"Sly: " + Settings.sly',
    "Settings.speed > 0 && Effects.Hit() > 0",
    `${cube}.GetComponent<Renderer>().material`,
  ])("%s is no read, and finding that out runs nothing", async (expression) => {
    expect(await asRead(expression)).toMatchObject({ hazard: "danger", notRevertible: expect.any(String) });
    expect(await read("Effects.count")).toBe(0);
  });

  test("operators give what the compiler gives", async () => {
    const numbers = ["7", "-2", "0.1", "0.1f", "Settings.speed", "int.MaxValue", "Settings.primes[1]"];
    const symbols = ["+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!="];
    const parts = fc.tuple(
      ...[numbers, symbols, numbers, symbols.slice(0, 5), numbers].map((all) => fc.constantFrom(...all)),
    );
    const expressions = [
      ...fc.sample(parts, { seed: 4, numRuns: 40 }).map((five) => five.join(" ")),
      '!(Settings.speed > 2) || Settings.Title + "!" == "ゲーム!"',
      "Player.pocket.Mood == Mood.Angry && Mood.Calm < Player.pocket.Mood",
      "(Settings.points[0] - Settings.points[0] * 2).y",
      'GameObject.Find("nobody") == null && Camera.main != null',
      'GameObject.Find("nobody")?.transform.childCount > 0',
      "double.NaN != double.NaN",
      "- -Settings.speed",
    ];
    const queried = [];
    for (const expression of expressions) queried.push((await asRead(expression)).result.value);
    expect(queried).toEqual(await run(`unchecked { return new object[] { ${expressions.join(", ")} }; }`));
  });

  test("an always for queries that need code doesn't grant execute_code", async () => {
    const approve = vi.fn(async ({ tools }) => (tools.includes("execute_code") ? "no" : "always"));
    const engine = createEngine({ project: project.root, approve });
    onTestFinished(() => engine.close());
    onTestFinished(() => rmSync(join(project.root, "UserSettings/Sceneward/always"), { recursive: true }));
    for (const expression of ["Mood.Calm.ToString()", "Mood.Calm.ToString()"])
      expect((await engine.call("query", { expression })).result).toEqual({ value: "Calm" });
    expect((await engine.call("execute_code", { code: "1" })).error.code).toBe("DENIED");
    expect(approve.mock.calls.map(([{ tools }]) => tools)).toEqual([["query_with_code"], ["execute_code"]]);
  });

  test("what is no read is gated as execute_code", async () => {
    const query = (expression, ...flags) =>
      cli(["query", "--expression", expression, "--project", project.root, ...flags]);
    const [refused, readOnly] = await Promise.all([query("Lazy.Instance.hp"), query("Settings.speed", "--read-only")]);
    expect(refused.stdout + refused.stderr).toMatch(/APPROVAL_REQUIRED.*Lazy.Instance runs a getter/s);
    expect(readOnly.stdout).toBe("2.5\n");
    expect(await read("Lazy.Instance.hp + 1")).toBe(4);
  });

  test.each([
    ['GameObject.Find("nobody").name', { code: "OBJECT_NOT_FOUND", message: 'GameObject.Find("nobody") is null.' }],
    ["Settings.sped", { code: "PROPERTY_NOT_FOUND" }],
    ["Hidden.Answer", { code: "TYPE_NOT_FOUND", candidates: ["Deep.Inside.Hidden"] }],
    ["Settings.primes[0] / 0", { code: "CODE_FAILED" }],
    ["Settings.primes[4]", { code: "CODE_FAILED" }],
    ["Sceneward.Bootstrap.link", { code: "TYPE_NOT_FOUND" }],
  ])("%s says what is wrong", async (expression, error) => {
    expect((await project.call("query", { expression })).error).toMatchObject(error);
  });
});
