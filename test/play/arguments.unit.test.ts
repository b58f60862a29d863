import { create, toBinary } from "@bufbuild/protobuf";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { createToolbox } from "../../src/features/index.ts";
import { parseSteps } from "../../src/features/play-test/steps.ts";
import { toRequest } from "../../src/features/play-test/to-editor.ts";
import { PlayTestRequestSchema } from "../../src/generated/sceneward/v1/play_test_pb.ts";
import { makeProject } from "../support/project.ts";
import { engineFor, write } from "../support/project-engine.ts";

test.each([
  [{ pres: "space" }, /^steps\.1: that is no step\. Did you mean press\?/],
  [{ press: "space", frames: 3 }, /^steps\.1: that is no step\. Each has one key/],
  [{ press: "spcae" }, /^steps\.1\.press\.control: there is no key or control "spcae"; the nearest is space\.$/],
  [{ hold: "gamepad/leftStick" }, /a stick takes a value \[x, y\]/],
  [{ move: [640, 360] }, /a fraction of the Game view/],
  [{ wait: { frames: 1, seconds: 1 } }, /one of frames, seconds and until/],
  [{ wait: { frames: 1, equals: 1 } }, /go with until/],
  [{ expect: { query: "Time.time", equal: 1 } }, /equal/],
])("the step %j is refused with its place and cause", async (step, cause) => {
  const error = await engineFor(makeProject()).errorOf("play_test", { steps: [{ wait: { frames: 1 } }, step] });
  expect(error).toMatchObject({ code: "INVALID_ARGUMENT", message: expect.stringMatching(cause) });
});

test("a plan with a wrong step in its play test runs no step", async () => {
  const { errorOf, has } = engineFor(makeProject());
  const steps = [write("Assets/a.txt"), { tool: "play_test", args: { steps: [{ press: "spcae" }] } }];
  expect((await errorOf("run_plan", { steps })).message).toContain("No step has run");
  expect(has("Assets/a.txt")).toBe(false);
});

test("a test needs steps or a file, and a fault in a file is named by its line", async () => {
  const { errorOf } = engineFor(
    makeProject({
      "Assets/list.json": '\ufeff[\r\n{"press": "space"},\r\n{"wait": {"frames": -1}},\r\n]',
      "Assets/whole.json": '{\n"steps": [{"press": "space"}],\n"sead": 1}',
      "Assets/cut.json": '[\n{"press": ',
    }),
  );
  const message = async (args) => (await errorOf("play_test", args)).message;
  expect(await message({})).toContain("either steps or a file");
  expect(await message({ steps: [] })).toContain("1 to 1000 steps");
  expect(await message({ file: "Assets/list.json" })).toMatch(/^Assets\/list\.json, line 3: steps\.1\.wait\.frames: /);
  expect(await message({ file: "Assets/whole.json" })).toContain("sead");
  expect(await message({ file: "Assets/cut.json" })).toMatch(/^Assets\/cut\.json, line 2: /);
  expect((await errorOf("play_test", { file: "../outside.json" })).code).toBe("PATH_REFUSED");
});

test("any step is either refused or can be sent", () => {
  const kinds = "wait expect press hold release move scroll touch click drag type record screenshot".split(" ");
  const fields = "frames seconds until equals query log control value from to into text timeout".split(" ");
  const leaf = fc.constantFrom(0, 1, 0.5, -1, 1e99, true, null, "", "w", "gamepad/leftStick", "Time.time", [0, 1], {});
  const body = fc.oneof(leaf, fc.dictionary(fc.constantFrom(...fields), leaf, { maxKeys: 2 }));
  let sent = 0;
  fc.assert(
    fc.property(fc.constantFrom(...kinds), body, (kind, is) => {
      const { steps, problems } = parseSteps([{ [kind]: is }]);
      expect(steps.length === 1).toBe(problems.length === 0);
      try {
        toBinary(PlayTestRequestSchema, create(PlayTestRequestSchema, toRequest(steps, {})));
        sent += steps.length;
      } catch (error) {
        expect(error.code).toBe("INVALID_ARGUMENT");
      }
    }),
    { seed: 1, numRuns: 2500 },
  );
  expect(sent).toBeGreaterThan(100);
});

test("the tool is small enough for the default list", () => {
  const { tool, schema } = createToolbox().get("play_test");
  const listed = { name: tool.name, description: tool.description, inputSchema: schema };
  expect(countTokens(JSON.stringify(listed))).toBeLessThanOrEqual(280);
});
