import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { makeProject, writeFiles } from "../support/project.ts";
import { projectBytes } from "../support/project-bytes.ts";
import { engineFor, move, remove, write } from "../support/project-engine.ts";

const policyFile = "ProjectSettings/Sceneward.json";
const fence = (...paths) => ({ [policyFile]: JSON.stringify({ rules: [{ rule: "confinePaths", paths }] }) });

test.each(["Assets/mats", "Assets/Mats", "Assets/mats/.", "Assets/mats/", "assets\\MATS\\", "Assets/mats/x/.."])(
  "a link is neither deleted nor moved, and neither is its target, when it is spelled %s",
  async (typed) => {
    const { root, file, errorOf } = engineFor(makeProject({ "Assets/Materials/Gold.mat": "gold" }));
    symlinkSync(file("Assets/Materials"), file("Assets/mats"), "junction");
    const before = projectBytes(root);
    const refusal = { code: "PATH_REFUSED", message: `${typed} is a link to Assets/Materials.` };
    expect(await errorOf("delete_assets", { paths: [typed] })).toMatchObject(refusal);
    expect(await errorOf("move_asset", { from: typed, to: "Assets/Other" })).toMatchObject(refusal);
    expect(projectBytes(root)).toEqual(before);
  },
);

test("our own package is protected under any folder's name, and other packages are not", async () => {
  const { errorOf } = engineFor(
    makeProject({
      "Packages/Agent Link/package.json": '{"name":"com.sceneward.editor"}',
      "Packages/Agent Link/Link.cs": "ours",
      "Packages/Other/package.json": '{"name":"com.me.other"}',
    }),
  );
  const calls = [
    write("Packages/Agent Link/Link.cs"),
    write("Packages/com.sceneward.editor/New.cs"),
    remove("Packages/Agent Link"),
    move("Packages/Agent Link/Link.cs", "Assets/Link.cs"),
  ];
  for (const { tool, args } of calls) expect((await errorOf(tool, args))?.code).toBe("DENIED");
  expect(await errorOf("write_file", write("Packages/Other/A.cs").args)).toBeUndefined();
});

test.skipIf(process.platform === "win32")("a policy file that is a link is protected where it leads", async () => {
  const { file, errorOf } = engineFor(makeProject({ "Assets/policy.json": '{"rules":[]}' }));
  symlinkSync(file("Assets/policy.json"), file(policyFile));
  for (const path of [policyFile, "Assets/policy.json"])
    expect((await errorOf("write_file", write(path).args))?.code).toBe("DENIED");
});

test.each([
  ["folder", "Assets/Vendor/Lib/.git/HEAD"],
  ["file", "Assets/Vendor/Lib/.git"],
])("deleting or moving a folder that holds a .git %s needs a person's approval", async (_kind, path) => {
  const root = makeProject({ [path]: "ref", "Assets/Vendor/Lib/.gitignore": "", "Assets/Plain/.gitignore": "" });
  const { errorOf, has } = engineFor(root);
  for (const { tool, args } of [remove("Assets/Vendor"), move("Assets/Vendor", "Assets/Other")]) {
    expect(await errorOf(tool, args)).toMatchObject({
      code: "APPROVAL_REQUIRED",
      message: `Assets/Vendor/Lib is a git repository. A person must approve ${tool} first.`,
    });
  }
  expect(await errorOf("delete_assets", { paths: ["Assets/Plain"] })).toBeUndefined();
  const approved = engineFor(root, { allow: ["delete_assets"] });
  await approved.revert(await approved.plan(remove("Assets/Vendor")));
  expect(has(path)).toBe(true);
});

test.each([
  ["write", write("Assets/Other/a.txt")],
  ["deletion", remove("Assets/Other/a.txt")],
  ["move", move("Assets/Other/a.txt", "Assets/Game/a.txt")],
  ["new folder", { tool: "create_folder", args: { path: "Assets/New" } }],
])("the revert of a %s obeys a fence that came after it, and changes nothing", async (_name, step) => {
  const { root, plan, errorOf } = engineFor(makeProject({ "Assets/Other/a.txt": "a" }));
  const operation = await plan(step, write("Assets/Game/b.txt"));
  writeFiles(root, fence("Assets/Game"));
  const before = projectBytes(root);
  expect((await errorOf("revert", { operation }))?.code).toBe("DENIED");
  expect(projectBytes(root)).toEqual(before);
});

test("what a fence let through can be reverted, with the folders above it", async () => {
  const { root, plan, revert } = engineFor(makeProject(fence("Assets/Game/Levels")));
  const before = projectBytes(root);
  expect((await revert(await plan(write("Assets/Game/Levels/a.txt")))).complete).toBe(true);
  expect(projectBytes(root)).toEqual(before);
});
