import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { engineWithList } from "../support/list-engine.ts";
import { makeProject } from "../support/project.ts";

function setUp(options, project = makeProject()) {
  const made = engineWithList(project, options);
  onTestFinished(() => made.engine.close());
  return { ...made, project };
}

const push = (item, more = {}) => ({ tool: "push", args: { item, ...more } });
const statuses = ({ result }) => result.steps.map(({ status }) => status);

/** Starts a plan whose first step is held, asks for a pause meanwhile, and returns the operation once it has paused. */
async function startPaused({ engine, runs, letGo }, steps, more = {}) {
  const onStart = vi.fn();
  const answer = engine.call("run_plan", { steps, ...more }, { onStart });
  await vi.waitFor(() => expect(runs).not.toEqual([]), 30_000);
  const [operation] = onStart.mock.calls[0];
  const pausing = engine.call("pause_operation", { operation });
  await vi.waitFor(async () => {
    const { result } = await engine.call("list_operations", { tool: "pause_operation" });
    expect(
      (await engine.call("get_result", { operation: result.operations[0].operation })).result.steps[0].status,
    ).toBe("success");
  }, 30_000);
  letGo();
  await pausing;
  expect((await answer).status).toBe("paused");
  return operation;
}

test("steps use earlier results, by id or by number", async () => {
  const { engine, list } = setUp();
  const steps = [{ id: "first", ...push("a") }, push({ fromStep: "first.length" }), push({ fromStep: "2.id" })];
  const answer = await engine.call("run_plan", { steps });
  expect(list).toEqual(["a", "1", "1"]);
  expect(answer.text).toContain("3 steps succeeded");
});

test.each([
  [[push("a"), { tool: "psuh" }], "UNKNOWN_TOOL", "Did you mean push?"],
  [[push("a"), { tool: "push", args: { iten: "b" } }], "INVALID_ARGUMENT", "Did you mean item?"],
  [[push("a"), { tool: "push", args: { held: { fromStep: "1.length" } } }], "INVALID_ARGUMENT", "item is required"],
  [[push({ fromStep: "later.id" }), { id: "later", ...push("b") }], "INVALID_ARGUMENT", "no earlier step"],
  [
    [
      { id: "x", ...push("a") },
      { id: "x", ...push("b") },
    ],
    "INVALID_ARGUMENT",
    "Two steps",
  ],
  [[push("a"), { tool: "run_plan", args: { steps: [push("b")] } }], "INVALID_ARGUMENT", "can't be a step"],
  [[], "INVALID_ARGUMENT", "needs steps"],
])("a plan is checked whole before its first step: %#", async (steps, code, words) => {
  const { engine, runs } = setUp();
  const { error } = await engine.call("run_plan", { steps });
  expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(runs).toEqual([]);
});

test("a failure reverts, says which step failed and why, and still runs the finally steps", async () => {
  const { engine, list } = setUp();
  const answer = await engine.call("run_plan", {
    steps: [push("a"), { id: "oops", ...push("bad") }, push("c")],
    finally: [push("z")],
  });
  expect(list).toEqual(["z"]);
  expect(statuses(answer)).toEqual(["success", "failed", "skipped"]);
  expect(answer.error).toMatchObject({ code: "STEP_FAILED", revert: { complete: true } });
  expect(answer.text).toContain("Step oops (push) failed: INVALID_ARGUMENT: bad is refused.");
});

test("a reference to nothing names what there is", async () => {
  const { engine, list } = setUp();
  const { error } = await engine.call("run_plan", { steps: [push("a"), push({ fromStep: "1.lenght" })] });
  expect(error.message).toContain("1 has no lenght. Did you mean length?");
  expect(list).toEqual([]);
});

test.each([
  ["revert", ["a", "bad", "a", "b", "bad2", "a", "b", "c"]],
  ["keep", ["a", "bad", "b", "bad2", "c"]],
])("a retry after %s replaces steps, and repeats none whose change was kept", async (onFailure, expectedRuns) => {
  const { engine, list, runs } = setUp();
  const first = await engine.call("run_plan", {
    steps: [push("a"), { id: "x", ...push("bad") }, push("bad2")],
    onFailure,
  });
  const second = await engine.call("run_plan", { retry: first.operation, steps: [{ id: "x", ...push("b") }] });
  const third = await engine.call("run_plan", { retry: second.operation, steps: [{ id: "3", ...push("c") }] });
  expect(third.status).toBe("success");
  expect(list).toEqual(["a", "b", "c"]);
  expect(runs).toEqual(expectedRuns);
});

test("a dry run gives verdicts and previews, says what it can't know, and runs nothing", async () => {
  const { engine, runs } = setUp();
  const steps = [push("a"), push({ fromStep: "1.id" }), { tool: "launch", args: { item: "x" } }];
  const { result, text } = await engine.call("run_plan", { steps, dryRun: true });
  expect(result.steps).toMatchObject([
    { verdict: "allowed", changes: ["length 0 → 1, adding a"] },
    { verdict: "allowed", unchecked: expect.stringContaining("has not run") },
    { verdict: "needs approval", notRevertible: "launch has no undo" },
  ]);
  expect(text).toContain("nothing was changed");
  expect((await engine.call("push", { item: "b", dryRun: "true" })).result.steps[0].changes).toHaveLength(1);
  expect(runs).toEqual([]);
});

test("a pause takes effect between steps, and a resume repeats none", async () => {
  const made = setUp();
  const operation = await startPaused(made, [push("a", { held: true }), push("b")]);
  const partial = await made.engine.call("get_result", { operation });
  expect(partial.result).toMatchObject({
    status: "paused",
    steps: [{ run: "1", status: "success", result: { id: "a" } }],
  });
  expect((await made.engine.call("resume_operation", { operation })).result.status).toBe("success");
  expect(made.runs).toEqual(["a", "b"]);
});

test.each([
  ["stop_operation", ["a", "z"], "STOPPED"],
  ["cancel_operation", ["z"], "CANCELLED"],
])("%s from another server ends a plan", async (tool, left, code) => {
  const made = setUp();
  const other = setUp({}, made.project);
  const operation = await startPaused(made, [push("a", { held: true }), push("b")], { finally: [push("z")] });
  const { result } = await other.engine.call(tool, { operation });
  const final = await other.engine.call("get_result", { operation, waitSeconds: 30 });
  expect(result.operation).toBe(operation);
  expect(final.result).toMatchObject({ status: "cancelled", error: { code } });
  expect(made.list).toEqual(left);
});

test("a plan whose server closes is reported, waits to be asked, and resumes with no step repeated", async () => {
  const first = setUp();
  const operation = await startPaused(first, [push("a", { held: true }), push({ fromStep: "1.length" })]);
  await first.engine.close();

  const second = setUp({}, first.project);
  expect((await second.engine.call("ping")).text).toContain(`Interrupted: run_plan of library, operation ${operation}`);
  expect((await second.engine.call("get_result", { operation })).result).toMatchObject({
    status: "paused",
    interrupted: true,
  });
  expect(second.runs).toEqual([]);
  expect((await second.engine.call("resume_operation", { operation })).result.status).toBe("success");
  expect(second.runs).toEqual(["1"]);
});

test("changes wait their turn behind a plan, in order, and are told who has the project", async () => {
  const made = setUp();
  const operation = await startPaused(made, [push("a", { held: true }), push("b")]);
  const waiting = [];
  for (const item of ["c", "d"]) {
    const told = [];
    waiting.push(made.engine.call("push", { item }, { onProgress: (message) => told.push(message) }));
    await vi.waitFor(() => expect(told[0]).toContain(`run_plan of library (operation ${operation})`), 20_000);
  }
  await made.engine.call("resume_operation", { operation });
  await Promise.all(waiting);
  expect(made.list).toEqual(["a", "b", "c", "d"]);
});

test("revert takes back a finished call once, and lists what has no inverse", async () => {
  const { engine, list } = setUp({ allow: ["launch"] });
  const { operation } = await engine.call("run_plan", { steps: [push("a"), { tool: "launch", args: { item: "x" } }] });
  await engine.call("push", { item: "b" });
  for (const _time of [1, 2]) {
    const { result } = await engine.call("revert", { operation });
    expect(result).toMatchObject({ complete: false, notReverted: [{ what: "what launch did" }] });
    expect(list).toEqual(["b"]);
  }
});

test("any plan ends wholly done, wholly reverted, or kept up to its failure, and a requestId never repeats it", async () => {
  const { engine, list, runs } = setUp();
  let plans = 0;
  const items = fc.array(fc.constantFrom("a", "b", "c", "d", "bad"), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(items, fc.boolean(), async (given, keep) => {
      list.length = 0;
      const args = {
        steps: given.map((item) => push(item)),
        onFailure: keep ? "keep" : "revert",
        requestId: `plan ${plans++}`,
      };
      const answer = await engine.call("run_plan", args);
      const failsAt = given.indexOf("bad");
      expect(answer.status).toBe(failsAt < 0 ? "success" : "error");
      expect(list).toEqual(failsAt < 0 ? given : keep ? given.slice(0, failsAt) : []);
      if (failsAt === 0) return;
      const ran = runs.length;
      expect((await engine.call("run_plan", args)).operation).toBe(answer.operation);
      expect(runs).toHaveLength(ran);
    }),
    { seed: 7, numRuns: 40 },
  );
});
