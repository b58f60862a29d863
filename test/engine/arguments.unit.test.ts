import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { createEngine, defineTool, nothing, z } from "../../src/library/index.ts";
import { makeProject } from "../support/project.ts";

const echo = defineTool({
  name: "echo",
  description: "",
  hazard: "read",
  input: z.object({
    name: z.string().optional(),
    code: z
      .string()
      .refine((code) => code.length === 3)
      .optional(),
    count: z.int().optional(),
    on: z.boolean().optional(),
    mode: z.enum(["EditMode", "starts_with"]).optional(),
    tags: z.array(z.string()).optional(),
    at: z.array(z.number()).length(3).optional(),
    nested: z.object({ depth: z.number() }).optional(),
    free: z.record(z.string(), z.unknown()).optional(),
  }),
  async *plan(args) {
    yield* nothing();
    return args;
  },
  text: JSON.stringify,
});

const engine = createEngine({ project: makeProject(), tools: [echo] });
afterAll(() => engine.close());

test.each([
  [
    { count: "3", on: "TRUE" },
    { count: 3, on: true },
  ],
  [{ name: "123" }, { name: "123" }],
  [{ name: 123 }, { name: "123" }],
  [{ name: '["a"]' }, { name: '["a"]' }],
  [{ mode: "editmode" }, { mode: "EditMode" }],
  [{ mode: "StartsWith" }, { mode: "starts_with" }],
  [{ tags: "a,b" }, { tags: ["a,b"] }],
  [{ tags: "7" }, { tags: ["7"] }],
  [{ at: "1, 2,3" }, { at: [1, 2, 3] }],
  [{ at: { z: 3, x: "1", y: 2 } }, { at: [1, 2, 3] }],
  [{ nested: '{"depth": "2"}' }, { nested: { depth: 2 } }],
  [{ free: { Count: "3", none: null } }, { free: { Count: "3", none: null } }],
  [{ count: "", on: "", mode: "", tags: "", at: "", nested: "", free: "", code: "" }, {}],
  [
    { name: "", free: { text: "" } },
    { name: "", free: { text: "" } },
  ],
  [{ count: 1, toolCallId: "c1", tool: "echo", sessionId: "s", action: "sendMessage", chatInput: "Hi" }, { count: 1 }],
  [{ name: null, wait_for_previous: true }, {}],
])("%j is taken as %j", async (given, meant) => {
  expect((await engine.call("echo", given)).result).toEqual(meant);
});

test.each([
  [{ cuont: 1 }, "There is no argument cuont. Did you mean count?"],
  [{ nested: { dept: 1 } }, "There is no argument nested.dept. Did you mean depth?"],
  [{ count: " " }, "count: expected number"],
  [{ action: "add" }, "There is no argument action"],
  [{ nested: { depth: "" } }, "nested.depth: expected number"],
  [{ count: "0x10" }, "count: expected number"],
  [{ on: "maybe" }, "on: expected boolean"],
  [{ at: [1, 2] }, "at: Too small"],
  [{ name: 2 ** 60 }, "name: expected string"],
  [{ nested: {} }, "nested.depth is required"],
  [JSON.parse('{"__proto__": {"count": 1}}'), "There is no argument __proto__"],
])("%j is refused", async (given, words) => {
  const { error } = await engine.call("echo", given);
  expect(error).toMatchObject({ code: "INVALID_ARGUMENT", message: expect.stringContaining(words) });
});

test("native and stringified arguments mean the same", async () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const fields = {
    count: fc.maxSafeInteger(),
    on: fc.boolean(),
    tags: fc.array(fc.string()),
    at: fc.tuple(number, number, number),
  };
  await fc.assert(
    fc.asyncProperty(fc.record(fields), async (native) => {
      const strings = Object.fromEntries(Object.entries(native).map(([key, value]) => [key, JSON.stringify(value)]));
      expect((await engine.call("echo", strings)).result).toEqual({ ...native });
    }),
    { seed: 1 },
  );
});

test("any arguments at all are taken or refused with a cause", async () => {
  const names = fc.constantFrom(...Object.keys(echo.input.shape), "other");
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.jsonValue(), fc.dictionary(names, fc.jsonValue())), async (given) => {
      expect([undefined, "INVALID_ARGUMENT"]).toContain((await engine.call("echo", given)).error?.code);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test("an empty optional argument of a built-in tool counts as absent", async () => {
  const empty = { scene: "", component: "", property: "", fileId: "", cursor: "" };
  const target = "ProjectSettings/Tags.asset";
  const project = makeProject({ [target]: "%YAML 1.1\n--- !u!78 &1\nTagManager:\n  tags: []\n" });
  const own = createEngine({ project });
  const answers = [await own.call("inspect", { target, ...empty }), await own.call("inspect", { target })];
  const written = await own.call("write_file", { path: "Assets/a.txt", content: "", expectedHash: "", requestId: "" });
  await own.close();
  expect(answers[0].status).toBe("success");
  expect(answers[0].result).toEqual(answers[1].result);
  expect(written.result.bytes).toBe(0);
});

test.each([
  ["inspect", { target: "A", property: "a".repeat(65_537) }, "property: Too big: expected at most 65536 characters"],
  ["find_game_objects", { components: ["a".repeat(65_537)] }, "components.0: Too big"],
  ["run_plan", { steps: [{ tool: "inspect", args: { target: "a".repeat(65_537) } }] }, "target: Too big"],
  ["echo", { name: "a".repeat(2 ** 24 + 1) }, "name: Too big: expected at most 16777216 characters"],
  ["echo", { free: { list: ["a".repeat(2 ** 24 + 1)] } }, "free.list.0: Too big"],
  ["echo", { free: { ["a".repeat(65_537)]: 1 } }, "free: a key has more than 65536 characters"],
  ["echo", { free: `{"a":${"[".repeat(300)}${"]".repeat(300)}}` }, "free: it is more than 200 levels deep"],
])("%s has a bound that its schema doesn't state (%#)", async (tool, args, words) => {
  const { error } = await engine.call(tool, args);
  expect(error).toMatchObject({ code: "INVALID_ARGUMENT", message: expect.stringContaining(words) });
});

test("a program's own tool takes long text", async () => {
  expect((await engine.call("echo", { name: "a".repeat(1_000_000) })).result.name).toHaveLength(1_000_000);
});
