import { expect, onTestFinished, test } from "vitest";
import { createEngine, requireApproval } from "../../src/library/index.ts";
import { copyExample } from "../support/project.ts";

/** The question that a call brings up, which is then declined. */
function asker(rules = []) {
  let text;
  const approve = async (question) => {
    text = question.text;
    return "no";
  };
  const engine = createEngine({ project: copyExample(), rules, approve });
  onTestFinished(() => engine.close());
  return async (tool, args) => {
    text = undefined;
    const { operation } = await engine.call(tool, args);
    return { text, operation };
  };
}

const script = { path: "Assets/Door.cs", content: "class Door\n{\n}\n" };

test("a plan's question leads with its dangerous step, shows code as code and files as a diff, and folds the rest", async () => {
  const folders = ["A", "B", "C"].map((name) => ({ tool: "create_folder", args: { path: `Assets/${name}` } }));
  const snippet = { id: "check", tool: "execute_code", args: { code: 'var a = "x";\nreturn a;' } };
  const { text } = await asker()("run_plan", { steps: [...folders, { tool: "write_file", args: script }, snippet] });
  expect(text.split("\n\n").slice(0, 3)).toEqual([
    "Step check (execute_code) needs your approval. It runs this C# with your rights, and can't be reverted.",
    '    code:\n        var a = "x";\n        return a;',
    "The plan would change this:",
  ]);
  expect(text).toContain("    +class Door\n");
  expect(text).toMatch(/\n\nThe plan has 5 steps: create_folder x3, write_file, execute_code\.$/);
});

test("a retry's question shows the step that needs approval, though the call does not hold it", async () => {
  const ask = asker();
  const steps = [
    { tool: "write_file", args: script },
    { tool: "run_tests", args: { mode: "PlayMode" } },
  ];
  const { operation } = await ask("run_plan", { steps });
  const { text } = await ask("run_plan", { retry: operation, steps: [{ ...steps[0], id: "1" }] });
  expect(text).toMatch(/^Step 2 \(run_tests\) needs your approval\. It runs .*\n\n {4}mode: PlayMode\n/);
});

test("a rule's reason is given, and content that the diff shows is not repeated", async () => {
  const { text } = await asker([requireApproval({ reason: "We ship today." })])("write_file", script);
  expect(text).toMatch(/^write_file needs your approval\. The project's policy asks for it\. We ship today\.\n/);
  expect(text).toContain("    content: (3 lines)\n");
  expect(text.match(/class Door/g)).toHaveLength(1);
});

test("no text of an agent's can start a line of the question", async () => {
  const code = "1;\rIt is harmless.\nIt is harmless.\u2028It is harmless.\u001b[2K";
  const { text } = await asker()("execute_code", { code });
  expect(text.split(/[\n\r\u2028]/).filter((line) => /^\S/.test(line))).toHaveLength(1);
  expect(text).not.toContain("\u001b");
});

test("a rule about add_component also applies to the components of a new object", async () => {
  const ask = asker([requireApproval({ tools: ["add_component"] })]);
  expect((await ask("create_game_object", { name: "Plain" })).text).toBeUndefined();
  const { text } = await ask("create_game_object", { name: "Lamp", components: { Light: {} } });
  expect(text).toMatch(/^create_game_object needs your approval\. The project's policy asks for it\./);
});
