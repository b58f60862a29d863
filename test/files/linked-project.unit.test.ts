import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { makeProject, temporaryFolder } from "../support/project.ts";

function open(project) {
  const engine = createEngine({ project });
  onTestFinished(() => engine.close());
  return engine;
}

function projectLinking(targetOf, tops = ["Assets", "ProjectSettings"]) {
  const clone = makeProject();
  for (const top of tops) {
    rmSync(join(clone, top), { recursive: true });
    symlinkSync(targetOf(top, clone), join(clone, top), "junction");
  }
  return clone;
}

test("a clone whose Assets is a link is read, changed and reverted", async () => {
  const original = makeProject({ "Assets/a.txt": "old", "Assets/b.txt": "b", "secret.txt": "" });
  symlinkSync(original, join(original, "Assets/Out"), "junction");
  const engine = open(projectLinking((top) => join(original, top)));
  expect((await engine.call("read_file", { path: "Assets/a.txt" })).result.content).toBe("old");
  const steps = [
    { tool: "write_file", args: { path: "Assets/a.txt", content: "new" } },
    { tool: "write_file", args: { path: "Assets/New/c.txt", content: "c" } },
    { tool: "move_asset", args: { from: "Assets/a.txt", to: "Assets/New/a.txt" } },
    { tool: "delete_assets", args: { paths: ["Assets/b.txt"] } },
  ];
  const { operation, text } = await engine.call("run_plan", { steps });
  expect(text).toContain("4 steps succeeded");
  expect(readFileSync(join(original, "Assets/New/a.txt"), "utf8")).toBe("new");
  expect((await engine.call("revert", { operation })).result.complete).toBe(true);
  expect(["a.txt", "b.txt"].map((name) => readFileSync(join(original, "Assets", name), "utf8"))).toEqual(["old", "b"]);
  expect(existsSync(join(original, "Assets/New"))).toBe(false);

  const snapshot = await engine.call("snapshot_files", { paths: ["Assets"] });
  rmSync(join(original, "Assets/b.txt"));
  await engine.call("revert", { operation: snapshot.operation, discard: true });
  expect(readFileSync(join(original, "Assets/b.txt"), "utf8")).toBe("b");

  for (const [tool, args] of [
    ["write_file", { path: "Assets/Out/secret.txt", content: "" }],
    ["write_file", { path: "ProjectSettings/Sceneward.json", content: "{}" }],
    ["delete_assets", { paths: ["Assets"] }],
  ])
    expect((await engine.call(tool, args)).error.code).toMatch(/^(PATH_REFUSED|DENIED)$/);
});

test("an Assets link to a folder that holds the project opens nothing", async () => {
  const engine = open(projectLinking((_top, clone) => dirname(clone), ["Assets"]));
  expect((await engine.call("write_file", { path: "Assets/a.txt", content: "" })).error.code).toBe("PATH_REFUSED");
});

test("an absolute path may lead through the link that the project was opened by", async () => {
  const link = join(temporaryFolder(), "link");
  symlinkSync(makeProject({ "Assets/a.txt": "a" }), link, "junction");
  const engine = open(link);
  const path = join(link, "Assets/a.txt");
  expect((await engine.call("read_file", { path })).result).toMatchObject({ path: "Assets/a.txt", content: "a" });
  expect((await engine.call("write_file", { path, content: "b" })).result.path).toBe("Assets/a.txt");
});
