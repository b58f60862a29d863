import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, test, vi } from "vitest";
import { GitRepository } from "../../src/project/git/repository.ts";
import { CommitRevision, ProjectPaths } from "../../src/project/git/revision.ts";
import { commitAll, git } from "../support/git.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";

const door = "a".repeat(32);
const tool = "b".repeat(32);
const binary = Buffer.from([0, 10, 255, 10, 32]);

function makeRepository() {
  const top = temporaryFolder();
  writeFiles(top, {
    "README.md": "No part of the project",
    "game/Assets/扉 [1].png": binary,
    "game/Assets/扉 [1].png.meta": `guid: ${door}\n`,
    "game/Assets/Empty.txt": "",
    "game/Packages/manifest.json": '{ "dependencies": { "com.x.tools": "file:../../tools" } }',
    "tools/package.json": '{ "name": "com.x.tools" }',
    "tools/Tool.cs": "class Tool {}",
    "tools/Tool.cs.meta": `guid: ${tool}\n`,
  });
  return { top, root: join(top, "game"), first: commitAll(top) };
}

afterEach(() => vi.unstubAllEnvs());

test("a commit gives a project in a subfolder, and its local packages, under Unity's paths", async () => {
  const { top, root, first } = makeRepository();
  rmSync(join(root, "Assets/扉 [1].png"));
  commitAll(top);
  const repository = await GitRepository.open(root);
  const revision = await CommitRevision.open(repository, root, "HEAD~1");
  expect(revision.commit).toBe(first);
  expect(revision.files.size).toBe(7);
  expect(revision.pathOf(door)).toBe("Assets/扉 [1].png");
  expect(revision.pathOf(tool)).toBe("Packages/com.x.tools/Tool.cs");
  expect(revision.read("Assets/扉 [1].png")).toEqual(binary);
  await revision.preload(revision.files.keys());
  expect(revision.read("Assets/Empty.txt")).toEqual(Buffer.alloc(0));
  expect(revision.read("README.md")).toBeUndefined();
  expect(new ProjectPaths(repository, root).toRepository("Packages/com.x.tools/Tool.cs")).toBe("tools/Tool.cs");
});

test("a revision or a path is never taken for an option, and a hook's variables are ignored", async () => {
  const { top, root, first } = makeRepository();
  vi.stubEnv("GIT_DIR", ".git/elsewhere");
  const repository = await GitRepository.open(root);
  for (const revision of ["--all", "--output=x", "^HEAD", "HEAD..HEAD", "HEAD\0", "", "nope"]) {
    await expect(repository.resolve(revision)).rejects.toMatchObject({ code: "REVISION_NOT_FOUND" });
  }
  expect(await repository.listFiles(first, ["--name-only", ":(glob)**"])).toEqual([]);
  expect(existsSync(join(top, "x"))).toBe(false);
});

test("programs that the configuration names are not started", async () => {
  const { top, root } = makeRepository();
  writeFiles(top, { ".gitattributes": "* diff=own\n", "tools/Tool.cs": "class Other {}" });
  commitAll(top);
  for (const key of ["diff.external", "diff.own.textconv", "core.fsmonitor"]) git(top, "config", key, "touch ran #");
  const repository = await GitRepository.open(root);
  expect(String(await repository.run(["diff", "HEAD~1"]))).toContain("+class Other {}");
  expect(existsSync(join(top, "ran"))).toBe(false);
});

test("no Git, no repository and a shallow clone each have their own message", async () => {
  await expect(GitRepository.open(temporaryFolder())).rejects.toThrow("is not in a Git repository");
  const { top } = makeRepository();
  commitAll(top);
  const clone = temporaryFolder();
  git(top, "clone", "--depth", "1", pathToFileURL(top).href, clone);
  await expect((await GitRepository.open(clone)).resolve("HEAD~1")).rejects.toThrow("This is a shallow clone");
  vi.stubEnv("PATH", temporaryFolder());
  await expect(GitRepository.open(top)).rejects.toThrow("Git is not installed");
});
