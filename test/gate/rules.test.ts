import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { allow, deny, rateLimit, requireApproval, requireState } from "../../src/library/index.ts";
import { startRest } from "../support/entrances.ts";
import { engineWithList } from "../support/list-engine.ts";
import { makeProject, writeFiles } from "../support/project.ts";

const policyFile = "ProjectSettings/Sceneward.json";
const policy = (...rules) => ({ [policyFile]: JSON.stringify({ rules }) });

function setUp(options, project = makeProject()) {
  const made = engineWithList(project, options);
  onTestFinished(() => made.engine.close());
  const codeOf = async (tool, args = { item: "x" }) => (await made.engine.call(tool, args)).error?.code ?? "ran";
  return { ...made, project, codeOf };
}

test.each([
  ["by default", {}, ["ran", "APPROVAL_REQUIRED"]],
  ["with an approval given beforehand", { allow: ["launch"] }, ["ran", "ran"]],
  ["read-only", { readOnly: true, allow: ["launch"] }, ["READ_ONLY", "READ_ONLY"]],
  ["with an allow rule", { rules: [allow({ tools: ["laun*"] })] }, ["ran", "ran"]],
  [
    "when deny meets allow",
    { allow: ["launch"], rules: [allow({ tools: ["*"] }), deny({ hazards: ["danger"] })] },
    ["ran", "DENIED"],
  ],
  [
    "when all changes need approval",
    { rules: [allow({ tools: ["*"] }), requireApproval({})] },
    ["APPROVAL_REQUIRED", "APPROVAL_REQUIRED"],
  ],
  [
    "when a state is required",
    { rules: [requireState({ tools: ["push"], state: "playing" })] },
    ["WRONG_STATE", "APPROVAL_REQUIRED"],
  ],
])("a write and a danger, %s", async (_name, options, expected) => {
  const { codeOf, runs } = setUp(options);
  expect([await codeOf("push"), await codeOf("launch")]).toEqual(expected);
  expect(runs).toHaveLength(expected.filter((code) => code === "ran").length);
  expect(await codeOf("ping", {})).toBe("ran");
});

test("each Msg is judged, so a tool gains nothing by a milder hazard, and unknown names are denied", async () => {
  const { engine, codeOf, runs } = setUp();
  expect(await codeOf("mild_launch")).toBe("APPROVAL_REQUIRED");
  expect(await codeOf("sly_read")).toBe("DENIED");
  expect(await codeOf("format_disk")).toBe("UNKNOWN_TOOL");
  const { error } = await engine.run("raw", async function* () {
    yield { command: "format_disk", args: {} };
  });
  expect(error.code).toBe("DENIED");
  expect(runs).toEqual([]);
});

test("a denied tool stays denied in a plan, through call_tool and over REST", async () => {
  const project = makeProject(
    policy({ rule: "deny", tools: ["write_file", "execute_code"], reason: "Ask the build team." }),
  );
  const server = await startRest(project, { flags: ["--allow", "write_file"] });
  onTestFinished(() => server.close());
  const step = { tool: "write_file", args: { path: "Assets/a.txt", content: "a" } };
  for (const [tool, args] of [
    [step.tool, step.args],
    ["call_tool", step],
    ["run_plan", { steps: [step] }],
    ["run_plan", { steps: [{ tool: "ping" }], finally: [{ tool: "call_tool", args: step }] }],
    ["query", { expression: 'System.IO.File.Create("Assets/a.txt") != null ? 1 : 2' }],
  ]) {
    const { error } = await server.call(tool, args);
    expect(error, tool).toMatchObject({ code: "DENIED", message: expect.stringContaining("Ask the build team.") });
  }
  expect(existsSync(join(project, "Assets/a.txt"))).toBe(false);
});

test("confinePaths fences writes, and no rule lets a tool write the gate's own files", async () => {
  const { codeOf } = setUp(
    {},
    makeProject(policy({ rule: "confinePaths", paths: ["Assets/Agent", "ProjectSettings"] })),
  );
  const write = (path) => codeOf("write_file", { path, content: "{}" });
  expect(await write("Assets/Agent/a.txt")).toBe("ran");
  expect(await write("Assets/Agents/a.txt")).toBe("DENIED");
  expect(await write("Assets/Agent/../a.txt")).toMatch(/DENIED|PATH_REFUSED/);
  for (const path of [policyFile, "ProjectSettings/sceneward.JSON", "UserSettings/Sceneward/always/execute_code"]) {
    expect(await write(path), path).toMatch(/DENIED|PATH_REFUSED/);
  }
});

test("a rate limit counts the calls of every server", async () => {
  const rules = [rateLimit({ tools: ["push"], calls: 2, perSeconds: 3600 })];
  const one = setUp({ rules });
  const other = setUp({ rules }, one.project);
  expect([await one.codeOf("push"), await other.codeOf("push"), await one.codeOf("push")]).toEqual([
    "ran",
    "ran",
    "RATE_LIMITED",
  ]);
});

test.each([
  ['{\n"rules": [\n{ "rule": "deny" "tools": [] }]}', "line 3: CommaExpected"],
  ['{\n"rules": [\n{ "rule": "deny", "tool": ["x"] }]}', 'line 3: rules.0: Unrecognized key: "tool"'],
  ['{ "rules": [\n{ "rule": "forbid" }]}', "line 2: rules.0.rule"],
  ["", "line 1"],
])("a broken policy file denies every change, and says where: %#", async (text, place) => {
  const { engine, codeOf, project } = setUp({}, makeProject({ [policyFile]: text }));
  const { error } = await engine.call("push", { item: "x" });
  expect(error).toMatchObject({ code: "POLICY_BROKEN", message: expect.stringContaining(place) });
  expect(await codeOf("ping", {})).toBe("ran");
  writeFiles(project, policy());
  expect(await codeOf("push")).toBe("ran");
});

const commented = '// The team\'s rules\r\n{ "rules": [{ "rule": "deny", "tools": ["push"] },] }\r\n';

test.each([
  ["with comments and CRLF", commented],
  ["with a BOM", `\ufeff${commented}`],
  ["in UTF-16", Buffer.from(`\ufeff${commented}`, "utf16le")],
  ["in big-endian UTF-16", Buffer.from(`\ufeff${commented}`, "utf16le").swap16()],
])("a policy file is read %s", async (_name, content) => {
  expect(await setUp({}, makeProject({ [policyFile]: content })).codeOf("push")).toBe("DENIED");
});
