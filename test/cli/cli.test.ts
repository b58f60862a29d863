import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { cli, cliPath } from "../support/entrances.ts";
import { copyExample, makeProject, temporaryFolder, writeFiles } from "../support/project.ts";

test("the project is found from the working folder, and a folder that is none says so", async () => {
  const root = copyExample();
  const found = await cli(["get-hierarchy", "--json", "--max-depth", "0"], { cwd: join(root, "Assets/Scenes") });
  expect(JSON.parse(found.stdout)).toMatchObject({ source: "files", totalObjects: 17 });
  expect(await cli(["ping"], { cwd: temporaryFolder() })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("NOT_A_PROJECT"),
  });
});

test.each([
  [["get-heirarchy"], "Did you mean get-hierarchy?"],
  [["get_hierarchy", "--max-dept", "1"], "Did you mean --max-depth?"],
  [["get-hierarchy", "--args", "[1]"], "--args must be a JSON object"],
])("a slip is answered with what was meant: %j", async (args, words) => {
  expect(await cli([...args, "--project", makeProject()])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(words),
  });
});

test("exit codes tell an answer from findings and from an error", async () => {
  const root = copyExample();
  const codeOf = async (...args) => (await cli([...args, "--project", root])).code;
  expect([await codeOf("check-project"), await codeOf("clear-console")]).toEqual([0, 2]);
  writeFiles(root, { "Assets/NoMeta.txt": "" });
  expect(await codeOf("check-project")).toBe(1);
});

test("help has an example, and colour is for terminals only", async () => {
  expect((await cli(["get-hierarchy", "--help"])).stdout).toMatch(
    /--max-depth[\s\S]*Example:\n {2}sceneward get-hierarchy/,
  );
  const root = makeProject();
  expect((await cli(["clear-console", "--project", root])).stderr).not.toContain("\u001b");
  if (process.platform !== "linux") return;
  const env = { PATH: process.env.PATH, TERM: "xterm-256color", NODE: process.execPath, CLI: cliPath };
  const shown = execFileSync("script", ["-qc", '"$NODE" "$CLI" clear-console', "/dev/null"], {
    cwd: root,
    env,
    encoding: "utf8",
  });
  expect(shown).toContain("\u001b[31mNO_EDITOR");
});

test("a plan from a file shows its progress, and the log its diffs", async () => {
  const root = makeProject({ "Assets/a.txt": "old\n" });
  const steps = [{ id: "edit", tool: "write_file", args: { path: "Assets/a.txt", content: "new\n" } }];
  writeFiles(root, { "plan.json": `\ufeff// A comment\r\n${JSON.stringify(steps)}`, "broken.json": "[\n{]" });
  const run = (...args) => cli(args, { cwd: root });
  expect((await run("plan", "plan.json", "--dry-run")).stdout).toMatch(/-old\n +\+new/);
  const { code, stdout, stderr } = await run("plan", "plan.json");
  expect([code, stderr]).toEqual([0, "Step edit: write_file\n"]);
  expect((await run("log", /op_[a-z]+/.exec(stdout)[0])).stdout).toMatch(/Assets\/a.txt[\s\S]*-old\n\+new/);
  expect((await run("plan", "broken.json")).stderr).toContain("broken.json, line 2");
});

test("unity/ is a whole package as it stands in git", () => {
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "unity"], {
    cwd: repositoryRoot,
    encoding: "utf8",
  });
  const files = listed.split("\0").filter(Boolean);
  const folders = files.flatMap((file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index)));
  const assets = new Set([...files, ...folders].filter((path) => path !== "unity" && !path.endsWith(".meta")));
  expect(files.filter((file) => file.endsWith(".meta")).toSorted()).toEqual(
    [...assets].map((path) => `${path}.meta`).toSorted(),
  );
  expect(files).toEqual(expect.arrayContaining(["unity/package.json", "unity/Generated/SchemaHash.cs"]));
  const ignored = execFileSync("git", ["ls-files", "--others", "--ignored", "--exclude-standard", "unity"], {
    cwd: repositoryRoot,
  });
  expect(String(ignored)).toBe("");
});

test("npm start shows the example from its files, an edit and its revert, and serves it", async () => {
  const env = { ...process.env, PATH: "", SCENEWARD_TOKEN: "a-token-for-tests" };
  const args = ["scripts/start.mjs", "--port", "0", "--project", copyExample()];
  const child = spawn(process.execPath, args, { cwd: repositoryRoot, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(async () => {
    child.kill();
    await once(child, "exit");
  });
  let shown = "";
  for await (const line of createInterface({ input: child.stdout })) {
    shown += `${line}\n`;
    if (line.includes("http://")) break;
  }
  expect(shown).toMatch(/files[\s\S]*Main Camera/);
  expect(shown).toMatch(/The file is saved\.\n {2}mass: 5[\s\S]*sceneward revert[\s\S]*Main\.unity/);
  const headers = { authorization: "Bearer a-token-for-tests", "content-type": "application/json" };
  const response = await fetch(`${/http:\/\/[\d.:]+/.exec(shown)[0]}/tools`, {
    method: "POST",
    headers,
    body: '{"tool_id": "get_hierarchy"}',
  });
  expect((await response.json()).result.totalObjects).toBe(17);
});
