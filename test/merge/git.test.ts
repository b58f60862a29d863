import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { cli, connectMcp } from "../support/entrances.ts";
import { commitAll, git } from "../support/git.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { chest, commitEdit, conflicting, read, withEdits } from "./repository.ts";
import { head } from "./scene-model.ts";

const env = { HOME: temporaryFolder(), GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
const init = (project, ...flags) =>
  cli(["init", "--git", "--files-only", "--client", "none", "--project", project, ...flags], { env });

test("two worktrees are merged and rebased with the driver, and resolved through MCP", async () => {
  // The driver's command line has to survive these characters.
  const repository = temporaryFolder("Bob's 100% $game");
  const project = copyExample(join(repository, "Unity"));
  const base = read(project);
  commitAll(repository);
  expect((await init(project)).code).toBe(0);
  expect(git(repository, "status", "--porcelain")).toBe("");
  const worktree = join(temporaryFolder(), "second");
  git(repository, "worktree", "add", "-b", "second", worktree);
  const second = join(worktree, "Unity");

  async function connect(root) {
    const mcp = await connectMcp(root);
    onTestFinished(() => mcp.close());
    return async (tool, args) => (await mcp.call(tool, args)).text;
  }

  // These lines are neighbours, so Git alone can't merge them.
  const [layer, name] = [{ "m_Layer: 0": "m_Layer: 5" }, { "m_Name: Chest": "m_Name: Box" }];
  commitEdit(project, layer, repository);
  commitEdit(second, name, worktree);
  git(repository, "merge", "second");
  expect(read(project)).toBe(withEdits(base, { ...layer, ...name }));

  commitEdit(project, { "m_Name: Lid": "m_Name: Top" }, repository);
  const inactive = { "m_IsActive: 1": "m_IsActive: 0" };
  commitEdit(second, { "m_Name: Lid": "m_Name: Cover", ...inactive }, worktree);
  const beforeMerge = git(repository, "rev-parse", "HEAD");
  const withLid = (lid) => withEdits(base, { ...layer, ...name, ...inactive, "m_Name: Lid": `m_Name: ${lid}` });
  expect(conflicting(repository, "merge", "second")).toMatch(
    /Box\/Top m_Name: .*\n +base: +Lid\n +ours: +Top\n +theirs: Cover/,
  );
  expect(read(project)).toBe(withLid("Top"));
  const call = await connect(project);
  expect(await call("check_project")).toContain(`${chest}: mergeConflict`);
  const [, id] = /^ {2}(\w+) Box\/Top m_Name/m.exec(await call("list_conflicts"));
  expect(await call("resolve_conflicts", { path: chest, values: { [id]: "Hatch" } })).toContain(
    "0 open, 1 settled. It is ready",
  );
  expect(git(repository, "status", "--porcelain")).toBe(`UU Unity/${chest}`);
  commitAll(repository);
  expect(read(project)).toBe(withLid("Hatch"));
  expect(await call("list_conflicts")).toContain("No file of the project is unmerged.");

  conflicting(worktree, "rebase", beforeMerge);
  const callSecond = await connect(second);
  expect(await callSecond("list_conflicts")).toContain("theirs is the commit being replayed");
  await callSecond("resolve_conflicts", { rest: "theirs" });
  git(worktree, "add", "--update");
  git(worktree, "-c", "core.editor=true", "rebase", "--continue");
  expect([read(second), git(worktree, "branch", "--show-current")]).toEqual([withLid("Cover"), "second"]);
  expect(git(worktree, "diff", "HEAD~1")).toMatch(/Box\/Cover/);
}, 120_000);

test("init --git says what it replaces, and uninstall puts that back", async () => {
  const project = copyExample();
  writeFiles(project, { ".gitattributes": "*.unity merge=unityyamlmerge\n" });
  commitAll(project);
  git(project, "config", "merge.sceneward.driver", "my own %A");
  writeFiles(project, { ".git/info/attributes": "*.prefab -merge" });
  const state = () => [read(project, ".git/config"), read(project, ".git/info/attributes")];
  const before = state();

  const { stdout } = await init(project, "--dry-run");
  expect(stdout).toContain("replaces merge.sceneward.driver = my own %A");
  expect(stdout).toContain("replaces merge=unityyamlmerge for *.unity; -merge for *.prefab");
  expect(state()).toEqual(before);
  await init(project);
  expect(git(project, "check-attr", "merge", "--", chest)).toBe(`${chest}: merge: sceneward`);
  expect((await init(project)).stdout).toContain("Nothing was changed.");
  expect((await cli(["uninstall", "--project", project], { env })).code).toBe(0);
  expect(state()).toEqual(before);
  expect(existsSync(join(project, ".git/info/sceneward.json"))).toBe(false);
}, 120_000);

test("init --git with no repository changes nothing", async () => {
  const project = copyExample();
  const { code, stderr } = await init(project);
  expect([code, existsSync(join(project, "UserSettings"))]).toEqual([2, false]);
  expect(stderr).toContain("is not in a Git repository");
});

describe("the driver needs no project", () => {
  async function drive(...contents) {
    const cwd = temporaryFolder();
    const names = ["base", "-ours", "theirs"];
    for (const [index, name] of names.entries()) writeFileSync(join(cwd, name), contents[index]);
    const { code, stdout } = await cli(["merge-driver", "--", ...names], { cwd });
    return { code, stdout, result: readFileSync(join(cwd, "-ours"), "utf8") };
  }
  const pointer = (digit) => `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 1\n`;
  const asset = (name) => `${head}--- !u!114 &1\nMonoBehaviour:\n  m_Name: ${name}\n`;

  test.each([
    ["other text", ["a\nb\nc\n", "x\nb\nc\n", "a\nb\ny\n"], 0, "x\nb\ny\n", "line by line"],
    ["clashing text", ["a\n", "b\n", "c\n"], 1, "<<<<<<< ours\nb\n=======\nc\n>>>>>>> theirs\n", "left markers"],
    ["binary files", ["\0a", "\0b", "\0c"], 1, "\0b", "it is binary"],
    ["LFS pointers", ["1", "2", "3"].map(pointer), 1, pointer("2"), "it is in Git LFS"],
    ["names that steer a terminal", ["a", "b", '"\\e[2J"'].map(asset), 1, asset("b"), "[2J"],
  ])("%s", async (_, contents, code, result, message) => {
    const outcome = await drive(...contents);
    expect(outcome).toEqual({ code, result, stdout: expect.stringContaining(message) });
    expect(outcome.stdout).not.toContain("\u001b");
  });
});
