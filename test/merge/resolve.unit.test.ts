import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { commitAll, git } from "../support/git.ts";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { chest, commitEdit, conflicting, read, withEdits } from "./repository.ts";

const named = (root, lid) => ({ "m_Name: Chest": `m_Name: ${root}`, "m_Name: Lid": `m_Name: ${lid}` });

function open(project, options) {
  const engine = createEngine({ project, ...options });
  onTestFinished(() => engine.close());
  return (tool, args = {}) => engine.call(tool, args);
}

/** A cherry-pick that stopped, with no driver installed. */
function stopped(
  ours = (project) => commitEdit(project, named("A", "B")),
  theirs = (project) => commitEdit(project, named("X", "Y")),
  files = {},
) {
  const project = copyExample();
  writeFiles(project, files);
  const base = read(project);
  commitAll(project);
  git(project, "checkout", "-b", "other");
  theirs(project);
  git(project, "checkout", "main");
  ours(project);
  conflicting(project, "cherry-pick", "other");
  return { project, base, call: open(project) };
}

const openIds = async (call) =>
  (await call("list_conflicts")).result.files.flatMap(({ conflicts }) => conflicts.map(({ id }) => id));

test("conflicts are settled one by one, and each step can be reverted", async () => {
  const { project, base, call } = stopped();
  const marked = read(project);
  expect((await call("list_conflicts")).result).toMatchObject({
    operation: "cherry-pick",
    files: [{ path: chest, open: 2, onDisk: "unwritten" }],
  });
  const [root, lid] = await openIds(call);
  const first = await call("resolve_conflicts", { path: chest, choices: { [root]: "theirs" } });
  expect([read(project), await openIds(call)]).toEqual([withEdits(base, named("X", "B")), [lid]]);
  const second = await call("resolve_conflicts", { path: chest, choices: { [lid]: "ours" } });
  expect([read(project), await openIds(call)]).toEqual([withEdits(base, named("X", "B")), []]);

  await call("revert", { operation: second.operation });
  expect(await openIds(call)).toEqual([lid]);
  await call("revert", { operation: first.operation });
  expect([read(project), await openIds(call)]).toEqual([marked, [root, lid]]);
});

test("a merge that is begun again forgets the earlier choices", async () => {
  const { project, call } = stopped();
  await call("resolve_conflicts", { rest: "theirs" });
  git(project, "cherry-pick", "--abort");
  conflicting(project, "cherry-pick", "other");
  expect(await openIds(call)).toHaveLength(2);
});

test("it passes the gate, refuses what it doesn't know, and keeps a person's edits", async () => {
  const { project, base, call } = stopped();
  const errorOf = async (args, send = call) => (await send("resolve_conflicts", args)).error?.code;
  expect(await errorOf({ rest: "ours" }, open(project, { readOnly: true }))).toBe("READ_ONLY");
  expect(await errorOf({ path: chest, choices: { nothing: "ours" } })).toBe("INVALID_ARGUMENT");
  expect(await errorOf({ path: chest, choices: { [(await openIds(call))[0]]: "both" } })).toBe("INVALID_ARGUMENT");
  expect((await call("list_conflicts", { path: "--all" })).error.candidates).toEqual([chest]);
  const edited = withEdits(base, named("By", "Hand"));
  writeFiles(project, { [chest]: edited });
  expect([await errorOf({ rest: "ours" }), read(project)]).toEqual(["FILE_CHANGED", edited]);
  await call("resolve_conflicts", { rest: "ours", overwrite: true });
  expect(read(project)).toBe(withEdits(base, named("A", "B")));
});

test("the file keeps the line ends that Git checked it out with", async () => {
  const { project, base, call } = stopped();
  writeFiles(project, { [chest]: read(project).replaceAll("\n", "\r\n") });
  await call("resolve_conflicts", { rest: "theirs" });
  expect(read(project)).toBe(withEdits(base, named("X", "Y")).replaceAll("\n", "\r\n"));
  expect((await call("list_conflicts")).result.files).toMatchObject([{ open: 0, onDisk: "written" }]);
});

test("a deleted file, other text and an LFS pointer are each one conflict", async () => {
  const lines = (first, last) => `${first}\n1\n2\n3\n4\n${last}\n`;
  const pointer = (size) => `version https://git-lfs.github.com/spec/v1\nsize ${size}\n`;
  const files = (first, last) => ({
    "Assets/Notes.txt": lines(first, last),
    "Assets/Big.asset": pointer(first),
    "README.md": first,
  });
  const { project, call } = stopped(
    (root) => [writeFiles(root, files("b", "ours")), commitEdit(root, named("A", "B"))],
    (root) => [writeFiles(root, files("c", "z")), rmSync(join(root, chest)), commitAll(root)],
    files("a", "z"),
  );
  const { result } = await call("list_conflicts");
  expect(result).toMatchObject({ totalFiles: 3, totalConflicts: 3, others: ["README.md"] });
  expect((await call("check_project", { kinds: ["mergeConflict"] })).result.findings.map(({ path }) => path)).toContain(
    chest,
  );
  expect((await call("resolve_conflicts", { rest: "theirs" })).error.next).toContain("git checkout --theirs");
  for (const path of ["Assets/Notes.txt", chest]) await call("resolve_conflicts", { path, rest: "theirs" });
  expect([read(project, "Assets/Notes.txt"), existsSync(join(project, chest))]).toEqual([lines("c", "ours"), false]);
});

test("a shallow clone works, and a project in no repository says so", async () => {
  const origin = copyExample();
  expect((await open(origin)("list_conflicts")).result).toMatchObject({ isRepository: false, files: [] });
  commitAll(origin);
  commitAll(origin);
  const project = join(temporaryFolder(), "clone");
  git(origin, "clone", "--depth", "1", `file://${origin}`, project);
  commitEdit(origin, named("X", "Y"));
  commitEdit(project, named("A", "Y"));
  conflicting(project, "pull", "--no-rebase");
  expect(await openIds(open(project))).toHaveLength(1);
});
