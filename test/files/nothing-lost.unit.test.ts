import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { makeProject, temporaryFolder, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, failing, move, remove, write } from "../support/project-engine.ts";

function lettersCount() {
  const folder = temporaryFolder();
  writeFiles(folder, { a: "" });
  return !existsSync(join(folder, "A"));
}

test.runIf(lettersCount())("a rename that changes only letter case replaces no other .meta", async () => {
  const { root, errorOf, change, revert } = engineFor(
    makeProject({
      "Assets/gold.mat": "gold",
      "Assets/gold.mat.meta": `guid: ${"1".repeat(32)}`,
      "Assets/Gold.mat.meta": `guid: ${"2".repeat(32)}`,
    }),
  );
  const rename = { from: "Assets/gold.mat", to: "Assets/Gold.mat" };
  const before = projectBytes(root);
  expect(await errorOf("move_asset", rename)).toMatchObject({
    code: "ALREADY_EXISTS",
    message: "Assets/Gold.mat.meta already exists.",
  });
  expect(projectBytes(root)).toEqual(before);

  rmSync(join(root, "Assets/Gold.mat.meta"));
  const operation = await change("move_asset", rename);
  expect((await revert(operation)).reverted).toEqual(["Moved Assets/Gold.mat back to Assets/gold.mat"]);
});

test.each([
  ["small", "some text"],
  ["large", "x".repeat(2 ** 21)],
])("a damaged snapshot of a %s file is taken again before the file is deleted", async (_size, content) => {
  const { change, revert, file, read } = engineFor(makeProject());
  await change("write_file", { path: "Assets/a.txt", content });
  const snapshots = file("UserSettings/Sceneward/snapshots");
  for (const name of readdirSync(snapshots)) truncateSync(join(snapshots, name), 3);
  const operation = await change("delete_assets", { paths: ["Assets/a.txt"] });
  expect((await revert(operation)).complete).toBe(true);
  expect(read("Assets/a.txt") === content).toBe(true);
});

test.each([
  ["a file after a folder", [write("Assets/X/a.txt"), move("Assets/X", "Assets/Y"), write("Assets/X", "file")]],
  ["a folder after a file", [write("Assets/X", "file"), move("Assets/X", "Assets/Y"), write("Assets/X/a.txt")]],
])("a rollback is whole, and keeps every copy, when one path was %s", async (_name, steps) => {
  const { root, errorOf, file } = engineFor(makeProject());
  const before = projectBytes(root);
  const { revert } = await errorOf("run_plan", { steps: [...steps, failing] });
  expect(revert.notReverted).toEqual([]);
  expect(projectBytes(root)).toEqual(before);
  const copies = readdirSync(file(revert.recovery), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".meta"))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  expect(copies.sort()).toEqual(["file", "new"]);
});

describe.skipIf(process.platform === "win32")("permissions", () => {
  const script = "Assets/Tools/run.sh";
  function withScript() {
    const made = engineFor(makeProject({ [script]: "old", "Assets/twin.sh": "old" }));
    chmodSync(made.file(script), 0o755);
    chmodSync(made.file("Assets/Tools"), 0o750);
    return { ...made, modes: () => [script, "Assets/Tools"].map((path) => statSync(made.file(path)).mode & 0o777) };
  }

  test.each([
    ["a write and a deletion", [write(script), remove(script)]],
    ["a deletion of bytes that another file has too", [write("Assets/twin.sh"), remove("Assets/Tools")]],
    ["a deletion and a new file", [remove(script), write(script)]],
    ["a deletion and a new file with the same bytes", [remove(script), write(script, "old")]],
    ["the same with a move between", [remove(script), move("Assets/twin.sh", "Assets/b.sh"), write(script, "old")]],
  ])("come back after %s", async (_name, steps) => {
    const { plan, revert, read, modes } = withScript();
    expect((await revert(await plan(...steps))).complete).toBe(true);
    expect([read(script), ...modes()]).toEqual(["old", 0o755, 0o750]);
  });

  test("come back from snapshot_files", async () => {
    const { change, revert, file, modes } = withScript();
    const operation = await change("snapshot_files", { paths: ["Assets"] });
    rmSync(file(script));
    expect((await revert(operation, { discard: true })).complete).toBe(true);
    expect(modes()).toEqual([0o755, 0o750]);
  });

  test("that somebody has set since a write stay", async () => {
    const { plan, revert, file, modes } = withScript();
    const operation = await plan(write(script));
    chmodSync(file(script), 0o700);
    await revert(operation);
    expect(modes()).toEqual([0o700, 0o750]);
  });
});

describe("something of another kind is in the way of a revert", () => {
  const files = {
    "Assets/X/a.txt": "a",
    "Assets/X.meta": "guid: 1",
    "Assets/b.txt": "b",
    "Assets/b.txt.meta": "guid: 2",
  };

  test("a file where a folder has to go is named, and gets no .meta of that folder", async () => {
    const { root, plan, revert, file, has } = engineFor(makeProject(files));
    const before = projectBytes(root);
    const operation = await plan(remove("Assets/X"));
    writeFiles(root, { "Assets/X": "theirs" });
    const why = "Assets/X is a file now, and a folder would have to be there";
    expect((await revert(operation)).kept).toEqual([`Assets/X/a.txt: ${why}`, `Assets/X: ${why}`]);
    expect(has("Assets/X.meta")).toBe(false);
    rmSync(file("Assets/X"));
    expect((await revert(operation)).complete).toBe(true);
    expect(projectBytes(root)).toEqual(before);
  });

  test("a folder where a file has to go is named", async () => {
    const { plan, revert, file, has } = engineFor(makeProject(files));
    const operation = await plan(remove("Assets/b.txt"));
    mkdirSync(file("Assets/b.txt"));
    expect((await revert(operation)).kept).toEqual(["Assets/b.txt: there is a folder in its place now"]);
    expect(has("Assets/b.txt.meta")).toBe(false);
  });

  test("a file above the place that a move has to go back to is named", async () => {
    const { root, plan, revert, file } = engineFor(makeProject(files));
    const operation = await plan(move("Assets/X/a.txt", "Assets/a.txt"));
    rmSync(file("Assets/X"), { recursive: true });
    writeFiles(root, { "Assets/X": "theirs" });
    expect((await revert(operation)).notReverted[0].why).toMatch(/^Assets\/X is a file now/);
  });
});

test("a folder of many files, some with the same bytes, comes back whole", async () => {
  const many = Array.from({ length: 450 }, (_, index) => [`Assets/Many/${index % 7}/${index}.txt`, `${index % 300}`]);
  const { root, plan, revert, has } = engineFor(makeProject(Object.fromEntries(many)));
  const before = projectBytes(root);
  const operation = await plan(remove("Assets/Many"));
  expect(has("Assets/Many")).toBe(false);
  expect((await revert(operation)).complete).toBe(true);
  expect(projectBytes(root)).toEqual(before);
});
