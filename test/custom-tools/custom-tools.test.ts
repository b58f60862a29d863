import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cli, connectMcp, startRest } from "../support/entrances.ts";
import { copyExample, writeFiles } from "../support/project.ts";
import { startStandin } from "../support/standin.ts";
import { allTools, brokenTools, usings } from "./fixtures.ts";

const root = copyExample();
const declarations = join(root, "Library/Sceneward/tools.json");
const patience = { timeout: 30_000 };
let editor;
let rest;
let mcp;
let listChanges = 0;

const textOf = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined);
const details = async (name) => (await rest.result("get_tool_details", { names: [name] })).tools[0];
const named = async (prefix) =>
  (await rest.result("get_hierarchy")).nodes.map(({ name }) => name).filter((name) => name.startsWith(prefix));

beforeAll(async () => {
  writeFiles(root, allTools);
  editor = await startStandin(root, { flags: ["--tick", "20"] });
  [rest, mcp] = await Promise.all([startRest(root), connectMcp(root, { flags: ["--tools", "all"] })]);
  mcp.client.setNotificationHandler("notifications/tools/list_changed", () => listChanges++);
});

afterAll(() => Promise.all([rest?.close(), mcp?.close(), editor?.quit()]));

test("each class is a tool with its declared hazard, and none has been made yet", async () => {
  const { tools } = await rest.result("get_tool_details");
  expect(Object.fromEntries(tools.filter(({ custom }) => custom).map(({ name, hazard }) => [name, hazard]))).toEqual({
    echo: "read",
    harmless: "read",
    heir_of_harmless: "danger",
    make_two: "write",
    numbers: "read",
    unbuildable: "read",
    undeclared: "danger",
  });
  expect(textOf("Temp/made.txt")).toBeUndefined();
});

test("each broken tool is reported with its cause", async () => {
  const { problems } = await rest.result("get_tool_details");
  for (const [name, , why] of brokenTools) expect(problems.find((one) => one.startsWith(`${name}: `))).toMatch(why);
  expect(problems).toHaveLength(brokenTools.length);
  expect((await mcp.call("get_tool_details")).text).toContain("Broken: ");
});

test("the schema follows the class", async () => {
  const { description, inputSchema } = await details("echo");
  const numbers = (minItems, maxItems, description) => ({
    type: "array",
    items: { type: "number" },
    minItems,
    maxItems,
    description,
  });
  const wave = (count) => ({
    type: "object",
    properties: { enemy: { type: "string" }, count: { type: "integer", ...count }, at: numbers(2, 2, "[x, y]") },
    required: ["enemy"],
  });
  const by = "by #id, hierarchy path or asset path";
  expect(description).toBe('Says its arguments back. 日本語 "too".');
  expect(inputSchema).toEqual({
    type: "object",
    properties: {
      inherited: { type: "boolean" },
      text: { type: "string", description: 'What to say. Default "hi"' },
      small: { type: "integer" },
      big: { type: "integer" },
      uvScale: { type: "number", description: "Default 0.1" },
      mood: { type: "string", enum: ["Calm", "VeryAngry"], description: "Default Calm" },
      sides: { type: "array", items: { type: "string", enum: ["Left", "Right", "Top"] } },
      position: numbers(3, 3, "[x, y, z]"),
      turn: numbers(3, 3, "Euler angles [x, y, z]"),
      tint: numbers(3, 4, "[r, g, b, a]"),
      grid: { type: "array", items: { type: "array", items: { type: "integer" } } },
      waves: { type: "array", items: wave() },
      first: wave({ description: "Default 7" }),
      span: { type: "object", properties: { from: { type: "number" }, to: { type: "number" } } },
      objects: { type: "array", items: { type: "string" }, description: `Each: GameObject, ${by}` },
      eye: { type: "string", description: `Camera, ${by}` },
      paint: { type: "string", description: `Material, ${by}` },
    },
  });
});

test("every kind of argument arrives, and what is left out keeps its initial value", async () => {
  const { value } = await rest.result("echo", {
    inherited: "true",
    small: "255",
    big: Number.MAX_SAFE_INTEGER,
    mood: "very_angry",
    sides: ["Left", "Top"],
    position: { x: 1, y: 2, z: 3 },
    turn: [0, 90, 0],
    tint: [1, 0.5, 0],
    grid: [[1], [], [2, 3]],
    waves: [{ enemy: "狼", at: [4, 5] }],
    first: { enemy: "rat" },
    span: { to: 2 },
    objects: ["Player", "Assets/Prefabs/Coin.prefab"],
    eye: "Main Camera",
    paint: "Assets/Materials/Gold.mat",
  });
  expect(value).toMatchObject({
    Inherited: true,
    Text: "hi",
    Small: 255,
    Big: Number.MAX_SAFE_INTEGER,
    UVScale: 0.1,
    Mood: "VeryAngry",
    Sides: "Left, Top",
    Position: { x: 1, y: 2, z: 3 },
    Turn: { y: expect.closeTo(Math.SQRT1_2) },
    Tint: { r: 1, g: 0.5, b: 0, a: 1 },
    Grid: [[1], [], [2, 3]],
    Waves: [{ Enemy: "狼", Count: 2, At: { x: 4, y: 5 } }],
    First: { Enemy: "rat", Count: 7 },
    Span: { From: 0, To: 2 },
    Objects: [{ name: "Player" }, { asset: "Assets/Prefabs/Coin.prefab" }],
    Eye: { type: "Camera" },
    Paint: { name: "Gold" },
  });
  expect((await rest.result("echo")).value).toMatchObject({ First: { Enemy: "bat" }, Big: null });
});

test.each([
  [{ small: 256 }, "INVALID_ARGUMENT", /small: 256 does not fit the type Byte/],
  [{ uvScale: 1e300 }, "INVALID_ARGUMENT", /uvScale: .* does not fit the type Single/],
  [{ waves: [{}] }, "INVALID_ARGUMENT", /waves.0.enemy is required/],
  [{ txet: "" }, "INVALID_ARGUMENT", /no argument txet/],
  [{ objects: ["Player", "Nobody"] }, "OBJECT_NOT_FOUND", /^objects.1: /],
  [{ eye: "Player" }, "OBJECT_NOT_FOUND", /^eye: Player has no Camera/],
])("%j is refused", async (args, code, message) => {
  expect((await rest.call("echo", args)).error).toMatchObject({ code, message: expect.stringMatching(message) });
});

test("an answer is never bare JSON, and a long one is cut", async () => {
  expect((await mcp.call("numbers", { count: 2 })).text).toBe("numbers: [1000000,1000001]");
  const { text } = await mcp.call("numbers", { count: 1000 });
  expect(text).toMatch(/\(\+\d+ characters\)\nAsk the tool for less/);
  expect(countTokens(text)).toBeLessThan(4000);
});

test("a tool that declares no hazard needs approval, and a dry run does not run it", async () => {
  expect((await rest.call("undeclared")).error.code).toBe("APPROVAL_REQUIRED");
  const { steps } = await rest.result("undeclared", { dryRun: true });
  expect(steps).toMatchObject([{ verdict: "needs approval", notRevertible: expect.any(String) }]);
  expect(textOf("Temp/made.txt")).toBeUndefined();
  expect((await cli(["call-tool", "--tool", "undeclared", "--allow", "undeclared", "--project", root])).code).toBe(0);
  expect(textOf("Temp/made.txt")).toBe("x");
});

test("a revert takes back a tool's edits of a clean scene, and does not claim to be complete", async () => {
  const { log_id: operation } = await rest.call("make_two", { name: "Taken" });
  expect(await named("Taken")).toHaveLength(2);
  expect(await rest.result("revert", { operation })).toMatchObject({
    complete: false,
    notReverted: [{ what: "what make_two did" }],
  });
  expect(await named("Taken")).toEqual([]);
});

test("a change that awaits is one Undo step, and runs once for a requestId", async () => {
  const call = { name: "Pair", requestId: "pair" };
  for (const _ of [1, 2]) expect(await rest.result("make_two", call)).toEqual({ value: "made" });
  expect(await named("Pair")).toEqual(["Pair 1", "Pair 2"]);
  expect(await editor.send("undo")).toEqual({ undone: "Sceneward: make_two" });
  expect(await named("Pair")).toEqual([]);
});

test("a tool that throws is undone, and the answer says where it threw", async () => {
  const { error, log_id: operation } = await rest.call("make_two", { name: "Thrown", ending: "throw" });
  expect(error.code).toBe("CODE_FAILED");
  const { text } = await mcp.call("make_two", { name: "Thrown", ending: "throw" });
  expect(text).toMatch(/InvalidOperationException: no more room\n {2}at .*Sound\.cs:\d+/);
  expect(await named("Thrown")).toEqual([]);
  expect((await rest.result("revert", { operation })).notReverted).toContainEqual(
    expect.objectContaining({ what: "what make_two did" }),
  );
});

test.each([
  ["wait", /was cancelled/, "cleaned up"],
  ["ignore", /did not heed the cancellation/, "begun"],
])("a cancelled tool that would %s ends, and is undone", async (ending, message, trace) => {
  const answer = rest.call("make_two", { name: ending, ending });
  await expect.poll(() => textOf(`Temp/${ending}`), patience).toBe("begun");
  const { operations } = await rest.result("list_operations");
  await rest.call("cancel_operation", { operation: operations.find(({ status }) => status === "running").operation });
  expect((await answer).error).toMatchObject({ code: "CANCELLED", message: expect.stringMatching(message) });
  expect(textOf(`Temp/${ending}`)).toBe(trace);
  expect(await named(ending)).toEqual([]);
});

test("a reload cancels a tool and leaves its outcome unknown, and changes no list", async () => {
  const written = statSync(declarations).mtimeMs;
  const answer = rest.call("make_two", { name: "Cut", ending: "wait" });
  await expect.poll(() => textOf("Temp/Cut"), patience).toBe("begun");
  await editor.send("reload 0");
  expect((await answer).error.code).toBe("OUTCOME_UNKNOWN");
  expect(textOf("Temp/Cut")).toBe("cleaned up");
  expect(await named("Cut")).toEqual(["Cut 1", "Cut 2"]);
  expect(statSync(declarations).mtimeMs).toBe(written);
});

test("a constructor that throws fails the call, and is reported from then on", async () => {
  expect((await mcp.call("unbuildable")).text).toMatch(/CODE_FAILED.*no licence/s);
  const { problems } = await rest.result("get_tool_details");
  expect(problems).toContain("Unbuildable: its constructor threw InvalidOperationException: no licence");
});

test("nothing so far has changed the client's list", async () => {
  await mcp.client.listTools();
  await mcp.call("harmless");
  expect(listChanges).toBe(0);
});

test.each(["read", "write"])("the Editor refuses a dangerous tool that a stale list calls %s", async (hazard) => {
  const truth = readFileSync(declarations, "utf8");
  writeFileSync(declarations, truth.replaceAll('"hazard":"danger"', `"hazard":"${hazard}"`));
  expect((await rest.call("undeclared")).error).toMatchObject({
    code: "DENIED",
    message: expect.stringMatching(/now danger/),
  });
  expect(textOf("Temp/made.txt")).toBe("x");
  expect((await rest.call("undeclared")).error.code).toBe("APPROVAL_REQUIRED");
});

test("a new tool can be called as soon as compile has returned, and clients are told", async () => {
  await mcp.client.listTools();
  const before = listChanges;
  writeFiles(root, {
    "Assets/Editor/Double.cs": `${usings}[ToolHazard(ToolHazard.Read)] class DoubleTool : IUnityTool<DoubleTool.P> {
      public class P { public int N = 0; } public object Run(P p) => p.N * 2; }`,
  });
  expect((await rest.result("compile")).success).toBe(true);
  expect(await rest.result("double", { n: 2 })).toEqual({ value: 4 });
  const events = (await rest.result("ping")).events.map(({ name }) => name);
  expect(events.slice(events.lastIndexOf("DOMAIN_RELOAD"))).toContain("TOOLS_CHANGED");
  const once = await cli(["call-tool", "--tool", "double", "--args", '{"n":21}', "--json", "--project", root]);
  expect(JSON.parse(once.stdout)).toEqual({ value: 42 });
  await expect.poll(() => listChanges, patience).toBe(before + 1);
  expect((await mcp.client.listTools()).tools.map(({ name }) => name)).toContain("double");
});

test("tools are remembered while the Editor is closed", async () => {
  await editor.quit();
  const listed = await cli(["get-tool-details", "--names", "double", "--json", "--project", root]);
  expect(JSON.parse(listed.stdout).tools).toMatchObject([{ name: "double", custom: true }]);
  expect((await rest.call("double")).error.code).toBe("NO_EDITOR");
});

test("a damaged list harms no built-in tool, and a missing one is no problem", async () => {
  writeFileSync(declarations, '{"tools":[{"name":');
  expect((await rest.result("get_tool_details")).problems).toEqual([expect.stringMatching(/tools.json is damaged/)]);
  rmSync(declarations);
  expect((await rest.result("get_tool_details")).problems).toEqual([]);
  expect((await rest.call("double")).error.code).toBe("UNKNOWN_TOOL");
});
