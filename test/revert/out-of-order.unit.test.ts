import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { makeProject, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, move, remove, write } from "../support/project-engine.ts";

const files = { "Assets/X/a.txt": "a", "Assets/X/b.txt": "b", "Assets/X/In/c.txt": "c", "Assets/d.txt": "d" };
const newFolder = { tool: "create_folder", args: { path: "Assets/N" } };
const away = move("Assets/X", "Assets/Y");

test.each([
  ["a deletion, whose folder is then moved", remove("Assets/X/a.txt"), [away]],
  ["a folder's deletion, whose parent is then moved", remove("Assets/X/In"), [away]],
  ["a deletion, whose folder is then moved twice", remove("Assets/X/a.txt"), [away, move("Assets/Y", "Assets/Z")]],
  ["a deletion, whose folder is then moved and deleted", remove("Assets/X/a.txt"), [away, remove("Assets/Y")]],
  ["a deletion, whose folder is then deleted", remove("Assets/X/a.txt"), [remove("Assets/X")]],
  ["a move, whose old folder is then moved", move("Assets/X/a.txt", "Assets/a.txt"), [away]],
  ["a move of a file that is then written", move("Assets/d.txt", "Assets/e.txt"), [write("Assets/e.txt")]],
  ["a move of a folder that then gets a file", away, [write("Assets/Y/new.txt")]],
  ["a move of a folder that then loses a file", away, [remove("Assets/Y/a.txt")]],
  ["a move of a folder that a file then leaves", away, [move("Assets/Y/a.txt", "Assets/a.txt")]],
  [
    "a new folder, in which a file is then deleted",
    newFolder,
    [move("Assets/d.txt", "Assets/N/d.txt"), remove("Assets/N/d.txt")],
  ],
])("%s waits for that operation, so that both can be reverted", async (_name, step, laterSteps) => {
  const { root, plan, revert } = engineFor(makeProject(files));
  const start = projectBytes(root);
  const first = await plan(step);
  const later = await plan(...laterSteps);
  const changed = projectBytes(root);
  const { kept } = await revert(first);
  expect(kept).not.toEqual([]);
  for (const line of kept) expect(line).toContain(`(first revert the later run_plan, operation ${later})`);
  expect(projectBytes(root)).toEqual(changed);
  expect([(await revert(later)).kept, (await revert(first)).kept]).toEqual([[], []]);
  expect(projectBytes(root)).toEqual(start);
});

test("a move doesn't wait for a later write that a person has overwritten, and takes their version along", async () => {
  const { root, plan, revert, read } = engineFor(makeProject(files));
  const first = await plan(away);
  await plan(write("Assets/Y/a.txt"));
  writeFiles(root, { "Assets/Y/a.txt": "theirs" });
  expect((await revert(first)).kept).toEqual([]);
  expect(read("Assets/X/a.txt")).toBe("theirs");
});

test("when the last of a file's moves has to stay, the earlier one is listed too", async () => {
  const { engine, plan, revert, file } = engineFor(makeProject(files));
  const operation = await plan(move("Assets/d.txt", "Assets/e.txt"), move("Assets/e.txt", "Assets/f.txt"));
  chmodSync(file("Assets/f.txt"), 0o444);
  const { result } = await engine.call("revert", { operation });
  expect(result.notReverted.map(({ what }) => what)).toEqual([
    "the move of Assets/e.txt to Assets/f.txt",
    "the move of Assets/d.txt to Assets/e.txt",
  ]);
  chmodSync(file("Assets/f.txt"), 0o644);
  expect((await revert(operation)).kept).toEqual([]);
});
