import { cpSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { copyExample, temporaryFolder, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, write } from "../support/project-engine.ts";

/** A served project at Work/Game, in which a file has been written and the index has been used. */
async function served() {
  const top = temporaryFolder("Top");
  mkdirSync(join(top, "Work"));
  const project = engineFor(copyExample(join(top, "Work", "Game")));
  const start = projectBytes(project.root);
  const first = await project.plan(write("Assets/a.txt", "first"));
  await project.change("get_hierarchy", {});
  function moveFolder(from, to) {
    mkdirSync(dirname(join(top, to)), { recursive: true });
    renameSync(join(top, from), join(top, to));
  }
  return { ...project, top, start, first, moveFolder };
}

test.each([
  ["is renamed", "Work/Game", "Work/Game 2", "Work/Game 2"],
  ["is put into a neighbour", "Work/Game", "Work/Old/Game", "Work/Old/Game"],
  ["is moved up", "Work/Game", "Game", "Game"],
  ["is in a folder that is renamed", "Work", "Play", "Play/Game"],
])("a project that %s is followed, with its journal, policy and index", async (_name, from, to, place) => {
  const { top, root, start, first, moveFolder, engine, change, plan, revert, errorOf } = await served();
  moveFolder(from, to);
  const moved = join(top, place);
  const second = await change("set_properties", { target: "Player", properties: { name: "Hero" } });
  expect((await engine.call("get_hierarchy", {})).text).toContain("Hero");
  expect((await engine.call("ping")).result.project).toBe(basename(moved));
  expect([(await revert(second)).kept, (await revert(first)).kept]).toEqual([[], []]);
  expect(projectBytes(moved)).toEqual(start);

  await plan(write("Assets/b.txt"));
  const policy = JSON.stringify({ rules: [{ rule: "deny", tools: ["write_file"] }] });
  writeFiles(moved, { "ProjectSettings/Sceneward.json": policy });
  expect((await errorOf("write_file", write("Assets/c.txt").args)).code).toBe("DENIED");
  await engine.close();
  expect(existsSync(root)).toBe(false);
});

test("a project that was put aside is left alone once another has taken its place", async () => {
  const { top, root, moveFolder, change, plan, read } = await served();
  moveFolder("Work/Game", "Work/Backup");
  await change("ping", {});
  cpSync(join(top, "Work/Backup"), root, { recursive: true });
  await plan(write("Assets/a.txt", "second"));
  expect([read("Assets/a.txt"), readFileSync(join(top, "Work/Backup/Assets/a.txt"), "utf8")]).toEqual([
    "second",
    "first",
  ]);
});

test.each([
  ["in the trash", "Work/.Trash/Game"],
  ["that can't be found", "Far/Away/Other"],
])("changes to a project %s are refused with the cause until it is back", async (_name, place) => {
  const { root, first, moveFolder, engine, revert } = await served();
  moveFolder("Work/Game", place);
  for (const { tool, args } of [write("Assets/b.txt"), { tool: "append_log", args: { name: "log", entries: [1] } }])
    expect((await engine.call(tool, args)).text).toMatch(/has been moved or deleted/);
  expect(existsSync(root)).toBe(false);
  moveFolder(place, "Work/Game");
  expect((await revert(first)).complete).toBe(true);
});
