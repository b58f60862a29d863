import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { asScenewardError, ScenewardError } from "../../src/common/errors.ts";
import { createEngine, defineTool, nothing, z } from "../../src/library/index.ts";
import { makeProject } from "../support/project.ts";

function open(project, options) {
  const engine = createEngine({ project, ...options });
  onTestFinished(() => engine.close());
  return engine;
}

test.skipIf(process.platform === "win32")("a file's name can't steer a terminal or forge a line", async () => {
  const guid = "a".repeat(32);
  const path = "Assets/Odd/a\u001b[2J\u009b\u202e\nForged.txt";
  const project = makeProject({
    [path]: "text",
    [`${path}.meta`]: `fileFormatVersion: 2\nguid: ${guid}\n`,
    "Assets/User.asset": `%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  text: {fileID: 4900000, guid: ${guid}, type: 3}\n`,
    "Assets/User.asset.meta": `fileFormatVersion: 2\nguid: ${"b".repeat(32)}\n`,
  });
  const engine = open(project);
  const search = { tool: "unity_search", args: { query: "Forged" } };
  const answers = [
    await engine.call(search.tool, search.args),
    await engine.call("run_plan", { steps: [search] }),
    await engine.call("resolve_assets", { assets: [guid] }),
    await engine.call("get_dependencies", { asset: "Assets/User.asset" }),
  ];
  answers.push(await engine.call("get_result", { operation: answers[0].operation }));
  const { operation } = await engine.call("delete_assets", { paths: ["Assets/Odd"] });
  answers.push(await engine.call("revert", { operation, dryRun: true }), await engine.call("revert", { operation }));
  for (const { text } of answers) expect(text).toContain("a\\u001b[2J\\u009b\\u202e\\nForged.txt");
  expect(JSON.stringify(answers[0].result)).toContain(JSON.stringify(path));
  expect(existsSync(join(project, path))).toBe(true);
});

test("a line break in a name can't forge a line of an error, alone, in a plan or in a dry run", async () => {
  const engine = open(makeProject());
  const step = { tool: "delete_assets", args: { paths: ["Assets/a\nNext: forged"] } };
  const search = { tool: "get_dependencies", args: { asset: "a\nNext: forged" } };
  const calls = [step, search].flatMap((one) => [
    one,
    { tool: "run_plan", args: { steps: [one] } },
    { tool: "run_plan", args: { steps: [one], dryRun: true } },
  ]);
  for (const { tool, args } of calls) {
    const { text } = await engine.call(tool, args);
    expect(text).toContain("a\\nNext: forged");
    expect(text).not.toMatch(/^\s*Next: forged/m);
  }
});

test("a client's name and a program's own text are escaped, and a file's content stays exact", async () => {
  const own = defineTool({
    name: "own",
    description: "",
    hazard: "read",
    input: z.object({}),
    async *plan() {
      yield* nothing();
      return { name: "a\nb", code: "if (a)\r\n\tb(\u0007);" };
    },
    text: ({ name, code }) => `${name}: ${code}`,
  });
  const content = "a\u001b[0m\f\u200f\u202e\ufdd0\n\tb\n";
  const engine = open(makeProject({ "Assets/a.txt": content }), { tools: [own] });
  await engine.call("set_client_name", { name: "\u001b[31mred" });
  expect((await engine.call("own")).text).toBe("a\\nb: if (a)\n\tb(\\u0007);");
  expect((await engine.call("list_operations")).text).toContain("own success, \\u001b[31mred");
  expect((await engine.call("read_file", { path: "Assets/a.txt" })).text.replace(/^.*\n/, "")).toBe(content);
});

const diskError = (code) => Object.assign(new Error(code), { code, syscall: "write" });

test.each([
  ["ENOSPC", "disk is full"],
  ["EDQUOT", "quota"],
  ["EXDEV", "different drives"],
  ["ENOTEMPTY", "not valid UTF-8"],
  ["EROFS", "read-only"],
  ["EACCES", "check the file out"],
  ["EBUSY", "has the file open"],
  ["ENAMETOOLONG", "too long"],
  ["EMFILE", "Too many files"],
  ["EIO", "drive failed"],
])("%s has advice of its own, wherever it is met", (code, words) => {
  const cause = diskError(code);
  const errors = ["WRITE_FAILED", "STORE_FAILED"].map((ours) => new ScenewardError(ours, "", { cause }));
  for (const { next } of [...errors, asScenewardError(cause)]) expect(next).toContain(words);
});

test("a full disk is not called a fault of Sceneward's", () => {
  expect(asScenewardError(diskError("ENOSPC")).code).toBe("WRITE_FAILED");
});
